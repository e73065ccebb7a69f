// The board on the screen.

import { byId, make } from "./dom";
import { words } from "./language";
import type { Cell } from "./solver";
import { onChange, type State } from "./state";

export const MILLISECONDS_A_CELL = 60;

const same = (one: Cell | null, other: Cell): boolean => String(one) === String(other);

export function cellElement([row, column]: Cell): HTMLElement | undefined {
  return byId("grid").children[row]?.children[column] as HTMLElement | undefined;
}

export function cellOf(element: Element | null): Cell | null {
  const data = (element as HTMLElement | null)?.dataset;
  return data?.row ? [Number(data.row), Number(data.column)] : null;
}

/** The cell at which the keyboard enters the board. */
export function cursor(): Cell {
  return cellOf(byId("grid").querySelector('[tabindex="0"]')) ?? [1, 1];
}

/** Whether its middle is on the screen. */
export function isBoardInSight(): boolean {
  const { top, height } = byId("stage").getBoundingClientRect();
  return top + height / 2 > 0 && top + height / 2 < window.innerHeight;
}

export function scrollToBoard(): void {
  byId("stage").scrollIntoView({ block: "nearest" });
}

/** Brings the board into sight, and gives it the keys. */
export function turnToBoard(): void {
  cellElement(cursor())?.focus({ preventScroll: true });
  scrollToBoard();
}

export function setUpStage(): void {
  byId("grid").setAttribute("role", "grid");
  byId("grid").setAttribute("aria-labelledby", "board-title");
  byId("grid").addEventListener("focusin", ({ target }) => {
    for (const cell of byId("grid").querySelectorAll<HTMLElement>("[tabindex]")) {
      cell.tabIndex = cell === target ? 0 : -1;
    }
  });
  onChange((now, before) => {
    layOut(now);
    label(now);
    const isRolling = before !== null && isOneTiltApart(before, now);
    for (const marble of ["red", "blue"] as const) {
      const [from, to] = [before?.game[marble], now.game[marble]].map(
        (at) => at ?? now.board.hole,
      ) as [Cell, Cell];
      // Both roll at one speed, so they never overlap.
      const cells = isRolling ? Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) : 0;
      // A marble that set out from the middle of its last roll would cut the corner.
      for (const roll of byId(marble).getAnimations()) roll.finish();
      const { style, classList } = byId(marble);
      style.setProperty("--roll", `${cells * MILLISECONDS_A_CELL}ms`);
      style.setProperty("--row", String(to[0]));
      style.setProperty("--column", String(to[1]));
      classList.toggle("dropped", now.game[marble] === null);
    }
    const { classList } = byId("stage");
    classList.toggle("drawing", now.mode === "draw");
    classList.toggle("stale", now.damage !== null);
    classList.toggle("won", now.game.isWon && !now.damage);
    classList.toggle("lost", now.game.isLost && !now.damage);
  });
}

/** Only then do the marbles move in straight lines, with no wall in their way. */
function isOneTiltApart(one: State, other: State): boolean {
  const [moves, otherMoves] = [one.work.moves, other.work.moves];
  const isNeighbour = moves === otherMoves.slice(0, -1) || otherMoves === moves.slice(0, -1);
  return isNeighbour && one.board === other.board && one.mode === other.mode;
}

/** The cells stay while the size does, and so does the focus. */
function layOut({ board: { walls } }: State): void {
  const [rows, columns] = [walls.length, walls[0]?.length ?? 0];
  const grid = byId("grid");
  if (grid.children.length === rows && grid.children[0]?.children.length === columns) return;
  const withRole = (role: string, ...children: HTMLElement[]): HTMLElement => {
    const element = make("div", "", ...children);
    element.setAttribute("role", role);
    return element;
  };
  const cell = (row: number, column: number): HTMLElement => {
    const element = withRole("gridcell");
    element.tabIndex = row === 1 && column === 1 ? 0 : -1;
    Object.assign(element.dataset, { row, column });
    return element;
  };
  grid.replaceChildren(
    ...walls.map((line, row) => withRole("row", ...line.map((_, column) => cell(row, column)))),
  );
  byId("stage").style.setProperty("--rows", String(rows));
  byId("stage").style.setProperty("--columns", String(columns));
}

function label({ board, game }: State): void {
  for (const [row, line] of board.walls.entries()) {
    for (const [column, isWall] of line.entries()) {
      const cell: Cell = [row, column];
      const ground = isWall ? "wall" : same(board.hole, cell) ? "hole" : "floor";
      const content = same(game.red, cell) ? "red" : same(game.blue, cell) ? "blue" : ground;
      const element = cellElement(cell) as HTMLElement;
      element.className = ground;
      element.ariaLabel = `${words[content]}, ${words.cell(row + 1, column + 1)}`;
    }
  }
}
