/** Reads a frame's flat numbers, in the order in which `flat.rs` writes them. */

import type { Screen } from '../../wasm/bindings.js';
import { memory } from '../engine.js';
import { spriteData } from '../pack/jobs.js';
import type { LoadedPack } from '../pack/pack.js';
import type { Cache } from './cache.js';
import { type Box, centered, type Matrix } from './matrix.js';
import type * as List from './ops.js';
import { SPECK_NUMBERS } from './ops.js';
import { css, newContext } from './surface.js';

const BLENDS = ['source-over', 'lighter', 'screen'] as const;
const FITS = ['contain', 'cover', 'stretch'] as const;
const SPECKS = ['capsule', 'ellipse', 'soft', 'rectangle', 'glint'] as const;
const TAGS = ['shape', 'text', 'raster', 'light', 'specks', 'flip', 'clip', 'end'] as const;

/** The frame that the screen last drew. */
export function readList(screen: Screen, pack: LoadedPack): List.DisplayList {
  // A copy, as asking for a resource may move the engine's memory.
  const numbers = new Float64Array(memory.buffer, screen.numbers_at(), screen.number_count());
  const reader = new ListReader(numbers.slice(), screen, pack);
  return { view: reader.box(), ops: reader.group() };
}

class Reader {
  protected at = 0;

  constructor(protected readonly numbers: Float64Array) {}

  get isDone(): boolean {
    return this.at >= this.numbers.length;
  }

  next(): number {
    return this.numbers[this.at++]!;
  }

  pair(): [number, number] {
    return [this.next(), this.next()];
  }

  box(): Box {
    return [this.next(), this.next(), this.next(), this.next()];
  }

  matrix(): Matrix {
    return [this.next(), this.next(), this.next(), this.next(), this.next(), this.next()];
  }

  color(): string {
    return css(this.next(), this.next());
  }

  edge(): List.Edge {
    return { color: this.color(), reach: this.next() };
  }

  path(): Path2D {
    const path = new Path2D();
    while (!this.isDone) {
      const points = this.next();
      if (points < 0) path.moveTo(this.next(), this.next());
      else if (points === 0) path.closePath();
      else if (points === 1) path.lineTo(this.next(), this.next());
      else if (points === 2) path.quadraticCurveTo(...this.box());
      else path.bezierCurveTo(...this.matrix());
    }
    return path;
  }

  gradient(): List.Gradient {
    const [isRadial, focus, transform] = [this.next(), this.pair(), this.matrix()];
    const stops: List.Gradient['stops'] = [];
    while (!this.isDone) stops.push([Math.min(Math.max(this.next(), 0), 1), this.color()]);
    return { focus: isRadial ? focus : undefined, transform, stops };
  }

  textStyle(font: List.TextStyle['font']): List.TextStyle {
    return {
      font,
      size: this.next(),
      minSize: this.next(),
      width: this.next(),
      lines: Math.max(this.next(), 1),
      align: this.pair(),
      tracking: this.next(),
      lineHeight: this.next(),
      arch: this.next(),
      outline: this.edge(),
      extrusion: this.edge(),
    };
  }
}

class ListReader extends Reader {
  constructor(
    numbers: Float64Array,
    private readonly screen: Screen,
    private readonly pack: LoadedPack,
  ) {
    super(numbers);
  }

  group(): List.Op[] {
    const ops: List.Op[] = [];
    for (let op; !this.isDone && (op = this.#op());) ops.push(op);
    return ops;
  }

  #op(): List.Op | undefined {
    const op = TAGS[this.next()]!;
    if (op === 'end') return undefined;
    const transform = this.matrix();
    if (op === 'clip') return { op, transform, geometry: this.#geometry(), inside: this.group() };
    const place = { transform, opacity: Math.min(this.next(), 1), blend: BLENDS[this.next()]! };
    switch (op) {
      case 'shape':
        return {
          op,
          place,
          geometry: this.#geometry(),
          style: this.#style(),
          paint: this.#paint()!,
        };
      case 'text':
        return this.#text(place);
      case 'raster': {
        const [name, crop, frame] = [this.#string(), this.box(), this.#size()];
        return { op, place, name, crop, frame, fit: FITS[this.next()]! };
      }
      case 'light':
        return { op, place, sprite: this.#sprite() };
      case 'specks': {
        const [shape, length] = [SPECKS[this.next()]!, this.next() * SPECK_NUMBERS];
        return { op, place, shape, numbers: this.numbers.subarray(this.at, (this.at += length)) };
      }
      case 'flip': {
        const [face, angle, smear, distance] = [
          this.#size(),
          this.next(),
          this.next(),
          this.next(),
        ];
        return { op, place, face, angle, smear, distance, inside: this.group() };
      }
    }
  }

  #size(): Box {
    return centered(Math.abs(this.next()) / 2, Math.abs(this.next()) / 2);
  }

  #geometry(): List.Geometry {
    const [bounds, form] = [this.box(), this.next()];
    if (form === 0) return { bounds, form: 'rect', corner: this.next() };
    if (form === 1) return { bounds, form: 'circle' };
    const path = this.#resource(this.pack.caches.paths, (index) => this.#open(index).path());
    return { bounds, form: 'path', path };
  }

  #style(): List.Shape['style'] {
    const style = this.next();
    if (style < 2) return style ? 'evenodd' : 'nonzero';
    return {
      width: this.next(),
      cap: this.next() ? 'round' : 'butt',
      join: this.next() ? 'round' : 'miter',
      dash: [this.next(), this.next(), this.next()],
    };
  }

  #paint(): List.Paint | undefined {
    const paint = this.next();
    if (paint < 2) return paint ? this.color() : undefined;
    return this.#resource(this.pack.caches.gradients, (index) => this.#open(index).gradient());
  }

  #text(place: List.Placement): List.Text {
    const key = `${this.numbers[this.at]} ${this.numbers[this.at + 2]}`;
    const string = this.#string();
    const style = this.#resource(this.pack.caches.styles, (index) =>
      this.#open(index).textStyle(this.pack.fonts.get(this.screen.text_of(index))),
    );
    const [fill, shine, plate] = [this.#paint()!, this.#paint(), this.#plate()];
    return { op: 'text', place, key, string, style, fill, shine, plate, stagger: this.#stagger() };
  }

  #plate(): List.Plate | undefined {
    const fill = this.#paint();
    if (!fill) return undefined;
    return { fill, padding: this.pair(), corner: this.next(), stroke: this.edge() };
  }

  #stagger(): List.Stagger | undefined {
    if (!this.next()) return undefined;
    const [elapsed, each, duration, fromY] = this.box();
    return { elapsed, each, duration, fromY, fromScale: this.next() };
  }

  #sprite(): List.Light['sprite'] {
    const [key, index] = this.pair();
    const make = (): HTMLCanvasElement => {
      const data = spriteData(this.screen.sprite_of(index));
      const context = newContext(data.width, data.height);
      context.putImageData(data, 0, 0);
      return context.canvas;
    };
    return this.pack.sprites.get(key) ?? this.pack.caches.sprites.get(key, make);
  }

  #string(): string {
    return this.#resource(this.pack.caches.strings, (index) => this.screen.text_of(index));
  }

  #resource<Value>(cache: Cache<number, Value>, make: (index: number) => Value): Value {
    const key = this.next();
    const index = this.next();
    return cache.get(key, () => make(index));
  }

  #open(index: number): Reader {
    return new Reader(this.screen.numbers_of(index));
  }
}
