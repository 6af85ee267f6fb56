/** Particles that are pictures. A canvas cannot tint as it draws, so tinted copies are kept. */

import { sizeOf } from '../pictures.js';
import { clearSheet, css, newContext } from './canvas.js';
import type { SpriteBatch } from './commands.js';
import { multiply as tint } from './filters/color.js';
import { multiply, rectangle, stretch } from './matrix.js';
import { cellOf, pixelsWithin } from './raster.js';
import { FAINT, type Target } from './target.js';

export function drawSprites(target: Target, batch: SpriteBatch): void {
  const { context } = target;
  const { place } = batch;
  const outer = target.use(place);
  const scale = Math.max(...stretch(outer));
  const copies = new Map<number, HTMLCanvasElement | undefined>();
  context.imageSmoothingEnabled = batch.isSmooth;
  context.imageSmoothingQuality = 'low';
  for (const { center, length, width, angle, color, frame } of batch.range) {
    const alpha = color[1] * place.opacity;
    if (!(alpha >= FAINT && length * width)) continue;
    // Five bits a channel, so that particles whose colour drifts still share copies.
    const rgb = (color[0] & 0xf8f8f8) | ((color[0] >> 5) & 0x070707);
    const pixels = Math.max(Math.abs(length), Math.abs(width)) * scale;
    const level = batch.isSmooth ? Math.min(Math.ceil(Math.log2(pixels + 1)), 15) : 15;
    const key = (frame * 16 + level) * 2 ** 24 + rgb;
    if (!copies.has(key)) copies.set(key, copyOf(target, batch, frame, 2 ** level, rgb));
    const copy = copies.get(key);
    if (!copy) continue;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    context.setTransform(
      ...multiply(outer, [cos * length, sin * length, -sin * width, cos * width, ...center]),
    );
    context.globalAlpha = Math.min(alpha, 1);
    context.drawImage(copy, -0.5, -0.5, 1, 1);
  }
  context.imageSmoothingEnabled = true;
}

/** One cell in one colour, shrunk to `side` pixels if it is larger. */
function copyOf(
  target: Target,
  { cells, drawn }: SpriteBatch,
  frame: number,
  side: number,
  rgb: number,
): HTMLCanvasElement | undefined {
  const { scene } = target;
  const cell = cells[frame];
  if (!cell) return undefined;
  const image = drawn ? scene.surfaces[drawn.surface.id]!.context.canvas : scene.image(cell.name);
  if (!image) return undefined;
  const [fullWidth, fullHeight] = drawn
    ? [drawn.surface.width, drawn.surface.height]
    : sizeOf(image);
  if (!(fullWidth * fullHeight > 0)) return undefined;
  const [left, top, across, down] = rectangle(cell.crop);
  const [x, cellWidth] = pixelsWithin(left * fullWidth, across * fullWidth, fullWidth);
  const [y, cellHeight] = pixelsWithin(top * fullHeight, down * fullHeight, fullHeight);
  const [width, height] = [Math.min(cellWidth, side), Math.min(cellHeight, side)];
  const name = drawn ? `/${drawn.key}` : cell.name;
  // What a game puts in a slot may change at any time.
  const isLive = !drawn && !scene.pack.rasters.has(name);
  let isStale = isLive;
  const key = [x, y, cellWidth, cellHeight, width, height, rgb, name].join();
  const copy = scene.pack.caches.cells.get(key, () => {
    isStale = true;
    return newContext(width, height).canvas;
  });
  if (isStale) {
    const sheet = clearSheet(copy.getContext('2d')!, width, height);
    const whole = cellOf(target, name, image, [x, y, cellWidth, cellHeight], isLive);
    sheet.context.imageSmoothingQuality = 'medium';
    sheet.context.drawImage(whole, 0, 0, width, height);
    if (rgb !== 0xffffff) tint(sheet, css(rgb));
  }
  return copy;
}
