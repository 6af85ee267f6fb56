// The stage on a page: buttons, speech, preferences, presses and sizes.

import assert from 'node:assert/strict';

import { axeViolations } from 'fanfare-testing';

import { OWN_TAB, pageTest } from './support.js';

const RED = [255, 0, 0, 255];

async function settle(page, options = {}) {
  await page.evaluate(async (options) => {
    const stage = await t.open({ manual: true, ...options });
    t.play = stage.send('win', { name: '<b>Ada</b>', score: 3 });
    stage.tick(1000);
  }, options);
}

pageTest(
  'an action is a real button, the result is spoken, and other input passes through',
  async (page) => {
    await page.focus('#own');
    await settle(page);
    assert.equal(await page.locator('[aria-live]').textContent(), '<b>Ada</b> wins 3');
    assert.deepEqual(await axeViolations(page), []);
    const game = await page.locator('#game').boundingBox();
    const box = await page.getByRole('button', { name: 'Continue' }).boundingBox();
    assert.deepEqual(
      [box.x + box.width / 2, box.y + box.height / 2 - game.y, box.height],
      [240, 210, 44],
    );

    await page.keyboard.press('Enter');
    assert.equal(await page.evaluate(() => t.play.action), 'continue');
    await page.evaluate(() => t.stage.tick(2000));
    assert.equal(await page.evaluate(() => document.activeElement.id), 'own');

    await page.evaluate(() => {
      t.clicks = [];
      t.game.addEventListener('click', ({ target }) => t.clicks.push(target.id));
      t.play = t.stage.send('win', { name: 'Bo' });
      t.stage.tick(3000);
    });
    await page.click('#own');
    await page.getByRole('button', { name: 'Continue' }).click();
    assert.deepEqual(await page.evaluate(async () => [t.clicks, await t.play.action]), [
      ['own'],
      'continue',
    ]);
  },
);

pageTest('a long press skips, and a tap or a drag does not', async (page) => {
  const attempt = async (gesture) => {
    await page.evaluate(async () => {
      t.stage?.destroy();
      t.play = (await t.open({ manual: true })).send('win', { name: 'Ada' });
    });
    await page.mouse.move(300, 200);
    await gesture();
    const how = await page.evaluate(() => (t.stage.tick(2000), t.play.ended));
    await page.mouse.up();
    return how;
  };
  assert.equal(await attempt(() => page.mouse.down()), 'skipped');
  assert.equal(await attempt(() => page.mouse.click(300, 200)), 'finished');
  assert.equal(
    await attempt(() => page.mouse.down().then(() => page.mouse.move(400, 200))),
    'finished',
  );
  assert.equal(await attempt(() => page.keyboard.down('Escape')), 'skipped');
  await page.keyboard.up('Escape');
});

pageTest(
  "the system's preferences apply until the game chooses",
  async (page) => {
    const opening = await page.evaluate(async () => {
      const stage = await t.open({ manual: true });
      stage.send('win', { name: 'Ada' });
      stage.tick(1);
      stage.configure({ reduced_motion: true });
      return t.pixel(960, 540);
    });
    assert.deepEqual(opening, RED);
    await page.emulateMedia({ reducedMotion: 'no-preference', contrast: 'more' });
    await page.waitForFunction(() => t.stage.settings.high_contrast);
    assert.equal(await page.evaluate(() => t.stage.settings.reduced_motion), true);
  },
  { reducedMotion: 'reduce' },
);

pageTest('mounted hidden and then shown, it draws', async (page) => {
  await page.evaluate(async () => {
    t.game.hidden = true;
    const stage = await t.open();
    stage.send('win', { name: 'Ada' });
    stage.skip();
    await t.sleep(100);
    t.game.hidden = false;
  });
  await page.waitForFunction(() => t.stageCanvas().width === 480);
  assert.deepEqual(await page.evaluate(() => t.pixel(960, 540)), RED);
});

pageTest(
  'pixel ratios from 0.5 to 3 keep the CSS size, and redraw a still frame',
  async (page) => {
    await page.evaluate(async () => (await t.open()).send('win', { name: 'Ada' }).ended);
    const tools = await page.context().newCDPSession(page);
    for (const ratio of [0.5, 3, 1.25]) {
      const metrics = {
        width: 800 + ratio * 4,
        height: 600,
        deviceScaleFactor: ratio,
        mobile: false,
      };
      await tools.send('Emulation.setDeviceMetricsOverride', metrics);
      await page.waitForFunction((width) => t.stageCanvas().width === width, 480 * ratio);
      assert.deepEqual(
        await page.evaluate(() => [t.stageCanvas().clientWidth, t.pixel(960, 540)]),
        [480, RED],
      );
    }
  },
  OWN_TAB,
);

pageTest('after a lost context, a settled result is painted again', async (page) => {
  const [before, after] = await page.evaluate(async () => {
    const contexts = new Set();
    for (const kind of [HTMLCanvasElement, OffscreenCanvas]) {
      t.spy(kind.prototype, 'getContext', (canvas, type) => type === '2d' && contexts.add(canvas));
    }
    const stage = await t.open({ manual: true });
    stage.send('sampler', {});
    stage.tick(60_000);
    const before = t.stageCanvas().toDataURL();
    // As the browser does when it loses its GPU process.
    for (const canvas of contexts) canvas.getContext('2d').reset();
    for (const canvas of contexts) canvas.dispatchEvent(new Event('contextrestored'));
    stage.tick(60_000);
    return [before, t.stageCanvas().toDataURL()];
  });
  assert.ok(before.length > 5000);
  assert.ok(after === before, `${after.length} bytes, where there were ${before.length}`);
});

pageTest("slots show the game's pictures, and points convert both ways", async (page) => {
  await settle(page);
  const seen = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(4, 4);
    Object.assign(canvas.getContext('2d'), { fillStyle: '#00f' }).fillRect(0, 0, 4, 4);
    const colors = [];
    for (const picture of [
      await canvas.convertToBlob(),
      '/green.svg',
      await createImageBitmap(canvas),
      null,
    ]) {
      await t.stage.setImage('avatar', picture);
      t.stage.tick(1000);
      colors.push(t.pixel(1560, 540).join());
    }
    const fault = await t.faultOf(() => t.stage.setImage('avatar', '/page.css'));
    t.game.style.scale = '0.5';
    return {
      colors,
      fault,
      points: [t.stage.toStage(t.game), t.stage.toViewport({ x: 1920, y: 0 })],
    };
  });
  assert.deepEqual(seen.colors, ['0,0,255,255', '0,255,0,255', '0,0,255,255', '0,0,0,0']);
  assert.match(seen.fault, /`avatar` did not load from \/page.css/);
  assert.deepEqual(seen.points, [
    { x: 960, y: 540 },
    { x: 480, y: 0 },
  ]);
});

pageTest('<fanfare-stage> lies over what it holds, and ends with its element', async (page) => {
  const seen = await page.evaluate(async () => {
    await import('/dist/element.js');
    t.game.innerHTML =
      '<fanfare-stage src="/reference/fixture.fanfare" memory="off" muted><canvas></canvas></fanfare-stage>';
    const element = t.game.firstChild;
    const decided = new Promise((told) => document.addEventListener('fanfare-decision', told));
    const play = await element.send('win', { name: 'Ada' });
    const stage = await element.stage;
    const covers =
      stage.element.clientHeight === element.clientHeight && element.clientHeight >= 150;
    element.remove();
    return [(await decided).detail.moment, stage.settings.muted, covers, await play.ended];
  });
  assert.deepEqual(seen, ['win', true, true, 'cancelled']);
});
