/** The part of the engine that only previews run. The packager's `split.rs` makes it. */

import { Tools } from '../../wasm/bindings.js';
import code from '../../wasm/tools.wasm';
import { engine, fromJson } from '../engine.js';
import type { LoadedPack } from '../pack/pack.js';
import type { PackInfo } from '../wire.js';

let instance: WebAssembly.Instance | undefined;

/** Adds it to the running engine, once. Until then, `Tools` cannot be called. */
export function loadTools(): void {
  instance ??= new WebAssembly.Instance(new WebAssembly.Module(code), {
    engine: engine as unknown as WebAssembly.ModuleImports,
  });
}

export function describe(pack: LoadedPack): PackInfo {
  loadTools();
  return fromJson(Tools.describe(pack.bundle));
}
