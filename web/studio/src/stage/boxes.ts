/** Where the edited file's layers are on the stage, in its units, as the engine has placed them. */

import { computed } from '@preact/signals';
import { type LayerProbe, probe } from 'fanfare/internal';

import type { LayerEntry } from '../data/wire.js';
import { editedFile, source } from '../edit/context.js';
import { leader, setupChanges, time } from '../state/clock.js';

/** A layer that draws nothing now has a box of this side, to take hold of. */
const EMPTY_SIDE = 120;
const FAINT = 0.03;
/** These hide what is behind them, so a click does not pass through to it. */
const OPAQUE = /^(rect|circle|star|image|button)$/;

/** One copy of a layer. */
export interface Box {
  layer: LayerEntry;
  /** From its own units to the stage's. */
  transform: DOMMatrix;
  /** The same for the units of its `x` and `y`. */
  axes: DOMMatrix;
  /** In its own units. A group's holds its children. */
  bounds: DOMRect;
  /** On the stage. */
  pivot: DOMPoint;
  /** What can be seen of it, and of the part that it uses. */
  drawn: LayerProbe[];
}

const probed = computed(() => {
  void [time.value, setupChanges.value];
  return leader.value && probe(leader.value);
});

/** The stage's left, top and scale within the viewport. */
export const placement = computed(() => {
  void setupChanges.value;
  return (leader.value && probe(leader.value).placement) ?? [0, 0, 1];
});

/** Back to front. */
export const boxes = computed((): Box[] => {
  const probes = probed.value?.layers ?? [];
  const byIdentity = new Map(source.value?.layers.map((layer) => [layer.identity, layer]));
  const layerOf = (one: LayerProbe): LayerEntry | undefined =>
    one.file === editedFile.value ? byIdentity.get(one.layer ?? '') : undefined;
  const children = probes.map((): number[] => []);
  probes.forEach(({ parent }, index) => children[parent ?? -1]?.push(index));
  const family = (index: number, takes: (one: LayerProbe) => boolean): LayerProbe[] => [
    ...probes.slice(index, index + 1),
    ...(children[index] ?? []).flatMap((child) =>
      probes[child] && takes(probes[child]) ? family(child, takes) : [],
    ),
  ];
  const isSeen = (one: LayerProbe): boolean => !!one.bounds && one.opacity > FAINT;

  return probes.flatMap((one, index) => {
    const layer = layerOf(one);
    if (!layer) return [];
    const transform = new DOMMatrix(one.transform);
    const held = one.bounds ? [one] : family(index, () => true).filter(isSeen);
    const toOwn = transform.inverse();
    const corners = held.flatMap((inner) =>
      cornersOf(rectOf(inner), toOwn.multiply(new DOMMatrix(inner.transform))),
    );
    return {
      layer,
      transform,
      axes: new DOMMatrix(one.axes),
      bounds:
        around(corners) ?? new DOMRect(-EMPTY_SIDE / 2, -EMPTY_SIDE / 2, EMPTY_SIDE, EMPTY_SIDE),
      pivot: transform.transformPoint({ x: one.pivot[0], y: one.pivot[1] }),
      drawn: family(index, (inner) => !layerOf(inner)).filter(isSeen),
    };
  });
});

/** Its first copy. */
export function boxOf(layer: LayerEntry): Box | undefined {
  return boxes.value.find((box) => box.layer.id === layer.id);
}

/** A distance, which no translation changes. WebKit would ignore a `w` of 0. */
export function distanceIn({ a, b, c, d }: DOMMatrix, { x = 0, y = 0 }: DOMPointInit): DOMPoint {
  return new DOMPoint(a * x + c * y, b * x + d * y);
}

/** Clockwise from the top left. */
export function cornersOf({ left, top, right, bottom }: DOMRect, transform: DOMMatrix): DOMPoint[] {
  const corners = [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
  return corners.map((corner) => transform.transformPoint(corner));
}

/** The upright rectangle round a box, on the stage. */
export function extentOf(box: Box): DOMRect {
  return around(cornersOf(box.bounds, box.transform)) ?? new DOMRect(box.pivot.x, box.pivot.y);
}

export function around(points: DOMPoint[]): DOMRect | undefined {
  const finite = points.filter(({ x, y }) => Number.isFinite(x + y));
  if (finite.length === 0) return undefined;
  const [xs, ys] = [finite.map(({ x }) => x), finite.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
}

export function holds(bounds: DOMRect, transform: DOMMatrix, point: DOMPoint): boolean {
  const { x, y } = transform.inverse().transformPoint(point);
  return x >= bounds.left && x <= bounds.right && y >= bounds.top && y <= bounds.bottom;
}

/** What is drawn at a point, the likeliest first: so a title wins over the confetti in front of it. */
export function boxesAt(point: DOMPoint): Box[] {
  const hits = boxes.value
    .filter(({ drawn }) =>
      drawn.some((one) => holds(rectOf(one), new DOMMatrix(one.transform), point)),
    )
    .reverse();
  const opaque = hits.findIndex(({ layer }) => OPAQUE.test(layer.kind));
  const seen = hits.splice(0, opaque < 0 ? hits.length : opaque + 1);
  const areaOf = (box: Box): number => extentOf(box).width * extentOf(box).height;
  return [...seen.sort((one, other) => areaOf(one) - areaOf(other)), ...hits];
}

function rectOf({ bounds }: LayerProbe): DOMRect {
  const [left, top, right, bottom] = bounds ?? [0, 0, 0, 0];
  return new DOMRect(left, top, right - left, bottom - top);
}
