/** Finds where an item draws and which frame shows most of it, by playing it very small. */

import { createPreview, type Trace } from 'fanfare/preview';

import { clamp } from '../format.js';
import type { Item } from './items.js';

const [WIDTH, HEIGHT] = [96, 54];
const SAMPLES = 10;
const GROUND = 128;
/** A pixel that is no further than this from the ground is a faint glow, which may be cut. */
const FAINT = 24;
/** The share of a picture's weight that each edge may cut, so that one stray spark does not count. */
const STRAY = 0.015;
const MOST_ZOOM = 3;
/** The share of the view that the picture fills. */
const FILL = 0.8;
/** How long what stays on the stage is shown, at most, and the pause after all is over. */
const [LONGEST_HOLD_MS, REST_MS] = [1500, 350];

export interface Framing {
  zoom: number;
  /** The corner of the view, as shares of the stage. */
  left: number;
  top: number;
  /** The time of the frame that stands for it. */
  poster: number;
  /** Whether it draws nothing, as when it only moves the camera or stops the clock. */
  isOnlyFelt: boolean;
}

export const WHOLE: Framing = { zoom: 1, left: 0, top: 0, poster: 0, isOnlyFelt: false };

const known = new WeakMap<Item, Promise<Framing>>();

export function lengthOf({ settled, end }: Trace): number {
  return clamp(end, settled, settled + LONGEST_HOLD_MS) + REST_MS;
}

export function framingOf(item: Item): Promise<Framing> {
  if (!known.has(item)) known.set(item, measure(item));
  return known.get(item)!;
}

async function measure({ pack, example, lines: script }: Item): Promise<Framing> {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  // On a plain ground a camera's move changes nothing, and a stand-in still shows.
  const grey = new ImageData(Uint8ClampedArray.of(GROUND, GROUND, GROUND, 255), 1);
  const backdrop = await createImageBitmap(grey);
  const options = { example, script, backdrop, width: WIDTH, audio: false } as const;
  const preview = createPreview(canvas, pack, { ...options, before: true });
  try {
    const pixels = (): Uint8ClampedArray => context.getImageData(0, 0, WIDTH, HEIGHT).data;
    await preview.ready;
    const rest = pixels();
    preview.update({ before: false });
    await preview.ready;
    const { settled } = preview.trace;
    const [columns, rows] = [Array<number>(WIDTH).fill(0), Array<number>(HEIGHT).fill(0)];
    let [poster, best] = [0, 0];
    for (let sample = 1; sample <= SAMPLES; sample++) {
      // Most effects peak early.
      preview.seek(settled * (sample / SAMPLES) ** 1.7);
      const frame = pixels();
      weigh(frame, columns, rows);
      const detail = detailOf(frame, rest);
      if (detail > best * 0.97) [poster, best] = [preview.time, Math.max(detail, best)];
    }
    const isOnlyFelt = best === 0;
    return { ...viewOf(spanOf(columns), spanOf(rows)), poster, isOnlyFelt };
  } finally {
    preview.destroy();
  }
}

/** Counts, in each column and row, the pixels that are not the ground. */
function weigh(frame: Uint8ClampedArray, columns: number[], rows: number[]): void {
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    const away = (channel: number): number => Math.abs(frame[4 * pixel + channel]! - GROUND);
    if (Math.max(away(0), away(1), away(2)) <= FAINT) continue;
    columns[pixel % WIDTH]!++;
    rows[Math.floor(pixel / WIDTH)]!++;
  }
}

/** The edges that a frame adds to the game. A wipe has most when half done, and none when shut. */
function detailOf(frame: Uint8ClampedArray, rest: Uint8ClampedArray): number {
  const change = (at: number): number => frame[at]! - rest[at]!;
  let sum = 0;
  for (let at = 4 * WIDTH; at < frame.length; at++) {
    sum += Math.abs(change(at) - change(at - 4)) + Math.abs(change(at) - change(at - 4 * WIDTH));
  }
  return sum;
}

/** From where to where the weight lies, from 0 to 1. */
function spanOf(weights: number[]): [number, number] {
  const total = weights.reduce((sum, weight) => sum + weight);
  const margin = (inward: number[]): number => {
    let passed = 0;
    return inward.findIndex((weight) => (passed += weight) > total * STRAY) / weights.length;
  };
  return total > 0 ? [margin(weights), 1 - margin(weights.toReversed())] : [0, 1];
}

function viewOf(
  across: [number, number],
  down: [number, number],
): Pick<Framing, 'zoom' | 'left' | 'top'> {
  const size = Math.max(across[1] - across[0], down[1] - down[0]);
  const zoom = clamp(FILL / size, 1, MOST_ZOOM);
  const corner = ([from, to]: [number, number]): number =>
    clamp((from + to - 1 / zoom) / 2, 0, 1 - 1 / zoom);
  return { zoom, left: corner(across), top: corner(down) };
}
