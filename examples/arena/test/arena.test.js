import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { axeViolations } from 'fanfare-testing';

import { startSite } from './site.js';

/** The longest frame that Pixi allows. */
const FRAME_MS = 100;

const site = await startSite();
after(site.close);

test('a player scores with feedback and without it, loses, and can play again', async () => {
  const page = await site.open('seed=2', { viewport: { width: 320, height: 240 } });
  await page.evaluate(
    () => (navigator.vibrate = () => (window.rumbles = (window.rumbles ?? 0) + 1)),
  );
  const rumbles = () => page.evaluate(() => window.rumbles ?? 0);
  const score = async () => Number((await page.textContent('#score')).replace(',', ''));
  const until = async (isDone) => {
    for (let second = 0; !(await isDone()); second++) {
      assert.ok(second < 60, `a minute has passed without ${isDone}`);
      await page.advance(1000 / FRAME_MS, FRAME_MS);
    }
  };
  await page.advance(1, FRAME_MS);
  assert.deepEqual(await axeViolations(page), []);

  await page.keyboard.press('Enter');
  await page.advance(1, FRAME_MS);
  assert.equal(await score(), 0);
  await page.keyboard.down('ArrowUp');
  await page.keyboard.press('Space');
  await page.advance(2, FRAME_MS);
  await page.keyboard.up('ArrowUp');
  await until(async () => (await score()) > 0);
  assert.ok((await rumbles()) > 5);

  await page.keyboard.press('f');
  const before = { rumbles: await rumbles(), score: await score() };
  await until(() => page.getByRole('button', { name: 'Play again' }).isVisible());
  assert.ok((await score()) > before.score);
  assert.equal(await rumbles(), before.rumbles);
  assert.match(await page.textContent('#outcome'), /The jellies got you/);

  await page.keyboard.press('Enter');
  await page.advance(1, FRAME_MS);
  assert.ok(await page.getByRole('img', { name: '5 of 5 hearts' }).isVisible());
  assert.deepEqual(page.faults, []);
  await page.close();
});

test('the autopilot beats the king, on a phone', async () => {
  const page = await site.open('seed=1&watch=300', { viewport: { width: 180, height: 320 } });
  await page.advance(36, FRAME_MS);
  await page.locator('[aria-live]').getByText('Victory').waitFor({ state: 'attached' });
  assert.equal(await page.textContent('#level'), 'Level 4');
  assert.deepEqual(page.faults, []);
});
