// Playing by keys, buttons and swipes.

import { announce, byId, enable, make, onClick, setContent } from "./dom";
import { onArrowKey, onSwipe } from "./gestures";
import { words } from "./language";
import { play, type Tilt } from "./solver";
import { onChange, type State, setMoves, state } from "./state";

/** More would wrap, and push the buttons down. */
const MOVES_SHOWN = 16;

const tiltButtons = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("[data-tilt]")];
const canTilt = ({ game, damage }: State): boolean => !game.isWon && !game.isLost && !damage;
const isSpoilt = ({ board, game }: State): boolean =>
  board.solution !== null && !game.isWon && game.toGo === null;
/** A hidden answer cannot tell the player this, so the game does once a tilt has been tried. */
const isHopeless = ({ board, isAnswerHidden }: State): boolean =>
  board.solution === null && isAnswerHidden;

export function setUpGame(): void {
  for (const button of tiltButtons()) {
    button.addEventListener("click", () => tilt(button.dataset.tilt as Tilt));
  }
  onArrowKey(tilt);
  onSwipe(byId("stage"), tilt);
  onClick("restart", () => setMoves(""));
  onClick("hint", showHint);

  onChange((now) => {
    const { game, work, damage } = now;
    setContent("game", make("span", "", commentary(now)), make("span", "unseen", whereabouts(now)));
    const isInVain = isSpoilt(now) || (isHopeless(now) && work.moves !== "");
    byId("game").className = damage || game.isLost || isInVain ? "bad" : "";
    byId("game").classList.toggle("good", game.isWon && !damage);
    for (const button of tiltButtons()) {
      button.classList.remove("hinted");
      enable(button, canTilt(now));
    }
    enable(byId("restart"), work.moves !== "" && !damage);
    enable(byId("hint"), canTilt(now));
  });
}

function tilt(direction: Tilt): void {
  const now = state();
  if (now.mode !== "play" || !canTilt(now)) return;
  const moves = now.work.moves + direction;
  const after = play(now.board, moves);
  if (String([after.red, after.blue]) !== String([now.game.red, now.game.blue])) setMoves(moves);
  else if (isHopeless(now)) announce("game", `${words.nothingMoves} ${words.noSolution}`);
  else announce("game", `${words.nothingMoves} ${isSpoilt(now) ? words.unwinnable : ""}`);
}

function showHint(): void {
  const { hint, toGo } = state().game;
  if (!hint || !toGo) announce("game", isSpoilt(state()) ? words.unwinnable : words.noSolution);
  else announce("game", `${words[hint]}.${state().isAnswerHidden ? "" : ` ${words.toGo(toGo)}`}`);
  for (const button of tiltButtons()) {
    button.classList.toggle("hinted", button.dataset.tilt === hint);
  }
}

function commentary(now: State): string {
  const { game, damage } = now;
  const { moves } = now.work;
  if (damage) return words.mendFirst;
  if (moves === "") return words.howToPlay;
  if (game.isWon) return praise(now);
  if (isHopeless(now)) return words.noSolution;
  if (game.isLost) return words.lost;
  if (isSpoilt(now)) return words.unwinnable;
  const latest = moves.length > MOVES_SHOWN ? `…${moves.slice(-MOVES_SHOWN)}` : moves;
  return words.played(moves.length, latest);
}

function praise({ board, work: { moves }, isAnswerHidden }: State): string {
  const [won, fewest] = [words.won(moves.length), board.solution?.length ?? 0];
  if (isAnswerHidden) return won;
  return `${won} ${moves.length === fewest ? words.isFewest : words.fewest(fewest)}`;
}

/** For those who cannot see the marbles. */
function whereabouts({ game }: State): string {
  const places = (["red", "blue"] as const).map((marble) => {
    const at = game[marble];
    return at ? ` ${words[marble]}: ${words.cell(at[0] + 1, at[1] + 1)}.` : "";
  });
  return places.join("");
}
