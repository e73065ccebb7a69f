import licences from "../generated/licences.txt.gz?inline";
import { setUpAddress, showFirstBoard } from "./address";
import { setUpAnswer } from "./answer";
import { announce, byId, onClick } from "./dom";
import { setUpDrawing } from "./drawing";
import { setUpFiles } from "./files";
import { setUpGame } from "./game";
import { switchLanguage, translatePage, words } from "./language";
import { setUpPlayback } from "./playback";
import { setUpPuzzles } from "./puzzles";
import { setUpSharing } from "./sharing";
import { load } from "./solver";
import { setUpStage } from "./stage";
import { refresh } from "./state";
import { setUpTextBox } from "./textbox";
import { setUpToolbar } from "./toolbar";
import { unpack } from "./unpack";

function start(module: ArrayBuffer): void {
  setUpToolbar();
  setUpStage();
  setUpGame();
  setUpDrawing();
  setUpAnswer();
  setUpPlayback();
  setUpSharing();
  setUpTextBox();
  setUpPuzzles();
  setUpFiles(module);
  setUpAddress();
  onClick("language", () => {
    switchLanguage();
    translatePage();
    refresh();
  });
  showFirstBoard();
}

async function showLicences(): Promise<void> {
  byId("licences").textContent = await unpack(licences).text();
}

translatePage();
showLicences();
load().then(start, () => announce("answer", words.cannotStart));
