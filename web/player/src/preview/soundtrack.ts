/** A trace's sound, from any position and at any rate. */

import type { LoadedPack } from '../pack/pack.js';
import type { Speaker } from '../sound/speaker.js';
import type { EventOf } from '../types.js';
import type { Event } from '../wire.js';

interface Cue {
  event: EventOf<'sound'>;
  /** When a silence stops it. */
  until: number;
  volume: number;
}

export class Soundtrack {
  readonly #cues: Cue[] = [];
  /** How many cues the speaker has had. */
  #given = 0;

  constructor(
    private readonly pack: LoadedPack,
    private readonly speaker: Speaker,
    events: readonly Event[],
    volume: number,
  ) {
    for (const event of events) {
      if (event.event === 'sound') this.#cues.push({ event, until: Infinity, volume });
      else if (event.event === 'settings') volume = event.volume;
      else if (event.event === 'silence') {
        const silenced = this.#cues.filter(({ event: { play } }) => play === (event.play ?? play));
        for (const cue of silenced) cue.until = Math.min(cue.until, event.at);
      }
    }
  }

  /** Asks for its sounds ahead of the pack's others. */
  async prepare(): Promise<void> {
    const names = new Set(this.#cues.map(({ event }) => event.name));
    await Promise.all([...names].reverse().map((name) => this.pack.sound(name)));
  }

  /** Gives the speaker each sound not yet given that starts before `horizon`, cut off at `end`. */
  feed(time: number, horizon: number, rate: number, end = Infinity): void {
    // Once a locked context runs, sounds join in where the playhead then is.
    if (!this.speaker.isRunning) return;
    const seconds = (at: number): number => (at - time) / rate / 1000;
    for (let cue; (cue = this.#cues[this.#given]) && cue.event.at < horizon; this.#given++) {
      const { event, until, volume: gain } = cue;
      const timing = { delay: seconds(event.at), until: seconds(Math.min(until, end)), rate, gain };
      this.speaker.play(event, this.pack.sounds.get(event.name), timing, this.pack.voices);
    }
  }

  /** The next feed starts afresh. What is sounding rings on. */
  rewind(): void {
    this.#given = 0;
  }

  stop(): void {
    this.rewind();
    this.speaker.silence();
  }
}
