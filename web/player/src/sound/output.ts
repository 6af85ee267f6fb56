/** The audio context that stages share when the game gives none, and its unlocking. */

import { gamepads } from './gamepads.js';

const GESTURES = ['pointerup', 'touchend', 'keydown'];
/** A context takes a moment to start after the gesture that unlocks it. */
const STARTING = 500;

let context: AudioContext | undefined;
let users = 0;
let listening: AbortController | undefined;
let unlockedAt = -Infinity;

export function acquireContext(): AudioContext | undefined {
  if (typeof AudioContext === 'undefined') return undefined;
  if (context?.state === 'closed') context = undefined;
  context ??= new AudioContext();
  if (users++ === 0) {
    // These stay for as long as there is a stage: a phone call can lock the context again.
    listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const gesture of GESTURES) addEventListener(gesture, unlock, options);
    addEventListener('gamepadconnected', () => context && unlockWithoutEvent(context), options);
    if (navigator.userActivation?.hasBeenActive) void context.resume().catch(() => {});
  }
  return context;
}

export function releaseContext(): void {
  if (--users > 0) return;
  listening?.abort();
  // After the fades of the last sounds.
  setTimeout(() => users === 0 && void context?.suspend().catch(() => {}), 100);
}

/** Whether a gesture has just unlocked this context, and it is about to run. */
export function isStarting(which: BaseAudioContext): boolean {
  return which === context && performance.now() - unlockedAt < STARTING;
}

/**
 * A gamepad's button allows sound but sends no event, so this is tried whenever a sound is due.
 * Chromium counts the press only once the page reads the gamepads.
 */
export function unlockWithoutEvent(which: BaseAudioContext): void {
  if (which !== context) return;
  // A browser logs each attempt that it refuses.
  if (gamepads().length > 0 || navigator.userActivation?.hasBeenActive) unlock();
}

function unlock(): void {
  if (!context || context.state === 'running') return;
  unlockedAt = performance.now();
  // Never awaited: it stays pending for as long as the browser refuses.
  context.resume().catch(() => {});
}
