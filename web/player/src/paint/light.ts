/** Soft things: sprites of light and the grounds under them. Large ones are drawn coarsely. */

import { centered, IDENTITY, multiply, scaling, stretch } from './matrix.js';
import type { Light, Op, Shape } from './ops.js';
import { covers } from './shape.js';
import type { Surface } from './surface.js';

const SQUARE = centered(1, 1);
/** On a canvas of fewer pixels, a coarse layer saves too little. */
const SMALLEST_CANVAS = 400_000;
/** About how many pixels the coarse layer has: 960 by 540. */
const COARSE_PIXELS = 520_000;

export function drawLight(surface: Surface, { place, sprite }: Light): void {
  const transform = surface.begin(place, SQUARE);
  if (!transform) return;
  const { context } = surface;
  context.imageSmoothingQuality =
    Math.max(...stretch(transform)) * 4 < sprite.width ? 'medium' : 'low';
  context.drawImage(sprite, -1, -1, 2, 2);
}

/**
 * Draws the run of soft items at `start` on one coarse layer, and returns how many it drew: none,
 * where that would save nothing. Each blend is associative, so items that share one can gather.
 */
export function drawSoftRun(surface: Surface, ops: readonly Op[], start: number): number {
  const pixels = surface.width * surface.height;
  if (pixels < SMALLEST_CANVAS || surface.isCoarse) return 0;
  const run: (Light | Shape)[] = [];
  let painted = 0;
  for (let index = start; index < ops.length; index++) {
    const op = ops[index]!;
    if (op.op !== 'light' && op.op !== 'shape') break;
    const area = softArea(surface, op);
    if (!area || (run[0] && op.place.blend !== run[0].place.blend)) break;
    run.push(op);
    painted += Math.min(area, pixels);
  }
  if (!run[0] || painted < pixels * 1.5) return 0;

  const { blend } = run[0].place;
  const grain = Math.max(2, Math.round(Math.sqrt(pixels / COARSE_PIXELS)));
  // A pixel more on each side, for the enlargement to blend with.
  const [width, height] = [
    Math.ceil(surface.width / grain) + 2,
    Math.ceil(surface.height / grain) + 2,
  ];
  surface.borrow(multiply(scaling(1 / grain, 1, 1), surface.view), width, height, (coarse) => {
    coarse.isCoarse = true;
    surface.scene.draw(coarse, run);
    surface.use({ transform: IDENTITY, opacity: 1, blend });
    surface.context.imageSmoothingQuality = 'low';
    const { canvas } = coarse.context;
    surface.context.drawImage(canvas, -grain, -grain, canvas.width * grain, canvas.height * grain);
  });
  return run.length;
}

/** How many pixels a soft item paints, or 0 for one that needs every pixel. */
function softArea(surface: Surface, op: Light | Shape): number {
  const transform = multiply(surface.view, op.place.transform);
  if (op.op === 'shape') {
    const isGround = typeof op.style === 'string' && covers(surface, op.geometry, transform);
    return isGround ? Infinity : 0;
  }
  const [across, down] = stretch(transform);
  return Math.min(across, down) > 48 ? 4 * across * down : 0;
}
