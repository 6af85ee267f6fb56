// `particles.js FANFARE`: the main thread's CPU time for a frame of 10,000 sprites, in Chromium.
// It is read from the browser's trace. The GPU's work is in another process, and is waited for between frames.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';

import { findBrowser, ROOT, serve } from 'fanfare-testing';
import { chromium } from 'playwright-core';

const BUNDLES = path.join(ROOT, 'target');
const pack = path.join(import.meta.dirname, 'swarm');
execFileSync(process.argv[2], ['build', pack, '-o', path.join(BUNDLES, 'swarm.fanfare')]);

const site = await serve({
  '/dist/': path.join(ROOT, 'web/player/dist'),
  '/modules/': path.join(ROOT, 'node_modules'),
  '/bundle/': BUNDLES,
  '/': import.meta.dirname,
});
// With these, Canvas2D too is rasterised off the main thread, as it is on a real GPU.
const args = [
  '--ignore-gpu-blocklist',
  '--enable-gpu-rasterization',
  '--enable-unsafe-swiftshader',
];
const browser = await chromium.launch({ executablePath: findBrowser('chromium'), args });
const page = await browser.newPage();
await page.goto(`${site.url}/particles.html`);

await browser.startTracing(page, { categories: ['devtools.timeline'] });
const swarms = await page.evaluate(async () => {
  const probe = new OffscreenCanvas(64, 36).getContext('2d');
  const swarms = [];
  for (const [name, start] of Object.entries(window.swarms)) {
    swarms.push({ name, frames: 12, ...(await start()), timers: [], time: 0 });
  }
  // They take turns, so that a busy spell slows them all. The first round warms them up.
  for (let round = 0; round <= 4; round++) {
    for (const swarm of swarms) {
      swarm.restart();
      for (let frame = 0; frame < swarm.frames; frame++) {
        // Each frame has a timer of its own, by which the trace names it.
        await new Promise((drawn) => {
          const timer = setTimeout(() => {
            swarm.frame((swarm.time += 1000 / 60));
            setTimeout(drawn);
          });
          if (round > 0) swarm.timers.push(timer);
        });
        probe.clearRect(0, 0, 64, 36);
        probe.drawImage(swarm.canvas, 0, 0, 64, 36);
        const { data } = probe.getImageData(0, 0, 64, 36);
        swarm.covered = data.filter((level, at) => at % 4 === 3 && level > 0).length;
      }
    }
  }
  return swarms.map(({ name, timers, covered }) => ({ name, timers, covered }));
});
const { traceEvents } = JSON.parse(await browser.stopTracing());
await browser.close();
site.close();

const fired = traceEvents.filter(({ name }) => name === 'TimerFire');
const milliseconds = new Map(fired.map(({ args, tdur }) => [args.data.timerId, tdur / 1000]));
const medians = {};
for (const { name, timers, covered } of swarms) {
  assert.ok(covered > 200, `${name} drew next to nothing`);
  const times = timers.map((timer) => milliseconds.get(timer)).sort((one, other) => one - other);
  medians[name] = times[times.length >> 1];
  console.log(`${name}: ${medians[name].toFixed(2)} ms, and ${times[0].toFixed(2)} at best`);
}
for (const [own, rival, aim] of [
  ['Fanfare', 'ParticleContainer', 1],
  ['Fanfare in Pixi', 'ParticleContainer', 1],
  ['Fanfare', 'tsParticles', 0.2],
]) {
  console.log(`${own} over ${rival}: ${(medians[own] / medians[rival]).toFixed(2)} (aim ${aim})`);
}
