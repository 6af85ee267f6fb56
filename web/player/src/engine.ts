/** The engine in WebAssembly: loading it, and passing values to it and back. */

import init, { type InitOutput } from '../wasm/bindings.js';
import { FanfareError } from './error.js';
import type { LoadOptions, Source } from './types.js';

let loading: Promise<WebAssembly.Module> | undefined;

/** Starts the engine, once. After a failure, the next call tries again. */
export function loadEngine(source: LoadOptions['wasm']): Promise<WebAssembly.Module> {
  loading ??= start(source ?? new URL('./fanfare.wasm', import.meta.url)).catch((fault) => {
    loading = undefined;
    throw fault;
  });
  return loading;
}

async function start(source: Source | WebAssembly.Module): Promise<WebAssembly.Module> {
  const code = source instanceof WebAssembly.Module ? source : await read(source, 'the engine');
  try {
    const module =
      code instanceof Uint8Array ? await WebAssembly.compile(code as BufferSource) : code;
    engine = await init({ module_or_path: module });
    return module;
  } catch (cause) {
    throw new FanfareError(
      `the engine did not start (${messageOf(cause)}): give this version's fanfare.wasm as the ` +
        "option `wasm`, and allow 'wasm-unsafe-eval' if the page has a security policy",
      { cause },
    );
  }
}

/** What the running engine exports. */
export let engine: InitOutput;

export async function read(source: Source, what: string): Promise<Uint8Array<ArrayBuffer>> {
  if (source instanceof ArrayBuffer || source instanceof Uint8Array) {
    return new Uint8Array(source as ArrayBuffer);
  }
  if (!(typeof source === 'string' || source instanceof URL || source instanceof Response)) {
    throw new FanfareError(`give ${what} as a URL, a response or bytes, not ${typeof source}`);
  }
  try {
    const response = source instanceof Response ? source : await fetch(source);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    const url = source instanceof Response ? source.url : String(source);
    const fault = `${what} did not load from ${url} (${messageOf(cause)})`;
    throw new FanfareError(`${fault}: check that it is served there`, { cause });
  }
}

export function messageOf(fault: unknown): string {
  return fault instanceof Error ? fault.message : String(fault);
}

/** Calls the engine, which throws a fault as its bare message. */
export function call<T>(action: () => T): T {
  try {
    return action();
  } catch (fault) {
    throw typeof fault === 'string' ? new FanfareError(fault) : fault;
  }
}

export function fromJson<T>(json: string): T {
  return JSON.parse(json) as T;
}

/** As `JSON.stringify`, which would turn NaN into an absent field and refuse a bigint. */
export function toJson(input: unknown): string {
  const { rawJSON = Number } = JSON as { rawJSON?: (digits: string) => unknown };
  return JSON.stringify(input ?? null, (key, value: unknown) => {
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw new FanfareError(`\`${key}\` must be a finite number, not ${value}`);
    }
    // A name that the game cut short may end in half a character.
    if (typeof value === 'string') return value.replace(/\p{Surrogate}/gu, '\ufffd');
    return typeof value === 'bigint' ? rawJSON(String(value)) : value;
  });
}
