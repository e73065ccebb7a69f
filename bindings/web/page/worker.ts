// Solves files one after the other, a slice at a time.

import { initSync, solveFile } from "../generated/solver.js";
import type { Damage, FileSummary, Warning } from "./solver";

export interface Job {
  module: ArrayBuffer;
  files: File[];
  hasLimit: boolean;
}

export interface Solved extends FileSummary {
  name: string;
  answers: Blob;
}

/** `filesDone` has a fraction for the file under way. */
export type News = { filesDone: number } | { solved: Solved[] };

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read from a file has a fixed cost, so the library's smaller ones are served from these. */
const SLICE_BYTES = 4 << 20;
const GZIP_START = [0x1f, 0x8b];

const tell = (news: News): void => self.postMessage(news);

self.onmessage = ({ data }: MessageEvent<Job>): void => {
  // Only a reported error reaches the page's `onerror`.
  solveAll(data).catch(reportError);
};

async function solveAll({ module, files, hasLimit }: Job): Promise<void> {
  initSync({ module });
  const solved: Solved[] = [];
  for (const file of files) {
    const content = await unpacked(file);
    if (!(content instanceof Blob)) {
      solved.push(refused(file.name, content));
      continue;
    }
    const answers: Blob[] = [];
    Object.assign(self, {
      readFile: readerOf(content, (share) => tell({ filesDone: solved.length + share })),
      keepAnswers: (text: Uint8Array<ArrayBuffer>) => answers.push(new Blob([text])),
    });
    // Among several files each answer names its own, so a refused file misplaces none.
    const prefix = files.length > 1 ? `${file.name.replace(/\p{Cc}/gu, " ")}:` : "";
    const summary: FileSummary = JSON.parse(solveFile(hasLimit, prefix));
    // The answers before a refusal would pass for those of the whole file.
    solved.push(
      summary.refusal || summary.boards === 0
        ? refused(file.name, summary.refusal ?? { kind: "NoBoard" }, summary.warnings)
        : { ...summary, name: file.name, answers: new Blob(answers) },
    );
  }
  tell({ solved });
}

function refused(name: string, refusal: Damage, warnings: Warning[] = []): Solved {
  const nothing = { boards: 0, damaged: 0, histogram: [], listed: [] };
  return { ...nothing, name, refusal, warnings, answers: new Blob() };
}

/** The library reads without waiting, and the browser unpacks with it, so that is done first. */
async function unpacked(file: File): Promise<Blob | Damage> {
  const start = await file
    .slice(0, GZIP_START.length)
    .arrayBuffer()
    .catch(() => null);
  if (!start) return { kind: "Unreadable" };
  if (String(new Uint8Array(start)) !== String(GZIP_START)) return file;
  const stream = file.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).blob().catch(() => ({ kind: "BrokenGzip" }));
}

/** A function that fills a buffer with the next bytes, and returns how many there were. */
function readerOf(content: Blob, onProgress: (share: number) => void): (to: Uint8Array) => number {
  let slice = new Uint8Array();
  let bytesRead = 0;
  return (buffer) => {
    if (slice.length === 0) {
      onProgress(bytesRead / Math.max(content.size, 1));
      const next = content.slice(bytesRead, bytesRead + SLICE_BYTES);
      slice = new Uint8Array(new FileReaderSync().readAsArrayBuffer(next));
      bytesRead += slice.length;
    }
    const given = slice.subarray(0, buffer.length);
    buffer.set(given);
    slice = slice.subarray(given.length);
    return given.length;
  };
}
