import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, afterEach, test } from 'node:test';

import { launchChromium } from 'fanfare-testing';

import { becomes, BLUE, eventually, openStudio, picture, RED, startStudio } from './support.js';

const browser = await launchChromium();
const server = await startStudio('mine');
const studio = await openStudio(browser, server.link);
const { page, button, field, slider, go, time, middles, shows } = studio;

const file = path.join(server.folder, 'mine/moments/bright.toml');
const read = () => readFileSync(file, 'utf8');
const original = read();
const beat = async (name) => Number(await slider(name).getAttribute('aria-valuenow'));

async function restore() {
  writeFileSync(file, original);
  await becomes(middles, [RED]);
}

afterEach(() => studio.hasNoFaults());
after(() => browser.close().then(server.stop));

test('a saved file reloads at the same playhead, and an error lies over the last good version', async () => {
  await go('mine/bright?t=900');
  writeFileSync(file, original.replace('"red"', '"blue"'));
  await becomes(middles, [BLUE]);
  writeFileSync(file, original.replace('"red"', '"rde"'));
  await shows('moments/bright.toml:19');
  assert.match(await page.locator('.at-fault').textContent(), /fill = "rde"/);
  assert.deepEqual([await middles(), await time()], [[BLUE], 900]);
  await studio.isAccessible();
  await restore();
  assert.equal(await page.locator('.problems').count(), 0);
});

test('dragging a beat rewrites the time that decides it, as one undo', async () => {
  const { x, y } = await slider('reveal').boundingBox();
  await page.mouse.move(x + 9, y + 9);
  await page.mouse.down();
  await page.mouse.move(x + 69, y + 9, { steps: 4 });
  await eventually(async () => assert.ok((await beat('reveal')) > 400));
  const dropped = await beat('reveal');
  await page.mouse.up();
  await becomes(read, original.replace(': 300ms', `: ${dropped}ms`));
  await becomes(() => beat('settle'), dropped + 700);
  await button('Undo').click();
  await becomes(read, original);
  await becomes(() => beat('settle'), 1000);

  await slider('settle').press('Shift+ArrowLeft');
  await becomes(read, original.replace('700ms', '600ms'));
  await page.keyboard.press('ControlOrMeta+z');
  await becomes(read, original);
  await becomes(() => beat('settle'), 1000);
});

test('a layer’s number, colour and easing are written back with the comments kept', async () => {
  await studio.layer('disc').click();
  await field('circle').fill('250');
  await field('circle').press('Enter');
  await button('Pick fill').click();
  await button('blue').click();
  await page.keyboard.press('Escape');
  await button('Pick enter ease').click();
  await button('out-back').click();
  await page.keyboard.press('Escape');
  const changed = original
    .replace('200', '250')
    .replace('"red"', '"blue"')
    .replace('0.5 }', '0.5, ease = "out-back" }');
  await becomes(read, changed);
  await becomes(middles, [BLUE]);
  await studio.isAccessible();

  await field('circle').fill('scroe');
  await field('circle').press('Enter');
  await shows('did you mean');
  await becomes(() => field('circle').inputValue(), '250');
  studio.hasNoFaults(400);
});

test('an edit made while the last one is still being saved is no conflict', async () => {
  await go('mine/bright?t=900');
  await studio.layer('disc').click();
  const held = [];
  await page.route('**/transaction', (route) => held.push(route));
  for (const radius of ['210', '220']) {
    await field('circle').fill(radius);
    await field('circle').press('Enter');
  }
  await eventually(() => assert.equal(held.length, 1));
  await page.unrouteAll();
  await Promise.allSettled(held.map((route) => route.continue()));
  await eventually(() => assert.match(read(), /circle = 220\n/));
});

test('an undo never overwrites a change made elsewhere', async () => {
  const elsewhere = `${read()}# A note.\n`;
  writeFileSync(file, elsewhere);
  await button('Undo').click();
  await shows('changed elsewhere');
  assert.equal(read(), elsewhere);
  studio.hasNoFaults(409);
  await restore();
});

test('findings lie on the timeline', async () => {
  await go('mine/plain?t=0');
  await studio.tab('Check').click();
  await page.getByRole('group', { name: 'Findings' }).getByText('text-contrast').first().click();
  await becomes(time, 400);
  await studio.isAccessible();
  await studio.tab('Fact').click();
});

test('an export shows its progress, can be stopped, and has the capture under it', async () => {
  await go('mine/bright?t=900');
  await field('Use a capture of my game').setInputFiles(await picture(page, BLUE, 320, 240));
  await button('Export').click();
  const start = page.getByRole('dialog').getByRole('button', { name: 'Export' });
  await studio.isAccessible();
  await page.getByRole('radio', { name: 'GIF' }).check();
  await field('Size').selectOption('3840');
  await start.click();
  await page.getByRole('progressbar', { name: 'Exporting' }).waitFor();
  await button('Stop').click();

  await page.getByRole('radio', { name: 'PNG' }).check();
  await field('Size').selectOption('640');
  const [download] = await Promise.all([page.waitForEvent('download'), start.click()]);
  assert.equal(download.suggestedFilename(), 'bright.png');
  const seen = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const at = (x, y) => [...context.getImageData(x, y, 1, 1).data];
      return [image.width, image.height, at(5, 5), at(320, 240)];
    },
    [...readFileSync(await download.path())],
  );
  assert.deepEqual(seen, [640, 480, [0, 0, 255, 255], [255, 0, 0, 255]]);
});
