/** Frames on their way to one WebGL context, through its losses. */

import type { Screen } from '../../wasm/bindings.js';
import type { LoadedPack } from '../pack/pack.js';
import { forgetCanvases } from '../paint/rasteriser.js';
import type { Slots } from '../pictures.js';
import { Presenter } from './canvas.js';
import { type GL, isWebGl2 } from './program.js';
import { MeshRenderer } from './renderer.js';

/** Every context has room for this, and a larger canvas is drawn at a lower density. */
const LONGEST_SIDE = 4096;

export class GlOutput {
  /** Nothing, while the context is lost. */
  renderer: MeshRenderer | undefined;
  #presenter: Presenter | undefined;
  #wasLost = false;

  /** A game draws `renderer` in its own context. One that is the player's is drawn at once. */
  constructor(
    readonly gl: GL,
    private readonly isOwn: boolean,
    private readonly slots: Slots,
    /** Called when the context is lost, and when it is back. */
    changed: () => void,
    signal: AbortSignal,
  ) {
    const lost = (event: Event): void => {
      // This asks the browser to restore it.
      event.preventDefault();
      this.renderer = this.#presenter = undefined;
      this.#wasLost = true;
      changed();
    };
    gl.canvas.addEventListener('webglcontextlost', lost, { signal });
    gl.canvas.addEventListener('webglcontextrestored', changed, { signal });
    if (!gl.isContextLost()) this.#open();
  }

  /** As `Painter.paint`. Tells whether it could, which it cannot while the context is lost. */
  paint(screen: Screen, pack: LoadedPack, width: number, height: number): boolean {
    if (this.gl.isContextLost()) return false;
    // What took the context may have taken the canvases too.
    if (this.#wasLost) forgetCanvases(pack);
    this.#wasLost = false;
    const renderer = this.renderer ?? this.#open();
    const density = this.isOwn ? Math.min(LONGEST_SIDE / Math.max(width, height), 1) : 1;
    const side = (pixels: number): number => Math.max(Math.round(pixels * density), 1);
    renderer.prepare(screen, pack, side(width), side(height));
    this.#presenter?.show(renderer, side(width), side(height));
    return true;
  }

  destroy(): void {
    this.renderer?.destroy();
    this.renderer = undefined;
  }

  #open(): MeshRenderer {
    if (this.isOwn && isWebGl2(this.gl)) this.#presenter = new Presenter(this.gl);
    return (this.renderer = new MeshRenderer(this.gl, this.slots));
  }
}
