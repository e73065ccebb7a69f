// Arrow keys and swipes, as directions.

import type { Tilt } from "./solver";
import { isBoardInSight, scrollToBoard } from "./stage";

const ARROWS: Record<string, Tilt> = {
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
  ArrowUp: "U",
};
/** In pixels. */
const SHORTEST_SWIPE = 24;

/** While the board is in sight, except in a field or a list that uses those keys itself. */
export function onArrowKey(action: (direction: Tilt) => void): void {
  document.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    const isInField = (event.target as Element).matches("[type=number], select, textarea, ul");
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!direction || isInField || hasModifier || !isBoardInSight()) return;
    event.preventDefault();
    scrollToBoard();
    action(direction);
  });
}

export function onSwipe(element: HTMLElement, action: (direction: Tilt) => void): void {
  let start: PointerEvent | null = null;
  // A second finger, wherever it lands, makes a pinch of the swipe.
  document.addEventListener("pointerdown", (event) => {
    const isOnElement = element.contains(event.target as Node);
    start = isOnElement && event.isPrimary && event.button === 0 ? event : null;
  });
  // Else the browser takes a quick swipe for a fling, and spends the next tap on ending that.
  const keepSwipe = (event: TouchEvent): void => {
    if (event.touches.length === 1) event.preventDefault();
  };
  element.addEventListener("touchmove", keepSwipe, { passive: false });
  document.addEventListener("pointercancel", () => {
    start = null;
  });
  document.addEventListener("pointerup", (end) => {
    if (!start) return;
    const [right, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    start = null;
    if (Math.hypot(right, down) < SHORTEST_SWIPE) return;
    if (Math.abs(right) > Math.abs(down)) action(right > 0 ? "R" : "L");
    else action(down > 0 ? "D" : "U");
  });
}
