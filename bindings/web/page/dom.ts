// All text reaches the page through `make` or `textContent`, and so never as markup.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  });
}

/** Unlike a disabled button, this one keeps the focus. */
export function enable(element: Element, isEnabled: boolean): void {
  element.setAttribute("aria-disabled", String(!isEnabled));
}

/** A screen reader reads a live region out again whenever it is set. */
export function announce(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function chosen(name: string): string {
  return document.querySelector<HTMLInputElement>(`input[name="${name}"]:checked`)?.value ?? "";
}

export function setOptions(id: string, options: [value: string, label: string][]): void {
  const select = byId<HTMLSelectElement>(id);
  const index = Math.max(select.selectedIndex, 0);
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  select.selectedIndex = index;
}

export function download(name: string, content: Blob): void {
  const link = make("a", "");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
