/** Turns a live stage's events into sound and vibration, unless they come too late. */

import type { LoadedPack } from '../pack/pack.js';
import { Motors } from '../sound/motors.js';
import { type Output, Speaker } from '../sound/speaker.js';
import type { EventOf } from '../types.js';
import type { Event } from '../wire.js';

/** As `Event::STALE_AFTER` in the engine, in milliseconds. */
const STALE_AFTER = 100;
/** A sound this late still starts from its beginning. A later one catches up with its beat. */
const GRACE = 30;

export function isStale(event: Event, now: number): boolean {
  if (event.event === 'duck') return now - event.at > event.duration;
  const isFelt = event.event === 'sound' || event.event === 'haptic';
  return isFelt && (now - event.at > STALE_AFTER || document.hidden);
}

export class Effects {
  readonly #pack: LoadedPack;
  readonly #speaker: Speaker;
  readonly #motors = new Motors();
  /** Sounds of the very gesture that unlocks the context, and when each was due. */
  #waiting: [EventOf<'sound'>, number][] = [];

  constructor(pack: LoadedPack, output: Output) {
    this.#pack = pack;
    this.#speaker = new Speaker(output);
  }

  handle(event: Event, now: number): void {
    if (event.event === 'sound') this.#sound(event, now - event.at);
    else if (event.event === 'haptic') this.#motors.play(event);
    else if (event.event === 'silence') {
      this.#waiting = this.#waiting.filter(([{ play }]) => play !== (event.play ?? play));
      this.#speaker.silence(event.play);
      // A mute has no play, and haptics go on through it.
      if (event.play !== undefined) this.#motors.stop(event.play);
    } else if (event.event === 'settings') {
      this.#speaker.volume = event.volume;
      if (!event.haptics) this.#motors.stop();
    }
  }

  destroy(): void {
    this.#waiting = [];
    this.#speaker.destroy();
    this.#motors.stop();
  }

  #sound(event: EventOf<'sound'>, late: number): void {
    if (this.#speaker.isRunning) {
      const timing = { delay: -Math.max(late - GRACE, 0) / 1000 };
      this.#speaker.play(event, this.#pack.sounds.get(event.name), timing, this.#pack.voices);
      return;
    }
    const now = performance.now();
    this.#waiting = this.#waiting.filter(([, due]) => now - due <= STALE_AFTER);
    this.#waiting.push([event, now - late]);
    this.#speaker.whenStarted(this.#catchUp);
  }

  readonly #catchUp = (): void => {
    for (const [event, due] of this.#waiting.splice(0)) {
      const late = performance.now() - due;
      if (late <= STALE_AFTER) this.#sound(event, late);
    }
  };
}
