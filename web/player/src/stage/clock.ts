/** Whose time a stage runs on, and when it is called. */

export interface Clock {
  now(): number;
  /** Asks for a frame, and for a call at `due`. Each request replaces the last. */
  request(needsFrame: boolean, due?: number): void;
}

/** The page's own. A timer keeps events on time between frames, and going in a hidden tab. */
export class PageClock implements Clock {
  #frame: number | undefined;
  #timer: number | undefined;
  #due: number | undefined;
  #latest = 0;

  constructor(
    private readonly onFrame: (time: number) => void,
    private readonly onDue: () => void,
  ) {}

  now(): number {
    return (this.#latest = performance.now());
  }

  request(needsFrame: boolean, due?: number): void {
    if (needsFrame) {
      this.#frame ??= requestAnimationFrame((time) => {
        this.#frame = undefined;
        // After a long task a frame's time lies well back, which the engine would take for a restart.
        this.onFrame(Math.max(time, this.#latest));
      });
    } else if (this.#frame !== undefined) {
      cancelAnimationFrame(this.#frame);
      this.#frame = undefined;
    }
    if (due === this.#due) return;
    clearTimeout(this.#timer);
    this.#due = due;
    if (due === undefined) return;
    const ring = (): void => {
      this.#due = undefined;
      this.onDue();
    };
    this.#timer = setTimeout(ring, Math.min(Math.ceil(due - this.now()), 2 ** 31 - 1));
  }
}

/** As in the engine: a clock that falls back by more milliseconds than this has restarted. */
const RESTART = 500;

/** The game's own, counted from its first tick and on through any restart. */
export class GameClock implements Clock {
  #origin: number | undefined;
  #now = 0;

  tick(time: number): void {
    if (Number.isFinite(time)) {
      this.#origin ??= time;
      if (time - this.#origin < this.#now - RESTART) this.#origin = time - this.#now;
    }
    this.#now = Math.max(this.#now, time - (this.#origin ?? 0));
  }

  now(): number {
    return this.#now;
  }

  request(): void {}
}
