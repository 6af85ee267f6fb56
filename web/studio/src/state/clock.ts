/** The one clock. The pane that is heard keeps it, and the others follow. */

import { computed, effect, signal, untracked } from '@preact/signals';
import type { Preview } from 'fanfare/preview';

import { clamp } from '../format.js';
import { length } from './panes.js';
import { navigations, route, setOptions } from './route.js';
import { entry, isEditing, scriptTrace } from './session.js';

export const FRAME_MS = 1000 / 60;

export const time = signal(0);
export const isPlaying = signal(false);
export const rate = signal(1);
export const loops = signal(false);
/** What loops, if it is not the whole. */
export const loopSpan = signal<[number, number]>();
/** Where playing stops, when it is only to show something new. */
let stopAt = Infinity;
/** The preview that is heard. */
export const leader = signal<Preview>();

/** Counts the changes to previews, for whatever asks their engine. */
export const setupChanges = signal(0);

export const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');

export function seek(to: number): void {
  const at = clamp(to, 0, length.peek());
  leader.peek()?.seek(at);
  time.value = at;
  if (!isPlaying.peek()) remember();
}

/** Pauses at a time, and plays a short piece of the sound there. */
export function scrub(to: number): void {
  isPlaying.value = false;
  const at = clamp(to, 0, length.peek());
  leader.peek()?.scrub(at);
  time.value = at;
  remember();
}

export function play(): void {
  const [start, end] = (loops.peek() && loopSpan.peek()) || [0, length.peek()];
  if (time.peek() < start || time.peek() >= end) seek(start);
  stopAt = Infinity;
  isPlaying.value = true;
}

export function playFor(millis: number): void {
  if (prefersStillness.matches) return seek(time.peek() + millis);
  stopAt = time.peek() + millis;
  isPlaying.value = true;
}

/** Loops between two times, in either order. */
export function setLoop(ends: [number, number] | undefined): void {
  const [start = 0, end = 0] =
    ends?.map((at) => clamp(at, 0, length.peek())).sort((a, b) => a - b) ?? [];
  loopSpan.value = end - start > FRAME_MS ? [start, end] : undefined;
  if (loopSpan.peek()) loops.value = true;
}

/** Takes the time from the preview that keeps the clock. */
export function follow(now: number): void {
  time.value = now;
  if (!leader.peek()?.playing) return;
  const span = loops.peek() ? loopSpan.peek() : undefined;
  if (now >= stopAt) {
    const end = stopAt;
    stopAt = Infinity;
    pause();
    seek(end);
  } else if (span && now >= span[1]) seek(span[0]);
}

export function pause(): void {
  isPlaying.value = false;
  remember();
}

export function togglePlay(): void {
  if (isPlaying.peek()) pause();
  else play();
}

export function stepFrames(count: number): void {
  scrub((Math.round(time.peek() / FRAME_MS) + count) * FRAME_MS);
}

/** Goes to the next beat, or with -1 to the one before. */
export function stepBeats(direction: 1 | -1): void {
  const beats = scriptTrace.peek().events.filter(({ event }) => event === 'marker');
  const stops = [0, ...beats.map(({ at }) => at), length.peek()];
  const now = Math.round(time.peek());
  scrub((direction > 0 ? stops.find((at) => at > now) : stops.findLast((at) => at < now)) ?? now);
}

function remember(): void {
  if (entry.peek()) setOptions({ t: String(Math.round(time.peek())) });
}

const isOpen = computed(() => entry.value !== undefined);

// A link with a time opens paused there. Any other plays.
effect(() => {
  void navigations.value;
  const opens = isOpen.value;
  untracked(() => {
    loopSpan.value = undefined;
    stopAt = Infinity;
    const asked = Number.parseFloat(route.value.options.t ?? '');
    const start = prefersStillness.matches || isEditing.value ? (entry.value?.poster ?? 0) : 0;
    time.value = clamp(Number.isNaN(asked) ? start : asked, 0, length.value);
    leader.value?.seek(time.value);
    isPlaying.value = opens && Number.isNaN(asked) && !prefersStillness.matches && !isEditing.value;
  });
});

effect(() => {
  if (length.value < time.peek()) time.value = length.value;
});
