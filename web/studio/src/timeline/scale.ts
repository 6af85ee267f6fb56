/** Where times fall on the timeline. */

import { computed, signal } from '@preact/signals';

import { length } from '../state/panes.js';

/** About the width of one letter of a label. */
const LETTER_PX = 6.4;
const MOST_LANES = 4;
/** A drag moves in steps of this, and snaps to what is so many pixels away. */
export const STEP_MS = 10;
export const SNAP_PX = 6;

/** The width of the whole length, in pixels. */
export const laneWidth = signal(600);
export const pixelsPerMilli = computed(() => laneWidth.value / length.value);

export function left(at: number): string {
  return `${(100 * Math.min(at, length.value)) / length.value}%`;
}

export function across(start: number, end: number): { left: string; width: string } {
  return { left: left(start), width: left(Math.min(end, length.value) - start) };
}

/** The milliseconds that a label covers. */
export function labelSpan(text: string): number {
  return (text.length * LETTER_PX + 18) / pixelsPerMilli.value;
}

/** Gives each item, in time order, the first lane in which it covers no other. */
export function stacked<T>(
  items: T[],
  spanOf: (item: T) => [number, number],
): { placed: [T, number][]; lanes: number } {
  const ends: number[] = [];
  const placed = items.map((item): [T, number] => {
    const [start, end] = spanOf(item);
    let lane = ends.findIndex((taken) => taken <= start);
    if (lane < 0) lane = ends.length < MOST_LANES ? ends.length : ends.indexOf(Math.min(...ends));
    ends[lane] = end;
    return [item, lane];
  });
  return { placed, lanes: Math.max(ends.length, 1) };
}

/** Round times, far enough apart to be labelled. */
export function ticks(): number[] {
  const least = 64 / pixelsPerMilli.value;
  const decade = 10 ** Math.floor(Math.log10(Math.max(least, 10)));
  const step =
    [1, 2, 5, 10].map((factor) => factor * decade).find((size) => size >= least) ?? decade;
  return Array.from({ length: Math.floor(length.value / step) + 1 }, (_, index) => index * step);
}
