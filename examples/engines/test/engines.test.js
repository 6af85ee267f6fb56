import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launchChromium, newPage, ROOT, serve } from 'fanfare-testing';
import { build } from 'vite';

const root = path.dirname(import.meta.dirname);
const browser = await launchChromium();
const site = await serve({ '/': path.join(root, 'dist') });
after(() => browser.close().then(site.close));
// In development, React's strict mode mounts everything twice.
process.env.NODE_ENV = 'development';
await build({ root, logLevel: 'error', build: { minify: false, reportCompressedSize: false } });

async function open(context, name) {
  const page = await newPage(browser, { viewport: { width: 960, height: 620 } });
  context.after(() => page.close());
  page.setDefaultTimeout(120_000);
  // With no GPU a frame is dear, so there are only those that the test asks for.
  await page.addInitScript(() => {
    let now = 0;
    const waiting = [];
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.nextFrame = (step) => {
      now += step;
      for (const callback of waiting.splice(0)) callback(now);
    };
  });
  await page.goto(`${site.url}/${name}.html`);
  return page;
}

for (const name of ['pixi', 'phaser', 'three']) {
  test(`a click hits the slime, in ${name}'s own canvas`, async (context) => {
    const page = await open(context, name);
    const isReady = () => {
      // Phaser loads its pictures on its loop.
      if (!document.querySelector('[data-fanfare]')) window.nextFrame(16);
      return document.querySelector('[data-fanfare]');
    };
    await page.waitForFunction(isReady, null, { polling: 200 });
    /** How many pixels near the slime are nearly white, after a frame. */
    const white = (step) =>
      page.evaluate((step) => {
        window.nextFrame(step);
        const context = new OffscreenCanvas(300, 400).getContext('2d');
        context.drawImage(document.querySelector('canvas'), -330, -70);
        const { data } = context.getImageData(0, 0, 300, 400);
        return data.filter((_, at) => at % 4 === 0 && Math.min(...data.slice(at, at + 3)) > 235)
          .length;
      }, step);
    assert.equal(await white(16), 0);
    await page.mouse.click(480, 300);
    const count = await white(30);
    assert.deepEqual(page.faults, []);
    assert.ok(count > 1000, `${count} pixels are white`);
    assert.equal(await page.locator('[data-fanfare] canvas').count(), 0);
  });
}

test('React has one stage in strict mode, and hears its events', async (context) => {
  const page = await newPage(browser, { viewport: { width: 480, height: 270 } });
  context.after(() => page.close());
  page.setDefaultTimeout(120_000);
  await page.goto(`${site.url}/react.html`);
  await page.getByRole('button', { name: 'Forge' }).click();
  await page.getByRole('button', { name: 'Collect' }).click();
  await page.getByText('1 collected').waitFor();
  assert.equal(await page.locator('[data-fanfare]').count(), 1);
  assert.deepEqual(page.faults, []);
});

test("each page of the manual opens with its example's own lines", () => {
  for (const file of ['pixi.ts', 'phaser.ts', 'three.ts', 'react.tsx']) {
    const source = readFileSync(path.join(root, 'src', file), 'utf8');
    const manual = readFileSync(path.join(ROOT, 'docs/hosts', file.replace(/tsx?$/, 'md')), 'utf8');
    const lines = /```tsx?\n(.*?)```/s.exec(manual)[1].split('\n');
    assert.deepEqual(
      lines.filter((line) => !source.includes(line.trim())),
      [],
    );
  }
});
