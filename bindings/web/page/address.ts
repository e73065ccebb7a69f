// The address holds the board, and the tab holds the rest of the work over a reload.

import { read } from "./solver";
import { begin, change, onChange, type State, setView, state } from "./state";
import { recall, remember } from "./storage";
import { ofBoard, type Work, withText } from "./work";

const FIRST_BOARD = "########/#R..#..#/#.#...B#/#...#..#/##.#..##/#...O..#/#.#..#.#/########";
/** Safari refuses more than some changes of the address a second. */
const MILLISECONDS_BETWEEN_WRITES = 350;

interface Tab {
  hash: string;
  work: Work;
  isAnswerHidden: boolean;
}

let isPausing = false;

export function setUpAddress(): void {
  window.addEventListener("hashchange", ({ newURL }) => {
    const link = parse(new URL(newURL).hash);
    if (!link) return writeAddress();
    // The answer must not flash up, nor be read out, on the way to a puzzle that hides it.
    if (link.isAnswerHidden) setView({ isAnswerHidden: true });
    change(opened(state().work, link.text));
    setView({ isAnswerHidden: link.isAnswerHidden });
  });
  document.addEventListener("visibilitychange", () => {
    const { work, isAnswerHidden } = state();
    const tab: Tab = { hash: location.hash, work, isAnswerHidden };
    remember("sessionStorage", "tab", JSON.stringify(tab));
  });
  onChange(writeAddress);
}

export function showFirstBoard(): void {
  const tab: Tab | null = JSON.parse(recall("sessionStorage", "tab") ?? "null");
  const link = parse(location.hash);
  if (tab?.hash === location.hash) begin(tab.work, tab.isAnswerHidden);
  else if (link) begin(opened(ofBoard(FIRST_BOARD), link.text), link.isAnswerHidden);
  else begin(ofBoard(FIRST_BOARD), recall("localStorage", "answer") === "hidden");
}

export function addressOf({ work, isAnswerHidden }: State): string {
  const hash = `#board=${encodeURIComponent(work.line)}${isAnswerHidden ? "&answer=hidden" : ""}`;
  return new URL(hash, location.href).href;
}

function parse(hash: string): { text: string; isAnswerHidden: boolean } | null {
  const fields = new URLSearchParams(hash.slice(1));
  const text = fields.get("board");
  return text === null ? null : { text, isAnswerHidden: fields.get("answer") === "hidden" };
}

/** One sound board is written out in rows. Any other text is kept as it is. */
function opened(work: Work, text: string): Work {
  const [first, second] = read(text).places;
  if (!first || second || "damage" in first) return withText(work, text);
  return { ...ofBoard(first.board), moves: first.board === work.line ? work.moves : "" };
}

/** At once, and for a quick run of changes once more at its end. */
function writeAddress(): void {
  const address = addressOf(state());
  if (isPausing || state().damage || address === location.href) return;
  history.replaceState(null, "", address);
  isPausing = true;
  setTimeout(() => {
    isPausing = false;
    writeAddress();
  }, MILLISECONDS_BETWEEN_WRITES);
}
