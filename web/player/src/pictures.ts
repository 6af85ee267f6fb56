/** The pictures that a game puts in image slots. */

import { FanfareError } from './error.js';
import type { ImageSource } from './types.js';

export class Slots {
  readonly #shown = new Map<string, CanvasImageSource>();
  readonly #wanted = new Map<string, ImageSource | null>();
  readonly #versions = new Map<string, number | undefined>();
  #changes = 0;

  /** The engine asks this. It changes when the slot does, and is nothing for what may change unseen. */
  version(slot: string): number | undefined {
    return this.#shown.has(slot) ? this.#versions.get(slot) : 0;
  }

  get(slot: string): CanvasImageSource | undefined {
    return this.#shown.get(slot);
  }

  /** The last picture asked for wins, whichever loads first. */
  async set(slot: string, picture: ImageSource | null): Promise<void> {
    this.#wanted.set(slot, picture);
    const image = picture === null ? null : await load(slot, picture);
    if (this.#wanted.get(slot) !== picture) return;
    if (image) this.#shown.set(slot, image);
    else this.#shown.delete(slot);
    const isFixed = image !== picture || image instanceof ImageBitmap;
    this.#versions.set(slot, isFixed ? ++this.#changes : undefined);
  }

  /** Makes these the only pictures, and loads those that are new. */
  async replace(pictures: Record<string, ImageSource>): Promise<void> {
    const slots = new Set([...this.#wanted.keys(), ...Object.keys(pictures)]);
    const isNew = (slot: string): boolean =>
      this.#wanted.get(slot) !== pictures[slot] || !this.#shown.has(slot);
    await Promise.all(
      [...slots].filter(isNew).map((slot) => this.set(slot, pictures[slot] ?? null)),
    );
  }
}

async function load(slot: string, picture: ImageSource): Promise<CanvasImageSource> {
  const isUrl = typeof picture === 'string' || picture instanceof URL;
  try {
    if (picture instanceof Blob) return await createImageBitmap(picture);
    const image = isUrl ? Object.assign(new Image(), { src: String(picture) }) : picture;
    if (image instanceof HTMLImageElement) await image.decode();
    if (Number.isNaN(sizeOf(image)[0])) throw new TypeError('not a picture');
    return image;
  } catch (cause) {
    const from = isUrl ? ` from ${String(picture).slice(0, 200)}` : '';
    const remedy = 'give the URL of an image, a blob, a bitmap or a canvas';
    throw new FanfareError(`the picture for \`${slot}\` did not load${from}: ${remedy}`, { cause });
  }
}

export function sizeOf(image: CanvasImageSource): [number, number] {
  if ('naturalWidth' in image) return [image.naturalWidth, image.naturalHeight];
  if ('videoWidth' in image) return [image.videoWidth, image.videoHeight];
  if ('displayWidth' in image) return [image.displayWidth, image.displayHeight];
  return [Number(image.width), Number(image.height)];
}
