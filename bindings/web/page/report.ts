// What some files held: their answers, a histogram, and all that is wrong with them.

import { download, make } from "./dom";
import { explain, words } from "./language";
import type { Solved } from "./worker";

/** The library's answer for a board that cannot be won. */
const NONE = -1;

const total = (files: Solved[], count: "boards" | "damaged"): number =>
  files.reduce((sum, file) => sum + file[count], 0);

export function headline(files: Solved[]): string {
  const [first] = files;
  if (first && files.length === 1) return outcome(first);
  const refused = files.filter(({ refusal }) => refusal).length;
  const counts = words.counts(total(files, "boards"), total(files, "damaged"));
  return `${words.files(files.length, refused)}: ${counts}`;
}

export function report(files: Solved[], hasLimit: boolean): HTMLElement[] {
  const none = hasLimit ? words.noneWithinLimit : words.noneAtAll;
  const details = files.flatMap((file) => {
    const line = make("p", file.refusal ? "bad" : "", outcome(file), loneAnswer(file, none));
    return files.length > 1 ? [line, ...remarksOn(file)] : remarksOn(file);
  });
  const answers = total(files, "boards") > 0 ? [downloadButton(files)] : [];
  return [...answers, ...details, ...histogram(files, none)];
}

function outcome({ name, boards, damaged, refusal }: Solved): string {
  return `${name}: ${refusal ? explain(refusal) : words.counts(boards, damaged)}`;
}

/** A judge's test files hold one board each. */
function loneAnswer({ boards, histogram: [first] }: Solved, none: string): string {
  if (boards !== 1 || !first) return "";
  return ` ${words.answer}: ${first[0] === NONE ? none : first[0]}`;
}

function remarksOn({ warnings, listed, damaged }: Solved): HTMLElement[] {
  const items = [
    ...warnings.map((warning) => make("li", "warning", words.warning(warning))),
    ...listed.map(({ place, damage }) =>
      make("li", "bad", `${words.place(place)}. ${explain(damage)}`),
    ),
  ];
  if (damaged > listed.length) items.push(make("li", "bad", words.more(damaged - listed.length)));
  if (items.length === 0) return [];
  // It scrolls, which takes the keyboard too.
  return [Object.assign(make("ul", "", ...items), { tabIndex: 0 })];
}

function downloadButton(files: Solved[]): HTMLElement {
  const stem = files.length === 1 && files[0]?.name.replace(/(\.[^.]*)?(\.gz)?$/, "");
  const answers = files.map((file) => file.answers);
  const button = make("button", "primary", words.download);
  button.addEventListener("click", () =>
    download(
      stem ? `${stem}.answers.txt` : "answers.txt",
      new Blob(answers, { type: "text/plain" }),
    ),
  );
  return button;
}

function histogram(files: Solved[], none: string): HTMLElement[] {
  const counts = new Map<number, number>();
  for (const [tilts, boards] of files.flatMap((file) => file.histogram)) {
    const key = tilts === NONE ? Infinity : tilts;
    counts.set(key, (counts.get(key) ?? 0) + boards);
  }
  if (counts.size === 0) return [];
  const most = Math.max(...counts.values());
  const sound = total(files, "boards") - total(files, "damaged");
  const rows = [...counts]
    .sort(([one], [other]) => one - other)
    .map(([tilts, boards]) => {
      const bar = make("span", "bar");
      bar.style.width = `${(45 * boards) / most}%`;
      return make(
        "tr",
        "",
        make("th", "", tilts === Infinity ? none : String(tilts)),
        make("td", "", boards.toLocaleString("en")),
        make("td", "", bar, `${((100 * boards) / sound).toFixed(1)}%`),
      );
    });
  const names = [words.tiltsColumn, words.boardsColumn, words.shareColumn];
  const head = make("thead", "", make("tr", "", ...names.map((name) => make("th", "", name))));
  return [make("table", "", head, make("tbody", "", ...rows))];
}
