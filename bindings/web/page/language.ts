// Which language the page speaks.

import { byId } from "./dom";
import { english } from "./english";
import { korean } from "./korean";
import type { Damage } from "./solver";
import { recall, remember } from "./storage";

const preferred = recall("localStorage", "language") ?? navigator.language;

export let words = preferred.startsWith("ko") ? korean : english;

const otherWords = (): typeof words => (words === english ? korean : english);

export function switchLanguage(): void {
  words = otherWords();
  remember("localStorage", "language", words.code);
}

/** Fills in all that the markup names by `data-text` and `data-label`. */
export function translatePage(): void {
  const phrase = (key: string | undefined): string => String(words[key as keyof typeof words]);
  document.documentElement.lang = words.code;
  document.title = words.title;
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) {
    element.textContent = phrase(element.dataset.text);
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.ariaLabel = element.title = phrase(element.dataset.label);
  }
  Object.assign(byId("language"), { textContent: otherWords().language, lang: otherWords().code });
}

export function explain(damage: Damage): string {
  const why = words.why(damage);
  if (damage.line) return `${words.where(damage.line, damage.column ?? 1)}: ${why}.`;
  return `${why.charAt(0).toUpperCase()}${why.slice(1)}.`;
}
