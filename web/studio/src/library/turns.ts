/** The cards in view take turns to play, a few at a time, which keeps the page light and calm. */

import { computed, effect, signal } from '@preact/signals';
import type { Preview } from 'fanfare/preview';

import { prefersStillness } from '../state/clock.js';
import { option } from '../state/route.js';

const AT_ONCE = 6;
const STAGGER_MS = 200;

export const isPaused = signal(prefersStillness.matches);

const opened = option('open');
const mayPlay = computed(() => !isPaused.value && opened.value === undefined);

/** The next to play comes first. */
const queue = new Set<Preview>();
let timer: number | undefined;

/** Gives a preview turns, until the function that it returns is called. */
export function takeTurns(preview: Preview): () => void {
  queue.add(preview);
  timer ??= setInterval(startNext, STAGGER_MS);
  return () => {
    queue.delete(preview);
    preview.pause();
    if (queue.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}

export function playFromStart(preview: Preview): void {
  preview.seek(0);
  preview.play();
}

function startNext(): void {
  const resting = [...queue].filter(({ playing }) => !playing);
  const [next] = resting;
  if (!next || !mayPlay.value || queue.size - resting.length >= AT_ONCE) return;
  queue.delete(next);
  queue.add(next);
  playFromStart(next);
}

effect(() => {
  if (!mayPlay.value) for (const preview of queue) preview.pause();
});
