/** Chooses where a stage's frames go: the game's context, a WebGL canvas, or a 2D one. */

import type { Screen } from '../../wasm/bindings.js';
import { FanfareError } from '../error.js';
import { hasGpu, openContext, release } from '../gl/canvas.js';
import { GlOutput } from '../gl/output.js';
import type { GL } from '../gl/program.js';
import type { MeshRenderer } from '../gl/renderer.js';
import type { LoadedPack } from '../pack/pack.js';
import { Painter } from '../paint/painter.js';
import type { Slots } from '../pictures.js';
import type { Renderer, StageOptions } from '../types.js';
import { type Layer, newCanvas } from './layer.js';

/** The game that an adapter draws in. Without a WebGL context, the stage lies over its canvas. */
export interface Game {
  canvas: HTMLCanvasElement;
  gl: GL | undefined;
}

export function checkRenderer(choice: unknown): void {
  if ([undefined, 'auto', 'webgl', 'canvas'].includes(choice as string)) return;
  throw new FanfareError(
    `there is no renderer \`${String(choice)}\`: choose auto, webgl or canvas`,
  );
}

export class Display {
  readonly #flat = newCanvas();
  readonly #painter: Painter;
  /** The WebGL canvas, unless the context is the game's. */
  readonly #own: HTMLCanvasElement | undefined;
  #output: GlOutput | undefined;

  constructor(
    private readonly layer: Layer,
    private readonly pack: LoadedPack,
    slots: Slots,
    { renderer = 'auto', game }: Pick<StageOptions, 'renderer'> & { game?: Game },
    redraw: () => void,
    signal: AbortSignal,
  ) {
    this.#painter = new Painter(this.#flat, slots);
    const repaint = (): void => {
      this.#painter.dropCanvases(pack);
      redraw();
    };
    this.#flat.addEventListener('contextrestored', repaint, { signal });

    let gl = renderer === 'canvas' ? undefined : game?.gl;
    if (!gl && (renderer === 'webgl' || (renderer === 'auto' && hasGpu()))) {
      const canvas = (this.#own = newCanvas());
      gl = openContext(canvas) ?? undefined;
    }
    this.#output = gl && new GlOutput(gl, !!this.#own, slots, repaint, signal);
    layer.show(gl ? this.#own : this.#flat);
  }

  get renderer(): Renderer {
    return this.#output?.renderer ? 'webgl' : 'canvas';
  }

  /** What an adapter draws in the game's context, if frames go there. */
  get inGame(): MeshRenderer | undefined {
    return this.#own ? undefined : this.#output?.renderer;
  }

  /** The size is in CSS pixels. While a context is lost, Canvas2D stands in. */
  paint(screen: Screen, width: number, height: number): void {
    const size = [width * devicePixelRatio, height * devicePixelRatio] as const;
    const isGl = this.#paintGl(screen, size);
    if (!isGl) this.#painter.paint(screen, this.pack, ...size);
    this.layer.show(isGl ? this.#own : this.#flat);
  }

  destroy(): void {
    this.#output?.destroy();
    if (this.#own && this.#output) release(this.#output.gl as WebGL2RenderingContext);
    this.#output = undefined;
  }

  #paintGl(screen: Screen, [width, height]: readonly [number, number]): boolean {
    if (!this.#output) return false;
    const { gl } = this.#output;
    if (!this.#own) [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    try {
      return this.#output.paint(screen, this.pack, width, height);
    } catch (fault) {
      if (!(fault instanceof DOMException && fault.name === 'SecurityError')) throw fault;
      console.warn(
        'WebGL cannot show a picture that another origin has not shared, so Fanfare now draws ' +
          'with Canvas2D: to keep WebGL, give `setImage` an image whose `crossOrigin` is set',
      );
      this.destroy();
      return false;
    }
  }
}
