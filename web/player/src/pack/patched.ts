/** A pack with a few compositions and sounds replaced. All its other media are the original's. */

import { Tools } from '../../wasm/bindings.js';
import { call } from '../engine.js';
import { loadTools } from '../preview/tools.js';
import { LoadedPack } from './pack.js';
import { nextTask } from './queue.js';

export class PatchedPack extends LoadedPack {
  readonly #original: LoadedPack;
  readonly #changed: readonly string[];
  #isFreed = false;

  constructor(
    original: LoadedPack,
    patch: Uint8Array,
    bodies: readonly number[],
    sounds: readonly string[],
  ) {
    loadTools();
    super(call(() => Tools.patch(original.bundle, patch, Uint32Array.from(bodies))));
    const { fonts, rasters, sprites, caches } = (this.#original = original.retain());
    Object.assign(this, { fonts, rasters, sprites, caches });
    this.#changed = sounds;
    for (const [name, sound] of original.sounds) {
      if (!sounds.includes(name)) this.sounds.set(name, sound);
    }
  }

  override async sound(name: string): Promise<AudioBuffer | undefined> {
    if (this.#changed.includes(name)) {
      await nextTask();
      if (!this.#isFreed && !this.sounds.has(name)) {
        this.keepSound(name, this.bundle.sound(name) as Float32Array<ArrayBuffer>);
      }
    } else {
      const sound = await this.#original.sound(name);
      if (sound) this.sounds.set(name, sound);
    }
    return this.sounds.get(name);
  }

  protected override freeMedia(): void {
    this.#isFreed = true;
    this.#original.release();
  }
}
