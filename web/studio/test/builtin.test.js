import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { after, afterEach, test } from 'node:test';

import { launchChromium } from 'fanfare-testing';

import { becomes, eventually, openStudio, startStudio } from './support.js';

const DEMONSTRATIONS = [
  'three-misses',
  'invalid-move',
  'ending-pairs',
  'ending-spot-the-difference',
  'ending-word-search',
  'ending-sliding-tiles',
  'photo-reveal',
];

const browser = await launchChromium();
const server = await startStudio();
const studio = await openStudio(browser, server.link);
const { page, go, captions } = studio;

afterEach(() => studio.hasNoFaults());
after(() => browser.close().then(server.stop));

test('the five bands play side by side', async () => {
  await go('craft/fine?t=0&compare=ladder-bands');
  await becomes(captions, ['Crude', 'Common', 'Fine', 'Masterwork', 'Legendary']);
});

test('each demonstration seeks from 0 to 6000 ms, before and after', async () => {
  for (const name of DEMONSTRATIONS) {
    await go(`puzzle/${name}?t=0&compare=before`);
    await becomes(captions, ['Before', 'After']);
    await page.keyboard.press('End');
    await becomes(studio.time, 6000);
    await go(`puzzle/${name}?t=3400&compare=before`);
    await eventually(async () => {
      const [before, now] = await page
        .locator('.pane canvas')
        .evaluateAll((all) => all.map((canvas) => canvas.toDataURL('image/jpeg')));
      assert.ok(before !== now, `${name} looks the same before and after`);
    });
  }
});

test('a built-in pack offers a copy, which opens at the same frame and can be edited', async () => {
  await go('puzzle/invalid-move?t=700');
  assert.equal(await studio.slider('instruction').count(), 0);
  await studio.button('Make my own copy').click();
  await studio.isAccessible();
  await studio.button('Copy and open').click();
  await page.waitForURL(/#\/my-puzzle\/invalid-move\?t=700/);
  await studio.slider('instruction').waitFor();
  assert.ok(existsSync(path.join(server.folder, 'my-puzzle/pack.toml')));
});

test('with no pack named, the gallery has all that are built in', async () => {
  await go('');
  const packs = await page.locator('.pack h2').allTextContents();
  assert.deepEqual(packs.slice(-6).sort(), [
    'Arcade',
    'Craft',
    'Juice',
    'Juice pixel',
    'Party',
    'Puzzle',
  ]);
  await page.locator('.poster[data-drawn=true]').first().waitFor();
});
