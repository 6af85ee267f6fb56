/** Moves, scales and turns layers: the changes that a gesture on the stage makes to their files. */

import { keysOf } from '../data/declarations.js';
import type { LayerEntry, Op } from '../data/wire.js';
import { isPortrait, setting } from '../edit/context.js';
import { type Amount, multiplied, shifted } from '../edit/expression.js';
import { adjusted } from '../edit/motion.js';
import { layerSlot, sectionOf } from '../edit/selection.js';
import { asTable, changed, updated, type Value } from '../edit/slots.js';
import { type Box, distanceIn, extentOf } from './boxes.js';

type Change = (old: Amount) => Amount;
export type Axis = 'x' | 'y';

/** A scale this near to 1, and a turn this near to a multiple of 15°, snap to it. */
const [SCALE_SNAP, TURN_SNAP, TURN_STEP] = [0.03, 2.5, 15];

function changing(layer: LayerEntry, changes: Record<string, Change>): Op[] {
  return updated(layerSlot(layer), (whole) => {
    const table = asTable(whole);
    const values = Object.entries(changes).map(([key, change]) => {
      const usual = key.startsWith('scale') ? 1 : 0;
      const value = adjusted(table[key], usual, change);
      // In portrait, a value that is left out would fall back to the landscape one.
      return [key, value === usual && !isPortrait.peek() ? undefined : value];
    });
    return changed(table, Object.fromEntries(values) as Record<string, Value>);
  });
}

const plus =
  (by: number): Change =>
  (old) =>
    shifted(old, Math.round(by), false, setting.peek().values);

/** `by` is in the stage's units, and `axes` leads to them from the layer's. */
export function moved(layer: LayerEntry, by: DOMPointInit, axes = new DOMMatrix()): Op[] {
  const { x, y } = distanceIn(axes.inverse(), by);
  return Number.isFinite(x + y) ? changing(layer, { x: plus(x), y: plus(y) }) : [];
}

export function turned(layer: LayerEntry, degrees: number, snaps = false): Op[] {
  const rotate: Change = (old) => {
    const wanted = (typeof old === 'number' ? old : 0) + degrees;
    const miss = Math.round(wanted / TURN_STEP) * TURN_STEP - wanted;
    return plus(degrees + (snaps && Math.abs(miss) < TURN_SNAP ? miss : 0))(old);
  };
  return changing(layer, { rotate });
}

/** Along one axis, a kind that has a width and a height changes that, and keeps its corners. */
export function scaled(layer: LayerEntry, factor: number, axis?: Axis, snaps = false): Op[] {
  const isSized = keysOf(sectionOf(layer)).some(
    ({ name, shape }) => name === layer.kind && shape.is === 'pair',
  );
  if (axis && isSized) {
    return updated(layerSlot(layer), (whole) => {
      const size = asTable(whole)[layer.kind] ?? 0;
      const sides = Array.isArray(size) ? size : [size, size];
      const side = axis === 'x' ? 0 : 1;
      const length = adjusted(sides[side], 0, (old) => multiplied(old, factor, 0));
      return { ...asTable(whole), [layer.kind]: sides.with(side, length ?? 0) };
    });
  }
  const scale: Change = (old) => {
    const value = multiplied(old, factor, 2);
    return snaps && typeof value === 'number' && Math.abs(value - 1) < SCALE_SNAP ? 1 : value;
  };
  return changing(layer, { [axis ? `scale_${axis}` : 'scale']: scale });
}

/** The lines of a box that can meet those of others, its pivot first. */
export function linesOf(box: Box, axis: Axis): number[] {
  const { left, right, top, bottom } = extentOf(box);
  return axis === 'x' ? [box.pivot.x, left, right] : [box.pivot.y, top, bottom];
}

/** A move along an axis, changed so that one of `own` meets one of `others`, if one is within reach. */
export function snapped(
  by: number,
  own: number[],
  others: number[],
  reach: number,
): { by: number; line?: number } {
  for (const from of own) {
    const miss = (line: number): number => Math.abs(line - from - by);
    const [line] = others
      .filter((one) => miss(one) <= reach)
      .sort((a, b) => Math.round(miss(a) - miss(b)));
    if (line !== undefined) return { by: line - from, line };
  }
  return { by };
}
