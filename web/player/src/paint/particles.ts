/** Particles. */

import { Cache } from './cache.js';
import { type Context, css } from './canvas.js';
import type { Particles } from './commands.js';
import { multiply } from './matrix.js';
import { FAINT, type Target } from './target.js';

const colors = new Cache<number, string>(4096);
const spots = new Cache<number, CanvasGradient>(1024);
const SPOT_STEPS = 8;
let glint: Path2D | undefined;

export function drawParticles(target: Target, { place, shape, range }: Particles): void {
  const { context } = target;
  const outer = target.use(place);
  for (const { center, length, width, angle, color } of range) {
    const [x, y] = [Math.abs(length) / 2, Math.abs(width) / 2];
    const [rgb, alpha] = [color[0], color[1] * place.opacity];
    if (!(alpha >= FAINT && x * y > 0)) continue;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    context.setTransform(...multiply(outer, [cos, sin, -sin, cos, ...center]));
    context.globalAlpha = Math.min(alpha, 1);
    context.fillStyle = shape === 'Soft' ? spot(context, rgb) : colors.get(rgb, () => css(rgb));
    SHAPES[shape](context, x, y);
  }
}

/** Each fills a box of half size `x` by `y`. */
const SHAPES: Record<Particles['shape'], (context: Context, x: number, y: number) => void> = {
  Capsule(context, x, y) {
    context.beginPath();
    context.roundRect(-x, -y, 2 * x, 2 * y, Math.min(x, y));
    context.fill();
  },
  Ellipse(context, x, y) {
    context.beginPath();
    context.ellipse(0, 0, x, y, 0, 0, 2 * Math.PI);
    context.fill();
  },
  Soft(context, x, y) {
    context.scale(x, y);
    context.fillRect(-1, -1, 2, 2);
  },
  Rectangle(context, x, y) {
    context.fillRect(-x, -y, 2 * x, 2 * y);
  },
  Glint(context, x, y) {
    context.scale(x, y);
    context.fill((glint ??= glintPath()));
  },
};

/** Six bits a channel, so that particles whose colour drifts still share gradients. */
function spot(context: Context, rgb: number): CanvasGradient {
  const near = (rgb & 0xfcfcfc) | ((rgb >> 6) & 0x030303);
  return spots.get(near, () => {
    const gradient = context.createRadialGradient(0, 0, 0, 0, 0, 1);
    for (let step = 0; step <= SPOT_STEPS; step++) {
      gradient.addColorStop(step / SPOT_STEPS, css(near, (1 - step / SPOT_STEPS) ** 2));
    }
    return gradient;
  });
}

/** In short lines, as a canvas flattens small curves so coarsely that the points grow fat. */
function glintPath(): Path2D {
  const path = new Path2D();
  for (let step = 0; step < 32; step++) {
    const along = Math.abs(step - 16) / 8 - 1;
    const across = (1 - Math.abs(along)) ** 2;
    path.lineTo(along * Math.abs(along), step < 16 ? across : -across);
  }
  return path;
}
