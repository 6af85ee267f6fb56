/** Places the letters of fitted lines about the origin. Lengths are at the size `EM`. */

import { type Box, IDENTITY, type Matrix, union } from '../paint/matrix.js';
import type { TextStyle } from '../paint/commands.js';
import { fit } from './fit.js';
import { EM, type Font, Measure } from './measure.js';
import {
  type Direction,
  directionOf,
  graphemes,
  hasRightToLeft,
  isSpace,
  joins,
} from './script.js';

/** What is drawn in one go: a line, a grapheme, or a word in a script that joins. */
export interface Piece {
  text: string;
  direction: Direction;
  /** Its advance, from the cap height down to the baseline. */
  box: Box;
  /** The same for its whole line. */
  line: Box;
  /** Moves it from the straight line onto the arch. */
  arch: Matrix;
}

export interface Fitted {
  /** From `EM` to the size that fits. */
  scale: number;
  /** In reading order, without the spaces. */
  letters: Piece[];
  /** The fewest pieces that show it at rest. */
  pieces: Piece[];
  bounds: Box;
}

interface Unit {
  text: string;
  direction: Direction;
  left: number;
  right: number;
}

export function arrange(text: string, style: TextStyle, font: Font): Fitted {
  if (!(style.size > 0 && style.width > 0)) {
    return { scale: 1, letters: [], pieces: [], bounds: [0, 0, 0, 0] };
  }
  const measure = new Measure(font, style.tracking);
  const { rows, size } = fit(text, style, measure);
  const scale = size / EM;
  const [cap, leading] = [font.capHeight * EM, style.lineHeight * EM];
  const height = cap + leading * (rows.length - 1);
  const direction = directionOf(text) ?? 'ltr';
  const isPlain = style.tracking === 0 && style.arch === 0;

  const letters: Piece[] = [];
  const lines: Piece[] = [];
  rows.forEach((spaced, index) => {
    const row = spaced.trim();
    if (!row) return;
    const units = spread(row, direction, measure);
    const width = isPlain ? measure.plain(row) : Math.max(...units.map((unit) => unit.right));
    const [left, top] = [-width * style.align[0], leading * index - height * style.align[1]];
    const line: Box = [left, top, left + width, top + cap];
    lines.push({ text: row, direction, box: line, line, arch: IDENTITY });
    for (const unit of units.filter((one) => !isSpace(one.text))) {
      const box: Box = [left + unit.left, top, left + unit.right, top + cap];
      letters.push({ ...unit, box, line, arch: arch(box, line, style.arch / scale) });
    }
  });
  const bounds = union(lines.map(({ line }) => line));
  return { scale, letters, pieces: isPlain ? lines : letters, bounds };
}

/** A line's units in reading order, each with its place from the left. */
function spread(row: string, direction: Direction, measure: Measure): Unit[] {
  const units: Unit[] = [];
  for (const text of graphemes(row)) {
    const last = units.at(-1);
    if (last && joins(last.text) && joins(text)) last.text += text;
    else units.push({ text, direction, left: 0, right: 0 });
  }
  let [pen, before] = [0, ''];
  for (const unit of hasRightToLeft(row) ? visualOrder(units, direction) : units) {
    const width = measure.plain(unit.text);
    const isKerned = before && unit.direction === 'ltr' && !joins(unit.text);
    const kerning = isKerned
      ? measure.plain(before + unit.text) - measure.plain(before) - width
      : 0;
    unit.left = pen + kerning;
    unit.right = unit.left + width;
    pen = unit.right + (joins(unit.text) ? 0 : measure.gap);
    before = isKerned || !before ? unit.text : '';
  }
  return units;
}

/** The bidirectional algorithm for plain text, which a canvas applies only to whole strings. */
function visualOrder(units: Unit[], base: Direction): Unit[] {
  const isDigit = (index: number): boolean => /\p{N}/u.test(units[index]?.text ?? '');
  const inNumber = units.map(({ text }, index) =>
    /^[.,:/٫٬]$/.test(text)
      ? isDigit(index - 1) && isDigit(index + 1)
      : isDigit(index) || (/^[%٪]$/.test(text) && isDigit(index - 1)),
  );
  // A number leans the way of the letter before it.
  let latest = base;
  const strong = units.map(({ text }, index) => {
    const own = directionOf(text);
    latest = own ?? latest;
    return inNumber[index] ? latest : own;
  });
  const levels = units.map((unit, index) => {
    const before = strong.slice(0, index + 1).findLast(Boolean) ?? base;
    const after = strong.slice(index).find(Boolean) ?? base;
    const side = before === after ? before : base;
    unit.direction = inNumber[index] ? 'ltr' : side;
    if (unit.direction === 'rtl') return 1;
    return base === 'rtl' || side === 'rtl' ? 2 : 0;
  });

  const order = units.map((unit, index) => ({ unit, level: levels[index]! }));
  for (const level of [2, 1]) {
    for (let start = 0; start < order.length; start++) {
      let end = start;
      while ((order[end]?.level ?? 0) >= level) end++;
      order.splice(start, end - start, ...order.slice(start, end).reverse());
      start = end;
    }
  }
  return order.map(({ unit }) => unit);
}

/** A parabola that lifts the middle of the line by half of `height`, and drops its ends as far. */
function arch(box: Box, line: Box, height: number): Matrix {
  const width = line[2] - line[0];
  if (height === 0 || width <= 0) return IDENTITY;
  const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
  const along = (2 * (x - line[0])) / width - 1;
  const angle = Math.atan((4 * height * along) / width);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const drop = height * (along * along - 0.5);
  return [cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos + drop];
}
