/** Finished surfaces: drawn flat, or turned in perspective as upright strips on whole pixels. */

import { borrow, share, type Sheet } from './canvas.js';
import type { Composite, Turn } from './commands.js';
import { invert, type Matrix, multiply, type Pair, rectangle, stretch } from './matrix.js';
import type { Target } from './target.js';

/** All views together are drawn in about this many strips, or fewer. */
const MOST_STRIPS = 1200;
/** In pixels: how far an edge may rise from one strip to the next, and how wide a strip may be. */
const STEEPEST_STEP = 0.25;
const WIDEST_STRIP = 16;
const LONGEST_SIDE = 4096;

export function composite(target: Target, { surface, part, place, isSmooth }: Composite): void {
  const { context, scene } = target;
  target.use(place);
  context.imageSmoothingQuality = 'low';
  context.imageSmoothingEnabled = isSmooth;
  const { canvas } = scene.surfaces[surface.id]!.context;
  context.drawImage(canvas, ...rectangle(part), ...rectangle(part));
  context.imageSmoothingEnabled = true;
}

export function turn(target: Target, turn: Turn): void {
  const { place, bounds, grain, views } = turn;
  const face = target.scene.surfaces[turn.face.id]!;
  const [across, down] = stretch(place.transform);
  const [halfWidth, halfHeight] = [Math.max(bounds[2], -bounds[0]), bounds[3]];
  const scaleX = Math.min(across / grain, LONGEST_SIDE / 2 / halfWidth);
  const scaleY = Math.min(down / grain, LONGEST_SIDE / 2 / halfHeight);
  const [x, y] = [Math.ceil(halfWidth * scaleX), Math.ceil(halfHeight * scaleY)];
  // On the face's own grid, which is the target's, a face at rest stays sharp.
  const view: Matrix = [scaleX, 0, 0, scaleY, x + (turn.origin[0] % 1), y + (turn.origin[1] % 1)];

  borrow({ width: 2 * x + 1, height: 2 * y + 1 }, (turned) => {
    const { context, width, height } = turned;
    context.globalCompositeOperation = 'lighter';
    const narrowest = Math.ceil((width * views.length) / MOST_STRIPS);
    views.forEach(([cos, lean], index) => {
      context.globalAlpha = share(index / views.length, (index + 1) / views.length);
      // A face that is nearly flat has edges that hardly slope, and needs few strips.
      const slope = (face.height / 2 / turn.scale[1]) * Math.abs(lean / cos);
      const strip = Math.max(narrowest, Math.min(Math.floor(STEEPEST_STEP / slope), WIDEST_STRIP));
      drawStrips(turned, view, face, turn, [cos, lean], strip);
    });
    target.use({ ...place, transform: multiply(place.transform, invert(view)) });
    target.context.imageSmoothingQuality = 'low';
    target.context.drawImage(context.canvas, 0, 0, width, height, 0, 0, width, height);
  });
}

function drawStrips(
  turned: Sheet,
  [scaleX, , , scaleY, originX, originY]: Matrix,
  face: Sheet,
  { scale, origin }: Turn,
  [cos, lean]: Pair,
  strip: number,
): void {
  /** The place on the face that a column of pixels shows. */
  const source = (column: number): number => {
    const x = (column - originX) / scaleX;
    return cos - x * lean > 0 ? x / (cos - x * lean) : NaN;
  };
  const { canvas } = face.context;
  for (let column = 0; column < turned.width; column += strip) {
    const from = source(column) * scale[0] + origin[0];
    const to = source(column + strip) * scale[0] + origin[0];
    if (!(to > 0 && from < face.width)) continue;
    const tall = scaleY / scale[1] / (1 + source(column + strip / 2) * lean);
    const [top, height] = [originY - origin[1] * tall, face.height * tall];
    turned.context.drawImage(canvas, from, 0, to - from, face.height, column, top, strip, height);
  }
}
