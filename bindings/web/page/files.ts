// Dropped files, solved in a worker.

import { announce, byId, onClick } from "./dom";
import { words } from "./language";
import { headline, report } from "./report";
import { onChange } from "./state";
import type { Job, News } from "./worker";
import Solver from "./worker?worker&inline";

/** `2.in` comes before `10.in`, as in the program. */
const NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

let module: ArrayBuffer;
let files: File[] = [];
let worker: Worker | null = null;
/** Draws what there is to say of the files, in the present language. */
let show = (): void => {};

export function solveFiles(chosen: Iterable<File>): void {
  files = [...chosen].sort((one, other) => NATURAL_ORDER.compare(one.name, other.name));
  const hasLimit = !byId<HTMLInputElement>("unlimited").checked;
  if (files.length > 0) start({ module, files, hasLimit });
}

export function setUpFiles(solverModule: ArrayBuffer): void {
  module = solverModule;
  const picker = byId<HTMLInputElement>("file");
  onClick("choose", () => picker.click());
  picker.addEventListener("change", () => {
    solveFiles(picker.files ?? []);
    picker.value = "";
  });
  byId("unlimited").addEventListener("change", () => solveFiles(files));
  onClick("cancel", () => end(() => say(words.cancelled)));

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") solveFiles(event.dataTransfer.files);
    });
  }
  onChange((_, before) => {
    if (!before) show();
  });
}

function start(job: Job): void {
  const progress = byId<HTMLProgressElement>("progress");
  end(() => say(words.solving(job.files.length)));
  Object.assign(progress, { max: job.files.length, value: 0 });
  byId("running").hidden = false;
  byId("bulk").scrollIntoView({ block: "nearest" });
  worker = new Solver();
  worker.onerror = () => end(() => say(words.failed));
  worker.onmessage = ({ data }: MessageEvent<News>) => {
    if ("filesDone" in data) {
      progress.value = data.filesDone;
      return;
    }
    end(() => say(headline(data.solved), ...report(data.solved, job.hasLimit)));
    byId("bulk").scrollIntoView({ block: "nearest" });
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
