// One game on each engine: a grey ground, a blue slime in a world that is scrolled by 100, and a
// green HUD. The moment is `hit`.

import assert from 'node:assert/strict';
import path from 'node:path';
import { after, test } from 'node:test';

import { newPage, ROOT, serve } from 'fanfare-testing';

import { browser, DIST } from './support.js';

// Pixi needs `unsafe-eval`, so these pages have no security policy.
const site = await serve({
  '/dist/': DIST,
  '/modules/': path.join(ROOT, 'node_modules'),
  '/reference/': path.join(ROOT, 'target/reference'),
  '/': path.join(import.meta.dirname, 'games'),
});
after(site.close);

const [GROUND, SLIME, HUD] = ['202020', '0000ff', '00ff00'];
const [FLASH, FRONT, BEHIND, LIT, WORLD] = ['ff0000', 'ff00ff', 'ffff00', '206020', '00ffff'];

/** Points of the canvas, and their colours: at rest, in the hit, and once the camera has moved by 6. */
const POINTS = [
  ['the slime', 120, 135, SLIME, GROUND, GROUND],
  ['its left, moved and widened', 84, 185, GROUND, FLASH, FLASH],
  ['its right', 157, 185, GROUND, FLASH, GROUND],
  ['the HUD under a front layer', 360, 105, HUD, FRONT, FRONT],
  ['the HUD over a layer behind', 360, 165, HUD, HUD, HUD],
  ['that layer beside the HUD', 360, 185, GROUND, BEHIND, BEHIND],
  ["the HUD's edge", 397, 135, HUD, HUD, HUD],
  ['added light', 240, 135, GROUND, LIT, LIT],
  ['a world layer', 127, 40, GROUND, WORLD, GROUND],
  ['its left', 107, 40, GROUND, GROUND, WORLD],
];
const column = (index) => Object.fromEntries(POINTS.map((point) => [point[0], point[3 + index]]));

/** Runs in the page, and leaves `game` there. */
async function start([engine, variant, options, points]) {
  const { start } = await import(`/${engine}.js`);
  const parent = document.querySelector('#game');
  const all = { memory: false, audio: false, ...options };
  const game = (window.game = await start(parent, '/reference/fixture.fanfare', all, variant));
  game.stage.bind('slime', game.slime);
  game.time = 0;
  /** Runs for so long, and gives the colour at each point. */
  game.look = (milliseconds) => {
    for (const end = game.time + milliseconds; game.time < end;) game.frame((game.time += 50));
    const context = new OffscreenCanvas(480, 270).getContext('2d');
    context.drawImage(game.canvas, 0, 0);
    const hex = (x, y) =>
      [...context.getImageData(x, y, 1, 1).data.slice(0, 3)]
        .map((level) => level.toString(16).padStart(2, '0'))
        .join('');
    return Object.fromEntries(points.map(([name, x, y]) => [name, hex(x, y)]));
  };
}

function gameTest(name, [engine, variant, options], run) {
  test(name, { timeout: 120_000 }, async (context) => {
    const page = await newPage(browser, { viewport: { width: 600, height: 400 } });
    context.after(() => page.close());
    await page.goto(site.url);
    await page.evaluate(start, [engine, variant, options, POINTS]);
    await run(page);
    assert.deepEqual(page.faults, []);
  });
}

for (const [name, ...game] of [
  ['Pixi', 'pixi', 'webgl'],
  ['Phaser 4', 'phaser', ['phaser', 'WEBGL']],
  ['Phaser 3', 'phaser', ['phaser3', 'WEBGL']],
  ['Three', 'three'],
]) {
  gameTest(
    `${name} draws a moment in its own frame, and takes its feedback`,
    game,
    async (page) => {
      const seen = await page.evaluate(() => {
        const { game } = window;
        const looks = [game.look(100)];
        const [pose, clock] = [game.pose(), game.clock.logic];
        game.stage.send('punch', {});
        looks.push(game.look(100));
        const ran = game.clock.logic - clock;
        looks.push(game.look(1000));
        const poses = [pose, game.pose()];
        const { x, y } = game.stage.locate(game.slime);
        return { looks, poses, ran, place: [x, y].map(Math.round), renderer: game.stage.renderer };
      });
      assert.deepEqual(seen.looks, [0, 1, 2].map(column));
      assert.deepEqual(seen.poses[1], seen.poses[0]);
      assert.deepEqual(
        [Math.round(seen.ran), seen.place, seen.renderer],
        [40, [480, 540], 'webgl'],
      );

      const restored = await page.evaluate(async () => {
        const { canvas, look } = window.game;
        const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
        const loss = gl.getExtension('WEBGL_lose_context');
        for (const [cause, event] of [
          ['loseContext', 'webglcontextlost'],
          ['restoreContext', 'webglcontextrestored'],
        ]) {
          loss[cause]();
          await new Promise((heard) => canvas.addEventListener(event, () => setTimeout(heard)));
        }
        return look(50);
      });
      assert.deepEqual(restored, column(2));

      const rest = await page.evaluate(() => {
        const { stage, look } = window.game;
        stage.cancel();
        const colors = look(50);
        stage.send('win', { name: 'Ada' });
        look(1050);
        return colors;
      });
      assert.deepEqual(rest, column(0));
      // The canvas is in the middle of its parent, and the button 300 stage units below the middle.
      const { x, y, width, height } = await page.getByRole('button').boundingBox();
      assert.deepEqual([x + width / 2, y + height / 2].map(Math.round), [300, 275]);

      await page.evaluate(() => window.game.end());
      assert.equal(await page.locator('[data-fanfare]').count(), 0);
    },
  );
}

for (const [name, ...game] of [
  ["Phaser's canvas renderer", 'phaser', ['phaser', 'CANVAS']],
  ['the option `overlay`', 'three', undefined, { overlay: true }],
]) {
  gameTest(`with ${name}, moments lie over the game and still drive it`, game, async (page) => {
    const seen = await page.evaluate(() => {
      const { stage, look, canvas } = window.game;
      look(50);
      stage.send('punch', {});
      const colors = look(100);
      const own = stage.element.shadowRoot.querySelector('canvas');
      return {
        slime: colors['the slime'],
        over: [...own.getContext('2d').getImageData(360, 105, 1, 1).data],
        boxes: [own, canvas].map((one) => one.getBoundingClientRect().toJSON()),
      };
    });
    assert.deepEqual([seen.slime, seen.over], [GROUND, [255, 0, 255, 255]]);
    assert.deepEqual(...seen.boxes);
  });
}
