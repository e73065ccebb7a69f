// What the browser remembers for the page. It may refuse, and then a reload forgets it.

/** `localStorage` lasts between visits, and `sessionStorage` as long as the tab. */
type Store = "localStorage" | "sessionStorage";

const PREFIX = "marble-escape-";

export function recall(store: Store, name: string): string | null {
  try {
    return window[store].getItem(PREFIX + name);
  } catch {
    return null;
  }
}

export function remember(store: Store, name: string, value: string): void {
  try {
    window[store].setItem(PREFIX + name, value);
  } catch {
    // The page works without.
  }
}
