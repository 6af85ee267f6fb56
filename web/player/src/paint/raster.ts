/** Bitmaps: a pack's, and a game's. */

import { sizeOf } from '../pictures.js';
import { newContext } from './canvas.js';
import type { Raster } from './commands.js';
import { rectangle, stretch } from './matrix.js';
import type { Target } from './target.js';

export function drawRaster(target: Target, raster: Raster): void {
  target.context.imageSmoothingEnabled = raster.isSmooth;
  drawFitted(target, raster);
  target.context.imageSmoothingEnabled = true;
}

function drawFitted(target: Target, { place, name, crop, size, fit }: Raster): void {
  const image = target.scene.image(name);
  if (!image) return;
  const transform = target.use(place);
  const [fullWidth, fullHeight] = sizeOf(image);
  const [left, top, cropWidth, cropHeight] = rectangle(crop);
  const [frameWidth, frameHeight] = [Math.abs(size[0]), Math.abs(size[1])];
  // A bitmap that the game has closed has no size, and drawing it would throw.
  if (!(fullWidth * cropWidth * fullHeight * cropHeight > 0)) return;

  let across = frameWidth / (fullWidth * cropWidth);
  let down = frameHeight / (fullHeight * cropHeight);
  if (fit !== 'Stretch') across = down = (fit === 'Cover' ? Math.max : Math.min)(across, down);
  // The part that shows, in the image's pixels.
  const width = Math.min(fullWidth * cropWidth, frameWidth / across);
  const height = Math.min(fullHeight * cropHeight, frameHeight / down);
  const x = fullWidth * (left + cropWidth / 2) - width / 2;
  const y = fullHeight * (top + cropHeight / 2) - height / 2;
  const [shownWidth, shownHeight] = [width * across, height * down];

  const { context } = target;
  context.imageSmoothingQuality = stretch(transform)[0] * across < 0.5 ? 'medium' : 'low';
  const shown = [-shownWidth / 2, -shownHeight / 2, shownWidth, shownHeight] as const;
  const columns = pixelsWithin(left * fullWidth, cropWidth * fullWidth, fullWidth);
  const rows = pixelsWithin(top * fullHeight, cropHeight * fullHeight, fullHeight);
  if (columns[1] === fullWidth && rows[1] === fullHeight) {
    return context.drawImage(image, x, y, width, height, ...shown);
  }
  // Smoothing reads beyond a source rectangle, so a cell is drawn from a canvas of its own.
  const cell = cellOf(target, name, image, [columns[0], rows[0], columns[1], rows[1]]);
  const [cellX, cellWidth] = overlap(x - columns[0], width, cell.width);
  const [cellY, cellHeight] = overlap(y - rows[0], height, cell.height);
  context.drawImage(cell, cellX, cellY, cellWidth, cellHeight, ...shown);
}

/** The first and the count of the pixels that lie wholly in a span, and at least one. */
export function pixelsWithin(start: number, length: number, side: number): [number, number] {
  const ROUNDING = 0.01;
  const end = start + length;
  const inner = Math.min(Math.ceil(start - ROUNDING), Math.floor(end - ROUNDING));
  const first = Math.min(Math.max(inner, 0), side - 1);
  return [first, Math.max(Math.min(Math.floor(end + ROUNDING), side) - first, 1)];
}

/** The start and the length of the part of a span that lies between 0 and `side`. */
function overlap(start: number, length: number, side: number): [number, number] {
  const first = Math.max(start, 0);
  return [first, Math.min(start + length, side) - first];
}

export function cellOf(
  { scene: { pack } }: Target,
  name: string,
  image: CanvasImageSource,
  [x, y, width, height]: [number, number, number, number],
  // What a game puts in a slot may change at any time.
  isStale = !pack.rasters.has(name),
): HTMLCanvasElement {
  const cell = pack.caches.cells.get([x, y, width, height, name].join(), () => {
    isStale = true;
    return newContext(width, height).canvas;
  });
  if (isStale) {
    const context = cell.getContext('2d')!;
    context.clearRect(0, 0, width, height);
    context.drawImage(image, -x, -y);
  }
  return cell;
}
