// The answer, which a player can keep hidden.

import { byId, make, onClick, setContent } from "./dom";
import { words } from "./language";
import { hiddenBoards, onChange, type State, setView, state } from "./state";
import { recall, remember } from "./storage";

export const prefersHidden = (): boolean => recall("localStorage", "answer") === "hidden";

export function setUpAnswer(): void {
  onClick("hide", () => {
    const isAnswerHidden = !state().isAnswerHidden;
    remember("localStorage", "answer", isAnswerHidden ? "hidden" : "shown");
    hiddenBoards.delete(state().board.line);
    setView({ isAnswerHidden });
  });

  onChange((now) => {
    byId("hide").textContent = now.isAnswerHidden ? words.showAnswer : words.hideAnswer;
    setContent("answer", ...answerTo(now));
    const followed = tiltsFollowed(now);
    for (const [index, letter] of byId("answer").querySelectorAll(".moves span").entries()) {
      letter.classList.toggle("done", index < followed);
    }
  });
}

/** How far the moves so far follow the solution. */
function tiltsFollowed({ board, work: { moves } }: State): number {
  const parting = [...moves].findIndex((letter, index) => letter !== board.solution?.[index]);
  return parting < 0 ? moves.length : parting;
}

function answerTo({ board, damage, isAnswerHidden }: State): HTMLElement[] {
  if (damage) return [make("p", "bad", words.noSoundBoard)];
  if (isAnswerHidden) return [make("p", "muted", words.answerIsHidden)];
  const { solution, isWithinLimit } = board;
  const figures = make(
    "dl",
    "",
    figure(words.withLimit, isWithinLimit ? solution?.length : undefined, words.noneWithinLimit),
    figure(words.noLimit, solution?.length, words.noneAtAll),
  );
  if (!solution) return [figures, make("p", "", words.noSolution)];
  return [figures, make("p", "moves", ...[...solution].map((letter) => make("span", "", letter)))];
}

function figure(name: string, tilts: number | undefined, none: string): HTMLElement {
  const value = tilts ? make("dd", "", `${tilts} `) : make("dd", "none", `${none} `);
  return make("div", "", make("dt", "", `${name} `), value);
}
