// The browser against the native engine and the CPU painter.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { findBrowser } from 'fanfare-testing';
import puppeteer from 'puppeteer-core';

import { check, compare, jobOf, packs } from './comparison.js';
import { pageTest, reference, site } from './support.js';

for (const [name, examples] of packs) {
  pageTest(`every example of ${name} has the native events and picture`, async (page, context) => {
    // WebKit has none, so no effect may need it.
    await page.evaluate(() => delete CanvasRenderingContext2D.prototype.filter);
    const job = jobOf(name, ['canvas', 'webgl']);
    check(examples, await page.evaluate(compare, job), context);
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
    // Without a display, Firefox has no WebGL.
    const job = jobOf(name, ['canvas']);
    check(examples, await page.evaluate(compare, job), context);
  }
  const seen = await page.evaluate(async () => {
    const stage = await t.open({ manual: true, renderer: 'webgl' });
    stage.send('win', { name: 'Ada' });
    stage.tick(1000);
    return [t.pixel(960, 540), stage.actions];
  });
  assert.deepEqual(seen, [[255, 0, 0, 255], ['continue']]);
});
