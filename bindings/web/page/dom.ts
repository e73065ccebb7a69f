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

/** As `announce`, for elements. */
export function setContent(id: string, ...children: HTMLElement[]): void {
  const text = children.map((child) => child.textContent).join("");
  if (byId(id).textContent !== text) byId(id).replaceChildren(...children);
}

/** A choice is a group of buttons, since radio buttons would take the board's arrow keys. */
export function onChoice(id: string, action: (value: string) => void): void {
  for (const button of byId(id).querySelectorAll("button")) {
    button.addEventListener("click", () => action(button.value));
  }
}

export function markChosen(id: string, value: string): void {
  for (const button of byId(id).querySelectorAll("button")) {
    button.ariaPressed = String(button.value === value);
  }
}

export function download(name: string, content: Blob): void {
  const link = make("a", "");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
