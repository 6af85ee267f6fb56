/**
 * Links a game in development to the Studio: its pack reloads on each save, and the Studio lists
 * the facts that it sends. Import it only in development, and a shipped game carries none of it.
 *
 * ```js
 * if (import.meta.env.DEV) (await import('fanfare/link')).linkToStudio(stage);
 * ```
 */

import { FanfareError } from './error.js';
import { Reloader } from './pack/reloader.js';
import { LiveStage } from './stage/stage.js';
import type { Stage } from './types.js';
import type { Input } from './wire.js';

export interface LinkOptions {
  /** The Studio's. Default: 4747. */
  port?: number;
  /** Told what the link is waiting for, and of each reload. Default: `console.info`. */
  onStatus?: (status: string) => void;
}

const KEY = 'fanfare-link';
/** Milliseconds between tries, while the Studio has yet to allow the game or to start. */
const ASK_AGAIN = 1000;
const LOOK_AGAIN = 5000;
const REPORT_DELAY = 250;
const MOST_UNREPORTED = 200;

/** Lasts until the stage is destroyed, or the function that it returns is called. */
export function linkToStudio<Facts>(
  stage: Omit<Stage<Facts>, 'tick'>,
  options: LinkOptions = {},
): () => void {
  if (!((stage as unknown) instanceof LiveStage)) {
    throw new FanfareError('`linkToStudio` takes a stage: await the one that you create');
  }
  const link = new Link(stage as unknown as LiveStage, options);
  void link.follow();
  return () => link.end();
}

class Link {
  readonly #life = new AbortController();
  readonly #key = keyOfThisTab();
  readonly #reloader: Reloader;
  #unreported: { kind: string; data: unknown }[] = [];
  #timer: number | undefined;
  #revision = '';
  #status = '';

  constructor(
    private readonly stage: LiveStage,
    private readonly options: LinkOptions,
  ) {
    stage.onDestroy(() => this.end());
    this.#reloader = new Reloader(stage, this.#life.signal, (input) => this.#note(input));
  }

  end(): void {
    this.#life.abort();
    clearTimeout(this.#timer);
  }

  async follow(): Promise<void> {
    while (!this.#life.signal.aborted) {
      const pause = await this.#poll().catch((fault: unknown) => {
        const isAway = fault instanceof TypeError;
        this.#tell(isAway ? 'the Studio is not running: start `fanfare studio`' : String(fault));
        return LOOK_AGAIN;
      });
      if (pause > 0) await new Promise((resume) => setTimeout(resume, pause));
    }
  }

  /** Gives the time to wait before the next. */
  async #poll(): Promise<number> {
    const response = await this.#post('pack');
    if (response.status === 204) return 0;
    if (response.status !== 200) {
      this.#tell(await response.text());
      if (response.status === 403) this.end();
      return response.status === 202 ? ASK_AGAIN : LOOK_AGAIN;
    }
    // One that cannot be loaded is not asked for again.
    this.#revision = response.headers.get('fanfare-revision') ?? '';
    await this.#reloader.reload(await response.arrayBuffer());
    this.#status = '';
    this.#tell(`\`${this.stage.pack.name}\` is as the Studio last saved it`);
    this.#report();
    return 0;
  }

  #note(input: Input): void {
    if (input.do !== 'fact') return;
    const { kind, data } = input;
    this.#unreported = [...this.#unreported.slice(1 - MOST_UNREPORTED), { kind, data }];
    this.#timer ??= setTimeout(() => this.#report(), REPORT_DELAY);
  }

  #report(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#revision || this.#unreported.length === 0) return;
    // If the Studio has gone, the next poll says so.
    this.#post('facts', JSON.stringify(this.#unreported.splice(0))).catch(() => {});
  }

  #post(what: 'pack' | 'facts', body?: string): Promise<Response> {
    const query = { key: this.#key, pack: this.stage.pack.name, since: this.#revision };
    const address = `http://127.0.0.1:${this.options.port ?? 4747}/link/${what}`;
    const { signal } = this.#life;
    return fetch(`${address}?${new URLSearchParams(query)}`, { method: 'POST', body, signal });
  }

  #tell(status: string): void {
    if (status === this.#status || this.#life.signal.aborted) return;
    this.#status = status;
    if (this.options.onStatus) this.options.onStatus(status);
    else console.info(`Fanfare: ${status}`);
  }
}

/** It outlasts a reload of the page, so that the Studio need allow it only once. */
function keyOfThisTab(): string {
  const fresh = crypto.getRandomValues(new BigUint64Array(3)).join('').padEnd(32, '0');
  try {
    const key = sessionStorage.getItem(KEY) ?? fresh;
    sessionStorage.setItem(KEY, key);
    return key;
  } catch {
    return fresh;
  }
}
