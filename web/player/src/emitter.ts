/** Listeners by name. One that throws is reported, and stops no other. */
export class Emitter<Events> {
  readonly #listeners = new Map<keyof Events, Set<(event: never) => void>>();

  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  emit<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    const listeners = this.#listeners.get(name);
    for (const listener of [...(listeners ?? [])]) {
      try {
        if (listeners?.has(listener)) listener(event as never);
      } catch (fault) {
        reportError(fault);
      }
    }
  }

  clear(): void {
    this.#listeners.clear();
  }
}
