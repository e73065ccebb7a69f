// The answer or the damage, and stepping through the solution.

import { announce, byId, chosen, download, enable, make, onClick } from "./dom";
import { type Board, type Damage, svg } from "./solver";
import { MILLISECONDS_A_CELL } from "./stage";
import { onChange, type State, setMoves, state } from "./state";
import { explain, words } from "./words";

/** Long enough for the longest roll. */
const MILLISECONDS_A_TILT = 7 * MILLISECONDS_A_CELL + 200;
/** How many characters of a damaged line are shown on either side of the mark. */
const CONTEXT = 30;

/** While the solution plays, its timer and the moves that it has made. */
let playback: { timer: number; moves: string } | null = null;

export function setUpAnswer(): void {
  onClick("back", () => setMoves(solutionUpTo(stepsTaken(state()) - 1)));
  onClick("forward", () => setMoves(solutionUpTo(stepsTaken(state()) + 1)));
  onClick("watch", () => {
    if (playback) return stop();
    const isUnderWay = !state().game.isWon && state().moves.length === stepsTaken(state());
    const first = isUnderWay ? stepsTaken(state()) + 1 : 0;
    playback = {
      timer: window.setInterval(() => playUpTo(stepsTaken(state()) + 1), MILLISECONDS_A_TILT),
      moves: "",
    };
    playUpTo(first);
  });
  onClick("copy", async () => {
    try {
      await navigator.clipboard.writeText(state().board.judgeFormat);
      announce("copied", words.copied);
    } catch {
      announce("copied", words.notCopied);
    }
  });
  onClick("save", () =>
    download("marble-escape.svg", new Blob([svg(state().board.line)], { type: "image/svg+xml" })),
  );

  onChange((now, before) => {
    const isOtherBoard = now.board !== before?.board || now.trouble !== before.trouble;
    if (playback && (isOtherBoard || now.moves !== playback.moves || now.game.isWon)) stop();
    if (isOtherBoard) {
      byId("answer").replaceChildren(
        ...(now.trouble ? damageIn(now.trouble) : answerTo(now.board)),
      );
      announce("copied", "");
    }
    const canStep = !now.trouble && chosen("mode") === "play";
    const [taken, length] = [stepsTaken(now), canStep ? (now.board.solution?.length ?? 0) : 0];
    for (const [index, letter] of byId("answer").querySelectorAll(".moves span").entries()) {
      letter.classList.toggle("done", index < taken);
    }
    enable(byId("back"), length > 0 && now.moves !== "");
    enable(byId("forward"), taken < length);
    enable(byId("watch"), length > 0);
    for (const id of ["copy", "save"]) enable(byId(id), !now.trouble);
    byId("watch").textContent = playback ? words.pause : words.watch;
  });
}

/** How far the moves so far follow the solution. */
function stepsTaken({ board, moves }: State): number {
  const parting = [...moves].findIndex((letter, index) => letter !== board.solution?.[index]);
  return parting < 0 ? moves.length : parting;
}

function solutionUpTo(steps: number): string {
  return state().board.solution?.slice(0, Math.max(steps, 0)) ?? "";
}

function playUpTo(steps: number): void {
  if (!playback) return;
  playback.moves = solutionUpTo(steps);
  setMoves(playback.moves);
}

function stop(): void {
  window.clearInterval(playback?.timer);
  playback = null;
  byId("watch").textContent = words.watch;
}

function answerTo({ solution, isWithinLimit }: Board): HTMLElement[] {
  const figure = (name: string, tilts: number): HTMLElement =>
    make("div", "", make("dt", "", `${name} `), make("dd", "", `${tilts} `));
  const length = solution?.length ?? -1;
  const figures = make(
    "dl",
    "",
    figure(words.withLimit, isWithinLimit ? length : -1),
    figure(words.noLimit, length),
  );
  if (!solution) return [figures, make("p", "", words.noSolution)];
  return [figures, make("p", "moves", ...[...solution].map((letter) => make("span", "", letter)))];
}

function damageIn({ text, damage }: { text: string; damage: Damage }): HTMLElement[] {
  const message = make("p", "bad", explain(damage));
  const line = text.split(/\r\r\n|\r\n|\r|\n/)[(damage.line ?? 0) - 1];
  if (line === undefined) return [message];
  const [characters, at] = [[...line], (damage.column ?? 1) - 1];
  const part = (start: number, end: number): string =>
    characters.slice(Math.max(start, 0), end).join("");
  const mark = make("mark", "", part(at, at + 1) || " ");
  return [
    message,
    make(
      "pre",
      "",
      `${damage.line} │ ${part(at - CONTEXT, at)}`,
      mark,
      part(at + 1, at + 1 + CONTEXT),
    ),
  ];
}
