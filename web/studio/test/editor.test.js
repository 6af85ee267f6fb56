import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, afterEach, beforeEach, test } from 'node:test';

import { launchChromium } from 'fanfare-testing';

import { handsOn } from './hands.js';
import { becomes, eventually, openStudio, picture, RED, startStudio } from './support.js';

const SCENE = `[rule]
on = "win"
when = "player == 'Zed'"
level = "signature"

[result]
headline = "{player} wins"

[beats]
reveal = "500ms" # the hit
settle = "reveal + 1s"

[[layer]]
id = "panel"
rect = [400, 200]
x = -400
fill = "red"

[[layer]]
id = "disc"
circle = 100
x = "score * 10 + 330"
fill = "blue"
scale = { from = 0.5, to = 1, at = "100ms", for = "200ms" }

[[layer]]
id = "title"
text = "Hello"
y = -300
size = 100

[example]
player = "Zed"
score = 7
mood = "calm"
`;

const browser = await launchChromium();
const server = await startStudio('mine');
const studio = await openStudio(browser, server.link);
const { page, button, field, slider, layer } = studio;
const hands = handsOn(studio);
const { press, choose, answer, row, drag, onStage, middleOf } = hands;

const inPack = (name) => path.join(server.folder, 'mine', name);
const read = (name = 'moments/scene.toml') => readFileSync(inPack(name), 'utf8');
const holds = (pattern, name) => eventually(() => assert.match(read(name), pattern));
const lacks = (pattern) => eventually(() => assert.doesNotMatch(read(), pattern));
const names = (rows) => rows.evaluateAll((all) => all.map((one) => one.ariaLabel));
const tree = () => names(page.getByRole('treeitem'));
const selected = () => names(page.getByRole('treeitem', { selected: true }));
const handle = (name) => middleOf(page.locator(`[data-handle=${name}]`));
const pixels = () => page.locator('.pane canvas').evaluate((canvas) => canvas.toDataURL());
const isUndoable = (label) => page.locator(`[title="Undo: ${label}"]`).waitFor();

let round = 0;
beforeEach(async () => {
  // Its `about` says when the page has this version.
  writeFileSync(inPack('moments/scene.toml'), `about = "Round ${(round += 1)}."\n${SCENE}`);
  await studio.go(`mine/scene?t=${1000 + round}&edit=on`);
  await studio.shows(`Round ${round}.`);
  await becomes(tree, ['panel', 'disc', 'title']);
  await hands.click(0, 480);
  await becomes(selected, []);
});
afterEach(() => studio.hasNoFaults());
after(() => browser.close().then(server.stop));

test('the tools are away until they are asked for', async () => {
  await press('e');
  await page.locator('.tools').waitFor({ state: 'detached' });
  assert.equal(await page.locator('.canvas, .bar').count(), 0);
  await press('e');
  await button('Add text').waitFor();
});

test('a drag on the stage is shown before it is saved, snaps, and is one undo', async () => {
  const before = read();
  await drag(await onStage(-400, 0), await onStage(-6, 4), async () => {
    await becomes(studio.middles, [RED]);
    assert.equal(await page.locator('.guide').count(), 2);
    assert.equal(read(), before);
  });
  await becomes(read, before.replace('x = -400\n', ''));
  await isUndoable('Move panel');
  await studio.isAccessible();
  await press('ControlOrMeta+z');
  await becomes(read, before);
  await page.locator('[title="Redo: Move panel"]').click();
  await lacks(/-400/);

  await drag(await onStage(0, 0), await onStage(0, 300), () => press('Escape'));
  await becomes(studio.middles, [RED]);
  assert.equal(read(), before.replace('x = -400\n', ''));
});

test('handles scale, stretch and turn, and the keys do too', async () => {
  await hands.click(-400, 0);
  await becomes(selected, ['panel']);
  await drag(await handle('edge-1'), await onStage(-100, 0));
  await holds(/rect = \[(59\d|60\d), 200\]/);
  await isUndoable('Scale panel');
  await drag(await handle('corner-2'), await onStage(-250, 50));
  await holds(/scale = 0\.(49|5|51)\n/);
  await becomes(async () => (await field('scale').inputValue()).length > 0, true);
  await drag(await handle('turn'), await onStage(-100, 3));
  await holds(/rotate = 90\n/);
  await press(',', ',');
  await holds(/rotate = 88\n/);
});

test('a move keeps an expression, and a run of arrow keys is one undo', async () => {
  const before = read();
  await hands.click(400, 0);
  await press('Shift+ArrowRight', 'Shift+ArrowRight', 'ArrowLeft', 'ArrowUp');
  await holds(/x = "score \* 10 \+ 349"\n[^[]*y = -1\n/);
  await isUndoable('Move disc');
  await press('ControlOrMeta+z');
  await becomes(read, before);
  await becomes(() => field('x').inputValue(), 'score * 10 + 330');

  const [x, y] = await middleOf(field('x'));
  await drag([x, y], [x - 30, y]);
  await holds(/x = "score \* 10 \+ 300"/);
});

test('a tweened value changes at the playhead, and recording makes a tween', async () => {
  await hands.click(400, 0);
  await press('+');
  await holds(/scale = \{ from = 0\.5, to = 1\.05, at/);
  await hands.seek(500);
  await hands.click(-400, 0);
  await press('r', 'Shift+ArrowDown');
  await holds(/y = \{ to = 10, at = "200ms", for = "300ms" \}/);
  await press('r');
});

test('portrait is edited apart', async () => {
  await studio.radio('Portrait').click();
  await row('title').click();
  await page.locator('.canvas').press('Shift+ArrowUp');
  await holds(/y = -300\nsize = 100\nportrait = \{ y = -310 \}/);
  await hands.set('fill', 'blue');
  await holds(/fill = "blue"\n[^]*fill = "blue"\n/);
  await button('Portrait has its own y').click();
  await lacks(/portrait/);
});

test('text is typed in place, and takes a field from the list', async () => {
  await page.mouse.dblclick(...(await onStage(0, -300)));
  await field('Words').fill('Well done, ');
  await studio.isAccessible();
  await button('player').click();
  await press('Enter');
  await holds(/text = "Well done, \{player\}"/);
});

test('layers are added, renamed, copied, hidden and deleted from the keyboard', async () => {
  await press('a');
  await page.locator('.picker').waitFor();
  await studio.isAccessible();
  await choose('star');
  await becomes(selected, ['star']);
  await press('F2');
  await answer('big badge');
  await becomes(selected, ['big-badge']);
  await press('ControlOrMeta+d');
  await becomes(selected, ['big-badge-2']);
  await press('h');
  await holds(/when = false/);
  await layer('big-badge-2, hidden').waitFor();
  await press('h');
  await lacks(/when = false/);
  await becomes(selected, ['big-badge-2']);
  await press('ControlOrMeta+x');
  await becomes(tree, ['panel', 'disc', 'title', 'big-badge']);
  await press('ControlOrMeta+v');
  await becomes(selected, ['big-badge-2']);
  await press('Delete');
  await lacks(/big-badge-2/);
});

test('rows are reordered and nested, and stay where they were on the stage', async () => {
  const [x, y] = await middleOf(row('panel'));
  await drag(await middleOf(row('title')), [x, y - 10]);
  await becomes(tree, ['title', 'panel', 'disc']);
  await drag(await middleOf(row('title')), await middleOf(row('panel')));
  await holds(/parent = "panel"[^[]*x = 400\n/);
  await becomes(tree, ['panel', 'title', 'disc']);
  await press('Alt+ArrowLeft', 'Alt+ArrowDown');
  await becomes(tree, ['panel', 'disc', 'title']);
  await lacks(/parent|x = 400/);
});

test('a swept selection is grouped, becomes a part, and is edited inside it', async () => {
  await drag(await onStage(-700, -150), await onStage(700, 150));
  await becomes(selected, ['panel', 'disc']);
  await press('ControlOrMeta+g');
  await becomes(tree, ['group', 'panel', 'disc', 'title']);
  await becomes(selected, ['group']);
  await press('x');
  await choose('make a part');
  await answer('pair');
  await holds(/use = "pair"/);
  await becomes(async () => (await tree()).length, 2);
  await eventually(async () => {
    await page.locator('.canvas').press('Enter');
    assert.deepEqual(await tree(), ['group', 'panel', 'disc']);
  });
  await hands.click(-400, 0);
  await press('ArrowLeft');
  await holds(/x = -401/, 'parts/pair.toml');
  await press('Escape', 'Escape');
  await layer('title').waitFor();
});

test('an effect is dragged in from the library, and a picture from the desktop', async () => {
  await press('a');
  await page.locator('.picker input').fill('shockwave');
  const option = page.getByRole('option', { name: 'juice/shockwave' });
  await drag(await middleOf(option), await onStage(0, 200), async () =>
    page.mouse.move(...(await onStage(1, 200))),
  );
  await holds(/use = "juice\/shockwave"\n[^[]*y = (19\d|20\d)\n/);
  await holds(/imports = \["juice"\]/, 'pack.toml');
  await hands.set('with size', 900);
  await holds(/with = \{ size = 900 \}/);

  const { buffer } = await picture(page, RED, 8, 8);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const held = new DataTransfer();
      held.items.add(new File([new Uint8Array(bytes)], 'gem.png', { type: 'image/png' }));
      return held;
    },
    [...buffer],
  );
  await page.locator('.canvas').dispatchEvent('drop', { dataTransfer });
  await holds(/image = "gem"/);
});

test('a bar hangs on the beat that it meets, and then follows it', async () => {
  const bar = slider('disc scale');
  await hands.dragInTime(bar, 394);
  await holds(/at = "reveal", for = "200ms"/);
  await isUndoable('Retime disc scale');
  await hands.dragInTime(slider('reveal'), 100);
  await holds(/reveal = "600ms" # the hit/);
  await becomes(() => bar.getAttribute('aria-valuetext'), '600 ms to 800 ms, on reveal');
  await bar.press('Shift+ArrowRight');
  await holds(/at = "reveal \+ 100ms"/);
  await press('Alt+Shift+ArrowRight');
  await holds(/for = "300ms"/);
  await isUndoable('Stretch disc scale');
  await hands.dragInTime(bar.locator('.grip.end'), 600);
  await holds(/at = "reveal \+ 100ms", until = "settle" \}/);
  await bar.press('Delete');
  await lacks(/scale/);
});

test('beats are added and renamed, and what hung on a deleted one stays put', async () => {
  await hands.seek(900);
  await press('b');
  await answer('boom');
  await holds(/boom = "reveal \+ 400ms"/);
  await slider('boom').waitFor();
  await row('title').click();
  await press('n');
  await choose('pop in');
  await holds(/enter = \{ at = "boom", scale = 0\.4, ease = "out-back" \}/);
  await slider('boom').press('F2');
  await answer('bang');
  await holds(/at = "bang"/);
  await slider('bang').press('Delete');
  await holds(/enter = \{ at = "reveal \+ 400ms"/);
  await lacks(/bang/);
});

test('sounds, haptics and feedback are added, moved and deleted', async () => {
  await hands.seek(500);
  for (const [cue, name] of [
    ['camera shake', 'camera'],
    ['tap haptic', 'tap haptic'],
    ['chime', 'chime'],
  ]) {
    await press('s');
    await choose(cue);
    await slider(name).waitFor();
  }
  await holds(/\[\[camera\]\]\nat = "reveal"\nx = \{ wobble = 16 \}/);
  await slider('tap haptic').press(']');
  await holds(/\[\[haptic\]\]\nat = "settle"/);
  await slider('camera').press('Delete');
  await lacks(/camera/);

  await slider('chime').press('ArrowRight');
  await holds(/\[\[sound\]\]\nat = "reveal \+ 10ms"\nplay = "chime"/);
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...times) {
      globalThis.heardRate = this.playbackRate.value;
      start.apply(this, times);
    };
  });
  const [x, y] = await middleOf(field('pitch'));
  await drag([x, y], [x + 12, y], () => page.waitForFunction(() => globalThis.heardRate === 2));
  await holds(/pitch = 12/);
  await button('Recipe').click();
  await hands.set('recipe reverb', 0.9);
  await holds(/reverb = 0\.9/, 'sounds/chime.toml');
  await studio.isAccessible();
});

test('the timeline zooms, and loops a span', async () => {
  const width = async () => (await slider('Playhead').boundingBox()).width;
  const whole = await width();
  await press('z');
  await becomes(async () => Math.round((await width()) / whole), 2);
  await press('Shift+Z');
  await becomes(width, whole);

  await page.keyboard.down('Shift');
  await drag(await hands.onRuler(200), await hands.onRuler(400));
  await page.keyboard.up('Shift');
  await press('Space');
  let [last, laps] = [0, 0];
  await eventually(async () => {
    const now = await studio.time();
    [last, laps] = [now, laps + Number(now < last)];
    assert.ok(laps >= 2);
  });
  await press('Space', 'l');
  assert.ok(last >= 195 && last <= 405, `${last} is outside the loop`);
});

test('the easing editor writes springs and curves', async () => {
  await row('disc').click();
  await button('Pick scale ease').click();
  await button('Spring').click();
  await slider('Bounce').press('ArrowRight');
  await holds(/ease = "spring\(0\.55\)"/);
  await button('Curve').click();
  const [x, y] = await middleOf(slider('Handle of the end'));
  await drag([x, y], [x + 58, y]);
  await holds(/ease = "cubic-bezier\(0\.3, 0, 0\.45, 1\)"/);
  await studio.isAccessible();
  await press('Escape');
});

test('the inspector offers every key with its help, and a slider shows before it saves', async () => {
  await row('panel').click();
  await button('Add a key').click();
  const offered = await names(page.getByRole('option').and(page.locator('.picker *')));
  const shown = await page
    .locator('.line')
    .evaluateAll((all) => all.map((one) => one.dataset.slot));
  const reference = readFileSync(
    new URL('../../../docs/reference/keys.md', import.meta.url),
    'utf8',
  );
  const table = /### Every shape\n([^]*?)\n###/.exec(reference)[1];
  const documented = [...table.matchAll(/^\| `(\w+)`/gm)].map(([, key]) => key);
  assert.ok(documented.length > 10);
  assert.deepEqual(
    documented.filter((key) => ![...offered, ...shown].includes(key)),
    [],
  );
  await choose('fill');
  await field('fill').and(page.locator(':focus')).waitFor();
  await button('Add a key').click();
  await choose('effects');
  await choose('outline');
  await holds(/effects = \[\{ outline = 10 \}\]/);
  await field('effects 1 outline').hover();
  await studio.shows('Its width.');

  await button('Add particles').click();
  await becomes(selected, ['particles']);
  await eventually(async () => assert.ok((await studio.time()) > 1400));
  await button('Play').waitFor();
  const [before, file] = [await pixels(), read()];
  const [x, y] = await middleOf(slider('Slide gravity'));
  await drag([x, y], [x + 25, y], async () => {
    await eventually(async () => assert.notEqual(await pixels(), before));
    assert.equal(read(), file);
  });
  await holds(/gravity = \d{3,}/);
  await studio.isAccessible();
});
