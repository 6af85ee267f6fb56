/** Paints the engine's frames on a canvas. */

import type { Screen } from '../../wasm/bindings.js';
import type { LoadedPack } from '../pack/pack.js';
import type { Slots } from '../pictures.js';
import { drawText } from '../text/draw.js';
import { drawFlip } from './flip.js';
import { drawLight, drawSoftRun } from './light.js';
import { readList } from './list.js';
import { rectangle, scaling } from './matrix.js';
import type { Op } from './ops.js';
import { drawRaster } from './raster.js';
import { drawClip, drawShape } from './shape.js';
import { drawSpecks } from './specks.js';
import { clear, type Context, dropSpares, type Scene, Surface } from './surface.js';

/** A larger canvas is drawn at a lower density. This is a 4K screen. */
const MOST_PIXELS = 3840 * 2160;

export class Painter {
  #context: Context | null = null;
  #isBlank = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly slots: Slots,
  ) {}

  /** After a lost context: every canvas that painting keeps is now blank. */
  dropCanvases(pack: LoadedPack): void {
    pack.caches.clear();
    dropSpares();
    this.#isBlank = false;
  }

  /** Paints the frame that the screen last drew, on a canvas of that many pixels. */
  paint(screen: Screen, pack: LoadedPack, fullWidth: number, fullHeight: number): void {
    const { view, ops } = readList(screen, pack);
    if (this.#isBlank && ops.length === 0) return;
    this.#isBlank = ops.length === 0;

    const { canvas } = this;
    const density = Math.min(Math.sqrt(MOST_PIXELS / (fullWidth * fullHeight)), 1);
    const width = Math.max(Math.round(fullWidth * density), 1);
    const height = Math.max(Math.round(fullHeight * density), 1);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = (this.#context ??= canvas.getContext('2d'));
    if (!context) return;
    clear(context, width, height);

    const [left, top, across, down] = rectangle(view);
    const scale = Math.min(width / across, height / down);
    const x = width / 2 - (left + across / 2) * scale;
    const y = height / 2 - (top + down / 2) * scale;
    const image: Scene['image'] = (name) => pack.rasters.get(name) ?? this.slots.get(name);
    const scene = { caches: pack.caches, image, draw };
    draw(new Surface(scene, context, scaling(scale, x, y), width, height), ops);
  }
}

function draw(surface: Surface, ops: readonly Op[]): void {
  for (let index = 0; index < ops.length;) {
    const drawn = drawSoftRun(surface, ops, index);
    if (drawn === 0) drawOne(surface, ops[index]!);
    index += drawn || 1;
  }
}

function drawOne(surface: Surface, op: Op): void {
  switch (op.op) {
    case 'shape':
      return drawShape(surface, op);
    case 'text':
      return drawText(surface, op);
    case 'raster':
      return drawRaster(surface, op);
    case 'light':
      return drawLight(surface, op);
    case 'specks':
      return drawSpecks(surface, op);
    case 'flip':
      return drawFlip(surface, op);
    case 'clip':
      return drawClip(surface, op);
  }
}
