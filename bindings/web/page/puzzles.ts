// The boards that the page offers: random ones, and the longest known.

import recordsText from "../../../boards/records.txt?raw";
import { announce, byId } from "./dom";
import { words } from "./language";
import { describe, random, read } from "./solver";
import { turnToBoard } from "./stage";
import { change, onChange, setView } from "./state";
import { ofBoard } from "./work";

/** For up to so many tilts, a side on which such a board is found at once. */
const SIDES = [
  { side: 6, upTo: 4 },
  { side: 7, upTo: 7 },
  { side: 8, upTo: 10 },
  { side: 9, upTo: 20 },
  { side: 10, upTo: 50 },
];

const recordList = (): HTMLSelectElement => byId("record");

export function setUpPuzzles(): void {
  byId("random").addEventListener("submit", (event) => {
    event.preventDefault();
    const tilts = byId<HTMLInputElement>("tilts").valueAsNumber;
    const size = SIDES.find(({ upTo }) => tilts <= upTo);
    const isPossible = size && Number.isInteger(tilts) && tilts >= 1;
    const board = isPossible && random(size.side, tilts, Math.random() * 2 ** 32);
    if (!board) return announce("no-random", words.noRandom(SIDES.at(-1)?.upTo ?? 0));
    offer(board);
    turnToBoard();
  });
  // Each arrow key picks a record, so the list keeps the keys of a person who uses them there.
  let isUsedByKeys = false;
  for (const type of ["keydown", "pointerdown"]) {
    recordList().addEventListener(type, () => {
      isUsedByKeys = type === "keydown";
    });
  }
  recordList().addEventListener("change", () => {
    if (!recordList().value) return;
    offer(recordList().value);
    if (!isUsedByKeys) turnToBoard();
  });

  onChange(({ work, isAnswerHidden }, before) => {
    if (isAnswerHidden !== before?.isAnswerHidden) listRecords(isAnswerHidden);
    if (recordList().value !== work.line) recordList().selectedIndex = 0;
    announce("no-random", "");
  });
}

function offer(board: string): void {
  change(ofBoard(board));
  setView({ mode: "play" });
}

function listRecords(isAnswerHidden: boolean): void {
  const boards = read(recordsText).places.flatMap((place) =>
    "board" in place ? [describe(place.board)] : [],
  );
  const options = boards.reverse().map(({ line, walls, solution }) => {
    const size = `${walls.length}×${walls[0]?.length}`;
    const tilts = isAnswerHidden ? "" : `: ${words.tilts(solution?.length ?? 0)}`;
    return new Option(size + tilts, line);
  });
  recordList().replaceChildren(new Option(words.chooseRecord, ""), ...options);
}
