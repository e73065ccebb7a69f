// Solves one file, a slice at a time.

import { initSync, solveFile } from "../generated/solver.js";
import type { FileSummary } from "./solver";

export interface Job {
  module: ArrayBuffer;
  file: File;
  hasLimit: boolean;
}

export type News = { bytesRead: number } | { summary: FileSummary; answers: Blob };

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read from a file has a fixed cost, so the library's smaller ones are served from these. */
const SLICE_BYTES = 4 << 20;

self.onmessage = ({ data: { module, file, hasLimit } }: MessageEvent<Job>): void => {
  const tell = (news: News): void => self.postMessage(news);
  const answers: Blob[] = [];
  let slice = new Uint8Array();
  let bytesRead = 0;
  Object.assign(self, {
    readFile(buffer: Uint8Array): number {
      if (slice.length === 0) {
        tell({ bytesRead });
        const next = file.slice(bytesRead, bytesRead + SLICE_BYTES);
        slice = new Uint8Array(new FileReaderSync().readAsArrayBuffer(next));
        bytesRead += slice.length;
      }
      const given = slice.subarray(0, buffer.length);
      buffer.set(given);
      slice = slice.subarray(given.length);
      return given.length;
    },
    keepAnswers(text: Uint8Array<ArrayBuffer>): void {
      answers.push(new Blob([text]));
    },
  });
  initSync({ module });
  const summary: FileSummary = JSON.parse(solveFile(hasLimit));
  tell({ summary, answers: new Blob(answers, { type: "text/plain" }) });
};
