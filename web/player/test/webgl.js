// The stage on a WebGL canvas of its own. Chromium has no GPU here, so tests must ask for WebGL.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';

import { ROOT, serve } from 'fanfare-testing';

import { OWN_TAB, pageTest } from './support.js';

pageTest('WebGL is chosen on a GPU, and Canvas2D on a software one', async (page) => {
  const chosen = async (name, options) => {
    await page.reload();
    return page.evaluate(
      async ([name, options]) => {
        const { getContext } = HTMLCanvasElement.prototype;
        const { getParameter } = WebGL2RenderingContext.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind) {
          return getContext.call(this, kind);
        };
        WebGL2RenderingContext.prototype.getParameter = function (what) {
          return what === this.RENDERER && name ? name : getParameter.call(this, what);
        };
        t.skipSounds();
        return (await t.faultOf(() => t.open(options))) ?? t.stage.renderer;
      },
      [name, options],
    );
  };
  assert.equal(await chosen(undefined, {}), 'canvas');
  assert.equal(await chosen('Apple M2', {}), 'webgl');
  assert.equal(await chosen('Apple M2', { renderer: 'canvas' }), 'canvas');
  assert.match(
    await chosen('Apple M2', { renderer: 'gpu' }),
    /`gpu`: choose auto, webgl or canvas/,
  );
});

pageTest('on WebGL, text at rest is as sharp as on Canvas2D', async (page, context) => {
  const [flat, gl] = await page.evaluate(async () => {
    const sharpness = [];
    for (const renderer of ['canvas', 'webgl']) {
      const stage = await t.open({ manual: true, renderer });
      stage.send('label', { words: 'Hamburgefonstiv 1280' });
      for (let time = 0; time <= 550; time += 50) stage.tick(time);
      // Blur keeps the ink, and lowers the squares of the steps between neighbours.
      const [pixels, row] = [t.premultiplied(t.stageCanvas()), 4 * t.stageCanvas().width];
      const step = (at, by) => (pixels[at] - pixels[at - by]) ** 2;
      let sum = 0;
      for (let at = row; at < pixels.length; at += 4) sum += step(at, 4) + step(at, row);
      sharpness.push(sum);
      stage.destroy();
    }
    return sharpness;
  });
  context.diagnostic(`WebGL's text is ${(gl / flat).toFixed(3)} times as sharp`);
  assert.ok(flat > 1e6 && gl > 0.97 * flat, `${gl}, against ${flat}`);
});

pageTest('on WebGL, added light has the least alpha that a page can show', async (page) => {
  const seen = await page.evaluate(async () => {
    const stage = await t.open({ manual: true, renderer: 'webgl' });
    stage.send('punch', {});
    stage.tick(100);
    const pixels = t.premultiplied(t.stageCanvas());
    const at = (x, y) => [...pixels.slice(4 * (480 * y + x), 4 * (480 * y + x + 1))];
    return [at(240, 135), at(360, 95), at(10, 10)];
  });
  assert.deepEqual(seen, [
    [0, 64, 0, 64],
    [255, 0, 255, 255],
    [0, 0, 0, 0],
  ]);
});

pageTest('Canvas2D stands in for a lost context, until WebGL is back', async (page) => {
  const seen = await page.evaluate(async () => {
    const stage = await t.open({ manual: true, renderer: 'webgl' });
    const look = () => {
      stage.tick(2000);
      return [stage.renderer, t.premultiplied(t.stageCanvas())];
    };
    stage.send('win', { name: 'Ada' });
    const looks = [look()];
    const canvas = t.stageCanvas();
    const loss = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    for (const [cause, event] of [
      ['loseContext', 'webglcontextlost'],
      ['restoreContext', 'webglcontextrestored'],
    ]) {
      loss[cause]();
      await new Promise((heard) => canvas.addEventListener(event, heard));
      await t.sleep(0);
      looks.push(look());
    }
    stage.destroy();
    const scores = looks.map(([renderer, pixels]) => [renderer, t.psnr(pixels, looks[0][1], 4)]);
    const isDrawn = looks[0][1].some((level) => level > 0);
    return { scores, isDrawn, isFreed: canvas.getContext('webgl2').isContextLost() };
  });
  const [, [standIn, decibels], back] = seen.scores;
  assert.deepEqual(
    [seen.isDrawn, standIn, back, seen.isFreed],
    [true, 'canvas', ['webgl', 99], true],
  );
  assert.ok(decibels > 35, `${decibels} dB`);
});

pageTest(
  'a picture in a slot is uploaded once, and one from another origin still shows',
  async (page, context) => {
    const folder = path.join(import.meta.dirname, 'page');
    const [home, other] = [
      await serve({
        '/dist/': path.join(ROOT, 'web/player/dist'),
        '/reference/': path.join(ROOT, 'target/reference'),
        '/': folder,
      }),
      await serve({ '/': folder }),
    ];
    context.after(() => [home, other].forEach((site) => site.close()));
    page.removeAllListeners('request');
    await page.goto(home.url);
    const seen = await page.evaluate(async (foreign) => {
      let uploads = 0;
      t.spy(WebGL2RenderingContext.prototype, 'texSubImage2D', () => uploads++);
      const images = { avatar: 'green.svg' };
      const stage = await t.open({ manual: true, renderer: 'webgl', images });
      stage.send('win', { name: 'Ada' });
      for (let time = 0; time < 800; time += 50) stage.tick(time);
      uploads = 0;
      stage.tick(800);
      const before = [stage.renderer, uploads, t.pixel(1560, 540)];
      await stage.setImage('avatar', foreign);
      stage.tick(850);
      return [...before, stage.renderer];
    }, `${other.url}/green.svg`);
    const [shown] = await page.evaluate(
      async (bytes) => {
        const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        return [t.pixel(1560, 540, bitmap)];
      },
      [...(await page.locator('#game').screenshot())],
    );
    assert.deepEqual(seen, ['webgl', 0, shown, 'canvas']);
  },
  OWN_TAB,
);

function fanfare(command, input) {
  const program = path.join(ROOT, 'target/debug/fanfare');
  const { stdout } = spawnSync(program, [...command.split(' '), '--json'], { cwd: ROOT, input });
  return JSON.parse(stdout);
}

pageTest('a recording of WebGL has the flash verdict that `check` gives', async (page) => {
  const verdicts = [];
  for (const times of [3, 4]) {
    const recording = await page.evaluate(async (times) => {
      t.game.style.cssText = 'width: 128px; height: 72px';
      const stage = await t.open({ manual: true, renderer: 'webgl' });
      stage.send('pulse', { times });
      const frames = Array.from({ length: 70 }, (_, frame) => {
        stage.tick((frame * 1000) / 60);
        // Over black. A frame in which nothing moves is not drawn again.
        return t.premultiplied(t.stageCanvas()).map((level, at) => (at % 4 === 3 ? 255 : level));
      });
      stage.destroy();
      const reader = new FileReader();
      reader.readAsDataURL(new Blob(frames));
      await new Promise((read) => (reader.onload = read));
      return reader.result.split(',')[1];
    }, times);
    const judge = 'flash - --raw 128x72 --fps 60 --shown-at 1920x1080';
    const example = `${times === 3 ? 'three' : 'four'}-pulses`;
    verdicts.push([
      fanfare(judge, Buffer.from(recording, 'base64')).passed,
      fanfare(`check web/player/test/pack --only flash --example ${example}`).passed,
    ]);
  }
  assert.deepEqual(verdicts, [
    [true, true],
    [false, false],
  ]);
});
