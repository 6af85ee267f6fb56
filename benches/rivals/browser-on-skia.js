// As much of a browser as the web player needs to paint, with Skia as its canvas.

import * as skia from '@napi-rs/canvas';

export function createCanvas() {
  return Object.assign(skia.createCanvas(1, 1), { style: {}, addEventListener() {} });
}

/** An image is what Skia draws fastest. */
async function createImageBitmap(source) {
  if (source instanceof Blob) return skia.loadImage(Buffer.from(await source.arrayBuffer()));
  const canvas = skia.createCanvas(source.width, source.height);
  canvas.getContext('2d').putImageData(source, 0, 0);
  return skia.loadImage(await canvas.encode('png'));
}

class FontFace {
  constructor(family, bytes) {
    this.family = family;
    skia.GlobalFonts.register(Buffer.from(bytes), family);
  }

  async load() {
    return this;
  }
}

Object.assign(globalThis, {
  AudioBuffer: class {
    copyToChannel() {}
  },
  DOMMatrix: skia.DOMMatrix,
  FontFace,
  HTMLCanvasElement: createCanvas().constructor,
  ImageBitmap: skia.Image,
  ImageData: skia.ImageData,
  Path2D: skia.Path2D,
  ResizeObserver: class {
    observe() {}
  },
  createImageBitmap,
  devicePixelRatio: 1,
  document: { createElement: createCanvas, fonts: new Set() },
  matchMedia: () => new EventTarget(),
});
