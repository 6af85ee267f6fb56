/** What painting keeps from frame to frame, within bounds. */

import type { BackingBitmap } from '../text/draw.js';

/** Keeps what was used lately: two generations, each of `budget` at most. */
export class Cache<Key, Value> {
  #young = new Map<Key, Value>();
  #old = new Map<Key, Value>();
  #spent = 0;

  constructor(
    private readonly budget: number,
    private readonly cost: (value: Value) => number = () => 1,
  ) {}

  get(key: Key, make: () => Value): Value {
    let value = this.#young.get(key);
    if (value !== undefined) return value;
    value = this.#old.get(key) ?? make();
    if (this.#spent > this.budget) {
      this.#old = this.#young;
      this.#young = new Map();
      this.#spent = 0;
    }
    this.#young.set(key, value);
    this.#spent += this.cost(value);
    return value;
  }

  clear(): void {
    this.#young.clear();
    this.#old.clear();
  }
}

const MEGAPIXEL = 1 << 20;

function pixels(canvas: HTMLCanvasElement): number {
  return Math.max(canvas.width * canvas.height, 10_000);
}

/** One pack's caches, which all its painters share. */
export class Caches {
  readonly backings = new Cache<string, BackingBitmap>(4 * MEGAPIXEL, ({ canvas }) =>
    pixels(canvas),
  );
  readonly cells = new Cache<string, HTMLCanvasElement>(16 * MEGAPIXEL, pixels);
  /** Light that no example shows, and so was not made when the pack loaded. */
  readonly sprites = new Cache<number, HTMLCanvasElement>(4 * MEGAPIXEL, pixels);

  clear(): void {
    for (const cache of Object.values(this) as Cache<unknown, unknown>[]) cache.clear();
  }
}
