/**
 * Filters of colour. A canvas's blend modes are right only for opaque pixels, so these divide the
 * alpha out, blend, and multiply it in again.
 */

import { borrow, css, lay, type Sheet } from '../canvas.js';
import type { Pair } from '../matrix.js';

export function multiply(sheet: Sheet, color: string): void {
  recolor(sheet, (colors) => lay(colors, color, 'multiply'));
}

export function saturate(sheet: Sheet, amount: number): void {
  recolor(sheet, (colors) => {
    if (amount <= 1) return lay(colors, 'black', 'saturation', { alpha: 1 - amount });
    // A canvas cannot subtract the grey. So mix its inverse in, and stretch the levels back.
    const range = 2 * amount - 1;
    borrow(sheet, (inverse) => {
      lay(inverse, colors);
      lay(inverse, 'black', 'saturation');
      lay(inverse, 'white', 'difference');
      lay(colors, inverse, 'source-over', { alpha: (amount - 1) / range });
    });
    lay(colors, grey(amount / range), 'color-burn');
    lay(colors, grey(1 - 1 / amount), 'color-dodge');
  });
}

export function split(sheet: Sheet, [x, y]: Pair): void {
  const channels = { red: { x, y }, lime: {}, blue: { x: -x, y: -y } };
  borrow(sheet, (colors) => {
    borrow(sheet, (alpha) => {
      for (const [channel, offset] of Object.entries(channels)) {
        borrow(sheet, (part) => {
          lay(part, 'black');
          lay(part, sheet, 'source-over', offset);
          lay(part, channel, 'multiply');
          lay(colors, part, 'lighter');
        });
        // Adding stops at full, so between two inversions it leaves the excess over `alpha`.
        borrow(sheet, (excess) => {
          lay(excess, sheet, 'source-over', offset);
          lay(excess, 'black', 'xor');
          lay(excess, alpha, 'lighter');
          lay(excess, 'black', 'xor');
          lay(alpha, excess, 'lighter');
        });
      }
      lay(sheet, alpha, 'copy');
    });
    divide(colors, sheet);
    lay(sheet, colors, 'source-in');
  });
}

function recolor(sheet: Sheet, change: (colors: Sheet) => void): void {
  borrow(sheet, (colors) => {
    lay(colors, 'black');
    lay(colors, sheet);
    divide(colors, sheet);
    change(colors);
    lay(sheet, colors, 'source-in');
  });
}

/** Divides opaque colours by another sheet's alpha: a dodge divides by the inverse of its source. */
function divide(colors: Sheet, alpha: Sheet): void {
  borrow(colors, (inverse) => {
    lay(inverse, 'white');
    lay(inverse, alpha, 'destination-out');
    lay(inverse, 'black', 'destination-over');
    lay(colors, inverse, 'color-dodge');
  });
}

function grey(level: number): string {
  return css(Math.round(255 * level) * 0x010101);
}
