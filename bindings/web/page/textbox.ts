// Boards that are typed or pasted, and what is wrong with them.

import { announce, byId, make, setContent } from "./dom";
import { solveFiles } from "./files";
import { explain, words } from "./language";
import { isBoards, isCorrection, type Parts, withPaste } from "./pasting";
import type { Damage } from "./solver";
import { change, onChange, type State, state } from "./state";
import { withEdit, withText } from "./work";

/** How many characters of a damaged line are shown on either side of the mark. */
const CONTEXT = 30;
/** About 1,000 of the largest boards. A browser takes seconds to lay out much more in the box. */
const MOST_CHARACTERS = 120_000;

const box = (): HTMLTextAreaElement => byId("text");
const placeField = (): HTMLInputElement => byId("place");

export function setUpTextBox(): void {
  // Keys of one kind, each where the last left off, are undone together.
  let typing = { kind: "", caret: -1 };
  box().addEventListener("beforeinput", (event) => {
    // Text that is dragged in, or that a phone's keyboard pastes, counts as pasted too.
    const pasted = event.cancelable && event.data && event.data.length > 1 ? event.data : null;
    const kind = pasted ? "paste" : event.inputType;
    const isGoingOn = box().selectionStart === typing.caret && box().selectionEnd === typing.caret;
    if (pasted || !isGoingOn || kind !== typing.kind) typing = { kind, caret: -1 };
    if (pasted && takePaste(pasted)) event.preventDefault();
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
    announce("not-pasted", "");
    box().ariaInvalid = String(now.damage !== null);
    showPlace(now);
    setContent("remarks", ...remarksOn(now));
  });
}

/** Returns false if the browser should insert the text at the caret, as it usually does. */
function takePaste(pasted: string): boolean {
  const { work } = state();
  const { value, selectionStart: start, selectionEnd: end } = box();
  const parts: Parts = [value.slice(0, start), value.slice(start, end), value.slice(end)];
  if (pasted.length > MOST_CHARACTERS) {
    announce("not-pasted", words.solvedAsFile);
    solveFiles([new File([pasted], "pasted.txt")]);
    return true;
  }
  if (!isBoards(pasted) || isCorrection(parts, pasted)) return false;
  // The box keeps every line end as LF.
  const next = withPaste(work, parts, pasted.replace(/\r*\n|\r/g, "\n"));
  if (next) change(next);
  else announce("not-pasted", words.wouldRunTogether);
  // A board that went below the text is brought into sight.
  if (next?.place && next.text.startsWith(value.trimEnd())) box().scrollTop = box().scrollHeight;
  return true;
}

function showPlace({ work, reading: { places } }: State): void {
  Object.assign(placeField(), { max: places.length, value: work.place + 1 });
  byId("several").hidden = places.length < 2;
  byId("several-label").textContent = words.several(places.length);
}

/** The damage that is explained is the shown board's, or else the first in the text. */
function remarksOn({ work, reading, damage: ownDamage }: State): HTMLElement[] {
  const { places } = reading;
  const warnings = reading.warnings.map((warning) => make("p", "warning", words.warning(warning)));
  const damaged = places.flatMap((at, place) => ("damage" in at ? [{ ...at, place }] : []));
  const explained = ownDamage ? { damage: ownDamage, place: work.place } : damaged[0];
  if (!explained) return warnings;
  const { damage, place } = explained;
  const which = places.length > 1 ? `${words.place(place + 1)}. ` : "";
  const more = damaged.length > 1 ? [make("p", "bad", words.more(damaged.length - 1))] : [];
  const why = make("p", "bad", which + explain(damage));
  return [why, ...excerpt(work.text, damage), ...more, ...warnings];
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
