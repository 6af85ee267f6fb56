/** Reads the engine's commands for a frame, and runs them with Canvas2D. */

import type { Screen } from '../../wasm/bindings.js';
import { engine } from '../engine.js';
import { spriteData } from '../pack/jobs.js';
import type { LoadedPack } from '../pack/pack.js';
import type { Slots } from '../pictures.js';
import { Shaper } from '../text/shaper.js';
import { dropSpares, newContext, type Sheet } from './canvas.js';
import { readCommand } from './commands.js';
import { Decoder } from './decoder.js';
import type { Pair } from './matrix.js';
import { run } from './run.js';
import { type Scene, Target } from './target.js';

/** Given what follows the commands, a way to run them on a sheet, and how many there are. */
type Use = (from: Decoder, run: (sheet: Sheet) => void, count: number) => void;

/** For each screen, the rasteriser whose decoder and surfaces it knows the contents of. */
const known = new WeakMap<Screen, Rasteriser>();

/** Forgets the canvases that all stages share, which a lost context leaves blank. */
export function forgetCanvases(pack: LoadedPack): void {
  pack.caches.clear();
  dropSpares();
}

export class Rasteriser {
  readonly surfaces: Sheet[] = [];
  readonly #decoder = new Decoder();
  #screen: Screen | undefined;

  constructor(private readonly slots: Slots) {}

  /** Lowers the screen's present frame, to commands alone or to a mesh and its tiles. */
  frame(screen: Screen, pack: LoadedPack, size: Pair, isMesh: boolean, use: Use): void {
    const isFresh = screen !== this.#screen || known.get(screen) !== this;
    // Until this frame is whole, what the screen believes of this rasteriser may be wrong.
    known.delete(screen);
    const count = screen.encode(...size, isFresh, isMesh, new Shaper(pack.fonts), this.slots);
    const numbers = new Float64Array(engine.memory.buffer, screen.numbers_at(), count);
    const from = this.#decoder.start(numbers);
    const commands = from.list(() => readCommand(from));
    const runOn = (sheet: Sheet): void =>
      void run(new Target(this.#scene(screen, pack), sheet), commands);
    use(from, runOn, commands.length);
    this.surfaces.splice(screen.surface_count());
    known.set((this.#screen = screen), this);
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
      surfaces: this.surfaces,
    };
  }
}
