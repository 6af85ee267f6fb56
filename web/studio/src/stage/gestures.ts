/** What the pointer and the keys do on the stage while it is being edited. */

import { signal } from '@preact/signals';

import type { LayerEntry, Op } from '../data/wire.js';
import { draft, dropDraft, nudge, type Plan, save } from '../edit/changes.js';
import { isPortrait } from '../edit/context.js';
import { nameOf } from '../edit/layers.js';
import {
  ancestorsOf,
  selectedLayers,
  selectedRoots,
  selectLayers,
  toggleLayer,
} from '../edit/selection.js';
import { pause } from '../state/clock.js';
import { drag } from '../ui/hooks.js';
import { around, type Box, boxes, boxesAt, boxOf, distanceIn, extentOf, holds } from './boxes.js';
import { type Axis, linesOf, moved, scaled, snapped, turned } from './placing.js';

const SNAP_PX = 6;
const LEAST_FACTOR = 0.02;

export interface Surface {
  /** Where the pointer is, in the stage's units. */
  pointOf: (event: MouseEvent) => DOMPoint;
  /** The length of a pixel, in those units. */
  pixel: number;
}

/** What is drawn over the stage while a gesture lasts. */
export const aids = signal<{ x?: number; y?: number; marquee?: DOMRect }>();

export function stageSize(): Record<Axis, number> {
  return isPortrait.value ? { x: 1080, y: 1920 } : { x: 1920, y: 1080 };
}

/** Follows a drag as a draft, and saves it as one change. */
function reshape(
  press: PointerEvent,
  label: string,
  planAt: (event: PointerEvent) => Plan,
  onTap?: () => void,
): void {
  let plan: Plan = () => [];
  press.stopPropagation();
  drag(press, {
    move: (_, event) => draft((plan = planAt(event))),
    end: (how) => {
      aids.value = undefined;
      if (how === 'dropped') void save(label, plan);
      else if (how === 'tapped') onTap?.();
      else dropDraft();
    },
  });
}

export function pressStage(press: PointerEvent, surface: Surface): void {
  if (press.button !== 0) return;
  pause();
  const point = surface.pointOf(press);
  const hits = boxesAt(point).map(({ layer }) => layer.id);
  const chosen = selectedLayers.peek().map(({ id }) => id);
  // With Alt, each click takes the next layer down.
  const depth = press.altKey ? hits.findIndex((id) => chosen.includes(id)) + 1 : 0;
  const hit = hits[depth % hits.length];
  const isOnSelection = boxes
    .peek()
    .some((box) => chosen.includes(box.layer.id) && holds(box.bounds, box.transform, point));
  const pickOne = (): void => {
    if (hit === undefined) selectLayers([]);
    else if (press.shiftKey) toggleLayer(hit);
    else selectLayers([hit]);
  };
  if (isOnSelection) return moveSelection(press, surface, pickOne);
  if (hit === undefined || press.shiftKey) return sweep(press, surface, pickOne);
  pickOne();
  moveSelection(press, surface);
}

function moveSelection(press: PointerEvent, { pointOf, pixel }: Surface, onTap?: () => void): void {
  const start = pointOf(press);
  const layers = selectedRoots.peek();
  const held = layers.flatMap((layer) => boxOf(layer) ?? []);
  const isMoving = ({ layer }: Box): boolean =>
    [layer, ...ancestorsOf(layer)].some((one) => layers.includes(one));
  const fixed = boxes.peek().filter((box) => box.drawn.length > 0 && !isMoving(box));
  const size = stageSize();
  const along = (axis: Axis, by: number, { altKey }: PointerEvent): ReturnType<typeof snapped> => {
    const lines = [size[axis] / 2, 0, size[axis], ...fixed.flatMap((box) => linesOf(box, axis))];
    const own = held.flatMap((box) => linesOf(box, axis));
    return altKey ? { by } : snapped(by, own, lines, SNAP_PX * pixel);
  };
  const planAt = (event: PointerEvent): Plan => {
    const now = pointOf(event);
    const [across, down] = [now.x - start.x, now.y - start.y];
    const isAcross = Math.abs(across) > Math.abs(down);
    const x = event.shiftKey && !isAcross ? { by: 0 } : along('x', across, event);
    const y = event.shiftKey && isAcross ? { by: 0 } : along('y', down, event);
    aids.value = { x: x.line, y: y.line };
    return () => held.flatMap((box) => moved(box.layer, { x: x.by, y: y.by }, box.axes));
  };
  reshape(press, `Move ${nameOf(layers)}`, planAt, onTap);
}

/** Selects all that lies wholly inside a dragged rectangle. */
function sweep(press: PointerEvent, { pointOf }: Surface, onTap: () => void): void {
  const start = pointOf(press);
  drag(press, {
    move: (_, event) => (aids.value = { marquee: around([start, pointOf(event)]) }),
    end: (how) => {
      const area = aids.peek()?.marquee;
      aids.value = undefined;
      if (how === 'tapped') onTap();
      if (how !== 'dropped' || !area) return;
      const inside = boxes.peek().filter((box) => {
        const { left, top, right, bottom } = extentOf(box);
        const isWithin =
          left >= area.left && right <= area.right && top >= area.top && bottom <= area.bottom;
        return isWithin && box.drawn.length > 0;
      });
      selectLayers([...new Set(inside.map(({ layer }) => layer.id))]);
    },
  });
}

/** A corner scales the whole, and an edge one `axis`. Both keep the pivot where it is. */
export function pressHandle(
  press: PointerEvent,
  { pointOf }: Surface,
  box: Box,
  axis?: Axis,
): void {
  const toOwn = box.transform.inverse();
  const arm = (event: PointerEvent): { x: number; y: number } => {
    const point = pointOf(event);
    const { x, y } = distanceIn(toOwn, { x: point.x - box.pivot.x, y: point.y - box.pivot.y });
    return { x: axis === 'y' ? 0 : x, y: axis === 'x' ? 0 : y };
  };
  const from = arm(press);
  reshape(press, `Scale ${box.layer.name}`, (event) => {
    const to = arm(event);
    const factor = (to.x * from.x + to.y * from.y) / (from.x ** 2 + from.y ** 2);
    const allowed = Number.isFinite(factor) ? Math.max(factor, LEAST_FACTOR) : 1;
    return () => scaled(box.layer, allowed, axis, !event.altKey);
  });
}

export function pressKnob(press: PointerEvent, { pointOf }: Surface, box: Box): void {
  const angleOf = (event: PointerEvent): number => {
    const { x, y } = pointOf(event);
    return (Math.atan2(y - box.pivot.y, x - box.pivot.x) * 180) / Math.PI;
  };
  const isMirrored = box.axes.a * box.axes.d < box.axes.b * box.axes.c;
  let [last, total] = [angleOf(press), 0];
  reshape(press, `Turn ${box.layer.name}`, (event) => {
    // Counted step by step, so that it can go round more than once.
    total += ((angleOf(event) - last + 540) % 360) - 180;
    last = angleOf(event);
    const degrees = isMirrored ? -total : total;
    return () => turned(box.layer, degrees, !event.altKey);
  });
}

/** The arrow keys move the selection, `+` and `-` scale it, and `,` and `.` turn it. */
export function nudgeSelection(event: KeyboardEvent): void {
  const layers = selectedRoots.peek();
  if (layers.length === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
  const run = (
    verb: string,
    step: number[],
    opsOf: (layer: LayerEntry, total: number[]) => Op[],
  ): void => {
    event.preventDefault();
    pause();
    nudge(`${verb} ${nameOf(layers)}`, step, (total) => layers.flatMap((one) => opsOf(one, total)));
  };
  const far = event.shiftKey ? 10 : 1;
  const move = {
    ArrowLeft: [-far, 0],
    ArrowRight: [far, 0],
    ArrowUp: [0, -far],
    ArrowDown: [0, far],
  }[event.key];
  const grow = { '+': 1, '=': 1, '-': -1 }[event.key];
  const turn = { ',': -1, '.': 1, '<': -15, '>': 15 }[event.key];
  if (move) run('Move', move, (layer, [x, y]) => moved(layer, { x, y }));
  if (grow) run('Scale', [grow], (layer, [steps = 0]) => scaled(layer, 1.05 ** steps));
  if (turn) run('Turn', [turn], (layer, [degrees = 0]) => turned(layer, degrees));
}
