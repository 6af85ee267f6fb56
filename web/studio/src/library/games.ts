/** The two games that the library plays over. */

import { computed } from '@preact/signals';

import { option } from '../state/route.js';
import bright from './bright.svg';
import dark from './dark.svg';

export type Game = 'dark' | 'bright';

export const PICTURES: Record<Game, string> = { dark, bright };

const chosen = option('game');
export const game = computed((): Game => (chosen.value === 'bright' ? 'bright' : 'dark'));

const bitmaps = new Map<Game, Promise<ImageBitmap>>();

/** Drawn once, as a browser would otherwise draw the SVG again for each frame. */
export function backdropOf(name: Game): Promise<ImageBitmap> {
  const draw = async (): Promise<ImageBitmap> => {
    const image = Object.assign(new Image(), { src: PICTURES[name] });
    await image.decode();
    return createImageBitmap(image);
  };
  if (!bitmaps.has(name)) bitmaps.set(name, draw());
  return bitmaps.get(name)!;
}
