// Taking a board away: as a link, as text or as a picture.

import { addressOf } from "./address";
import { announce, byId, download, enable, onClick } from "./dom";
import { words } from "./language";
import { svg, type Tilt } from "./solver";
import { onChange, type State, state } from "./state";

export function setUpSharing(): void {
  onClick("link", () =>
    copy(addressOf(state()), state().isAnswerHidden ? words.copiedPuzzle : words.copiedLink),
  );
  onClick("copy", () => copy(state().board.judgeFormat, words.copiedBoard));
  onClick("save", () =>
    download("marble-escape.svg", new Blob([picture(state())], { type: "image/svg+xml" })),
  );

  onChange(({ damage }) => {
    announce("copied", "");
    for (const id of ["link", "copy", "save"]) enable(byId(id), !damage);
  });
}

async function copy(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    announce("copied", confirmation);
  } catch {
    announce("copied", words.notCopied);
  }
}

/** The solution rolling, or the board alone while the answer is hidden. */
function picture({ board, isAnswerHidden }: State): string {
  const moves = isAnswerHidden ? "" : (board.solution ?? "");
  const captions = [...moves].map(
    (tilt, index) => `${index + 1}/${moves.length} ${words.directions[tilt as Tilt]}`,
  );
  return svg(board.line, moves, words.pictureTitle(board.line), [words.start, ...captions]);
}
