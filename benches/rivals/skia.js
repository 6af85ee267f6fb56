// `skia.js TIMES [PNG]`: the milliseconds that the web painter takes on Skia, for the Legendary at
// each of those times. The PNG is the last frame, to see that the picture is whole.

import { readFileSync, writeFileSync } from 'node:fs';

import { loadPack } from 'fanfare';
import { createPreview } from 'fanfare/preview';

import { createCanvas } from './browser-on-skia.js';

const ROUNDS = 3;
const [times, picture] = [JSON.parse(process.argv[2]), process.argv[3]];

const read = (file) => readFileSync(new URL(import.meta.resolve(`fanfare/${file}`)));
const pack = await loadPack(read('packs/craft.fanfare'), { wasm: read('fanfare.wasm') });
const canvas = createCanvas();
const options = { example: 'legendary', width: 1920, backdrop: false, audio: false };
const preview = createPreview(canvas, pack, options);

const quickest = times.map(() => Infinity);
for (let round = 0; round < ROUNDS; round++) {
  for (const [frame, time] of times.entries()) {
    const start = performance.now();
    preview.seek(time);
    // The canvas only records, until a pixel is read.
    canvas.getContext('2d').getImageData(0, 0, 1, 1);
    quickest[frame] = Math.min(performance.now() - start, quickest[frame]);
    // Skia's memory is freed between tasks.
    await new Promise(setImmediate);
  }
}

if (picture) writeFileSync(picture, await canvas.encode('png'));
console.log(quickest.join('\n'));
