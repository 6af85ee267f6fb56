// The player and the Studio in WebKit, Safari's engine. `cargo xtask rehearse webkit` runs it.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { Builder, By, Key, until } from 'selenium-webdriver';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

import { check, compare, jobOf, packs } from '../player/test/comparison.js';
import { site } from '../player/test/site.js';
import { becomes, BLUE, eventually, middlesOf, RED, startStudio } from '../studio/test/support.js';

/** This port of WebKit sets each letter on a whole pixel. */
const LEAST = { whole: 25, outsideText: 30 };
/** WebKit gives no language to a canvas that is not on the page, so Han forms do not follow it. */
const UNLIKE = 'pack-locales-';

const port = await findFreePort();
const display = ['--auto-servernum', '--server-args=-screen 0 1600x1000x24'];
const server = spawn('xvfb-run', [...display, 'WebKitWebDriver', `--port=${port}`], {
  detached: true,
  stdio: 'ignore',
});
const address = `http://127.0.0.1:${port}`;
await eventually(() => fetch(`${address}/status`));
const browser = await new Builder()
  .usingServer(address)
  .withCapabilities({ browserName: 'MiniBrowser', timeouts: { script: 900_000 } })
  .build();
await browser.manage().window().setRect({ width: 1440, height: 940 });
after(() => browser.quit().finally(() => process.kill(-server.pid)));

const evaluate = (work, ...values) => browser.executeScript(work, ...values);
const find = (selector) => browser.wait(until.elementLocated(By.css(selector)), 60_000);

/** The driver has no log, so the page keeps its own. */
async function visit(url, context) {
  await browser.get(url);
  await browser.wait(() => evaluate(() => document.readyState === 'complete'));
  await evaluate(() => {
    window.faults = [];
    addEventListener('error', ({ message }) => window.faults.push(message));
    addEventListener('unhandledrejection', ({ reason }) => window.faults.push(String(reason)));
    console.error = (...words) => window.faults.push(words.join(' '));
  });
  context.after(async () => assert.deepEqual(await evaluate(() => window.faults), []));
}

async function keep(name) {
  const folder = process.env.FANFARE_PICTURES;
  if (folder) writeFileSync(path.join(folder, name), await browser.takeScreenshot(), 'base64');
}

test('sound is locked until a click, and then plays', async (context) => {
  await visit(site.url, context);
  // The driver's own scripts count as gestures, so this runs from a timer.
  await evaluate(() => {
    setTimeout(async () => {
      await t.open();
      t.stage.send('win', { name: 'Ada' });
      await t.sleep(1500);
      document.title = `Locked: ${t.sources.length} of ${t.told('sound').length} sounds`;
      t.game.addEventListener(
        'click',
        () => (t.stage.cancel(), t.stage.send('win', { name: 'Bo' })),
      );
    }, 1500);
  });
  await browser.wait(until.titleContains('Locked'), 60_000);
  assert.equal(await browser.getTitle(), 'Locked: 0 of 2 sounds');
  await (await find('#own')).click();
  const heard = () => t.sources.map((source) => [source.node.context.state, source.hasEnded]);
  await eventually(async () => assert.deepEqual((await evaluate(heard)).at(-1), ['running', true]));
});

for (const renderer of ['canvas', 'webgl']) {
  test(`a stage on ${renderer} plays, and its button takes a click`, async (context) => {
    await visit(site.url, context);
    const seen = await evaluate(async (renderer) => {
      const stage = await t.open({ renderer });
      const how = await stage.send('win', { name: 'Ada' }).ended;
      await t.sleep(300);
      return [stage.renderer, how, t.told('announce').length];
    }, renderer);
    assert.deepEqual(seen, [renderer, 'finished', 1]);
    await keep(`webkit-${renderer}.png`);
    const button = await evaluate(() => t.stage.element.shadowRoot.querySelector('button'));
    await browser.actions().click(button).perform();
    await becomes(() => evaluate(() => t.told('action').length), 1);
  });
}

for (const [name, examples] of packs) {
  test(`every example of ${name} has the native events and picture`, async (context) => {
    await visit(site.url, context);
    // As text, since the driver would round large numbers and turn absent values into null.
    const script = `return (${compare})(JSON.parse(arguments[0])).then(JSON.stringify)`;
    const job = JSON.stringify(jobOf(name, ['canvas', 'webgl']));
    const results = JSON.parse(await evaluate(script, job));
    for (const one of results)
      one.scores = one.scores.filter(({ file }) => !file.startsWith(UNLIKE));
    check(examples, results, context, LEAST);
  });
}

test('the Studio follows a saved file, and edits by pointer and keys', async (context) => {
  const studio = await startStudio('mine');
  await visit(`${studio.link}#/mine/bright?t=900&edit=on`, context);
  context.after(studio.stop);
  const file = path.join(studio.folder, 'mine/moments/bright.toml');
  const read = () => readFileSync(file, 'utf8');
  const panes = "[...document.querySelectorAll('.pane canvas')]";
  const middles = () => evaluate(`return (${middlesOf})(${panes})`);
  await becomes(middles, [RED]);
  const blue = read().replace('"red"', '"blue"');
  writeFileSync(file, blue);
  await becomes(middles, [BLUE]);

  const { x, y, width, height } = await (await find('.canvas')).getRect();
  const at = (right) => ({ x: Math.round(x + width / 2 + right), y: Math.round(y + height / 2) });
  await browser.actions().move(at(0)).press().move(at(40)).move(at(150)).release().perform();
  await eventually(() => assert.match(read(), /^x = \d+$/m));
  assert.doesNotMatch(read(), /^y = -/m);
  await find('[title="Undo: Move disc"]');
  await keep('webkit-editor.png');
  await browser.actions().keyDown(Key.CONTROL).sendKeys('z').keyUp(Key.CONTROL).perform();
  await becomes(read, blue);
});

test("the Studio's gallery shows the library moving", async (context) => {
  const studio = await startStudio();
  await visit(`${studio.link}#/juice`, context);
  context.after(studio.stop);
  const card = await find('.card canvas');
  await browser.actions().move({ origin: card }).perform();
  const pictures = new Set();
  await eventually(async () => {
    pictures.add(await evaluate((canvas) => canvas.toDataURL(), card));
    assert.ok(pictures.size > 2);
  });
  await keep('webkit-gallery.png');
});
