import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, afterEach, test } from 'node:test';

import { launchChromium, newPage, ROOT, serve } from 'fanfare-testing';

import { becomes, BLUE, eventually, openStudio, picture, startStudio } from './support.js';

const browser = await launchChromium();
const server = await startStudio('mine');
const studio = await openStudio(browser, server.link);
const { page, button, field, visit, shows } = studio;

const onDisk = (file) => path.join(server.folder, file);
const read = (file) => readFileSync(onDisk(file), 'utf8');
const has = (file, text) => eventually(() => assert.ok(read(file).includes(text), read(file)));
const link = (name) => page.getByRole('link', { name, exact: true });

/** Answers the open question for a name, from the keyboard. */
async function answer(name) {
  await page.locator('.prompt input:focus').fill(name);
  await page.keyboard.press('Enter');
}

async function enter(label, text) {
  await field(label).fill(text);
  await field(label).press('Enter');
}

afterEach(() => studio.hasNoFaults());
after(() => browser.close().then(server.stop));

test('a new pack begins with a moment, on a fact of its own', async () => {
  await visit('');
  await button('New pack').press('Enter');
  await enter('Folder', 'mine');
  await shows('already something called');
  studio.hasNoFaults(400);
  await studio.isAccessible();
  await enter('Folder', 'fresh');
  await enter('Name', 'level up');
  await page.locator('.pane canvas').waitFor();
  assert.match(page.url(), /#\/fresh\/level-up\?.*edit=on/);
  assert.equal(read('fresh/facts/level-up.toml'), '[fields]\n');
  assert.match(read('fresh/moments/level-up.toml'), /^\[rule\]\non = "level-up"\n\n\[result\]/);
});

test('a fact takes fields, and the examples follow them', async () => {
  const [fact, moment] = ['fresh/facts/level-up.toml', 'fresh/moments/level-up.toml'];
  await visit('fresh?page=facts');
  await button('Add a field').press('Enter');
  await answer('hero');
  await has(moment, '[example]\nhero = "Hero"\n');
  await button('Add a field').press('Enter');
  await answer('rank');
  await field('Type of rank').selectOption('enum');
  await enter('Values of rank', 'low, high');
  await has(fact, 'hero = "text"\nrank = ["low", "high"]\n');
  await has(moment, 'rank = "low"');
  await button('More about rank').click();
  await studio.isAccessible();

  await link('Moments').click();
  await enter('result headline', '{hero} rises');
  await enter('rule when', "rank == 'low'");
  await field('Hero').fill('Ada');
  await has(moment, 'hero = "Ada"');
  await studio.isAccessible();

  await link('Facts').click();
  await enter('Name of hero', 'player');
  await has(moment, 'headline = "{player} rises"');
  await has(moment, `when = "rank == 'low'"`);
  await button('Remove rank').click();
  await shows('unknown name');
  studio.hasNoFaults(400);
  await has(fact, 'rank = ');
});

test('files are copied, renamed and deleted, and a delete can be undone', async () => {
  await visit('mine?page=moments&file=moments/plain.toml');
  await button('Rename').click();
  await answer('simple');
  await has('mine/pack.toml', 'moments = ["simple", "bright", "grand"]');
  await page.getByRole('article', { name: 'simple' }).waitFor();

  const before = read('mine/moments/simple.toml');
  await button('Delete').click();
  await has('mine/pack.toml', 'moments = ["bright", "grand"]');
  assert.ok(!existsSync(onDisk('mine/moments/simple.toml')));
  await shows('Undo brings it back');
  await page.keyboard.press('Control+z');
  await becomes(() => read('mine/moments/simple.toml'), before);

  await link('simple').click();
  await button('Copy').click();
  await enter('Name', 'twin');
  await page.locator('.pane canvas').waitFor();
  await has('mine/moments/twin.toml', 'on = "twin"');

  await visit('mine?page=parts');
  await button('New part').click();
  await answer('dot');
  await page.getByRole('article', { name: 'dot' }).waitFor();
  await button('Add a parameter').click();
  await answer('size');
  await field('Type of size').selectOption('number');
  await has('mine/parts/dot.toml', 'size = "number?"');
  await field('Presence of size').selectOption('default');
  await enter('Default of size', '40');
  await has('mine/parts/dot.toml', '[params]\nsize = 40\n\n[[layer]]');
  await studio.isAccessible();

  await link('Examples').click();
  await button('New example').click();
  await page.getByRole('option', { name: 'win', exact: true }).click();
  await answer('again');
  await field('Player').fill('Noor');
  await has('mine/examples/again.toml', 'player = "Noor"');
  await studio.isAccessible();
  await link('Settings').click();
  await enter('about', 'Ours');
  await has('mine/pack.toml', 'about = "Ours"');
  await studio.isAccessible();
});

test('uploads join the pack, and a wrong one writes nothing', async () => {
  await visit('fresh?page=images');
  const file = await picture(page, BLUE, 64, 32);
  await field('Add a picture').setInputFiles({ ...file, name: 'notes.txt' });
  await shows('a pack cannot use');
  await field('Add a picture').setInputFiles({ ...file, buffer: file.buffer.subarray(0, 40) });
  await shows('own.png was not added');
  studio.hasNoFaults(400, 400);
  await page.locator('.pack-pages').evaluate((pages) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(33 << 20)], 'huge.png'));
    pages.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await shows('over the limit of 32 MB');
  assert.deepEqual(readdirSync(onDisk('fresh')), ['facts', 'moments', 'pack.toml']);

  await field('Add a picture').setInputFiles(file);
  await shows('64 × 32');
  await field('Columns').fill('2');
  await studio.isAccessible();
  await button('Add to a moment').click();
  await page.keyboard.press('Enter');
  await has('fresh/moments/level-up.toml', 'image = "own"\nsheet = [2, 1]\nframe = { to = 1,');
  await becomes(studio.middles, [BLUE]);

  const samples = path.join(ROOT, 'web/player/test/pack');
  await visit('fresh?page=sounds');
  await field('Add a sound').setInputFiles(path.join(samples, 'sounds/low.wav'));
  await page.getByRole('article', { name: 'low' }).waitFor();
  await button('Listen').click();
  await button('New recipe').click();
  await answer('ding');
  await has('fresh/sounds/ding.toml', '[[voice]]');
  await field('reverb').waitFor();
  await studio.isAccessible();

  await link('Fonts').click();
  await field('Add a font').setInputFiles(path.join(samples, 'fonts/variable.ttf'));
  await page.getByRole('article', { name: 'variable' }).waitFor();
  await field('Headlines').click();
  await has('fresh/pack.toml', '[fonts]\ndisplay = "variable"\n');
  await studio.isAccessible();
});

test('the palette and the strings are edited in place', async () => {
  await visit('mine?page=palette');
  await button('Rename red').click();
  await answer('rose');
  await has('mine/moments/bright.toml', 'fill = "rose"');
  await has('mine/pack.toml', '[high_contrast]\nrose = ');
  await enter('blue', '#0000fe');
  await has('mine/pack.toml', 'blue = "#0000fe"');
  await studio.isAccessible();

  await link('Strings').click();
  await button('Add a string').click();
  await answer('cheer');
  await enter('Text of cheer', 'Well done');
  await becomes(() => read('mine/strings/en.toml'), 'cheer = "Well done"\n');
  await button('Add a language').click();
  await answer('de');
  await enter('Text of cheer', 'Gut gemacht');
  await becomes(() => read('mine/strings/de.toml'), 'cheer = "Gut gemacht"\n');
  await studio.isAccessible();
});

test('a linked game reloads on save, and its facts can be replayed and kept', async (context) => {
  const bundle = await page.evaluate(async () => [
    ...(await (await fetch('data/mine/pack.fanfare')).bytes()),
  ]);
  const player = path.dirname(import.meta.resolve('fanfare').replace('file://', ''));
  const site = await serve({ '/fanfare/': player, '/': path.join(import.meta.dirname, 'game') });
  const game = await newPage(browser);
  context.after(() => game.close().then(site.close));
  await game.goto(site.url);
  await game.evaluate((setup) => globalThis.start(...setup), [bundle, new URL(server.link).port]);
  const status = () => game.locator('output').textContent();
  const send = (player) =>
    game.evaluate((player) => globalThis.headlineOf({ player, score: 1, mood: 'calm' }), player);

  await page.bringToFront();
  await page.getByRole('link', { name: 'A game asks to link' }).click();
  const [code] = await eventually(async () => /\d{4}/.exec(await status()) ?? assert.fail());
  await shows(`shows the code ${code}`);
  await button('Allow').click();
  await eventually(async () => assert.match(await status(), /last saved/));

  const moment = 'mine/moments/simple.toml';
  writeFileSync(onDisk(moment), read(moment).replace(/headline = .*/, 'headline = "Go, {player}"'));
  await becomes(() => send('Ada'), 'Go, Ada');
  await send('Noor');
  const latest = page.locator('.sent li', { hasText: 'Noor' });
  await latest.getByRole('button').click();
  await answer('noor');
  await has('mine/examples/noor.toml', 'data = { player = "Noor", score = 1, mood = "calm" }');
  await link('Live link').click();
  await latest.waitFor();
  await studio.isAccessible();
  await latest.getByRole('link').click();
  await studio.tab('Fact').click();
  await becomes(() => field('Player').inputValue(), 'Noor');
  assert.deepEqual(game.faults, []);
});
