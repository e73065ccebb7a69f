// All that the page says, in English.

import type { Damage, Warning } from "./solver";

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** For where the library has no words, or words that are meant for the command line. */
const REASONS: Record<string, string> = {
  NoBoard: "there is no board",
  NotText:
    "this is not text, or a line is far too long. Unpack any archive other than gzip, and save a spreadsheet or Parquet as CSV",
  BrokenRecord: "this record is not valid CSV or JSON",
  Ambiguous:
    "it is not clear where the table's records end, or which column is meant. Save it as CSV with one column named board",
  Compressed: "the page cannot unpack this kind of archive. Unpack it first, or use gzip",
  BrokenGzip:
    "the browser could not unpack it. The gzip file is cut short, corrupt, too large, or joined from several",
  Unreadable:
    "it cannot be read to its end, or is corrupt. If it is a folder, drop the files that are in it",
};

function warning(about: Warning): string {
  switch (about.kind) {
    case "Notes":
      return `Skipped ${counted(about.lines, "line")} of notes, the first at line ${about.firstLine}.`;
    case "WrongCount":
      return `The first line counts ${counted(about.counted, "board")}, but the text has ${about.found.toLocaleString("en")}.`;
    case "LooksLikeTable":
      return "This looks like a table, but was read as plain text. Name the column of its boards “board”.";
  }
}

export const english = {
  code: "en",
  language: "English",
  title: "Marble Escape",
  rules:
    "Tilt the board until red (R) drops through the hole and blue (B) does not. Baekjoon 13460.",
  cannotStart: "This browser cannot run the solver. It needs WebAssembly with SIMD.",

  board: "Board",
  mode: "Mode",
  play: "Play",
  draw: "Draw",
  undo: "Undo",
  redo: "Redo",
  wall: "Wall",
  floor: "Floor",
  red: "Red",
  blue: "Blue",
  hole: "Hole",
  cell: (row: number, column: number): string => `row ${row}, column ${column}`,
  mendFirst: "The board in the text box is not valid. Correct it, or undo.",

  D: "Tilt down",
  L: "Tilt left",
  R: "Tilt right",
  U: "Tilt up",
  hint: "Hint",
  restart: "Restart",
  howToPlay: "Tilt with the arrow keys, the buttons or a swipe.",
  played: (count: number, moves: string): string => `Tilt ${count}: ${moves}`,
  toGo: (count: number): string => `${counted(count, "tilt")} to go.`,
  nothingMoves: "Nothing moves.",
  unwinnable: "It can no longer be won. Undo to go on.",
  lost: "Lost: blue has dropped. Undo to go on.",
  won: (count: number): string => `Won in ${counted(count, "tilt")}!`,
  isFewest: "That is the fewest.",
  fewest: (count: number): string => `It can be done in ${count}.`,

  tool: "What to put",
  rows: "Rows",
  columns: "Columns",
  howToDraw: "Tap or drag on the board, or use the arrow keys and Space.",
  cannotPut: "The border stays wall, and each piece needs a cell of its own.",
  tooSmall: "That size has no room for two marbles and a hole.",

  answer: "Answer",
  hideAnswer: "Hide answer",
  showAnswer: "Show answer",
  answerIsHidden:
    "The answer is hidden, so you can find it yourself. A link to this page hides it too.",
  noSoundBoard: "There is no answer until the board in the text box is valid.",
  withLimit: "Limit of 10 tilts",
  noLimit: "No limit",
  licences: "Licences",
  noneWithinLimit: "None within 10 (-1)",
  noneAtAll: "No solution (-1)",
  noSolution: "No number of tilts wins this board.",
  back: "One tilt back",
  forward: "One tilt forward",
  watch: "Play solution",
  pause: "Pause",

  link: "Copy link",
  copy: "Copy board",
  save: "Save SVG",
  copiedLink: "Copied a link that shows the answer.",
  copiedPuzzle: "Copied a link that hides the answer.",
  copiedBoard: "Copied in Baekjoon format.",
  notCopied: "The browser did not allow that. Copy from the address bar or the text box.",
  pictureTitle: (board: string): string => `The marble puzzle ${board}`,
  start: "start",
  directions: { D: "down", L: "left", R: "right", U: "up" },

  source: "Get a board",
  paste: "Paste or type one",
  several: (count: number): string => `Which of the ${count} boards`,
  solvedAsFile: "That is too long for the box, so it is solved as a file below.",
  wouldRunTogether:
    "Not pasted, because it would run into the text above. To replace that text, select all of it first.",
  tiltsNeeded: "Tilts needed to win",
  random: "Random board",
  noRandom: (most: number): string => `Give a whole number from 1 to ${most}.`,
  records: "Longest known puzzles",
  chooseRecord: "Choose a size",
  tilts: (count: number): string => counted(count, "tilt"),

  file: "Solve whole files",
  drop: "Drop files of boards on the page. They never leave your device.",
  choose: "Choose files",
  progress: "Progress",
  solving: (files: number): string => `Solving ${counted(files, "file")}…`,
  cancel: "Cancel",
  cancelled: "Cancelled.",
  failed: "The files could not be solved.",
  files: (count: number, refused: number): string =>
    counted(count, "file") + (refused > 0 ? `, ${refused} of them not solved` : ""),
  counts: (boards: number, damaged: number): string =>
    `${counted(boards, "board")}${damaged > 0 ? `, ${damaged.toLocaleString("en")} damaged` : ""}.`,
  place: (place: number): string => `Board ${place.toLocaleString("en")}`,
  more: (count: number): string => `And ${counted(count, "more damaged board")}.`,
  download: "Download answers",
  tiltsColumn: "Tilts",
  boardsColumn: "Boards",
  shareColumn: "Share",

  where: (line: number, column: number): string => `Line ${line}, column ${column}`,
  why: ({ kind, reason }: Damage): string => REASONS[kind] ?? reason ?? "it cannot be read",
  warning,
};
