// Watching the solution, as a whole or a tilt at a time.

import { byId, enable, onClick } from "./dom";
import { words } from "./language";
import { MILLISECONDS_A_CELL, scrollToBoard } from "./stage";
import { onChange, type State, setMoves, setView, state } from "./state";

/** Long enough for the longest roll. */
const MILLISECONDS_A_TILT = 7 * MILLISECONDS_A_CELL + 200;

/** While the solution plays, its timer and the moves that it has made. */
let playback: { timer: number; moves: string } | null = null;

export function setUpPlayback(): void {
  onStep("back", ({ work }) => setMoves(work.moves.slice(0, -1)));
  onStep("forward", ({ work, game }) => setMoves(work.moves + (game.hint ?? "")));
  onStep("watch", (now) => (playback ? stop() : start(now)));

  onChange((now, before) => {
    const { work, board, game, damage, mode, isAnswerHidden } = now;
    const isOtherWork = board.line !== before?.board.line || work.moves !== playback?.moves;
    if (isOtherWork || damage || mode !== "play" || isAnswerHidden || game.isWon) stop();
    byId("playback").hidden = isAnswerHidden;
    enable(byId("back"), !damage && work.moves !== "");
    enable(byId("forward"), !damage && game.hint !== null);
    enable(byId("watch"), !damage && board.solution !== null);
  });
}

function onStep(id: string, action: (now: State) => void): void {
  onClick(id, () => {
    setView({ mode: "play" });
    scrollToBoard();
    action(state());
  });
}

/** Goes on from the present moves if they begin the solution, and else starts over. */
function start({ board, work, game }: State): void {
  const solution = board.solution ?? "";
  const isUnderWay = !game.isWon && solution.startsWith(work.moves);
  const run = { timer: 0, moves: "" };
  const playUpTo = (tilts: number): void => {
    run.moves = solution.slice(0, tilts);
    setMoves(run.moves, run);
  };
  run.timer = window.setInterval(() => playUpTo(run.moves.length + 1), MILLISECONDS_A_TILT);
  playback = run;
  byId("watch").textContent = words.pause;
  playUpTo(isUnderWay ? work.moves.length + 1 : 0);
}

function stop(): void {
  window.clearInterval(playback?.timer);
  playback = null;
  byId("watch").textContent = words.watch;
}
