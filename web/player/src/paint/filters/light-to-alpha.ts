/** Filters that turn brightness into alpha. No blend mode does that, so they read pixels back. */

import { borrow, clearSheet, type Context, lay, newContext, type Sheet } from '../canvas.js';

export function highlights(sheet: Sheet, threshold: number): void {
  const slope = 1 / Math.max(1 - threshold, 0.01);
  changePixels(sheet, (levels) => {
    for (let at = 0; at < levels.length; at += 4) {
      const brightest = Math.max(levels[at]!, levels[at + 1]!, levels[at + 2]!) / 255;
      for (let channel = 0; channel < 3; channel++) levels[at + channel]! /= brightest;
      levels[at + 3]! *= brightest * Math.min((brightest - threshold) * slope, 1);
    }
  });
}

/** Works on the alpha as an opaque grey, of which `lighten` keeps the greater. */
export function spread(sheet: Sheet, color: string, radius: number): void {
  lay(sheet, 'white', 'source-in');
  lay(sheet, 'black', 'destination-over');
  // A disc is a ring of discs a third of its size, around one more.
  for (let outer = radius; outer > 0;) {
    const inner = outer > 2 ? outer / 3 : 0;
    const count = 4 * Math.ceil(Math.min(1.2 * Math.sqrt(outer) + 0.5, 7));
    borrow(sheet, (source) => {
      lay(source, sheet);
      for (let step = 0; step < count; step++) {
        const angle = (2 * Math.PI * step) / count;
        const [x, y] = [Math.cos(angle) * (outer - inner), Math.sin(angle) * (outer - inner)];
        lay(sheet, source, 'lighten', { x, y });
      }
    });
    outer = inner;
  }
  changePixels(sheet, (levels) => {
    for (let at = 0; at < levels.length; at += 4) levels[at + 3] = levels[at]!;
  });
  lay(sheet, color, 'source-in');
}

/** Reading a canvas often moves it off the GPU, so only this one is read. */
let readable: Context | undefined;

function changePixels(sheet: Sheet, change: (levels: Uint8ClampedArray) => void): void {
  const { width, height } = sheet;
  readable ??= newContext(width, height, { willReadFrequently: true });
  lay(clearSheet(readable, width, height), sheet);
  const pixels = readable.getImageData(0, 0, width, height);
  change(pixels.data);
  sheet.context.putImageData(pixels, 0, 0);
}
