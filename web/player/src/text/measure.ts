/** The widths of text, as this browser shapes it. */

import { type Context, newContext } from '../paint/canvas.js';
import { type Direction, graphemes, joins } from './script.js';

/** Text is measured and drawn at this size, and scaled. */
export const EM = 100;

export interface Font {
  css: string;
  /** In ems. */
  capHeight: number;
}

let ruler: Context | undefined;

export function useFont(context: Context, font: Font, direction: Direction): void {
  context.font = font.css;
  context.direction = direction;
  context.textAlign = 'left';
  context.textBaseline = 'alphabetic';
  context.textRendering = 'geometricPrecision';
}

/** Measures in one font, at the size `EM`. Use one at a time. */
export class Measure {
  readonly #context = (ruler ??= newContext(1, 1));
  readonly #widths = new Map<string, number>();
  /** The extra space after each letter. */
  readonly gap: number;

  constructor(font: Font, tracking: number) {
    useFont(this.#context, font, 'ltr');
    this.gap = tracking * EM;
  }

  /** Without tracking. */
  plain(text: string): number {
    return this.#context.measureText(text).width;
  }

  tracked(text: string): number {
    let width = this.#widths.get(text);
    if (width === undefined) {
      const gaps = this.gap && graphemes(text).filter((letter) => !joins(letter)).length;
      this.#widths.set(text, (width = this.plain(text) + gaps * this.gap));
    }
    return width;
  }
}
