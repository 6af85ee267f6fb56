import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { after, afterEach, test } from 'node:test';

import { launchChromium, serve } from 'fanfare-testing';

import {
  becomes,
  BLUE,
  CLEAR,
  eventually,
  FANFARE,
  GREEN,
  openStudio,
  PHONE,
  picture,
  RED,
  startStudio,
} from './support.js';

const browser = await launchChromium();
const server = await startStudio('mine');
const studio = await openStudio(browser, server.link);
const { page, button, radio, field, tab, go, time, middles, captions, shows } = studio;

afterEach(() => studio.hasNoFaults());
after(() => browser.close().then(server.stop));

const log = async () =>
  (await page.locator('.log-heading').allTextContents()).map((text) =>
    text.trim().replace(/\s+/g, ' '),
  );

test('a card of the gallery plays its moment, with sound', async () => {
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.sounds = 0;
    AudioBufferSourceNode.prototype.start = function (...given) {
      window.sounds += 1;
      start.apply(this, given);
    };
  });
  await go('');
  assert.deepEqual(await page.locator('h3').allTextContents(), [
    'Signature',
    'Highlight',
    'Result',
  ]);
  await studio.isAccessible();
  await field('Find a moment').fill('disc');
  await becomes(() => page.locator('.card strong').allTextContents(), ['Bright']);
  await page.locator('.card').click();
  await page.waitForURL(/#\/mine\/bright\?t=\d+/);
  assert.deepEqual(await middles(), [RED]);
  await studio.isAccessible();

  await go('mine/bright?t=300');
  const heard = await page.evaluate('sounds');
  await page.keyboard.press('ArrowRight');
  await eventually(async () =>
    assert.ok((await page.evaluate('sounds')) > heard, 'a scrub is heard'),
  );
});

test('an address holds a time, and the keyboard and the ruler move it', async () => {
  await go('mine/bright?t=100');
  await becomes(middles, [CLEAR]);
  const steps = { ArrowRight: 117, 'Shift+ArrowRight': 283, ']': 300, Home: 0 };
  for (const [key, expected] of Object.entries(steps)) {
    await page.keyboard.press(key);
    await becomes(time, expected);
  }
  await studio.slider('Playhead').click();
  const length = Number(await studio.slider('Playhead').getAttribute('aria-valuemax'));
  await eventually(async () => assert.ok(Math.abs((await time()) - length / 2) < 5));
  await page.waitForURL(new RegExp(`t=${await time()}$`));
  await page.reload();
  await becomes(middles, [RED]);
  await page.getByRole('img', { name: 'pop at 300 ms' }).waitFor();
  await page.getByRole('img', { name: 'impact at 300 ms' }).waitFor();
});

test('slow motion runs the clock slower than the wall', async () => {
  await go('mine/grand?t=0');
  await field('Speed').selectOption('0.1');
  const started = Date.now();
  await button('Play').click();
  await eventually(async () => assert.ok((await time()) > 20));
  await button('Pause').click();
  assert.ok((await time()) <= (Date.now() - started) / 10 + 1);
  await field('Speed').selectOption('1');
});

test('the switches and the screens change the picture and the address', async () => {
  await go('mine/bright?t=0');
  await button('Motion').click();
  await becomes(middles, [RED]);
  await button('Contrast').click();
  await becomes(middles, ['ff00ffff']);
  for (const name of ['Sound', 'Haptics', 'Shake']) await button(name).click();
  await page.waitForURL(/motion=reduced&contrast=high&sound=off&haptics=off&shake=off/);
  await radio('Portrait').check();
  await eventually(async () => {
    const { width, height } = await page.locator('.pane canvas').boundingBox();
    assert.ok(Math.abs(width / height - 9 / 16) < 0.01);
  });
  await radio('Phone').check();
  await tab('Arbiter').click();
  await eventually(async () => assert.ok((await log()).includes('Bright badge viewer')));
});

test('comparisons run side by side on one clock', async () => {
  await go('mine/grand?t=350');
  await radio('Levels').check();
  await becomes(captions, ['Result', 'Highlight', 'Signature']);
  await page.keyboard.press('End');
  await becomes(middles, [GREEN, RED, BLUE]);
  await studio.isAccessible();

  await go('mine/bright?t=0&compare=forms');
  await becomes(captions, ['Full', 'Reduced motion', 'Muted']);
  await becomes(middles, [CLEAR, RED, CLEAR]);
  await button('Listen to Muted').click();
  await button('Play').click();
  await becomes(middles, [RED, RED, RED]);

  await radio('Sizes').check();
  await becomes(captions, ['Plain', 'Bright', 'Grand']);
  await becomes(middles, [GREEN, RED, BLUE]);
});

test('a dropped capture is shown before and after', async () => {
  await go('mine/bright?t=900');
  const { buffer } = await picture(page, BLUE, 320, 240);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'game.png'));
      return transfer;
    },
    [...buffer],
  );
  await page.locator('.stage').dispatchEvent('drop', { dataTransfer });
  await becomes(captions, ['Before', 'After']);
  await becomes(middles, [BLUE, RED]);
  await button('Remove my capture').click();
  await becomes(middles, [CLEAR, RED]);
  await field('Use a capture of my game').setInputFiles({
    name: 'a.png',
    mimeType: 'image/png',
    buffer: Buffer.from('no'),
  });
  await shows('a.png is not a picture');
});

test('the form changes the fact, and says why one is rejected', async () => {
  await go('mine/bright?t=900');
  await tab('Fact').click();
  await field('Score').fill('-1');
  await shows('must be at least 0');
  await field('Score').fill('2');
  await becomes(middles, [GREEN]);
  await field('Mood').selectOption('rowdy');
  await button('Add to Helpers').click();
  await field('Helpers 1').fill('Bo');
  await page.waitForURL((url) => /rowdy.*"helpers":\["Bo"\]/.test(decodeURIComponent(url)));
  await field('Choose a picture for Art').setInputFiles(await picture(page, BLUE, 8, 8));
  await becomes(middles, [BLUE]);
  await button('Reset').click();
  await becomes(middles, [RED]);
});

test('the log gives the arbiter’s decisions and reasons', async () => {
  await tab('Arbiter').click();
  const outcomes = {
    Duplicate: 'Fact dropped duplicate',
    Reconnect: 'Fact dropped duplicate',
    'New outcome': 'Bright badge cooldown',
    Skip: 'Bright skipped',
    Cancel: 'Bright cancelled',
    'Pause game': 'Pause input',
  };
  for (const [name, outcome] of Object.entries(outcomes)) {
    const isLate = name === 'Reconnect';
    await go(`mine/bright?t=${isLate ? 1200 : 500}`);
    await becomes(() => page.getByRole('timer').textContent(), isLate ? '58.8 s' : '59.5 s');
    await button(name).click();
    const expected = isLate ? 'Bright still replay' : outcome;
    await eventually(async () =>
      assert.ok((await log()).includes(expected), `${name}: ${await log()}`),
    );
    await page.waitForURL(/script=/);
  }
  await button('Resume game').click();
  await eventually(async () => assert.ok((await log()).includes('Bright still resumed')));
  await button('Wait it out').click();
  await becomes(() => page.getByRole('timer').textContent(), 'Ready');
  await studio.isAccessible();
});

test('a damaged address says so', async () => {
  await studio.visit('mine/bright?script=%7B');
  await shows('cut short or damaged');
  await studio.visit('mine/gone');
  await shows('There is no such moment');
});

test('a review site works on a phone from any path, and changes nothing', async (context) => {
  execFileSync(FANFARE, ['studio', 'mine', '--export', 'review'], {
    cwd: server.folder,
    stdio: 'pipe',
  });
  const host = await serve({ '/team/some/where/': path.join(server.folder, 'review') });
  context.after(host.close);
  const review = await openStudio(browser, `${host.url}/team/some/where/`, PHONE);
  await review.go('');
  await review.page.getByRole('link', { name: 'Grand' }).tap();
  await review.field('Compare').selectOption('levels');
  await becomes(review.middles, [GREEN, RED, BLUE]);
  await review.layer('circle').waitFor();
  assert.deepEqual(await review.page.getByRole('tab').allTextContents(), [
    'Timeline',
    'Fact',
    'Arbiter',
  ]);
  assert.equal(await review.button('Export').count(), 0);
  assert.equal(await review.page.evaluate('document.documentElement.scrollWidth'), 390);
  await review.isAccessible();
  review.hasNoFaults();
});
