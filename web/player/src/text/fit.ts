/** Makes text fit its box by the CPU painter's rules: it wraps, shrinks, then ends in an ellipsis. */

import type { TextStyle } from '../paint/commands.js';
import { EM, type Measure } from './measure.js';
import { graphemes, numbersIn, words } from './script.js';

/** A text with a number in it shrinks rather than lose anything, up to this many graphemes. */
const SHORT = 40;
/** In a longer one, numbers this near the end are kept after the ellipsis. */
const TAIL = 24;
/** No box shows more graphemes than this. */
const LONGEST = 2000;

/** Text, broken into lines at some size. */
export class Lines {
  size: number;
  rows: string[] = [];
  readonly #paragraphs: string[][];

  constructor(
    text: string,
    private readonly style: TextStyle,
    private readonly measure: Measure,
    private readonly splitsWords: boolean,
  ) {
    // Breaks beyond the last line become spaces.
    const paragraphs = text.split('\n');
    const last = paragraphs.splice(style.lines - 1);
    if (last.length > 0) paragraphs.push(last.join(' '));
    this.#paragraphs = paragraphs.map(words);
    this.size = style.size;
  }

  /** Sets the text at `size`, and tells whether it then fits. */
  fits(size: number): boolean {
    this.size = size;
    return this.#wrapsWithin(this.#room(), this.style.lines);
  }

  /** Sets the largest size above `floor` that fits, if there is one. */
  shrink(floor: number): boolean {
    const { size } = this.style;
    if (this.fits(size)) return true;
    return this.fits(lastThatHolds(Math.max(floor, size / 10_000), size, (one) => this.fits(one)));
  }

  /** Narrows the box as far as adds no line, which evens the lines out. */
  balanced(): this {
    const count = this.rows.length;
    const holds = (width: number): boolean => this.#wrapsWithin(width, count);
    if (count > 1) holds(lastThatHolds(this.#room(), 0, holds));
    return this;
  }

  #room(): number {
    return Math.min((this.style.width / this.size) * EM, 1e7);
  }

  #wrapsWithin(room: number, most: number): boolean {
    const overflows = (text: string): boolean => this.measure.tracked(text.trimEnd()) > room + 0.01;
    this.rows = [];
    for (const paragraph of this.#paragraphs) {
      let row = '';
      for (const word of paragraph) {
        for (const piece of this.splitsWords && overflows(word) ? split(word) : [word]) {
          if (row && overflows(piece === word || !row.endsWith(' ') ? row + piece : word)) {
            if (this.rows.push(row) >= most) return false;
            row = '';
          }
          row += piece;
        }
      }
      this.rows.push(row);
    }
    return this.rows.length <= most && !this.rows.some(overflows);
  }
}

export function fit(source: string, style: TextStyle, measure: Measure): Lines {
  const text = source
    .trim()
    .replaceAll('\t', ' ')
    .replace(/(?!\n)\p{Cc}/gu, '');
  const least = Math.min(Math.max(style.minSize, style.size / 100), style.size);
  const ends = boundaries(text);
  const count = ends.length - 1;
  const numbers = numbersIn(text);
  const isKeptWhole = numbers.length > 0 && count <= SHORT;

  if (count <= LONGEST) {
    const whole = new Lines(text, style, measure, false);
    if (whole.shrink(isKeptWhole ? 0 : least) || isKeptWhole) return whole.balanced();
    // A word may be too long for any line.
    const broken = new Lines(text, style, measure, true);
    if (broken.fits(least)) return broken;
  }

  const nearEnd = ends[Math.max(count - TAIL, 0)]!;
  const lastNumber = count <= LONGEST ? numbers.find(([, end]) => end > nearEnd) : undefined;
  const tail = lastNumber?.[0] ?? text.length;
  const cuts = ends
    .slice(0, LONGEST)
    .filter((at) => at === 0 || (at < tail && !isWithin(numbers, at)));
  const cutAt = (index: number): Lines => {
    const kept = `${text.slice(0, cuts[index]).trimEnd()}… ${text.slice(tail)}`.trimEnd();
    return new Lines(tail === 0 ? text : kept, style, measure, true);
  };
  // At least one letter or number stays, however small that makes it.
  let [good, bad] = [Math.min(1, cuts.length - 1), cuts.length];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (cutAt(middle).fits(least)) good = middle;
    else bad = middle;
  }
  const lines = cutAt(good);
  if (!lines.fits(least)) lines.shrink(0);
  return lines;
}

/** Where each grapheme starts, and then the end. */
function boundaries(text: string): number[] {
  let at = 0;
  return [0, ...graphemes(text).map((letter) => (at += letter.length))];
}

function isWithin(spans: [number, number][], at: number): boolean {
  return spans.some(([start, end]) => start < at && at < end);
}

/** Into graphemes, but with each number whole. */
function split(word: string): string[] {
  const numbers = numbersIn(word);
  const cuts = boundaries(word).filter((at) => !isWithin(numbers, at));
  return cuts.slice(1).map((end, index) => word.slice(cuts[index], end));
}

/** Bisects from a value where `holds` is true toward one where it is not. */
function lastThatHolds(good: number, bad: number, holds: (value: number) => boolean): number {
  for (let step = 0; step < 14; step++) {
    const middle = (good + bad) / 2;
    if (holds(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
