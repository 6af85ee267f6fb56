/** Particles. */

import { Cache } from './cache.js';
import { multiply } from './matrix.js';
import { SPECK_NUMBERS, type Specks } from './ops.js';
import { type Context, css, FAINT, type Surface } from './surface.js';

const colors = new Cache<number, string>(4096);
const spots = new Cache<number, CanvasGradient>(1024);
const SPOT_STEPS = 8;
let glint: Path2D | undefined;

export function drawSpecks(surface: Surface, { place, shape, numbers }: Specks): void {
  const { context } = surface;
  const outer = multiply(surface.view, place.transform);
  context.globalCompositeOperation = place.blend;
  for (let at = 0; at < numbers.length; at += SPECK_NUMBERS) {
    const x = Math.abs(numbers[at + 2]!) / 2;
    const y = Math.abs(numbers[at + 3]!) / 2;
    const [angle, rgb] = [numbers[at + 4]!, numbers[at + 5]!];
    const alpha = numbers[at + 6]! * place.opacity;
    if (!(alpha >= FAINT && x * y > 0)) continue;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    context.setTransform(...multiply(outer, [cos, sin, -sin, cos, numbers[at]!, numbers[at + 1]!]));
    context.globalAlpha = Math.min(alpha, 1);
    context.fillStyle = shape === 'soft' ? spot(context, rgb) : colors.get(rgb, () => css(rgb));
    SHAPES[shape](context, x, y);
  }
}

/** Each fills a box of half size `x` by `y`. */
const SHAPES: Record<Specks['shape'], (context: Context, x: number, y: number) => void> = {
  capsule(context, x, y) {
    context.beginPath();
    context.roundRect(-x, -y, 2 * x, 2 * y, Math.min(x, y));
    context.fill();
  },
  ellipse(context, x, y) {
    context.beginPath();
    context.ellipse(0, 0, x, y, 0, 0, 2 * Math.PI);
    context.fill();
  },
  soft(context, x, y) {
    context.scale(x, y);
    context.fillRect(-1, -1, 2, 2);
  },
  rectangle(context, x, y) {
    context.fillRect(-x, -y, 2 * x, 2 * y);
  },
  glint(context, x, y) {
    context.scale(x, y);
    context.fill((glint ??= glintPath()));
  },
};

/** Six bits a channel, so that specks whose colour drifts still share gradients. */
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
