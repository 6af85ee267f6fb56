/** A small blur, as a sum of shifted copies. */

import { borrow, lay, share, type Sheet } from '../canvas.js';

/** `weights` run from the middle outward, in 256ths. */
export function blur(sheet: Sheet, weights: readonly number[]): void {
  const row = [...weights.slice(1).reverse(), ...weights];
  const sum = (target: Sheet, source: Sheet, axis: 'x' | 'y'): void => {
    // One smooth copy that lies between two pixels weighs them both.
    for (let index = 0, done = 0; index < row.length; index += 2) {
      const [first, second] = [row[index]!, row[index + 1] ?? 0];
      const alpha = share(done / 256, (done += first + second) / 256);
      const offset = index + 1 - weights.length + second / (first + second);
      if (alpha > 0) lay(target, source, 'lighter', { alpha, [axis]: offset });
    }
  };
  borrow(sheet, (across) => {
    sum(across, sheet, 'x');
    sheet.context.clearRect(0, 0, sheet.width, sheet.height);
    sum(sheet, across, 'y');
  });
}
