/** Haptics: the phone's vibration, and the rumble of every gamepad. Both may be absent. */

import type { EventOf } from '../types.js';
import type { Pulse } from '../wire.js';
import { gamepads } from './gamepads.js';

/** Browsers keep ten entries of a pattern, which is five buzzes and the gaps between them. */
const MOST_BUZZES = 5;
/** A gamepad refuses a longer effect, so a long pulse goes in pieces. */
const LONGEST_EFFECT = 5000;

export class Motors {
  #play: number | undefined;
  #endsAt = 0;
  #timers: number[] = [];

  /** A new pattern replaces the last. */
  play({ pulses, play }: EventOf<'haptic'>): void {
    this.#clearTimers();
    this.#play = play;
    this.#endsAt = performance.now() + Math.max(...pulses.map(({ at, duration }) => at + duration));
    vibrate(pattern(pulses));
    if (actuators().length === 0) return;
    for (const pulse of pulses) {
      for (let done = 0; done < pulse.duration; done += LONGEST_EFFECT) {
        const duration = Math.min(pulse.duration - done, LONGEST_EFFECT);
        this.#timers.push(setTimeout(() => rumble({ ...pulse, duration }), pulse.at + done));
      }
    }
  }

  /** Stops the pattern of that play, or any. */
  stop(play?: number): void {
    if ((play !== undefined && play !== this.#play) || performance.now() >= this.#endsAt) return;
    this.#endsAt = 0;
    this.#clearTimers();
    vibrate([]);
    for (const actuator of actuators()) actuator.reset?.().catch(() => {});
  }

  #clearTimers(): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }
}

/** Milliseconds on, off, on and so on. Too many buzzes merge across their shortest gaps. */
function pattern(pulses: readonly Pulse[]): number[] {
  const felt = pulses
    .filter(({ strength }) => strength > 0)
    .sort((one, other) => one.at - other.at);
  // A pattern starts "on", so one that starts late opens with a buzz of no length.
  const edges = [0, 0];
  for (const { at, duration } of felt) {
    const end = edges.pop()!;
    if (at > end) edges.push(end, at, at + duration);
    else edges.push(Math.max(end, at + duration));
  }
  while (edges.length > 2 * MOST_BUZZES) {
    const gap = (index: number): number => edges[index + 1]! - edges[index]!;
    let shortest = edges[1] === 0 ? 3 : 1;
    for (let index = shortest; index < edges.length - 1; index += 2) {
      if (gap(index) < gap(shortest)) shortest = index;
    }
    edges.splice(shortest, 2);
  }
  return edges.slice(1).map((edge, index) => Math.round(edge - edges[index]!));
}

function vibrate(entries: number[]): void {
  // Before the first tap, a browser refuses and logs an error.
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(entries);
}

function actuators(): GamepadHapticActuator[] {
  return gamepads().flatMap((gamepad) => gamepad.vibrationActuator ?? []);
}

/** The strong motor is the dull one. */
function rumble({ duration, strength, sharpness }: Pulse): void {
  const effect = {
    duration,
    strongMagnitude: strength * Math.min(2 * (1 - sharpness), 1),
    weakMagnitude: strength * Math.min(2 * sharpness, 1),
  };
  for (const actuator of actuators()) actuator.playEffect('dual-rumble', effect).catch(() => {});
}
