/** Memory in `localStorage`, which other tabs and other games write to as well. */

import { checkMemory, mergeMemory } from '../../wasm/bindings.js';
import { messageOf } from '../engine.js';
import { FanfareError } from '../error.js';
import type { MemoryStore } from '../types.js';

/** For this many milliseconds, another tab's save may have been made without seeing ours. */
const RACE = 5000;
/** Two tabs that each fill the memory would otherwise answer each other for ever. */
const MOST_REPAIRS = 4;

/** Taken as the page loads, before a router or a score changes its path or its title. */
const loadedAs = typeof document === 'undefined' ? undefined : { path: path(), game: gameName() };

function path(): string {
  return location.pathname.replace(/\/(index\.html?)?$/, '');
}

/** On a developer's machine one address serves many games in turn, so there the title counts. */
function gameName(): string {
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
  return `${path()}/${isLocal ? ` ${document.title}` : ''}`;
}

export class LocalMemory implements MemoryStore {
  /** The engine's memory at its last save. */
  #saved!: Uint8Array;
  /** The saves that may still be overwritten, oldest first, each with the memory before it. */
  #recent: { at: number; before: Uint8Array }[] = [];
  #repairs = 0;

  /** A key for this page alone. `name` was the whole key in release 0.1. */
  static ofThisGame(name: string, signal: AbortSignal): LocalMemory {
    // A game that has changed its own path is still the same game after a reload there.
    const alias = (at: string): string => `fanfare:game at ${at}`;
    const game = attempt(() => sessionStorage.getItem(alias(loadedAs!.path))) ?? loadedAs!.game;
    const leave = (): void => {
      if (path() !== loadedAs!.path) attempt(() => sessionStorage.setItem(alias(path()), game));
    };
    addEventListener('pagehide', leave, { signal });

    const key = `${name} at ${game}`;
    // Nothing tells whose the old memory is. Were every game to take it, a new one would drop its
    // own first facts as duplicates, so only the first does. It stays for games that still read it.
    attempt(() => {
      const old = localStorage.getItem(name);
      if (old === null || localStorage.getItem(`${name}:taken`) !== null) return;
      if (localStorage.getItem(key) === null) localStorage.setItem(key, old);
      localStorage.setItem(`${name}:taken`, key);
    });
    return new LocalMemory(key, signal);
  }

  constructor(
    private readonly key: string,
    signal: AbortSignal,
  ) {
    // No lock guards the storage, so of two tabs that save at once, each adds its part again.
    const repair = ({ key, newValue }: StorageEvent): void => {
      if (key !== this.key || newValue === null) return;
      const [oldest] = this.#recent.filter(isRecent);
      if (!oldest || this.#repairs >= MOST_REPAIRS) return;
      if (attempt(() => this.#add(oldest.before, this.#saved))) this.#repairs++;
    };
    addEventListener('storage', repair, { signal });
  }

  /** A player cannot mend the browser's storage, so damage there must not stop the game. */
  load(): Uint8Array | undefined {
    return attempt(() => this.#read());
  }

  /** Takes the memory that the engine starts with. */
  begin(memory: Uint8Array): void {
    this.#saved = memory;
  }

  save(memory: Uint8Array): void {
    try {
      this.#add(this.#saved, memory);
    } catch (cause) {
      const fault = `the memory "${this.key}" was not saved in localStorage (${messageOf(cause)})`;
      const remedy = 'make room there, or give the option `memory` a store of your own';
      throw new FanfareError(`${fault}, so outcomes may play again: ${remedy}`, { cause });
    }
    const save = { at: performance.now(), before: this.#saved };
    this.#recent = [...this.#recent.filter(isRecent), save];
    [this.#saved, this.#repairs] = [memory, 0];
  }

  /** Adds what was learnt between two memories to what is stored, and tells if any was missing. */
  #add(before: Uint8Array, now: Uint8Array): boolean {
    const stored = this.#read();
    const merged = encode(stored ? mergeMemory(stored, before, now) : now);
    const isChanged = merged !== localStorage.getItem(this.key);
    if (isChanged) localStorage.setItem(this.key, merged);
    return isChanged;
  }

  /** What cannot be read is set aside. */
  #read(): Uint8Array | undefined {
    const { key } = this;
    const text = localStorage.getItem(key);
    if (text === null) return undefined;
    try {
      const bytes = Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
      checkMemory(bytes);
      return bytes;
    } catch (fault) {
      localStorage.setItem(`${key}:unread`, text);
      localStorage.removeItem(key);
      console.warn(
        `Fanfare moved "${key}" to "${key}:unread" in localStorage: ${messageOf(fault)}`,
      );
      return undefined;
    }
  }
}

function isRecent({ at }: { at: number }): boolean {
  return performance.now() - at <= RACE;
}

function encode(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** Storage may be forbidden or full. The next save meets the same fault, and reports it. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
