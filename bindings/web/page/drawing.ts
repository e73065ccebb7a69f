// Drawing with a mouse, a finger or the keys.

import { announce, byId, chosen, enable, onClick, setOptions } from "./dom";
import { ARROWS } from "./game";
import { type Cell, put, resize } from "./solver";
import { cellElement } from "./stage";
import { onChange, setBoard, setMoves, state } from "./state";
import { words } from "./words";

const STEPS = { D: [1, 0], L: [0, -1], R: [0, 1], U: [-1, 0] } as const;
const SIDES = ["3", "4", "5", "6", "7", "8", "9", "10"];

/** The board before each stroke. */
const earlier: string[] = [];

const isDrawing = (): boolean => chosen("mode") === "draw";
const select = (id: string): HTMLSelectElement => byId(id);

export function setUpDrawing(): void {
  for (const radio of document.getElementsByName("mode")) {
    radio.addEventListener("change", () => setMoves(""));
    // After a click, the arrow keys are meant for the board and not for this choice.
    radio.addEventListener("click", (event) => {
      if (event.detail > 0 || event.clientX > 0) radio.blur();
    });
  }
  for (const id of ["rows", "columns"]) {
    setOptions(
      id,
      SIDES.map((side) => [side, side]),
    );
    select(id).addEventListener("change", () => {
      const resized = resize(
        state().board.line,
        Number(select("rows").value),
        Number(select("columns").value),
      );
      draw(resized ?? state().board.line);
      if (!resized) announce("drawn", words.tooSmall);
    });
  }

  setUpStrokes();
  onClick("undraw", undo);
  document.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.code === "KeyZ" && !event.shiftKey;
    if (!isUndo || !isDrawing() || event.target === byId("text")) return;
    event.preventDefault();
    undo();
  });

  byId("grid").addEventListener("focusin", ({ target }) => {
    for (const cell of byId("grid").querySelectorAll<HTMLElement>("[tabindex]"))
      cell.tabIndex = cell === target ? 0 : -1;
  });
  byId("grid").addEventListener("keydown", (event) => {
    const [cell, arrow] = [cellOf(event.target as Element), ARROWS[event.key]];
    if (!isDrawing() || !cell || !(arrow || event.key === " " || event.key === "Enter")) return;
    event.preventDefault();
    if (arrow) cellElement([cell[0] + STEPS[arrow][0], cell[1] + STEPS[arrow][1]])?.focus();
    else apply(toolFor(cell), cell);
  });

  onChange(({ board: { walls } }) => {
    byId("playing").hidden = isDrawing();
    byId("drawing").hidden = !isDrawing();
    byId("stage").classList.toggle("drawing", isDrawing());
    select("rows").value = String(walls.length);
    select("columns").value = String(walls[0]?.length);
    enable(byId("undraw"), earlier.length > 0);
    announce("drawn", words.howToDraw);
  });
}

function setUpStrokes(): void {
  // A stroke goes on doing what it did to its first cell.
  let stroke: { tool: string; before: string; last: Cell } | null = null;
  const under = ({ clientX, clientY }: PointerEvent): Cell | null =>
    cellOf(document.elementFromPoint(clientX, clientY));
  byId("stage").addEventListener("pointerdown", (event) => {
    const cell = under(event);
    if (!isDrawing() || !cell || event.button !== 0) return;
    stroke = { tool: toolFor(cell), before: state().board.line, last: cell };
    apply(stroke.tool, cell);
  });
  byId("stage").addEventListener("pointermove", (event) => {
    const cell = under(event);
    if (!stroke || !cell || event.buttons !== 1) return;
    const { tool, before, last } = stroke;
    stroke.last = cell;
    // A piece that is dragged leaves the walls on its way as they were.
    const changed =
      tool === "wall" || tool === "floor"
        ? path(last, cell).reduce(
            (board, at) => put(board, tool, ...at) ?? board,
            state().board.line,
          )
        : put(before, tool, ...cell);
    if (changed && changed !== state().board.line) draw(changed, before);
  });
  document.addEventListener("pointerup", () => {
    stroke = null;
  });
}

/** The cells behind `from` up to `to`, since a quick pointer skips some. */
function path(from: Cell, to: Cell): Cell[] {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis: 0 | 1, step: number): number =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * (step + 1)) / length);
  return Array.from({ length }, (_, step) => [along(0, step), along(1, step)]);
}

function draw(board: string, before: string = state().board.line): void {
  if (board !== before && earlier.at(-1) !== before) earlier.push(before);
  setBoard(board);
}

function undo(): void {
  const board = earlier.pop();
  if (board) setBoard(board);
}

function cellOf(element: Element | null): Cell | null {
  const data = (element as HTMLElement | null)?.dataset;
  return data?.row ? [Number(data.row), Number(data.column)] : null;
}

/** The wall tool takes a wall away again, and picks up a piece. */
function toolFor(cell: Cell): string {
  const { board, game } = state();
  const pieces = { red: game.red, blue: game.blue, hole: board.hole };
  const piece = Object.entries(pieces).find(([, at]) => String(at) === String(cell))?.[0];
  if (chosen("tool") !== "wall") return chosen("tool");
  return piece ?? (board.walls[cell[0]]?.[cell[1]] ? "floor" : "wall");
}

function apply(tool: string, cell: Cell): void {
  const changed = put(state().board.line, tool, ...cell);
  if (changed) draw(changed);
  else announce("drawn", words.cannotPut);
}
