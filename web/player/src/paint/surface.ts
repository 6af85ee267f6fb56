/** A canvas that is being drawn on, and spare ones to draw parts on. */

import type { Caches } from './cache.js';
import { bounding, type Box, determinant, type Matrix, multiply } from './matrix.js';
import type { Op, Placement } from './ops.js';

export type Context = CanvasRenderingContext2D;

/** What stays the same through a frame. */
export interface Scene {
  caches: Caches;
  image(name: string): CanvasImageSource | undefined;
  draw(surface: Surface, ops: readonly Op[]): void;
}

/** Less opacity than this changes no pixel. */
export const FAINT = 0.002;

export class Surface {
  /** Whether this is a layer of reduced resolution. */
  isCoarse = false;

  constructor(
    readonly scene: Scene,
    readonly context: Context,
    /** From the units of the items to the canvas's pixels. */
    readonly view: Matrix,
    /** The part of the canvas that is in use. */
    readonly width: number,
    readonly height: number,
  ) {}

  /** The transform to the canvas's pixels, if an item within `bounds` would show. */
  placed(place: Placement, bounds: Box): Matrix | undefined {
    const transform = multiply(this.view, place.transform);
    const area = bounding(transform, bounds);
    const overlaps = area[2] > 0 && area[3] > 0 && area[0] < this.width && area[1] < this.height;
    const hasArea = Math.abs(determinant(transform)) > 1e-12;
    return overlaps && hasArea && place.opacity >= FAINT ? transform : undefined;
  }

  /** Readies the canvas for an item, and returns its transform, if it would show. */
  begin(place: Placement, bounds: Box): Matrix | undefined {
    const transform = this.placed(place, bounds);
    if (transform) this.use({ ...place, transform });
    return transform;
  }

  /** Here the placement leads to the canvas's pixels, not to the stage. */
  use({ transform, opacity, blend }: Placement): void {
    this.context.setTransform(...transform);
    this.context.globalAlpha = opacity;
    this.context.globalCompositeOperation = blend;
  }

  /** Lends a clear canvas of at least that size. */
  borrow(view: Matrix, width: number, height: number, use: (spare: Surface) => void): void {
    const context = spares[lent++] ?? newContext(width, height);
    spares[lent - 1] = context;
    const { canvas } = context;
    if (canvas.width < width || canvas.height < height) {
      canvas.width = Math.max(canvas.width, width + 32);
      canvas.height = Math.max(canvas.height, height + 32);
    }
    // Filtering reads a little beyond the part in use.
    clear(context, width + 2, height + 2);
    try {
      use(new Surface(this.scene, context, view, width, height));
    } finally {
      lent--;
    }
  }
}

const spares: Context[] = [];
let lent = 0;

export function dropSpares(): void {
  spares.length = 0;
}

export function newContext(width: number, height: number): Context {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d')!;
}

export function clear(context: Context, width: number, height: number): void {
  context.resetTransform();
  context.globalAlpha = 1;
  context.globalCompositeOperation = 'source-over';
  context.miterLimit = 4;
  context.clearRect(0, 0, width, height);
}

/** A colour from its 24 bits and its alpha. */
export function css(rgb: number, alpha = 1): string {
  return `rgba(${rgb >> 16},${(rgb >> 8) & 255},${rgb & 255},${alpha})`;
}
