/** Bitmaps: a pack's, and a game's. */

import { sizeOf } from '../pictures.js';
import type { Raster } from './commands.js';
import { rectangle, stretch } from './matrix.js';
import type { Target } from './target.js';

export function drawRaster(target: Target, { place, name, crop, size, fit }: Raster): void {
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
  context.drawImage(
    image,
    x,
    y,
    width,
    height,
    -shownWidth / 2,
    -shownHeight / 2,
    shownWidth,
    shownHeight,
  );
}
