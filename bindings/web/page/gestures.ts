// Arrow keys and swipes, as directions.

import type { Tilt } from "./solver";

const ARROWS: Record<string, Tilt> = {
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
  ArrowUp: "U",
};
/** In pixels. */
const SHORTEST_SWIPE = 24;

/** Anywhere on the page, except in a field that uses those keys itself. */
export function onArrowKey(action: (direction: Tilt) => void): void {
  document.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    const isInField = (event.target as Element).matches("[type=number], select, textarea");
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!direction || isInField || hasModifier) return;
    event.preventDefault();
    action(direction);
  });
}

export function onSwipe(element: HTMLElement, action: (direction: Tilt) => void): void {
  let start: PointerEvent | null = null;
  element.addEventListener("pointerdown", (event) => {
    start = event.button === 0 ? event : null;
  });
  // Else the browser takes a quick swipe for a fling, and spends the next tap on ending that.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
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
