/** Follows each fact through the engine's events, and settles its promises. */

import type { EventOf, Play } from '../types.js';
import type { Event, Overlay } from '../wire.js';

/** A promise, and the means to resolve it. */
class Awaited<Value> {
  resolve!: (value: Value) => void;
  readonly promise = new Promise<Value>((resolve) => (this.resolve = resolve));
}

type How = Awaited<Play['ended'] extends Promise<infer Value> ? Value : never>;

class Followed implements Play {
  readonly decisions: EventOf<'decision'>[] = [];
  readonly #ended: How = new Awaited();
  readonly #action = new Awaited<string | null>();
  readonly #left = new Awaited<void>();
  readonly #markers = new Map<string, Awaited<boolean>>();
  /** A response may play beside the moment that has the stage. */
  #main: EventOf<'decision'> | undefined;
  #mayMark = true;

  constructor(
    readonly number: number,
    readonly curve: Play['curve'],
  ) {}

  get ended(): Play['ended'] {
    return this.#ended.promise;
  }

  get action(): Play['action'] {
    return this.#action.promise;
  }

  get left(): Play['left'] {
    return this.#left.promise;
  }

  marker(name: string): Promise<boolean> {
    const marker = this.#marker(name);
    if (!this.#mayMark) marker.resolve(false);
    return marker.promise;
  }

  /** Its first decisions come together, and tell whether anything plays live, now or in its turn. */
  decide(decisions: EventOf<'decision'>[]): void {
    const rank = ({ as, level }: EventOf<'decision'>): number =>
      as === 'queued'
        ? 2
        : as !== 'live'
          ? 0
          : level === 'response' || level === 'decoration'
            ? 1
            : 3;
    this.decisions.push(...decisions.sort((one, other) => rank(other) - rank(one)));
    this.#follow(this.decisions[0]);
  }

  handle(event: Event): void {
    if (event.event === 'decision' && !this.decisions.includes(event)) {
      this.decisions.push(event);
      if (this.#main?.as === 'queued' && event.moment === this.#main.moment) this.#follow(event);
    } else if (event.event === 'marker') this.#marker(event.name).resolve(true);
    else if (event.event === 'action') this.#action.resolve(event.action);
    else if (event.event === 'ended' && event.moment === this.#main?.moment) {
      this.#ended.resolve(event.how);
    }
  }

  /** With no prospect, it is neither on show nor waiting. */
  giveUp(prospect: Prospect | undefined): void {
    if (!prospect) this.#left.resolve();
    if (!prospect?.acts) this.#action.resolve(null);
    if (prospect?.marks) return;
    this.#mayMark = false;
    for (const marker of this.#markers.values()) marker.resolve(false);
  }

  #follow(decision: EventOf<'decision'> | undefined): void {
    const form = decision?.as ?? 'dropped';
    if (form === 'live' || form === 'queued') this.#main = decision;
    else this.#ended.resolve(form);
  }

  #marker(name: string): Awaited<boolean> {
    const marker = this.#markers.get(name) ?? new Awaited();
    this.#markers.set(name, marker);
    return marker;
  }
}

/** Whether a play may yet pass a beat, and whether an action of it may yet be chosen. */
interface Prospect {
  marks: boolean;
  acts: boolean;
}

export class Plays {
  /** Those of the last frame. */
  curves: Overlay['curves'] = [];
  readonly #open = new Map<number, Followed>();

  get isEmpty(): boolean {
    return this.#open.size === 0;
  }

  /** `events` are those that sending its fact gave. */
  follow(number: number, events: readonly Event[]): Play {
    const play = new Followed(number, (name) => this.curve(name, number));
    const decisions = events.filter((event) => event.event === 'decision');
    play.decide(decisions.filter((decision) => decision.play === number));
    this.#open.set(number, play);
    return play;
  }

  handle(event: Event): void {
    if (event.play !== undefined) this.#open.get(event.play)?.handle(event);
  }

  curve(name: string, play?: number): number | undefined {
    const named = this.curves.filter(
      (curve) => curve[1] === name && curve[0] === (play ?? curve[0]),
    );
    return named.sort((one, other) => one[0] - other[0]).at(-1)?.[2];
  }

  /** Settles all that can no longer happen. `prospects` has three numbers for each play to come or on show. */
  settle(prospects: ArrayLike<number>): void {
    const shown = new Map<number, Prospect>();
    for (let at = 0; at < prospects.length; at += 3) {
      const { marks, acts } = shown.get(prospects[at]!) ?? {};
      shown.set(prospects[at]!, {
        marks: marks || !!prospects[at + 1],
        acts: acts || !!prospects[at + 2],
      });
    }
    for (const [number, play] of this.#open) {
      play.giveUp(shown.get(number));
      if (!shown.has(number)) this.#open.delete(number);
    }
  }
}
