import { setUpAnswer } from "./answer";
import { announce, onClick } from "./dom";
import { setUpDrawing } from "./drawing";
import { setUpFiles } from "./files";
import { setUpGame } from "./game";
import { load } from "./solver";
import { setUpSources, showFirstBoard } from "./sources";
import { setUpStage } from "./stage";
import { refresh } from "./state";
import { switchLanguage, translatePage, words } from "./words";

function start(module: ArrayBuffer): void {
  setUpStage();
  setUpGame();
  setUpDrawing();
  setUpAnswer();
  setUpSources();
  setUpFiles(module);
  onClick("language", () => {
    switchLanguage();
    translatePage();
    refresh();
  });
  showFirstBoard();
}

translatePage();
load().then(start, () => announce("answer", words.cannotStart));
