// The switch between playing and drawing, and undo and redo.

import { byId, enable, markChosen, onChoice, onClick } from "./dom";
import { type Mode, onChange, redo, setView, undo } from "./state";

/** Its typing is no part of the page's history, so the browser undoes it. */
const isNumberField = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("[type=number]");

export function setUpToolbar(): void {
  onChoice("modes", (mode) => setView({ mode: mode as Mode }));
  onClick("undo", undo);
  onClick("redo", redo);

  // These also hold in the text box, whose own history knows nothing of the page's changes.
  document.addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action || isNumberField(event.target)) return;
    event.preventDefault();
    action();
  });
  document.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history") || isNumberField(event.target)) return;
    event.preventDefault();
    // When a number field has no more to undo, the browser turns to the text box.
    if (isNumberField(document.activeElement)) return;
    if (event.inputType === "historyUndo") undo();
    else redo();
  });

  onChange(({ mode, canUndo, canRedo }) => {
    markChosen("modes", mode);
    byId("playing").hidden = mode !== "play";
    byId("drawing").hidden = mode !== "draw";
    enable(byId("undo"), canUndo);
    enable(byId("redo"), canRedo);
  });
}

function actionOf(event: KeyboardEvent): (() => void) | null {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  // On a Korean keyboard the key has no Latin letter, so its position counts.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
  if (letter === "Z") return event.shiftKey ? redo : undo;
  return letter === "Y" && event.ctrlKey ? redo : null;
}
