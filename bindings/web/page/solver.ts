// The Rust library, with the types of its JSON.

import * as wasm from "../generated/solver.js";
import packed from "../generated/solver_bg.wasm.gz?inline";
import { unpack } from "./unpack";

export { put, random, resize, svg } from "../generated/solver.js";

export type Tilt = "D" | "L" | "R" | "U";
/** A row and a column. */
export type Cell = [number, number];

export interface Damage {
  kind: string;
  line?: number;
  column?: number;
  /** The character that is no cell, or the letter of the piece. */
  symbol?: string | null;
  /** In the library's English. */
  reason?: string;
}

export type Warning =
  | { kind: "Notes"; lines: number; firstLine: number }
  | { kind: "WrongCount"; counted: number; found: number }
  | { kind: "LooksLikeTable" };

export type Place = { board: string } | { damage: Damage };

export interface Reading {
  places: Place[];
  warnings: Warning[];
}

export interface Board {
  line: string;
  judgeFormat: string;
  walls: boolean[][];
  hole: Cell;
  /** With no limit. */
  solution: string | null;
  isWithinLimit: boolean;
}

export interface Game {
  red: Cell | null;
  blue: Cell | null;
  isWon: boolean;
  isLost: boolean;
  toGo: number | null;
  hint: Tilt | null;
}

export interface FileSummary {
  boards: number;
  damaged: number;
  histogram: [tilts: number, boards: number][];
  listed: { place: number; damage: Damage }[];
  warnings: Warning[];
  refusal: Damage | null;
}

/** Also returns the module's bytes, for the worker. */
export async function load(): Promise<ArrayBuffer> {
  const bytes = await unpack(packed).arrayBuffer();
  await wasm.default({ module_or_path: bytes });
  return bytes;
}

export function read(text: string): Reading {
  return JSON.parse(wasm.read(text));
}

export function describe(board: string): Board {
  return JSON.parse(wasm.describe(board));
}

export function play(board: Board, moves: string): Game {
  return JSON.parse(wasm.play(board.line, moves));
}
