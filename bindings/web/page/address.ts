// The address holds the board, and the tab holds the rest of the work over a reload.

import { prefersHidden } from "./answer";
import { begin, hiddenBoards, onChange, openLink, type State, state } from "./state";
import { recall, remember } from "./storage";
import { boardsOf, ofBoard, type Work, withText } from "./work";

const FIRST_BOARD = "########/#R..#..#/#.#...B#/#...#..#/##.#..##/#...O..#/#.#..#.#/########";
/** Safari refuses more than some changes of the address a second. */
const MILLISECONDS_BETWEEN_WRITES = 350;

interface Tab {
  hash: string;
  work: Work;
  isAnswerHidden: boolean;
  hiddenBoards?: string[];
}

let isPausing = false;

export function setUpAddress(): void {
  window.addEventListener("hashchange", ({ newURL }) => {
    const link = parse(new URL(newURL).hash);
    if (link) openLink(opened(state().work, link.text), link.isAnswerHidden);
    else writeAddress();
  });
  document.addEventListener("visibilitychange", () => {
    const { work, isAnswerHidden } = state();
    const tab: Tab = { hash: location.hash, work, isAnswerHidden, hiddenBoards: [...hiddenBoards] };
    remember("sessionStorage", "tab", JSON.stringify(tab));
  });
  onChange(writeAddress);
}

export function showFirstBoard(): void {
  const tab: Tab | null = JSON.parse(recall("sessionStorage", "tab") ?? "null");
  const link = parse(location.hash);
  for (const board of tab?.hiddenBoards ?? []) hiddenBoards.add(board);
  if (tab?.hash === location.hash) begin(tab.work, tab.isAnswerHidden);
  else if (link) begin(opened(ofBoard(FIRST_BOARD), link.text), link.isAnswerHidden);
  else begin(ofBoard(FIRST_BOARD), prefersHidden());
}

export function addressOf({ work, isAnswerHidden }: State): string {
  const hash = `#board=${encodeURIComponent(work.line)}${isAnswerHidden ? "&answer=hidden" : ""}`;
  return new URL(hash, location.href).href;
}

function parse(hash: string): { text: string; isAnswerHidden: boolean } | null {
  const text = new URLSearchParams(hash.slice(1)).get("board");
  // Chat programs add punctuation to a link, cut it short, or write `&amp;` for its `&`.
  const isAnswerHidden = /[#&;]answer/.test(hash) || prefersHidden();
  return text === null ? null : { text, isAnswerHidden };
}

/** One sound board is written out in rows. Any other text is kept as it is. */
function opened(work: Work, text: string): Work {
  const [board, ...others] = boardsOf(text);
  if (!board || others.length > 0) return withText(work, text);
  return { ...ofBoard(board), moves: board === work.line ? work.moves : "" };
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
