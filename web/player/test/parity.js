// The browser against the native engine and the CPU painter.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { findBrowser } from 'fanfare-testing';
import puppeteer from 'puppeteer-core';

import { pageTest, reference, site } from './support.js';

/** Each browser smooths letters in its own way, and some frames are nothing but text. */
const LEAST_DECIBELS = 30;

/** Runs in the page. */
async function compare({ bundle, examples }) {
  const pack = await t.loadPack(bundle, { lazy: true });
  const results = [];
  for (const { name, frames } of examples) {
    const preview = t.createPreview(t.canvas, pack, { example: name, audio: false });
    const scores = [];
    for (const frame of frames) {
      preview.seek(frame.at);
      preview.update({ width: frame.width });
      scores.push({ name: frame.file, decibels: await t.psnr(t.canvas, frame) });
    }
    results.push({ events: preview.trace.events, scores });
    preview.destroy();
  }
  return results;
}

function check(examples, results, context) {
  examples.forEach(({ events }, index) => assert.deepEqual(results[index].events, events));
  const scores = results
    .flatMap((result) => result.scores)
    .sort((one, other) => one.decibels - other.decibels);
  context.diagnostic(
    `${scores.length} frames; the worst is ${scores[0].name}, at ${scores[0].decibels.toFixed(1)} dB`,
  );
  assert.deepEqual(
    scores.filter(({ decibels }) => !(decibels >= LEAST_DECIBELS)),
    [],
  );
}

const packs = Object.entries(reference).filter(([, examples]) => examples.length > 0);
// The package's bundles leave out the pictures that only examples use.
const bundleOf = (name) =>
  `/${['fixture', 'scenes', 'puzzle'].includes(name) ? 'reference' : 'dist/packs'}/${name}.fanfare`;

for (const [name, examples] of packs) {
  pageTest(`every example of ${name} has the native events and picture`, async (page, context) => {
    // WebKit has none, so no effect may need it.
    await page.evaluate(() => delete CanvasRenderingContext2D.prototype.filter);
    check(examples, await page.evaluate(compare, { bundle: bundleOf(name), examples }), context);
  });
}

test('Firefox has the native events and picture too', async (context) => {
  const executablePath = findBrowser('firefox');
  if (!executablePath) return context.skip();
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  for (const name of ['fixture', 'scenes']) {
    const examples = reference[name];
    check(examples, await page.evaluate(compare, { bundle: bundleOf(name), examples }), context);
  }
  const seen = await page.evaluate(async () => {
    const stage = await t.open({ manual: true });
    stage.send('win', { name: 'Ada' });
    stage.tick(1000);
    return [t.pixel(960, 540), stage.actions];
  });
  assert.deepEqual(seen, [[255, 0, 0, 255], ['continue']]);
});
