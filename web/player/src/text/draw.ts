/** Runs of text, and the outlines and extrusions behind them. */

import type { Fonts } from '../pack/fonts.js';
import { newContext } from '../paint/canvas.js';
import type { Backing, FillRun } from '../paint/commands.js';
import { ink } from '../paint/ink.js';
import {
  type Box,
  IDENTITY,
  inflate,
  multiply,
  rectangle,
  scaling,
  stretch,
} from '../paint/matrix.js';
import type { Target } from '../paint/target.js';
import { useFont } from './shaper.js';

const LONGEST_SIDE = 4096;

/** An outline or an extrusion as one bitmap, so that overlaps do not show. */
export interface BackingBitmap {
  canvas: HTMLCanvasElement;
  box: Box;
}

export function fillRun(target: Target, { run, place, fill, shine, paintSpace }: FillRun): void {
  const { context } = target;
  target.use(place);
  useFont(context, target.scene.pack.fonts, run);
  for (const paint of shine ? [fill, shine] : [fill]) {
    context.fillStyle = ink(context, paint, run.ink, paintSpace);
    context.fillText(run.text, 0, 0);
  }
}

export function drawBacking(target: Target, backing: Backing): void {
  const { key, place, color, reach, depth } = backing;
  const { fonts, caches } = target.scene.pack;
  // In half octaves, so that a pulse reuses a few bitmaps.
  const pixels = Math.max(...stretch(multiply(target.view, place.transform)));
  const density = 2 ** (Math.ceil(2 * Math.log2(Math.max(pixels, 0.1))) / 2);
  const draw = (name: string, part: Backing): void => {
    const { canvas, box } = caches.backings.get(
      `${name} ${color} ${reach} ${depth} ${density}`,
      () => render(part, fonts, density),
    );
    target.use(part.place);
    target.context.imageSmoothingQuality = 'low';
    target.context.drawImage(canvas, ...rectangle(box));
  };
  if (key !== undefined) return draw(`all ${key}`, backing);
  // Letters that move each keep a bitmap of their own.
  for (const { run, transform } of backing.runs) {
    draw(`${run.key}`, {
      ...backing,
      runs: [{ run, transform: IDENTITY }],
      bounds: inflate(run.ink, reach, reach + Math.abs(depth)),
      place: { ...place, transform: multiply(place.transform, transform) },
    });
  }
}

function render(backing: Backing, fonts: Fonts, density: number): BackingBitmap {
  const { color, reach, depth } = backing;
  const [left, top, right, bottom] = inflate(backing.bounds, 2 / density);
  const scale = Math.min(density, LONGEST_SIDE / Math.max(right - left, bottom - top));
  const [width, height] = [Math.ceil((right - left) * scale), Math.ceil((bottom - top) * scale)];
  const context = newContext(width, height);
  context.lineWidth = 2 * reach;
  context.lineJoin = 'round';
  for (const { run, transform } of backing.runs) {
    useFont(context, fonts, run);
    context.setTransform(...multiply(scaling(scale, -left * scale, -top * scale), transform));
    context.fillText(run.text, 0, 0);
    if (reach > 0) context.strokeText(run.text, 0, 0);
  }

  // Each copy doubles how far it has been dragged.
  context.resetTransform();
  const distance = Math.abs(depth) * scale;
  for (let dragged = 0; distance - dragged > 0.1;) {
    const step = Math.min(dragged + 1, distance - dragged);
    context.drawImage(context.canvas, 0, step * Math.sign(depth));
    dragged += step;
  }
  context.globalCompositeOperation = 'source-in';
  context.fillStyle = color;
  context.fillRect(0, 0, width, height);
  return { canvas: context.canvas, box: [left, top, left + width / scale, top + height / scale] };
}
