/** Changes to a whole finished surface. None uses the canvas's `filter`, which WebKit lacks. */

import { lay, type Sheet } from '../canvas.js';
import type { Filter } from '../commands.js';
import { blur } from './blur.js';
import { multiply, saturate, split } from './color.js';
import { highlights, spread } from './light-to-alpha.js';

export function applyFilter(sheet: Sheet, filter: Filter, surfaces: readonly Sheet[]): void {
  switch (filter.is) {
    case 'Blur':
      return blur(sheet, filter.weights);
    case 'Multiply':
      return multiply(sheet, filter.color);
    case 'Mix':
      return lay(sheet, filter.color, 'source-atop');
    case 'Saturate':
      return saturate(sheet, filter.amount);
    case 'Highlights':
      return highlights(sheet, filter.threshold);
    case 'Spread':
      return spread(sheet, filter.color, filter.radius);
    case 'Split':
      return split(sheet, filter.by);
    case 'Keep':
      return lay(sheet, surfaces[filter.other.id]!, 'destination-in');
    case 'Erase':
      return lay(sheet, surfaces[filter.other.id]!, 'destination-out');
    case 'Cover':
      return lay(sheet, surfaces[filter.other.id]!, 'source-atop');
    default:
      filter satisfies never;
  }
}
