// `particles.js FANFARE`: the main thread's milliseconds for a frame of 10,000 sprites, in Chromium.
// The GPU's work is in another process, and is waited for between frames, off the clock.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';

import { findBrowser, ROOT, serve } from 'fanfare-testing';
import { chromium } from 'playwright-core';

const BUNDLES = path.join(ROOT, 'target');
const pack = path.join(import.meta.dirname, 'swarm');
execFileSync(process.argv[2], ['build', pack, '-o', path.join(BUNDLES, 'swarm.fanfare')]);

const site = await serve(
  {
    '/dist/': path.join(ROOT, 'web/player/dist'),
    '/modules/': path.join(ROOT, 'node_modules'),
    '/bundle/': BUNDLES,
    '/': import.meta.dirname,
  },
  // An isolated page has a finer clock.
  { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
);
// With these, Canvas2D too is rasterised off the main thread, as it is on a real GPU.
const args = [
  '--ignore-gpu-blocklist',
  '--enable-gpu-rasterization',
  '--enable-unsafe-swiftshader',
];
const browser = await chromium.launch({ executablePath: findBrowser('chromium'), args });
const page = await browser.newPage();
await page.goto(`${site.url}/particles.html`);

const results = await page.evaluate(async () => {
  const [ROUNDS, FRAMES] = [4, 12];
  const probe = new OffscreenCanvas(64, 36).getContext('2d');
  const entries = [];
  for (const [name, start] of Object.entries(window.swarms)) {
    entries.push({ name, ...(await start()), times: [], time: 0 });
  }
  // They take turns, so that a busy spell slows them all. The first round warms them up.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const entry of entries) {
      entry.restart();
      for (let frame = 0; frame < FRAMES; frame++) {
        const start = performance.now();
        entry.frame((entry.time += 1000 / 60));
        if (round > 0) entry.times.push(performance.now() - start);
        probe.clearRect(0, 0, 64, 36);
        probe.drawImage(entry.canvas, 0, 0, 64, 36);
        const { data } = probe.getImageData(0, 0, 64, 36);
        entry.covered = data.filter((level, at) => at % 4 === 3 && level > 0).length;
        await new Promise((breathed) => setTimeout(breathed));
      }
    }
  }
  return entries.map(({ name, times, covered }) => {
    times.sort((one, other) => one - other);
    return { name, quickest: times[0], median: times[times.length >> 1], covered };
  });
});
await browser.close();
site.close();

const median = (wanted) => results.find(({ name }) => name === wanted).median;
for (const { name, quickest, covered } of results) {
  assert.ok(covered > 200, `${name} drew next to nothing`);
  console.log(`${name}: ${median(name).toFixed(2)} ms, and ${quickest.toFixed(2)} at best`);
}
for (const [own, rival, aim] of [
  ['Fanfare', 'ParticleContainer', 1],
  ['Fanfare in Pixi', 'ParticleContainer', 1],
  ['Fanfare', 'tsParticles', 0.2],
]) {
  console.log(`${own} over ${rival}: ${(median(own) / median(rival)).toFixed(2)} (aim ${aim})`);
}
