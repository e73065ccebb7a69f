// What a person has made, and what each kind of change makes of it.

import { describe, read } from "./solver";

/** One step of the history. */
export interface Work {
  /** What the text box holds. */
  text: string;
  /** Whether the person wrote or pasted that, and not the page. */
  isOwnText: boolean;
  /** Which of the text's boards is shown, from 0. */
  place: number;
  /** That board in the one-line form, or while it is damaged, the last sound one. */
  line: string;
  moves: string;
}

export function ofBoard(line: string): Work {
  return { text: describe(line).judgeFormat, isOwnText: false, place: 0, line, moves: "" };
}

/** Each board of a text in the one-line form, or null if it is damaged. */
export function boardsOf(text: string): (string | null)[] {
  return read(text).places.map((place) => ("board" in place ? place.board : null));
}

/** The game goes on unless the board is another. */
export function withText(work: Work, text: string, place = 0): Work {
  const line = boardsOf(text)[place] ?? work.line;
  return { text, isOwnText: true, place, line, moves: line === work.line ? work.moves : "" };
}

/** Of several boards in the text, the first that the edit has changed is shown. */
export function withEdit(work: Work, text: string): Work {
  const [before, after] = [gistOf(work.text), gistOf(text)];
  const changed = after.findIndex((gist, index) => gist !== before[index]);
  const kept = Math.max(Math.min(work.place, after.length - 1), 0);
  return withText(work, text, changed >= 0 ? changed : kept);
}

/** Each board of a text, or its kind of damage without the place, which a new line moves. */
export function gistOf(text: string): string[] {
  return read(text).places.map((place) => ("board" in place ? place.board : place.damage.kind));
}
