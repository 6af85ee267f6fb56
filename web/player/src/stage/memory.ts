/** Opens an engine with what an earlier one remembered, and keeps that up to date. */

import { Screen } from '../../wasm/bindings.js';
import { call, messageOf } from '../engine.js';
import type { LoadedPack } from '../pack/pack.js';
import type { MemoryStore, StageOptions } from '../types.js';

/** Saving waits this many milliseconds, so that a run of facts is written once. */
const PATIENCE = 1000;

export class Keeper {
  readonly screen: Screen;
  readonly #store: MemoryStore | undefined;
  #timer: number | undefined;

  constructor(pack: LoadedPack, { memory, viewer }: StageOptions, signal: AbortSignal) {
    const open = (bytes?: Uint8Array | null): Screen =>
      call(() => new Screen(pack.bundle, viewer == null ? viewer : String(viewer), bytes));
    const where = memory ?? ['fanfare', pack.name, viewer ?? []].flat().join(':');
    if (typeof where === 'string') {
      this.#store = { load: () => null, save: (bytes) => write(where, encode(bytes)) };
      this.screen = openLocal(where, open);
    } else {
      this.#store = where || undefined;
      this.screen = open(this.#store?.load());
    }
    addEventListener('pagehide', () => this.flush(), { signal });
    document.addEventListener('visibilitychange', () => this.flush(), { signal });
  }

  changed(): void {
    if (this.#store) this.#timer ??= setTimeout(() => this.flush(), PATIENCE);
  }

  flush(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      this.#store?.save(this.screen.memory());
    } catch (fault) {
      reportError(fault);
    }
  }
}

/** A player cannot mend the browser's storage, so damage there must not stop the game. */
function openLocal(key: string, open: (bytes?: Uint8Array) => Screen): Screen {
  const saved = readLocal(key);
  if (saved === null) return open();
  try {
    return open(Uint8Array.from(atob(saved), (byte) => byte.charCodeAt(0)));
  } catch (fault) {
    console.warn(`Fanfare moved "${key}" to "${key}:unread" in localStorage: ${messageOf(fault)}`);
    write(`${key}:unread`, saved);
    const screen = open();
    write(key, encode(screen.memory()));
    return screen;
  }
}

function encode(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

// Storage may be forbidden or full. Memory then lasts as long as the page.

function readLocal(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
  } catch {
    return;
  }
}
