/** Colours and gradients as the canvas takes them. */

import { type Context, newContext } from './canvas.js';
import type { Gradient, Paint } from './commands.js';
import {
  bounding,
  type Box,
  determinant,
  IDENTITY,
  invert,
  type Matrix,
  multiply,
  onto,
  stretch,
} from './matrix.js';

type Ink = string | CanvasGradient | CanvasPattern;

const PATTERN_SIDE = 128;
const CLEAR = 'transparent';
/** The canvas's own form of each gradient, made when it is first drawn. */
const natives = new WeakMap<Gradient, CanvasGradient>();

/** A paint whose own space is `space`, for something that lies within `bounds`. */
export function ink(context: Context, paint: Paint, bounds: Box, space = IDENTITY): Ink {
  if (paint.is === 'Solid') return paint.color;
  const { gradient } = paint;
  const transform = multiply(space, gradient.transform);
  if (!(Math.abs(determinant(transform)) > 0)) return gradient.stops.at(-1)?.color ?? CLEAR;
  if (isOval(gradient, transform)) return pattern(context, gradient, transform, bounds);
  return (space === IDENTITY ? kept : native)(context, gradient, transform);
}

/** A canvas's radial gradients are round, so an oval one needs a transform of its own. */
export function isOval({ focus }: Gradient, transform: Matrix): boolean {
  if (!focus) return false;
  const [across, down] = stretch(transform);
  const area = Math.abs(determinant(transform));
  return area > 0 && (across * across + down * down) / 2 > area * 1.00001;
}

/** An oval gradient in its own space, where it is round. */
export function rounded(context: Context, gradient: Gradient): CanvasGradient {
  return kept(context, gradient, IDENTITY);
}

function kept(context: Context, gradient: Gradient, transform: Matrix): CanvasGradient {
  if (!natives.has(gradient)) natives.set(gradient, native(context, gradient, transform));
  return natives.get(gradient)!;
}

function native(context: Context, { focus, stops }: Gradient, transform: Matrix): CanvasGradient {
  const [a, b, c, d, x, y] = transform;
  let gradient;
  if (focus) {
    const [left, top] = bounding(transform, [...focus, ...focus]);
    gradient = context.createRadialGradient(left, top, 0, x, y, Math.hypot(a, b));
  } else {
    // Under a skew, it still runs square to its lines of equal colour.
    const length = determinant(transform) / (c * c + d * d);
    gradient = context.createLinearGradient(x, y, x + d * length, y - c * length);
  }
  for (const { offset, color } of stops)
    gradient.addColorStop(Math.min(Math.max(offset, 0), 1), color);
  return gradient;
}

let swatch: Context | undefined;

/** For strokes and letters, whose shapes cannot be moved into the gradient's space. */
function pattern(context: Context, gradient: Gradient, transform: Matrix, bounds: Box): Ink {
  swatch ??= newContext(PATTERN_SIDE, PATTERN_SIDE);
  const fromPixels = multiply(onto(bounds), [1 / PATTERN_SIDE, 0, 0, 1 / PATTERN_SIDE, 0, 0]);
  const toPixels = multiply(invert(fromPixels), transform);
  swatch.resetTransform();
  swatch.beginPath();
  swatch.rect(0, 0, PATTERN_SIDE, PATTERN_SIDE);
  swatch.setTransform(...toPixels);
  swatch.globalCompositeOperation = 'copy';
  swatch.fillStyle = native(swatch, gradient, IDENTITY);
  swatch.fill();
  const made = context.createPattern(swatch.canvas, 'no-repeat');
  made?.setTransform(new DOMMatrix([...fromPixels]));
  return made ?? CLEAR;
}
