/** Opens an engine with what an earlier one remembered, and keeps that up to date. */

import { Screen } from '../../wasm/bindings.js';
import { call } from '../engine.js';
import type { LoadedPack } from '../pack/pack.js';
import type { MemoryStore, StageOptions } from '../types.js';
import { LocalMemory } from './storage.js';

/** Saving waits this many milliseconds, so that a run of facts is written once. */
const SAVE_DELAY = 1000;

export class SavedMemory {
  screen: Screen;
  /** Opens another engine for the same viewer. */
  readonly open: (bytes?: Uint8Array | null) => Screen;
  readonly #store: MemoryStore | undefined;
  #timer: number | undefined;
  #isUnsaved = false;
  #isFailing = false;

  constructor(pack: LoadedPack, { memory, viewer }: StageOptions, signal: AbortSignal) {
    this.open = (bytes) =>
      call(() => new Screen(pack.bundle, viewer == null ? viewer : String(viewer), bytes));
    if (memory == null || typeof memory === 'string') {
      const name = ['fanfare', pack.name, viewer ?? []].flat().join(':');
      const local =
        memory == null ? LocalMemory.ofThisGame(name, signal) : new LocalMemory(memory, signal);
      this.screen = this.open(local.load());
      local.begin(this.screen.memory());
      this.#store = local;
    } else {
      this.#store = memory || undefined;
      this.screen = this.open(this.#store?.load());
    }
    addEventListener('pagehide', () => this.flush(), { signal });
    document.addEventListener('visibilitychange', () => this.flush(), { signal });
  }

  changed(): void {
    if (!this.#store) return;
    this.#isUnsaved = true;
    this.#timer ??= setTimeout(() => this.flush(), SAVE_DELAY);
  }

  /** A save that fails is reported, and tried again at each later call until one succeeds. */
  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#isUnsaved) return;
    try {
      this.#store?.save(this.screen.memory());
      this.#isUnsaved = this.#isFailing = false;
    } catch (fault) {
      if (!this.#isFailing) reportError(fault);
      this.#isFailing = true;
    }
  }
}
