// Drawing with a mouse, a finger or the keys.

import { announce, byId, markChosen, onChoice } from "./dom";
import { onArrowKey } from "./gestures";
import { words } from "./language";
import { withDrawing } from "./redrawing";
import { type Cell, put, resize, type Tilt } from "./solver";
import { cellElement, cellOf, cursor, turnToBoard } from "./stage";
import { change, onChange, type State, state, undo } from "./state";

const STEPS = { D: [1, 0], L: [0, -1], R: [0, 1], U: [-1, 0] } as const;
const SIDES = ["3", "4", "5", "6", "7", "8", "9", "10"];

let chosenTool = "wall";

const sideList = (id: string): HTMLSelectElement => byId(id);
/** A stroke would write over the text that the person is about to mend. */
const hasTextToMend = ({ damage, work }: State): boolean => !!damage && work.text.trim() !== "";
const canDraw = (): boolean => state().mode === "draw" && !hasTextToMend(state());

export function setUpDrawing(): void {
  markChosen("tools", chosenTool);
  onChoice("tools", (tool) => {
    chosenTool = tool;
    markChosen("tools", tool);
  });
  for (const id of ["rows", "columns"]) {
    sideList(id).append(...SIDES.map((side) => new Option(side)));
    sideList(id).addEventListener("change", changeSize);
  }
  setUpStrokes();
  onArrowKey(moveCursor);
  byId("grid").addEventListener("keydown", (event) => {
    const cell = cellOf(event.target as Element);
    if (!canDraw() || !cell || (event.key !== " " && event.key !== "Enter")) return;
    event.preventDefault();
    apply(toolFor(cell), cell);
  });

  onChange((now) => {
    showSize(now);
    for (const id of ["rows", "columns"]) sideList(id).disabled = hasTextToMend(now);
    announce("drawn", hasTextToMend(now) ? words.mendFirst : words.howToDraw);
    byId("drawn").classList.toggle("bad", hasTextToMend(now));
  });
}

function showSize({ board: { walls } }: State): void {
  sideList("rows").value = String(walls.length);
  sideList("columns").value = String(walls[0]?.length);
}

function changeSize(): void {
  const [rows, columns] = [Number(sideList("rows").value), Number(sideList("columns").value)];
  const resized = resize(state().board.line, rows, columns);
  if (resized) draw(resized);
  else announce("drawn", words.tooSmall);
  showSize(state());
}

function moveCursor(direction: Tilt): void {
  if (state().mode !== "draw") return;
  const [[row, column], [down, right]] = [cursor(), STEPS[direction]];
  if (cellOf(document.activeElement)) cellElement([row + down, column + right])?.focus();
  else turnToBoard();
}

function setUpStrokes(): void {
  // A stroke goes on doing what it did to its first cell.
  let stroke: { tool: string; before: string; last: Cell } | null = null;
  const under = ({ clientX, clientY }: PointerEvent): Cell | null =>
    cellOf(document.elementFromPoint(clientX, clientY));
  byId("stage").addEventListener("pointerdown", (event) => {
    const cell = under(event);
    if (!canDraw() || !cell || !event.isPrimary || event.button !== 0) return;
    stroke = { tool: toolFor(cell), before: state().board.line, last: cell };
    apply(stroke.tool, cell, stroke);
  });
  byId("stage").addEventListener("pointermove", (event) => {
    const cell = under(event);
    if (!stroke || !cell || event.buttons !== 1) return;
    const { tool, before, last } = stroke;
    stroke.last = cell;
    const paint = (board: string, at: Cell): string => put(board, tool, ...at) ?? board;
    // A piece that is dragged leaves the walls on its way as they were.
    const changed =
      tool === "wall" || tool === "floor"
        ? path(last, cell).reduce(paint, state().board.line)
        : put(before, tool, ...cell);
    if (changed) draw(changed, stroke);
  });
  // A second finger shows that the first began a pinch, and no stroke.
  document.addEventListener("pointerdown", ({ isPrimary }) => {
    if (isPrimary || !stroke) return;
    if (state().board.line !== stroke.before) undo();
    stroke = null;
  });
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => {
      stroke = null;
    });
  }
}

/** The cells behind `from` up to `to`, since a quick pointer skips some. */
function path(from: Cell, to: Cell): Cell[] {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis: 0 | 1, step: number): number =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * (step + 1)) / length);
  return Array.from({ length }, (_, step) => [along(0, step), along(1, step)]);
}

/** The wall tool takes a wall away again, and picks up a piece. */
function toolFor(cell: Cell): string {
  if (chosenTool !== "wall") return chosenTool;
  const { board, game } = state();
  const pieces = { red: game.red, blue: game.blue, hole: board.hole };
  const piece = Object.entries(pieces).find(([, at]) => String(at) === String(cell))?.[0];
  return piece ?? (board.walls[cell[0]]?.[cell[1]] ? "floor" : "wall");
}

function apply(tool: string, cell: Cell, stroke?: object): void {
  const changed = put(state().board.line, tool, ...cell);
  if (changed) draw(changed, stroke);
  else announce("drawn", words.cannotPut);
}

/** A touch that leaves the board as it is keeps the text and the game. */
function draw(line: string, stroke?: object): void {
  if (line !== state().board.line) change(withDrawing(state().work, line), stroke);
}
