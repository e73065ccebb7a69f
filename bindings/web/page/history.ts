/** A value, with the values that it had before and those that were undone. */
export class History<T> {
  #past: T[] = [];
  #future: T[] = [];
  #present: T;
  #gesture: object | undefined;

  constructor(first: T) {
    this.#present = first;
  }

  get present(): T {
    return this.#present;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Changes in a row that name the same `gesture`, such as one stroke, are undone together. */
  record(next: T, gesture?: object): void {
    if (!gesture || gesture !== this.#gesture) this.#past.push(this.#present);
    this.#present = next;
    this.#future = [];
    this.#gesture = gesture;
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  #step(from: T[], to: T[]): void {
    const next = from.pop();
    if (next === undefined) return;
    to.push(this.#present);
    this.#present = next;
    this.#gesture = undefined;
  }
}
