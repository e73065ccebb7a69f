// What a person has made, and what each kind of change makes of it.

import { describe, type Place, read } from "./solver";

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

/** The game goes on unless the board is another. */
export function withText(work: Work, text: string, place = 0): Work {
  const shown = read(text).places[place];
  const line = shown && "board" in shown ? shown.board : work.line;
  return { text, isOwnText: true, place, line, moves: line === work.line ? work.moves : "" };
}

/** Of several boards in the text, the first that the edit has changed is shown. */
export function withEdit(work: Work, text: string): Work {
  const [before, after] = [read(work.text).places, read(text).places];
  const changed = after.findIndex((place, index) => gist(place) !== gist(before[index]));
  const kept = Math.max(Math.min(work.place, after.length - 1), 0);
  return withText(work, text, changed >= 0 ? changed : kept);
}

/** Leaves out where damage is, since a new line above moves it. */
function gist(place: Place | undefined): string | undefined {
  return place && ("board" in place ? place.board : place.damage.kind);
}
