/** The user's own pictures. They stay in the browser until an export needs them. */

import { batch, computed, signal } from '@preact/signals';

import { tell } from './notice.js';
import { setOptions } from './route.js';

export interface OwnPicture {
  file: File;
  bitmap: ImageBitmap;
}

export const PICTURE_TYPES = 'image/png,image/jpeg,image/webp';

/** A capture of the user's game. */
export const capture = signal<OwnPicture>();
/** Pictures for image slots, by name. */
export const slots = signal<Readonly<Record<string, OwnPicture>>>({});

export const slotBitmaps = computed(() =>
  Object.fromEntries(Object.entries(slots.value).map(([name, { bitmap }]) => [name, bitmap])),
);

/** Puts a capture under the moment, and shows it before and after. */
export async function openCapture(file: File): Promise<void> {
  const picture = await open(file);
  if (!picture) return;
  batch(() => {
    capture.value = picture;
    setOptions({ ground: undefined, view: undefined, compare: 'before' });
  });
}

/** Fills a slot of the file's name, and says whether it could. */
export async function openSlot(file: File): Promise<boolean> {
  const picture = await open(file);
  if (picture) slots.value = { ...slots.value, [file.name]: picture };
  return picture !== undefined;
}

async function open(file: File): Promise<OwnPicture | undefined> {
  try {
    return { file, bitmap: await createImageBitmap(file) };
  } catch {
    tell(`${file.name} is not a picture that can be read: use a PNG, JPEG or WebP file.`, true);
    return undefined;
  }
}
