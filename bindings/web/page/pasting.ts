// Where pasted boards go, so that they neither run into the text nor cut a board in it.

import { boardsOf, gistOf, type Work, withText } from "./work";

/** A text, cut at both ends of its selection. */
export type Parts = [above: string, selected: string, below: string];

const MOST_CELLS_IN_ROW = 10;

const readsAs = (text: string, parts: string[]): boolean =>
  String(gistOf(text)) === String(parts.flatMap(gistOf));

/** The library takes a lone row for a damaged board too, but that is meant to go at the caret. */
export function isBoards(pasted: string): boolean {
  const isOneRow =
    !/[\n/]/.test(pasted.trim()) && pasted.split("#").length <= MOST_CELLS_IN_ROW + 1;
  return !isOneRow && boardsOf(pasted).length > 0;
}

/** Whether the paste, where it is, only makes sound boards of as many as stood there. */
export function isCorrection([above, selected, below]: Parts, pasted: string): boolean {
  if (selected === "" && boardsOf(pasted).some(Boolean)) return false;
  const [before, after] = [boardsOf(above + selected + below), boardsOf(above + pasted + below)];
  const changed = after.filter((board, index) => board !== before[index]);
  return before.length === after.length && changed.length > 0 && !changed.includes(null);
}

/** The boards replace what the page wrote, or whole boards that are selected, or else go last. */
export function withPaste(work: Work, parts: Parts, pasted: string): Work | null {
  const [above, selected, below] = parts;
  if (!work.isOwnText || (above + below).trim() === "") return withText(work, pasted);
  const isWholeBoards = boardsOf(selected).length > 0 && readsAs(work.text, parts);
  return isWholeBoards
    ? withBoards(work, above, pasted, below)
    : withBoards(work, work.text, pasted);
}

/** Shows the first new board. It gives null if one part would change how another is read. */
export function withBoards(work: Work, above: string, boards: string, below = ""): Work | null {
  // An unfinished board takes the rows below it for its own, but never a one-line board.
  for (const spelling of [boards, boardsOf(boards).join("\n")]) {
    const parts = [above.trimEnd(), spelling, below.trimStart()];
    const text = parts.filter((part) => part !== "").join("\n\n");
    if (readsAs(text, [above, boards, below])) return withText(work, text, boardsOf(above).length);
  }
  return null;
}
