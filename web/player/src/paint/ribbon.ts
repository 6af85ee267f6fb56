/** Ribbons. Each nearly straight piece is one shape, with a gradient along it. */

import { css } from './canvas.js';
import type { Ribbon, RibbonPoint } from './commands.js';
import { type Pair, stretch } from './matrix.js';
import type { Target } from './target.js';

/** The cosine of the most that a piece may turn. */
const STRAIGHT = 0.94;

export function drawRibbon(target: Target, { place, range: points }: Ribbon): void {
  const { context } = target;
  const [scale] = stretch(target.use(place));
  const step = (from: number, to = from + 1): Pair => way(points[from]!, points[to]!);
  for (let from = 0, to = 1; to < points.length; from = to++) {
    while (to + 1 < points.length && dot(step(from), step(to)) > STRAIGHT) to++;
    const [first, last, along] = [points[from]!, points[to]!, step(from, to)];
    const reach = ({ center }: RibbonPoint): number =>
      dot(center, along) - dot(first.center, along);
    if (!(reach(last) > 0)) continue;
    const piece = points.slice(from, to + 1);
    const gradient = context.createLinearGradient(...first.center, ...last.center);
    for (const point of piece) {
      const offset = Math.min(Math.max(reach(point) / reach(last), 0), 1);
      gradient.addColorStop(offset, css(...point.color));
    }
    // Two soft edges that meet let some ground through, and the more so the more opaque they are.
    if (place.blend !== 'Add' && to + 1 < points.length) {
      const overlap = (last.color[1] * place.opacity) ** 4 / scale;
      const [x, y] = last.center;
      piece.push({ ...last, center: [x + along[0] * overlap, y + along[1] * overlap] });
    }
    context.beginPath();
    for (const side of [1, -1]) {
      for (const { center, across } of piece.reverse())
        context.lineTo(center[0] + side * across[0], center[1] + side * across[1]);
    }
    context.fillStyle = gradient;
    context.fill();
  }
}

function way({ center: from }: RibbonPoint, { center: to }: RibbonPoint): Pair {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(x, y);
  return [x / length, y / length];
}

function dot(one: Pair, other: Pair): number {
  return one[0] * other[0] + one[1] * other[1];
}
