// Too slow for CI: `cargo xtask rehearse hour` runs it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { newPage, ROOT } from 'fanfare-testing';

import { browser, site } from './support.js';

const INPUTS = readFileSync(path.join(ROOT, 'crates/fanfare/tests/hosts/busy-step.txt'), 'utf8');

/** Runs in the page: the next ten minutes, with a frame every two seconds. */
async function play(inputs) {
  for (let count = 0; count < 6000; count++) {
    const step = (t.steps = (t.steps ?? 0) + 1);
    for (const line of inputs.replaceAll('#', step).trim().split('\n')) {
      const input = JSON.parse(line);
      if (input.do === 'fact') t.stage.send(input);
      else t.stage.input(input);
    }
    t.stage.step(100 * step);
    t.stage.feedback();
    if (step % 20 === 0) t.stage.draw();
    if (step % 100 === 0) await t.sleep(0);
  }
  t.sources.length = 0;
  await t.sleep(1000);
}

test('an hour of play leaves memory flat', async (context) => {
  const page = await newPage(browser, { viewport: { width: 960, height: 540 } });
  const session = await page.context().newCDPSession(page);
  await page.addInitScript(() => {
    const { instantiate, instantiateStreaming } = WebAssembly;
    const keep = (made) => ((window.wasm = (made.instance ?? made).exports.memory), made);
    WebAssembly.instantiate = (...parts) => instantiate(...parts).then(keep);
    WebAssembly.instantiateStreaming = (...parts) => instantiateStreaming(...parts).then(keep);
  });
  await page.goto(site.url);
  await page.mouse.click(1, 1);
  await page.evaluate(async () => {
    const pack = await t.loadPack('/reference/busy.fanfare');
    t.stage = await t.createStage(t.game, pack, { manual: true, renderer: 'webgl' });
    t.stage.on('decision', () => (t.decisions = (t.decisions ?? 0) + 1));
    t.stage.tick(0);
  });
  const sizes = [];
  while (sizes.length < 6) {
    await page.evaluate(play, INPUTS);
    await session.send('HeapProfiler.collectGarbage');
    const heap = (await session.send('Runtime.getHeapUsage')).usedSize;
    const { nodes } = await session.send('Memory.getDOMCounters');
    const wasm = await page.evaluate(() => window.wasm.buffer.byteLength);
    sizes.push({ heap: heap / 2 ** 20, wasm: wasm / 2 ** 20, nodes });
  }
  for (const name of ['heap', 'wasm', 'nodes']) {
    context.diagnostic(`${name}: ${sizes.map((size) => +size[name].toFixed(1)).join(', ')}`);
  }
  assert.ok((await page.evaluate(() => t.decisions)) >= 360_000);
  // Caches fill and empty, while a leak would add in every span.
  const totals = sizes.map(({ heap, wasm }) => heap + wasm);
  assert.ok(totals.slice(1).some((total, index) => total - totals[index] < 0.25));
  assert.ok(totals[5] - totals[0] < 8 && sizes[5].nodes <= sizes[0].nodes + 20);
  assert.deepEqual(page.faults, []);
});
