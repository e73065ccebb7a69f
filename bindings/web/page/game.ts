// Playing by keys, buttons and swipes.

import { announce, byId, chosen, enable, make, onClick } from "./dom";
import { play, type Tilt } from "./solver";
import { onChange, type State, setMoves, state } from "./state";
import { words } from "./words";

export const ARROWS: Record<string, Tilt> = {
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
  ArrowUp: "U",
};
/** In pixels. */
const SHORTEST_SWIPE = 24;

const tiltButtons = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("[data-tilt]")];
const canTilt = ({ game, trouble }: State): boolean => !game.isWon && !game.isLost && !trouble;

export function setUpGame(): void {
  for (const button of tiltButtons()) {
    button.addEventListener("click", () => tilt(button.dataset.tilt as Tilt));
  }
  onClick("undo", () => setMoves(state().moves.slice(0, -1)));
  onClick("restart", () => setMoves(""));
  onClick("hint", showHint);

  document.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    const isTyping = (event.target as Element).matches("input, select, textarea");
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!direction || isTyping || hasModifier || chosen("mode") !== "play") return;
    event.preventDefault();
    tilt(direction);
  });

  let start: PointerEvent | null = null;
  byId("stage").addEventListener("pointerdown", (event) => {
    start = chosen("mode") === "play" && event.button === 0 ? event : null;
  });
  document.addEventListener("pointercancel", () => {
    start = null;
  });
  document.addEventListener("pointerup", (end) => {
    const [right, down] = start
      ? [end.clientX - start.clientX, end.clientY - start.clientY]
      : [0, 0];
    start = null;
    if (Math.hypot(right, down) < SHORTEST_SWIPE) return;
    if (Math.abs(right) > Math.abs(down)) tilt(right > 0 ? "R" : "L");
    else tilt(down > 0 ? "D" : "U");
  });

  onChange((now) => {
    byId("game").replaceChildren(commentary(now), make("span", "unseen", whereabouts(now)));
    byId("game").classList.toggle("bad", now.moves !== "" && now.game.toGo === null);
    for (const button of tiltButtons()) {
      button.classList.remove("hinted");
      enable(button, canTilt(now));
    }
    for (const id of ["undo", "restart"]) enable(byId(id), now.moves !== "");
    enable(byId("hint"), canTilt(now) && now.game.hint !== null);
  });
}

function tilt(direction: Tilt): void {
  const { board, moves, game } = state();
  if (!canTilt(state())) return;
  const after = play(board, moves + direction);
  if (String([after.red, after.blue]) === String([game.red, game.blue]))
    announce("game", words.nothingMoves);
  else setMoves(moves + direction);
}

function showHint(): void {
  const { hint, toGo } = state().game;
  if (!hint || !toGo) return;
  announce("game", words.hinted(words[hint], toGo));
  for (const button of tiltButtons())
    button.classList.toggle("hinted", button.dataset.tilt === hint);
}

function commentary({ board, moves, game }: State): string {
  if (moves === "") return words.howToPlay;
  if (game.isWon) return words.won(moves.length, board.solution?.length ?? 0);
  if (game.isLost) return words.lost;
  return game.toGo === null && board.solution ? words.unwinnable : words.played(moves);
}

/** For those who cannot see the marbles. */
function whereabouts({ game }: State): string {
  const places = (["red", "blue"] as const).map((marble) => {
    const at = game[marble];
    return at ? ` ${words[marble]}: ${words.cell(at[0] + 1, at[1] + 1)}.` : "";
  });
  return places.join("");
}
