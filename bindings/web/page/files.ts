// A dropped file, solved in a worker.

import { announce, byId, download, make, onClick } from "./dom";
import type { FileSummary } from "./solver";
import { onChange } from "./state";
import { explain, words } from "./words";
import type { Job, News } from "./worker";
import Solver from "./worker?worker&inline";

let worker: Worker | null = null;
let lastFile: File | null = null;
/** Draws what there is to say of the file, in the present language. */
let show = (): void => {};

export function setUpFiles(module: ArrayBuffer): void {
  const picker = byId<HTMLInputElement>("file");
  const solve = (file: File | null | undefined): void => {
    if (file) start({ module, file, hasLimit: !byId<HTMLInputElement>("unlimited").checked });
  };
  onClick("choose", () => picker.click());
  picker.addEventListener("change", () => {
    solve(picker.files?.[0]);
    picker.value = "";
  });
  byId("unlimited").addEventListener("change", () => solve(lastFile));
  onClick("cancel", () => end(() => say(words.cancelled)));

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      solve(event.dataTransfer.files[0]);
      byId("bulk").scrollIntoView({ block: "nearest" });
    });
  }
  onChange((_, before) => {
    if (!before) show();
  });
}

function start(job: Job): void {
  const [{ name, size }, started] = [job.file, performance.now()];
  end(() => say(words.solving(name)));
  lastFile = job.file;
  Object.assign(byId("progress"), { max: Math.max(size, 1), value: 0 });
  byId("running").hidden = false;
  worker = new Solver();
  worker.onerror = () => end(() => say(words.failed));
  worker.onmessage = ({ data }: MessageEvent<News>) => {
    if ("bytesRead" in data) {
      byId<HTMLProgressElement>("progress").value = data.bytesRead;
      return;
    }
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    end(() => showResults(name, seconds, data.summary, data.answers));
  };
  worker.postMessage(job);
}

function end(showNext: () => void): void {
  worker?.terminate();
  worker = null;
  if (document.activeElement === byId("cancel")) byId("choose").focus();
  byId("running").hidden = true;
  show = showNext;
  show();
}

function say(text: string, ...results: HTMLElement[]): void {
  announce("summary", text);
  byId("results").replaceChildren(...results);
}

function showResults(name: string, seconds: string, summary: FileSummary, answers: Blob): void {
  const { boards, damaged, listed, refusal } = summary;
  // The answers so far would pass for those of the whole file.
  if (refusal || boards === 0) {
    say(`${name}: ${explain(refusal ?? { kind: "NoBoard" })}`);
    return;
  }
  const button = make("button", "primary", words.download);
  button.addEventListener("click", () =>
    download(`${name.replace(/\.[^.]*$/, "")}.answers.txt`, answers),
  );
  const places = listed.map(({ place, damage }) =>
    make("li", "", `${words.place(place)}. ${explain(damage)}`),
  );
  const damage = [
    make("p", "bad", words.damagedPlaces(listed.length, damaged)),
    make("ul", "", ...places),
  ];
  say(
    words.solved(name, boards, damaged, seconds),
    button,
    ...(boards > damaged ? [histogram(summary)] : []),
    ...(damaged > 0 ? damage : []),
  );
}

function histogram({ histogram, boards, damaged }: FileSummary): HTMLElement {
  const most = Math.max(...histogram.map(([, count]) => count));
  const rows = histogram.map(([tilts, count]) => {
    const bar = make("span", "bar");
    bar.style.width = `${(60 * count) / most}%`;
    const share = make("td", "", bar, `${((100 * count) / (boards - damaged)).toFixed(1)}%`);
    return make(
      "tr",
      "",
      make("th", "", String(tilts)),
      make("td", "", count.toLocaleString()),
      share,
    );
  });
  const names = [words.tiltsColumn, words.boardsColumn, words.shareColumn].map((name) =>
    make("th", "", name),
  );
  return make("table", "", make("thead", "", make("tr", "", ...names)), make("tbody", "", ...rows));
}
