// What the page shows, and who is told when it changes.

import { type Board, type Damage, describe, type Game, play } from "./solver";

export interface State {
  /** The last valid one. */
  board: Board;
  moves: string;
  game: Game;
  /** What is wrong with the text that was to replace the board. */
  trouble: { text: string; damage: Damage } | null;
}

type Listener = (now: State, before: State | null) => void;

const listeners: Listener[] = [];
let current: State | null = null;

export function state(): State {
  if (!current) throw new Error("there is no board yet");
  return current;
}

export function onChange(listener: Listener): void {
  listeners.push(listener);
}

function change(now: State): void {
  const before = current;
  current = now;
  for (const listener of listeners) listener(now, before);
}

export function setBoard(line: string): void {
  const board = describe(line);
  change({ board, moves: "", game: play(board, ""), trouble: null });
}

export function setMoves(moves: string): void {
  change({ ...state(), moves, game: play(state().board, moves) });
}

export function setTrouble(text: string, damage: Damage): void {
  change({ ...state(), trouble: { text, damage } });
}

/** Has all drawn again, as in another language. */
export function refresh(): void {
  for (const listener of listeners) listener(state(), null);
}
