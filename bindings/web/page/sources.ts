// Where boards come from: the address, pasted text, chance and the records.

import recordsText from "../../../boards/records.txt?raw";
import { byId, onClick, setOptions } from "./dom";
import { describe, type Place, random, read } from "./solver";
import { onChange, setBoard, setTrouble, state } from "./state";
import { words } from "./words";

const FIRST_BOARD = "########/#R..#..#/#.#...B#/#...#..#/##.#..##/#...O..#/#.#..#.#/########";
/** Each has a side on which its answers are found at once. */
const DIFFICULTIES = [
  { side: 6, fewest: 2, most: 4 },
  { side: 7, fewest: 5, most: 7 },
  { side: 8, fewest: 8, most: 10 },
  { side: 9, fewest: 11, most: 20 },
  { side: 10, fewest: 25, most: 40 },
];
/** More would hold up the page, which then asks for a file. */
const MOST_PASTED_BOARDS = 1000;
/** Safari refuses more than some changes of the address a second. */
const ADDRESS_DELAY = 350;

const textBox = (): HTMLTextAreaElement => byId("text");
let places: Place[] = [];
/** Whether the text box is where the present change came from. */
let isTyping = false;

export function setUpSources(): void {
  textBox().addEventListener("input", () => readText(textBox().value));
  byId("place").addEventListener("input", () => showPlace(textBox().value));
  window.addEventListener("hashchange", readAddress);
  onClick("random", () => {
    const level = DIFFICULTIES[byId<HTMLSelectElement>("difficulty").selectedIndex];
    const board = level && random(level.side, level.fewest, level.most, Math.random() * 2 ** 32);
    if (board) setBoard(board);
  });
  byId("record").addEventListener("change", () => {
    const { value } = byId<HTMLSelectElement>("record");
    if (value) setBoard(value);
  });

  onChange((now, before) => {
    if (!before) fillLists();
    if (now.board !== before?.board && !isTyping && (before || !textBox().value)) {
      textBox().value = now.board.judgeFormat;
      places = [];
    }
    if (now.board !== before?.board && before) writeAddress();
    const record = byId<HTMLSelectElement>("record");
    if (record.value !== now.board.line) record.selectedIndex = 0;
    textBox().ariaInvalid = String(now.trouble !== null);
    byId("several").hidden = places.length < 2;
    byId("several-label").textContent =
      places.length < MOST_PASTED_BOARDS
        ? words.several(places.length)
        : words.first(places.length);
  });
}

export function showFirstBoard(): void {
  setBoard(FIRST_BOARD);
  readAddress();
}

function fillLists(): void {
  setOptions(
    "difficulty",
    DIFFICULTIES.map(({ fewest, most }) => [String(fewest), words.range(fewest, most)]),
  );
  const records = read(recordsText, MOST_PASTED_BOARDS).flatMap((place) =>
    "board" in place ? [describe(place.board)] : [],
  );
  const options = records
    .reverse()
    .map(({ line, walls, solution }): [string, string] => [
      line,
      `${walls.length}×${walls[0]?.length}: ${words.tilts(solution?.length ?? 0)}`,
    ]);
  setOptions("record", [["", words.chooseRecord], ...options]);
}

function readAddress(): void {
  const text = new URLSearchParams(location.hash.slice(1)).get("board");
  if (text === null) {
    writeAddress();
    return;
  }
  readText(text);
  textBox().value = state().trouble || places.length > 1 ? text : state().board.judgeFormat;
}

let addressTimer: number | null = null;

/** At once, and for a quick run of changes once more at its end. */
function writeAddress(): void {
  if (addressTimer !== null) return;
  const { line } = state().board;
  history.replaceState(null, "", `#board=${encodeURIComponent(line)}`);
  addressTimer = window.setTimeout(() => {
    addressTimer = null;
    if (state().board.line !== line) writeAddress();
  }, ADDRESS_DELAY);
}

function readText(text: string): void {
  places = read(text, MOST_PASTED_BOARDS);
  Object.assign(byId("place"), { max: places.length, value: 1 });
  showPlace(text);
}

function showPlace(text: string): void {
  const place = places[byId<HTMLInputElement>("place").valueAsNumber - 1] ??
    places[0] ?? { damage: { kind: "NoBoard" } };
  isTyping = true;
  if ("board" in place) setBoard(place.board);
  else setTrouble(text, place.damage);
  isTyping = false;
}
