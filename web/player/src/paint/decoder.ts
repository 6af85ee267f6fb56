/** Reads the numbers that the engine's `codec/primitives.rs` writes. `commands.ts` says in what order. */

import { css } from './canvas.js';
import type { Box, Matrix, Pair } from './matrix.js';

export class Decoder {
  #numbers: Float64Array = new Float64Array();
  #at = 0;
  readonly #kept = new Map<number, unknown>();

  /** Every frame of one screen must be read, as each builds on what the last ones sent. */
  start(numbers: Float64Array): this {
    this.#numbers = numbers;
    this.#at = 0;
    if (this.boolean()) this.#kept.clear();
    return this;
  }

  number(): number {
    return this.#numbers[this.#at++]!;
  }

  boolean(): boolean {
    return this.number() !== 0;
  }

  pair(): Pair {
    return [this.number(), this.number()];
  }

  box(): Box {
    return [this.number(), this.number(), this.number(), this.number()];
  }

  matrix(): Matrix {
    return [
      this.number(),
      this.number(),
      this.number(),
      this.number(),
      this.number(),
      this.number(),
    ];
  }

  color(): string {
    return css(this.number(), this.number());
  }

  string(): string {
    return this.list(() => String.fromCodePoint(this.number())).join('');
  }

  path(): Path2D {
    const path = new Path2D();
    for (let left = this.number(); left > 0; left--) {
      const points = this.number();
      if (points < 0) path.moveTo(this.number(), this.number());
      else if (points === 0) path.closePath();
      else if (points === 1) path.lineTo(this.number(), this.number());
      else if (points === 2) path.quadraticCurveTo(...this.box());
      else path.bezierCurveTo(...this.matrix());
    }
    return path;
  }

  list<Item>(read: () => Item): Item[] {
    const items = [];
    for (let left = this.number(); left > 0; left--) items.push(read());
    return items;
  }

  kept<Value>(read: () => Value): Value {
    const key = this.number();
    if (!this.#kept.has(key)) this.#kept.set(key, read());
    return this.#kept.get(key) as Value;
  }
}
