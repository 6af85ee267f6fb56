/** Paints the engine's frames on a canvas. */

import type { Screen } from '../../wasm/bindings.js';
import type { LoadedPack } from '../pack/pack.js';
import type { Slots } from '../pictures.js';
import { clearSheet, type Context } from './canvas.js';
import type { Pair } from './matrix.js';
import { forgetCanvases, Rasteriser } from './rasteriser.js';

/** A larger canvas is drawn at a lower density. This is a 4K screen. */
const MOST_PIXELS = 3840 * 2160;

export class Painter {
  #context: Context | null = null;
  #isBlank = false;
  #rasteriser: Rasteriser;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly slots: Slots,
  ) {
    this.#rasteriser = new Rasteriser(slots);
  }

  /** Forgets all that it has drawn off the screen, which a lost context leaves blank. */
  dropCanvases(pack: LoadedPack): void {
    forgetCanvases(pack);
    this.#rasteriser = new Rasteriser(this.slots);
    this.#isBlank = false;
  }

  /** Paints the screen's present frame, on a canvas of that many pixels. */
  paint(screen: Screen, pack: LoadedPack, fullWidth: number, fullHeight: number): void {
    const density = Math.min(Math.sqrt(MOST_PIXELS / (fullWidth * fullHeight)), 1);
    const side = (pixels: number): number => Math.max(Math.round(pixels * density), 1);
    const [width, height]: Pair = [side(fullWidth), side(fullHeight)];
    this.#rasteriser.frame(screen, pack, [width, height], false, (_, run, count) => {
      if (this.#isBlank && count === 0) return;
      const { canvas } = this;
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      const context = (this.#context ??= canvas.getContext('2d'));
      if (context) run(clearSheet(context, width, height));
      this.#isBlank = count === 0;
    });
  }
}
