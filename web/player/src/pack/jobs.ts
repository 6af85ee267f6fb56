/** The slow parts of loading a pack. They run in a worker, or on the page where none can start. */

import type { Bundle } from '../../wasm/bindings.js';

export type Job = { sound: string } | { sprite: number };
/** A sound is its rate, then its left channel, then its right. */
export type JobResult = Float32Array<ArrayBuffer> | ImageBitmap;

export interface WorkerSetup {
  module: WebAssembly.Module;
  /** Its bundles, end to end. */
  bytes: Uint8Array;
  lengths: Uint32Array;
}

export async function perform(bundle: Bundle, job: Job): Promise<JobResult> {
  if ('sound' in job) return bundle.sound(job.sound) as Float32Array<ArrayBuffer>;
  return createImageBitmap(spriteData(bundle.sprite(job.sprite)));
}

/** The engine's sprites are square and premultiplied. `ImageData` is straight. */
export function spriteData(premultiplied: Uint8Array): ImageData {
  const pixels = new Uint8ClampedArray(premultiplied.buffer as ArrayBuffer);
  for (let at = 0; at < pixels.length; at += 4) {
    const factor = 255 / (pixels[at + 3] || 255);
    pixels[at]! *= factor;
    pixels[at + 1]! *= factor;
    pixels[at + 2]! *= factor;
  }
  return new ImageData(pixels, Math.sqrt(pixels.length / 4));
}
