/** What is being drawn on. */

import type { LoadedPack } from '../pack/pack.js';
import type { Context, Sheet } from './canvas.js';
import type { Blend, Light, Placement } from './commands.js';
import { bounding, type Box, determinant, IDENTITY, type Matrix, multiply } from './matrix.js';

/** What stays the same through a frame. */
export interface Scene {
  pack: LoadedPack;
  image(name: string): CanvasImageSource | undefined;
  sprite(light: Light): ImageBitmap | HTMLCanvasElement;
  /** By their ids. They last from frame to frame. */
  surfaces: Sheet[];
}

/** Less opacity than this changes no pixel. */
export const FAINT = 0.002;

export const BLENDS: Record<Blend, GlobalCompositeOperation> = {
  Normal: 'source-over',
  Add: 'lighter',
  Screen: 'screen',
};

export class Target implements Sheet {
  readonly context: Context;
  readonly width: number;
  readonly height: number;

  constructor(
    readonly scene: Scene,
    sheet: Sheet,
    /** From the pixels that commands speak of to the sheet's, which may be larger. */
    readonly view: Matrix = IDENTITY,
  ) {
    ({ context: this.context, width: this.width, height: this.height } = sheet);
  }

  /** Readies the canvas for an item, and returns its transform. */
  use(place: Placement): Matrix {
    const transform = multiply(this.view, place.transform);
    this.context.setTransform(...transform);
    this.context.globalAlpha = place.opacity;
    this.context.globalCompositeOperation = BLENDS[place.blend];
    return transform;
  }

  /** As `use`, if an item within `bounds` would show. */
  begin(place: Placement, bounds: Box): Matrix | undefined {
    const transform = multiply(this.view, place.transform);
    const area = bounding(transform, bounds);
    const overlaps = area[2] > 0 && area[3] > 0 && area[0] < this.width && area[1] < this.height;
    const hasArea = Math.abs(determinant(transform)) > 1e-12;
    return overlaps && hasArea && place.opacity >= FAINT ? this.use(place) : undefined;
  }
}
