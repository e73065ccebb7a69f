// What the page shows, and who is told when it changes. Every change to the text, the board or the
// game goes through `change`, and so can be undone.

import { History } from "./history";
import { type Board, type Damage, describe, type Game, play, type Reading, read } from "./solver";
import type { Work } from "./work";

export type Mode = "play" | "draw";

/** How the work is looked at, which is no part of the history. */
export interface View {
  mode: Mode;
  isAnswerHidden: boolean;
}

export interface State extends View {
  work: Work;
  reading: Reading;
  /** Why the text gives no board. */
  damage: Damage | null;
  board: Board;
  /** While drawing, the marbles stand at their start. */
  game: Game;
  canUndo: boolean;
  canRedo: boolean;
}

/** `before` is null when all must be drawn anew. */
type Listener = (now: State, before: State | null) => void;

const listeners: Listener[] = [];
/** Boards that were seen with the answer hidden. It stays hidden whenever they come back. */
export const hiddenBoards = new Set<string>();
let history: History<Work>;
let current: State;

export function state(): State {
  return current;
}

export function onChange(listener: Listener): void {
  listeners.push(listener);
}

/** The tilts of a game that is under way can be undone one by one. */
export function begin(work: Work, isAnswerHidden: boolean): void {
  history = new History({ ...work, moves: "" });
  for (const tilt of work.moves) history.record({ ...work, moves: history.present.moves + tilt });
  show({ mode: "play", isAnswerHidden }, null);
}

/** Both change at once, so that no answer flashes up or is read out on the way. */
export function openLink(work: Work, isAnswerHidden: boolean): void {
  if (!isPresent(work)) history.record(work);
  setView({ isAnswerHidden });
}

/** Changes in a row that name the same `gesture` are undone together. */
export function change(work: Work, gesture?: object): void {
  if (isPresent(work)) return;
  history.record(work, gesture);
  showWork();
}

export function setMoves(moves: string, gesture?: object): void {
  change({ ...current.work, moves }, gesture);
}

export function undo(): void {
  history.undo();
  showWork();
}

export function redo(): void {
  history.redo();
  showWork();
}

export function setView(view: Partial<View>): void {
  show({ ...current, ...view }, current);
}

/** Has all drawn again, as in another language. */
export function refresh(): void {
  show(current, null);
}

function isPresent(work: Work): boolean {
  return JSON.stringify(work) === JSON.stringify(current.work);
}

/** A change to the game alone could not be seen while drawing, so it ends that. */
function showWork(): void {
  const [now, before] = [history.present, current.work];
  const isTilt = now.line === before.line && now.moves !== before.moves;
  setView(isTilt ? { mode: "play" } : {});
}

function show(view: View, before: State | null): void {
  const { present: work, canUndo, canRedo } = history;
  if (view.isAnswerHidden) hiddenBoards.add(work.line);
  const [mode, isAnswerHidden] = [view.mode, hiddenBoards.has(work.line)];
  const reading = work.text === before?.work.text ? before.reading : read(work.text);
  const board = work.line === before?.work.line ? before.board : describe(work.line);
  const place = reading.places[work.place] ?? { damage: { kind: "NoBoard" } };
  const damage = "damage" in place ? place.damage : null;
  const game = play(board, mode === "play" ? work.moves : "");
  current = { mode, isAnswerHidden, work, reading, damage, board, game, canUndo, canRedo };
  for (const listener of listeners) listener(current, before);
}
