/** Paints the engine's frames on a canvas. */

import type { Screen } from '../../wasm/bindings.js';
import { engine } from '../engine.js';
import { spriteData } from '../pack/jobs.js';
import type { LoadedPack } from '../pack/pack.js';
import type { Slots } from '../pictures.js';
import { Shaper } from '../text/shaper.js';
import { clearSheet, type Context, dropSpares, newContext, type Sheet } from './canvas.js';
import { readCommand } from './commands.js';
import { Decoder } from './decoder.js';
import { run } from './run.js';
import { type Scene, Target } from './target.js';

/** A larger canvas is drawn at a lower density. This is a 4K screen. */
const MOST_PIXELS = 3840 * 2160;

export class Painter {
  #context: Context | null = null;
  #isBlank = false;
  /** The screen that knows what the decoder and the surfaces hold. */
  #screen: Screen | undefined;
  readonly #decoder = new Decoder();
  readonly #surfaces: Sheet[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly slots: Slots,
  ) {}

  /** Forgets all that it has drawn off the screen, which a lost context leaves blank. */
  dropCanvases(pack: LoadedPack): void {
    pack.caches.clear();
    dropSpares();
    this.#surfaces.length = 0;
    this.#screen = undefined;
    this.#isBlank = false;
  }

  /** Paints the frame that the screen last drew, on a canvas of that many pixels. */
  paint(screen: Screen, pack: LoadedPack, fullWidth: number, fullHeight: number): void {
    const density = Math.min(Math.sqrt(MOST_PIXELS / (fullWidth * fullHeight)), 1);
    const width = Math.max(Math.round(fullWidth * density), 1);
    const height = Math.max(Math.round(fullHeight * density), 1);
    const count = screen.encode(width, height, screen !== this.#screen, new Shaper(pack.fonts));
    // Until this frame is whole, what the screen believes of this painter may be wrong.
    this.#screen = undefined;
    const from = this.#decoder.start(
      new Float64Array(engine.memory.buffer, screen.numbers_at(), count),
    );
    const commands = from.list(() => readCommand(from));
    if (!this.#isBlank || commands.length > 0) {
      const { canvas } = this;
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      const context = (this.#context ??= canvas.getContext('2d'));
      if (!context) return;
      run(new Target(this.#scene(screen, pack), clearSheet(context, width, height)), commands);
    }
    this.#isBlank = commands.length === 0;
    this.#surfaces.splice(screen.surface_count());
    this.#screen = screen;
  }

  #scene(screen: Screen, pack: LoadedPack): Scene {
    const render = (light: number): HTMLCanvasElement => {
      const data = spriteData(screen.sprite_of(light));
      const context = newContext(data.width, data.height);
      context.putImageData(data, 0, 0);
      return context.canvas;
    };
    return {
      pack,
      image: (name) => pack.rasters.get(name) ?? this.slots.get(name),
      sprite: ({ key, spec }) =>
        pack.sprites.get(key) ?? pack.caches.sprites.get(key, () => render(spec)),
      surfaces: this.#surfaces,
    };
  }
}
