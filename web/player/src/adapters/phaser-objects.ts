/** Lays a target's feedback over one of Phaser's game objects. */

import type Phaser from 'phaser';

import { invert, type Matrix, multiply } from '../paint/matrix.js';
import type { Target } from '../wire.js';
import { moved, type Overrides, RADIANS } from './driver.js';

/** Any object with a transform. The rest is there on some. */
export type Thing = Phaser.GameObjects.Container & {
  /** Phaser 3's. */
  tintFill?: boolean;
  fillColor?: number;
} & Partial<Phaser.GameObjects.Components.Tint>;

const CORNERS = ['TopLeft', 'TopRight', 'BottomLeft', 'BottomRight'] as const;
/** Phaser's `TintModes`. */
const [MULTIPLY, FILL, MULTIPLY_ADD] = [0, 1, 8];

export function pose(
  overrides: Overrides,
  thing: Thing,
  target: Target,
  unit: number,
  view: Matrix,
): void {
  const parent = thing.parentContainer?.getWorldTransformMatrix();
  if (parent) view = multiply(view, [parent.a, parent.b, parent.c, parent.d, 0, 0]);
  const back = invert([view[0], view[1], view[2], view[3], 0, 0]);
  const shift = moved(back, { x: target.x * unit, y: target.y * unit });
  overrides.set(thing, {
    x: thing.x + (shift.x || 0),
    y: thing.y + (shift.y || 0),
    scaleX: thing.scaleX * target.scale_x,
    scaleY: thing.scaleY * target.scale_y,
    rotation: thing.rotation + target.rotate * RADIANS,
  });
  // Setting it would level the alphas of the corners.
  if (target.opacity !== 1) overrides.set(thing, { alpha: thing.alpha * target.opacity });
}

export function flash(overrides: Overrides, thing: Thing, target: Target): void {
  const { flash: amount, color } = target;
  /** So much of a colour, plus so much of the flash's. */
  const mix = (from: number, kept = 1 - amount, added = amount): number =>
    color.reduce((all, level, channel) => {
      const own = (from >> (16 - 8 * channel)) & 255;
      return (all << 8) | Math.round(own * kept + 255 * level * added);
    }, 0);
  const tint = (prefix: 'tint' | 'tint2', by: (own: number) => number): void => {
    for (const corner of CORNERS) {
      overrides.set(thing, { [prefix + corner]: by(thing[`${prefix}${corner}`]!) });
    }
  };

  if (Array.isArray(thing.list)) {
    for (const child of thing.list) flash(overrides, child as Thing, target);
  } else if (thing.fillColor !== undefined) {
    overrides.set(thing, { fillColor: mix(thing.fillColor) });
  } else if (thing.tint2TopLeft !== undefined && thing.tintMode === MULTIPLY) {
    tint('tint', (own) => mix(own, 1 - amount, 0));
    tint('tint2', () => mix(0));
    overrides.set(thing, { tintMode: MULTIPLY_ADD });
  } else if (thing.tintTopLeft !== undefined && amount >= 0.5) {
    tint('tint', () => mix(0, 0, 1));
    overrides.set(thing, 'tintMode' in thing ? { tintMode: FILL } : { tintFill: true });
  }
}
