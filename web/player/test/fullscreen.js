// A game that fills the screen takes its stage along.

import assert from 'node:assert/strict';

import { pageTest } from './support.js';

/** Ways to fill the screen with `t.own`, the game's canvas. */
const WAYS = {
  'the canvas': () => t.own.requestFullscreen(),
  'its parent': () => t.game.requestFullscreen(),
  // As Phaser does it.
  'a wrapper that comes and goes': () => {
    const wrapper = t.game.insertBefore(document.createElement('div'), t.own);
    wrapper.append(t.own);
    wrapper.onfullscreenchange = () => document.fullscreenElement || wrapper.replaceWith(t.own);
    return wrapper.requestFullscreen();
  },
};

/** The colour that the screen shows at a point. */
async function seenAt(page, x, y) {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => t.pixels(await createImageBitmap(new Blob([new Uint8Array(bytes)]))).join(),
    [...png],
  );
}

const drawnAt = (page, width) =>
  page.waitForFunction((width) => t.stageCanvas().width === width, width);

const win = (page) =>
  page.evaluate(async () => {
    t.play = t.stage.send('win', { name: 'Ada' });
    t.stage.skip();
    await new Promise((drawn) => t.stage.on('draw', drawn));
  });

for (const [way, enter] of Object.entries(WAYS)) {
  for (const host of ['#game', 'body']) {
    const run = async (page) => {
      const width = await page.evaluate(async (host) => {
        t.game.replaceChildren((t.own = document.createElement('canvas')));
        Object.assign(t.own.style, { width: '100%', height: '100%', background: '#00f' });
        t.presses = [];
        for (const type of ['pointerdown', 'mouseup', 'click', 'keydown']) {
          t.own.addEventListener(type, () => t.presses.push(type));
        }
        const [on, pack] = [document.querySelector(host), await t.load()];
        t.stage = await t.createStage(on, pack, { memory: false });
        return t.stage.element.clientWidth;
      }, host);
      await win(page);
      await page.evaluate(enter);
      await page.evaluate(() => t.sleep(100));
      await drawnAt(page, 960);
      assert.equal(await seenAt(page, 480, 270), '255,0,0,255');
      assert.equal(await seenAt(page, 5, 5), '0,0,255,255');

      await page.mouse.click(480, 420);
      await page.mouse.click(5, 5);
      assert.deepEqual(await page.evaluate(() => t.presses), ['pointerdown', 'mouseup', 'click']);
      assert.equal(await page.evaluate(() => t.play.action), 'continue');

      await page.evaluate(() => t.stage.cancel());
      await win(page);
      const tools = await page.context().newCDPSession(page);
      const { nodes } = await tools.send('Accessibility.getFullAXTree');
      const named = (text) =>
        nodes.filter((node) => !node.ignored && node.name?.value.startsWith(text));
      assert.equal(named('Continue').length, 1);
      assert.ok(named('Ada wins').length > 0);
      await page.keyboard.press('Enter');
      assert.equal(await page.evaluate(() => t.play.action), 'continue');

      await win(page);
      await page.evaluate(() => document.exitFullscreen());
      await drawnAt(page, width);
      await page.waitForFunction(() => t.own.childElementCount === 0);
      await page.getByRole('button', { name: 'Continue' }).click();
      assert.deepEqual(await page.evaluate(async () => [await t.play.action, t.presses.length]), [
        'continue',
        3,
      ]);
    };
    pageTest(`a stage on ${host} follows when ${way} fills the screen`, run);
  }
}
