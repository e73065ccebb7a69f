// Writing a drawn board back into the text, whose other boards and notes stay as they are.

import { withBoards } from "./pasting";
import { boardsOf, ofBoard, type Work, withText } from "./work";

const SPELLINGS: Record<string, string> = { ".": "\\.", O: "[O0]" };

/** If the shown board cannot be found in a person's own text, the drawn one goes below that. */
export function withDrawing(work: Work, line: string): Work {
  const drawn = ofBoard(line);
  if (!work.isOwnText || work.text.trim() === "") return drawn;
  return inPlace(work, line) ?? withBoards(work, work.text, drawn.text) ?? drawn;
}

/** The library does not say where a board stands, so it is searched for, and the library checks. */
function inPlace(work: Work, line: string): Work | null {
  const boards = boardsOf(work.text);
  const twinsAbove = boards.slice(0, work.place).filter((board) => board === work.line).length;
  const wanted = String(boards.with(work.place, line));
  for (const found of [...work.text.matchAll(patternOf(work.line))].slice(twinsAbove)) {
    const [above, below] = [work.text.slice(0, found.index), found.index + found[0].length];
    const text = above + respelt(found, line) + work.text.slice(below);
    if (String(boardsOf(text)) === wanted) return withText(work, text, work.place);
  }
  return null;
}

/** It captures what follows each number of the size, if there is one, and each row but the last. */
function patternOf(line: string): RegExp {
  const rows = line.split("/");
  const size = `(?:\\b${rows.length}([ \\t,;x×]+)${rows[0]?.length}([^#\\d]*))?`;
  const cellsOf = (row: string): string =>
    [...row].map((cell) => SPELLINGS[cell] ?? cell).join("[^\\w#.]*");
  return new RegExp(size + rows.map(cellsOf).join("([^#]*)"), "gi");
}

function respelt([, withinSize, behindSize, ...gaps]: RegExpMatchArray, line: string): string {
  const rows = line.split("/");
  const size = withinSize ? `${rows.length}${withinSize}${rows[0]?.length}${behindSize}` : "";
  return size + rows.reduce((text, row, index) => text + (gaps[index - 1] ?? gaps[0]) + row);
}
