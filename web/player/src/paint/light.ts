/** Soft things: sprites of light and the grounds under them. Large ones are drawn coarsely. */

import { borrow } from './canvas.js';
import type { Command, Light, Placement } from './commands.js';
import { scaling, stretch } from './matrix.js';
import { flood } from './shape.js';
import { Target } from './target.js';

/** On a canvas of fewer pixels, a coarse layer saves too little. */
const SMALLEST_CANVAS = 400_000;
/** About how many pixels the coarse layer has: 960 by 540. */
const COARSE_PIXELS = 520_000;

export function drawLight(target: Target, light: Light): void {
  const [transform, sprite] = [target.use(light.place), target.scene.sprite(light)];
  target.context.imageSmoothingQuality =
    Math.max(...stretch(transform)) * 4 < sprite.width ? 'medium' : 'low';
  target.context.drawImage(sprite, -1, -1, 2, 2);
}

/**
 * Draws the run of soft items at `start` on one coarse layer, and returns how many it drew: none,
 * where that would save nothing. Each blend is associative, so items that share one can gather.
 */
export function drawSoftRun(target: Target, commands: readonly Command[], start: number): number {
  const pixels = target.width * target.height;
  if (pixels < SMALLEST_CANVAS) return 0;
  const run: Soft[] = [];
  for (let next; (next = soft(commands[start + run.length])); run.push(next)) {
    if (run[0] && next.place.blend !== run[0].place.blend) break;
  }
  const painted = run.reduce((sum, { area }) => sum + Math.min(area, pixels), 0);
  if (!run[0] || painted < pixels * 1.5) return 0;

  const { blend } = run[0].place;
  const grain = Math.max(2, Math.round(Math.sqrt(pixels / COARSE_PIXELS)));
  // A pixel more on each side, for the enlargement to blend with.
  const width = Math.ceil(target.width / grain) + 2;
  const height = Math.ceil(target.height / grain) + 2;
  borrow({ width, height }, (sheet) => {
    const coarse = new Target(target.scene, sheet, scaling(1 / grain, 1, 1));
    for (const { draw } of run) draw(coarse);
    target.use({ transform: scaling(grain, -grain, -grain), opacity: 1, blend });
    target.context.imageSmoothingQuality = 'low';
    target.context.drawImage(sheet.context.canvas, 0, 0);
  });
  return run.length;
}

interface Soft {
  place: Placement;
  /** How many pixels it paints. */
  area: number;
  draw: (target: Target) => void;
}

/** Nothing, for an item that needs every pixel. */
function soft(command: Command | undefined): Soft | undefined {
  if (command?.is === 'Flood') {
    const { place, paint } = command;
    return { place, area: Infinity, draw: (target) => flood(target, place, paint) };
  }
  if (command?.is !== 'Light') return undefined;
  const { light } = command;
  const [across, down] = stretch(light.place.transform);
  if (Math.min(across, down) <= 48) return undefined;
  return {
    place: light.place,
    area: 4 * across * down,
    draw: (target) => drawLight(target, light),
  };
}
