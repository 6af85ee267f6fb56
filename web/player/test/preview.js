// The entry point for tools.

import assert from 'node:assert/strict';

import { pageTest } from './support.js';

pageTest('a frame is the same played, sought or shuffled, and odd times clamp', async (page) => {
  const seen = await page.evaluate(async () => {
    const preview = t.createPreview(t.canvas, await t.load(), { example: 'sampler' });
    const shot = (time) => (preview.seek(time), t.canvas.toDataURL());
    const times = [0, 130, 400, preview.trace.length];
    const forward = times.map(shot);
    const shuffled = [2, 0, 3, 1].every((index) => shot(times[index]) === forward[index]);
    const clamped = shot(-5) === forward[0] && shot(Infinity) === forward[3];
    const events = [];
    preview.on('event', (event) => events.push(event));
    preview.rate = 4;
    preview.play();
    await new Promise((stopped) => preview.on('playing', stopped));
    const played = t.canvas.toDataURL() === forward[3];
    const passed = JSON.stringify(events) === JSON.stringify(preview.trace.events);
    const fault = await t.faultOf(() => preview.seek(NaN));
    return { distinct: new Set(forward).size, shuffled, clamped, played, passed, fault };
  });
  const fault = 'FanfareError: a time must be a number, not NaN';
  assert.deepEqual(seen, {
    distinct: 4,
    shuffled: true,
    clamped: true,
    played: true,
    passed: true,
    fault,
  });
});

pageTest(
  'an update keeps the playhead, and a faulty one keeps the last good version',
  async (page) => {
    const seen = await page.evaluate(async () => {
      const [first, second] = [await t.load(), await t.load({ lazy: true })];
      const preview = t.createPreview(t.canvas, first, { example: 'win' });
      preview.seek(1000);
      first.destroy();
      preview.update({ pack: second, backdrop: '/green.svg' });
      await preview.ready;
      const fault = await t.faultOf(() => preview.update({ example: 'wim' }));
      const colors = [t.pixel(960, 540, t.canvas), t.pixel(10, 10, t.canvas)];
      preview.update({ before: true });
      colors.push(t.pixel(960, 540, t.canvas));
      preview.update({ viewport: { width: 390, height: 780 } });
      return {
        time: preview.time,
        fault,
        colors: colors.map(String),
        size: [t.canvas.width, t.canvas.clientHeight],
      };
    });
    assert.match(seen.fault, /unknown example `wim`.*win/);
    assert.deepEqual(seen.colors, ['255,0,0,255', '0,255,0,255', '0,255,0,255']);
    assert.deepEqual([seen.time, seen.size], [1000, [480, 960]]);
  },
);

pageTest('sound starts from the playhead, at its rate', async (page) => {
  await page.click('#own');
  const sources = await page.evaluate(async () => {
    const audio = new AudioContext();
    await audio.resume();
    const preview = t.createPreview(t.canvas, await t.load(), { example: 'win', audio });
    preview.seek(600);
    preview.rate = 0.5;
    preview.play();
    preview.pause();
    preview.scrub(100);
    return t.sources.map(({ offset, rate }) => [Math.round(offset * 1000), rate]);
  });
  assert.deepEqual(sources, [
    [600, 0.5],
    [400, 1],
    [100, 1],
  ]);
});

pageTest("tools can read a pack, and the arbiter's reasons", async (page) => {
  const seen = await page.evaluate(async () => {
    t.pack = await t.load();
    const script = [{ at: 0, do: 'fact', kind: 'win', data: { name: 'Ada' } }];
    const preview = t.createPreview(t.canvas, t.pack, { script, audio: false });
    preview.seek(250);
    return {
      field: t.describe(t.pack).facts.find(({ name }) => name === 'win').fields[1],
      rules: t.explain(preview, { kind: 'win', data: { name: 'Bo' } }).map(({ moment }) => moment),
      cooldown: t.cooldown(preview),
      onPhone: t
        .trace(t.pack, { example: 'win', viewer: 'bo' })
        .events.some(({ reason }) => reason === 'viewer'),
      seconds: Math.round((await t.soundOf(t.pack, 'tone')).duration),
    };
  });
  assert.deepEqual(seen, {
    field: {
      name: 'score',
      about: '',
      type: { is: 'int' },
      optional: false,
      private: false,
      default: 0,
    },
    rules: ['win', 'win-result'],
    cooldown: 59_750,
    onPhone: true,
    seconds: 2,
  });
});
