// Where the engine and a pack come from.

import assert from 'node:assert/strict';

import { pageTest } from './support.js';

pageTest('the engine can come from a URL or bytes, and a failed load says why', async (page) => {
  const seen = await page.evaluate(async () => {
    const bytes = async (url) => (await fetch(url)).arrayBuffer();
    const bundle = await bytes('/reference/fixture.fanfare');
    const faults = [await t.faultOf(() => t.loadPack(bundle, { wasm: '/page.css' }))];
    const { name } = await t.loadPack(bundle, { wasm: await bytes('/dist/fanfare.wasm') });
    for (const source of [
      '/page.css',
      bundle.slice(0, 999),
      new Response('', { status: 404 }),
      undefined,
    ]) {
      faults.push(await t.faultOf(() => t.loadPack(source)));
    }
    return { name, faults };
  });
  assert.equal(seen.name, 'pack');
  const causes = [
    /engine did not start/,
    /not a Fanfare bundle/,
    /damaged/,
    /status 404/,
    /not undefined/,
  ];
  causes.forEach((cause, index) => assert.match(seen.faults[index], cause));
});

pageTest('a number of many digits is read to its last bit', async (page) => {
  const numbers = [0.30000000000000004, 1234.5678901234567, 0.9007199254740993, 2.2250738585072e-8];
  const read = await page.evaluate(async (numbers) => {
    const stage = await t.open({ manual: true });
    return numbers.map((volume) => {
      stage.configure({ volume: volume % 1 });
      return stage.settings.volume;
    });
  }, numbers);
  assert.deepEqual(
    read,
    numbers.map((number) => number % 1),
  );
});

pageTest(
  'a worker makes the sounds and light, or the page does where none can start',
  async (page) => {
    const [byWorker, byPage] = await page.evaluate(async () => {
      let made = 0;
      // Light is made from pixels, and a pack's own pictures from files.
      t.spy(window, 'createImageBitmap', (_, source) => (made += source instanceof ImageData));
      const load = async () => {
        const samples = (await t.soundOf(await t.load(), 'tone')).getChannelData(0);
        return { made, samples: [...samples.slice(500, 520)] };
      };
      const byWorker = await load();
      window.Worker = undefined;
      return [byWorker, await load()];
    });
    assert.equal(byWorker.made, 0);
    assert.ok(byPage.made > 0 && byPage.samples.some((sample) => sample !== 0));
    assert.deepEqual(byPage.samples, byWorker.samples);
  },
);

pageTest('bundles of single moments play on one stage, and strangers are refused', async (page) => {
  const seen = await page.evaluate(async () => {
    const pieces = ['/reference/only-label.fanfare', '/reference/only-win.fanfare'];
    const stage = await t.createStage(t.game, pieces, { manual: true, memory: false });
    stage.tick(0);
    const plays = [
      stage.send('label', { words: 'Hi' }),
      stage.send('win', { name: 'Ada', score: 3 }),
    ];
    stage.tick(20_000);
    const faults = [
      await t.faultOf(() => stage.send('sampler', {})),
      await t.faultOf(() => t.loadPack([pieces[0], '/reference/scenes.fanfare'])),
    ];
    return { ended: await Promise.all(plays.map((play) => play.ended)), faults };
  });
  assert.ok(seen.ended.every((how) => ['finished', 'superseded', 'badge'].includes(how)));
  assert.match(seen.faults[0], /sampler/);
  assert.match(seen.faults[1], /not pieces of one version of one pack/);
});
