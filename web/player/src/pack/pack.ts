/** A bundle, with its fonts, bitmaps, light and sounds ready for every stage that shares it. */

import { Bundle } from '../../wasm/bindings.js';
import { call, fromJson, loadEngine, read } from '../engine.js';
import { FanfareError } from '../error.js';
import { Caches } from '../paint/cache.js';
import type { LoadOptions, Pack, Source } from '../types.js';
import type { Inventory } from '../wire.js';
import { Fonts } from './fonts.js';
import type { WorkerSetup } from './jobs.js';
import { nextTask, JobQueue } from './queue.js';

export class LoadedPack implements Pack<never> {
  readonly name: string;
  readonly bundle: Bundle;
  /** How many sounds may be heard at once. */
  readonly voices: number;
  readonly fonts = new Fonts();
  readonly rasters = new Map<string, ImageBitmap>();
  readonly sprites = new Map<number, ImageBitmap>();
  readonly sounds = new Map<string, AudioBuffer>();
  readonly caches = new Caches();

  readonly #inventory: Inventory;
  readonly #jobs: JobQueue;
  readonly #pendingSounds = new Map<string, Promise<void>>();
  /** Its owner, and each stage and preview. */
  #users = 1;
  #isDestroyed = false;

  static async load(source: Source | readonly Source[], options: LoadOptions): Promise<LoadedPack> {
    const [module, files] = await Promise.all([loadEngine(options.wasm), readAll([source].flat())]);
    const setup = { module, ...files };
    const pack = new LoadedPack(await open(setup), setup);
    try {
      const made = pack.#make();
      await pack.#decode();
      if (!options.lazy) await made;
      return pack;
    } catch (fault) {
      pack.destroy();
      throw fault;
    }
  }

  static of(pack: Pack<unknown>): LoadedPack {
    if (pack instanceof LoadedPack && pack.#users > 0) return pack;
    throw new FanfareError('this pack is destroyed, or was never loaded: get one from `loadPack`');
  }

  protected constructor(bundle: Bundle, setup?: WorkerSetup) {
    this.bundle = bundle;
    this.#inventory = fromJson(bundle.inventory());
    this.name = this.#inventory.name;
    this.voices = this.#inventory.voices;
    this.#jobs = new JobQueue(bundle, setup);
  }

  /** Makes that sound next, if it is still to be made. */
  async sound(name: string): Promise<AudioBuffer | undefined> {
    this.#jobs.prioritise(name);
    await this.#pendingSounds.get(name);
    return this.sounds.get(name);
  }

  retain(): this {
    this.#users++;
    return this;
  }

  release(): void {
    if (--this.#users > 0) return;
    this.#jobs.close();
    this.bundle.free();
    this.freeMedia();
  }

  destroy(): void {
    if (!this.#isDestroyed) this.release();
    this.#isDestroyed = true;
  }

  protected freeMedia(): void {
    this.fonts.clear();
    this.caches.clear();
    for (const bitmap of [...this.rasters.values(), ...this.sprites.values()]) bitmap.close();
    this.sounds.clear();
  }

  protected keepSound(sound: string, samples: Float32Array<ArrayBuffer>): void {
    if (samples.length < 3) return;
    const length = (samples.length - 1) / 2;
    const buffer = new AudioBuffer({ length, sampleRate: samples[0]!, numberOfChannels: 2 });
    buffer.copyToChannel(samples.subarray(1, 1 + length), 0);
    buffer.copyToChannel(samples.subarray(1 + length), 1);
    this.sounds.set(sound, buffer);
  }

  async #decode(): Promise<void> {
    const { fonts, body_font, rasters } = this.#inventory;
    fonts.sort(([one], [other]) => Number(other === body_font) - Number(one === body_font));
    for (const [name, file] of fonts) await this.fonts.add(name, this.bundle.file(file));
    for (const [name, file] of rasters) {
      const blob = new Blob([this.bundle.file(file) as BlobPart]);
      const bitmap = await createImageBitmap(blob).catch((cause: unknown) => {
        const fault = `this browser refuses the image \`${name}\`: export it again as PNG`;
        throw new FanfareError(fault, { cause });
      });
      this.rasters.set(name, bitmap);
    }
  }

  async #make(): Promise<void> {
    const sprites = this.#inventory.lights.map(async (key, sprite) => {
      const bitmap = await this.#jobs.add({ sprite });
      if (bitmap instanceof ImageBitmap) this.sprites.set(key, bitmap);
    });
    for (const sound of this.#inventory.sounds) {
      this.#pendingSounds.set(sound, this.#makeSound(sound));
    }
    await Promise.all([this.#jobs.run(), ...sprites, ...this.#pendingSounds.values()]);
  }

  async #makeSound(sound: string): Promise<void> {
    const samples = await this.#jobs.add({ sound });
    if (samples instanceof Float32Array) this.keepSound(sound, samples);
  }
}

async function readAll(sources: Source[]): Promise<Omit<WorkerSetup, 'module'>> {
  const files = await Promise.all(sources.map((source) => read(source, 'the pack')));
  const bytes = new Uint8Array(await new Blob(files).arrayBuffer());
  return { bytes, lengths: Uint32Array.from(files, (file) => file.length) };
}

async function open({ bytes, lengths }: WorkerSetup): Promise<Bundle> {
  await nextTask();
  const bundle = call(() => new Bundle(bytes, lengths));
  await nextTask();
  return bundle;
}
