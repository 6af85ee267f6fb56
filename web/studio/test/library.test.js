import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, afterEach, test } from 'node:test';

import { launchChromium } from 'fanfare-testing';

import { becomes, eventually, FANFARE, openStudio, startStudio } from './support.js';

const browser = await launchChromium();
const server = await startStudio('juice');
// Cards start out still, so that only the test of their turns pays for playing them.
const studio = await openStudio(browser, server.link, {
  viewport: { width: 900, height: 640 },
  reducedMotion: 'reduce',
  permissions: ['clipboard-read', 'clipboard-write'],
});
const { page, button, radio } = studio;

const fanfare = (...args) => execFileSync(FANFARE, args, { cwd: server.folder, encoding: 'utf8' });
const names = () => page.locator('.card strong').allTextContents();
const code = () => page.locator('pre').textContent();
const picture = () => page.locator('dialog canvas').evaluate((canvas) => canvas.toDataURL());

afterEach(() => studio.hasNoFaults());
after(() => browser.close().then(server.stop));

test('it lists every preset and effect, and draws and plays only those near the view', async () => {
  const { moments, parts } = JSON.parse(fanfare('list', 'juice', '--json'));
  const effects = parts.filter(({ group }) => group).length;
  await studio.visit('juice?group=all');
  await becomes(() => page.locator('.card').count(), moments.length + effects);
  await page.locator('.poster[data-drawn=true]').first().waitFor();
  assert.equal(await page.locator('[data-playing]').count(), 0);

  await page.locator('.card').last().scrollIntoViewIfNeeded();
  await page.locator('.poster').last().and(page.locator('[data-drawn=true]')).waitFor();
  assert.equal(await page.locator('.poster').first().getAttribute('data-drawn'), 'false');
  assert.ok((await page.locator('[data-drawn=true]').count()) < 24);
  await button('Play the cards').click();
  await eventually(async () => {
    const areInView = await page
      .locator('.poster:has([data-playing])')
      .evaluateAll((all) => all.map((poster) => poster.getBoundingClientRect().bottom > 0));
    assert.ok(areInView.length > 0 && areInView.every(Boolean));
  });
  await button('Pause the cards').click();
  await becomes(() => page.locator('[data-playing]').count(), 0);
});

test('a group or a search narrows it, and the keyboard opens a card and comes back', async () => {
  await page.getByRole('link', { name: /^Impact/ }).click();
  await becomes(() => page.locator('main h3').allTextContents(), ['Impact']);
  await studio.isAccessible();
  const [, second] = await names();
  await page.locator('.card').first().focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog', { name: second }).waitFor();
  await page.keyboard.press('Escape');
  await becomes(() => page.locator('.card:focus strong').allTextContents(), [second]);

  await studio.field('Find an effect').fill('FIREWORKS');
  await eventually(async () => assert.ok((await names()).includes('Fireworks')));
  assert.ok((await names()).length < 5);
  await studio.field('Find an effect').fill('<no such thing>');
  await studio.shows('Nothing matches');
});

test('parameters and the game change the picture, and the copied lines make a pack', async () => {
  await studio.visit('juice?group=all&find=hit-spark&open=parts/hit-spark');
  await page.locator('dialog [data-drawn=true]').waitFor();
  const changes = [
    () => studio.field('Size, exactly').fill('333'),
    () => radio('water').check(),
    () => page.getByRole('dialog').getByLabel('A bright game').first().check(),
  ];
  for (const change of changes) {
    const before = await picture();
    await change();
    await eventually(async () => assert.ok((await picture()) !== before));
  }
  await studio.isAccessible();

  await button('Copy').click();
  await button('Copied').waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /with = \{ color = "juice\/water", size = 333 \}/);
  for (const [, file, text] of copied.matchAll(/^# (\S+)\n([^#]*)/gm)) {
    mkdirSync(path.dirname(path.join(server.folder, file)), { recursive: true });
    writeFileSync(path.join(server.folder, file), text);
  }
  await radio('Web').check();
  const [, kind] = /stage\.send\('(.*?)'/.exec(await code());
  writeFileSync(path.join(server.folder, 'it.jsonl'), JSON.stringify({ at: 0, do: 'fact', kind }));
  assert.match(fanfare('trace', 'my-pack', '--script', 'it.jsonl'), /plays +show-hit-spark/);
});

test('a preset has lines for each host, in which text stays text', async () => {
  await page.keyboard.press('Escape');
  await studio.visit('juice?group=all&find=explosion&open=hit');
  await studio.field('Target').fill(`o'"k`);
  const expected = {
    Pack: 'include = ["juice/hit"]',
    Web: "import hit from 'fanfare/packs/juice/hit';",
    Pixi: String.raw`stage.bind('o\'"k', sprite);`,
    Phaser: 'createPhaserStage(this, hit)',
    'three.js': 'createThreeStage(renderer, hit)',
    React: 'useStage(hit)',
    Bevy: String.raw`"target": "o'\"k"`,
    C: String.raw`\"target\": \"o'\\\"k\"`,
    'C#': String.raw`.Set("target", "o'\"k")`,
    LÖVE: String.raw`target = "o'\"k"`,
  };
  for (const [host, line] of Object.entries(expected)) {
    await radio(host).check();
    await eventually(async () => assert.ok((await code()).includes(line), await code()));
  }
});
