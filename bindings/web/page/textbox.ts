// Boards that are typed or pasted, and what is wrong with them.

import { byId, make, setContent } from "./dom";
import { explain, words } from "./language";
import { type Damage, MOST_BOARDS_READ, read } from "./solver";
import { change, onChange, type State, state } from "./state";
import { withEdit, withText } from "./work";

/** How many characters of a damaged line are shown on either side of the mark. */
const CONTEXT = 30;

const box = (): HTMLTextAreaElement => byId("text");
const placeField = (): HTMLInputElement => byId("place");

export function setUpTextBox(): void {
  // Keys of one kind, each where the last left off, are undone together.
  let typing = { inputType: "", caret: -1 };
  box().addEventListener("beforeinput", (event) => {
    const { inputType, data } = event;
    const isGoingOn = box().selectionStart === typing.caret && box().selectionEnd === typing.caret;
    if (!isGoingOn || inputType !== typing.inputType || inputType === "insertFromPaste") {
      typing = { inputType, caret: -1 };
    }
    // A phone's keyboard pastes as `insertText`.
    const isPaste = inputType === "insertFromPaste" || inputType === "insertText";
    if (isPaste && data && isBoard(data)) {
      event.preventDefault();
      pasteBoard(data);
    }
  });
  box().addEventListener("input", () => {
    typing.caret = box().selectionEnd;
    change(withEdit(state().work, box().value), typing);
  });

  placeField().addEventListener("input", () => {
    const { work } = state();
    if (!placeField().validity.valid) return;
    change(withText(work, work.text, placeField().valueAsNumber - 1), placeField());
  });
  placeField().addEventListener("blur", () => showPlace(state()));

  onChange((now, before) => {
    if (box().value !== now.work.text) box().value = now.work.text;
    if (now.work === before?.work) return;
    box().ariaInvalid = String(now.damage !== null);
    showPlace(now);
    setContent("remarks", ...remarksOn(now));
  });
}

/** Damaged text may be a row that is meant for the board in the box, unless it goes below that. */
function isBoard(pasted: string): boolean {
  const isBelowBoard = !state().work.isOwnText && box().selectionStart === box().value.length;
  return read(pasted).places.some((place) => "board" in place || isBelowBoard);
}

/** It replaces what the page wrote. In a person's own text, blank lines set it apart. */
function pasteBoard(pasted: string): void {
  const { work } = state();
  const above = box().value.slice(0, box().selectionStart).trimEnd();
  const below = box().value.slice(box().selectionEnd);
  if (!work.isOwnText || (above + below).trim() === "") {
    box().value = pasted;
    change(withText(work, box().value));
    return;
  }
  const [before, after] = [above && "\n\n", below.trim() && "\n\n"];
  box().setRangeText(before + pasted + after, above.length, box().selectionEnd, "end");
  change(withEdit(work, box().value));
}

function showPlace({ work, reading: { places } }: State): void {
  Object.assign(placeField(), { max: places.length, value: work.place + 1 });
  byId("several").hidden = places.length < 2;
  byId("several-label").textContent =
    places.length < MOST_BOARDS_READ ? words.several(places.length) : words.first(places.length);
}

function remarksOn({ work, reading, damage }: State): HTMLElement[] {
  const warnings = reading.warnings.map((warning) => make("p", "warning", words.warning(warning)));
  if (!damage) return warnings;
  return [make("p", "bad", explain(damage)), ...excerpt(work.text, damage), ...warnings];
}

/** The damaged line with the place marked, if the damage has one. */
function excerpt(text: string, { line = 0, column = 1 }: Damage): HTMLElement[] {
  const damaged = text.split(/\r\r\n|\r\n|\r|\n/)[line - 1];
  if (damaged === undefined) return [];
  const [characters, at] = [[...damaged], column - 1];
  const part = (start: number, end: number): string =>
    characters.slice(Math.max(start, 0), end).join("");
  const mark = make("mark", "", part(at, at + 1) || " ");
  const [left, right] = [part(at - CONTEXT, at), part(at + 1, at + 1 + CONTEXT)];
  return [make("pre", "", `${line} │ ${left}`, mark, right)];
}
