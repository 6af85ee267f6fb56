// Facts in, and promises and events out.

import assert from 'node:assert/strict';

import { OWN_TAB, pageTest } from './support.js';

pageTest('a fact plays to its end, and then the stage asks for no frames', async (page) => {
  const seen = await page.evaluate(async () => {
    const stage = await t.open();
    // The play may end within a frame, which is then drawn before any promise settles.
    const lastFrame = new Promise((drawn) => stage.on('ended', () => stage.on('draw', drawn)));
    const how = await stage.send('win', { name: 'Ada' }).ended;
    await lastFrame;
    await t.sleep(100);
    const frames = t.frames;
    await t.sleep(300);
    return { how, idle: t.frames - frames, middle: t.pixel(960, 540), corner: t.pixel(10, 10) };
  });
  assert.deepEqual(seen, {
    how: 'finished',
    idle: 0,
    middle: [255, 0, 0, 255],
    corner: [0, 0, 0, 0],
  });
});

pageTest('a faulty fact or time is refused with its cause, and changes nothing', async (page) => {
  const [faults, form] = await page.evaluate(async () => {
    const stage = await t.open({ manual: true });
    const faults = await Promise.all(
      [
        () => stage.send('win', { nane: 'Ada' }, { id: 1 }),
        () => stage.send('win', { name: 'Ada', score: NaN }, { id: 1 }),
        () => stage.configure({ reducedMotion: true }),
        () => stage.tick(NaN),
        () => t.createStage(t.canvas, t.pack),
        () => t.createStage(null, t.pack),
      ].map(t.faultOf),
    );
    return [faults, stage.send('win', { name: 'Ada' }, { id: 1 }).decisions[0].as];
  });
  const causes = [/nane.*name/, /`score`.*NaN/, /reduced_motion/, /NaN/, /<canvas>/, /null/];
  causes.forEach((cause, index) =>
    assert.match(faults[index], new RegExp(`^FanfareError.*${cause.source}`)),
  );
  assert.equal(form, 'live');
});

pageTest('whole numbers are exact to 64 bits, and half a character is no fault', async (page) => {
  const text = await page.evaluate(async () => {
    const stage = await t.open({ manual: true });
    stage.send('win', { name: 'straße\ud83d', score: 9007199254740993n });
    stage.input({ do: 'look' });
    return t.told('frame')[0].text;
  });
  assert.deepEqual(text, ['STRASSE\ufffd 9007199254740993']);
});

pageTest('every promise settles, whatever a listener does', async (page) => {
  const outcomes = await page.evaluate(async () => {
    const meddlers = {
      skip: (stage) => stage.skip(),
      cancel: (stage) => stage.cancel(),
      send: (stage) => stage.send('label', { words: 'Newer' }),
      destroy: (stage) => stage.destroy(),
    };
    const outcomes = {};
    for (const [name, meddle] of Object.entries(meddlers)) {
      t.events = [];
      const stage = await t.open({ manual: true });
      stage.on('marker', (marker) => marker.name === 'reveal' && meddle(stage));
      const play = stage.send('win', { name: 'Ada' });
      stage.tick(500);
      stage.dismiss();
      stage.tick(2000);
      const settled = await Promise.all([
        play.ended,
        play.action,
        play.marker('reveal'),
        play.marker('never'),
      ]);
      outcomes[name] = [
        ...settled,
        t.told('ended').filter((end) => end.play === play.number).length,
      ];
      stage.destroy();
    }
    return outcomes;
  });
  assert.deepEqual(outcomes, {
    skip: ['skipped', null, true, false, 1],
    cancel: ['cancelled', null, true, false, 1],
    send: ['superseded', null, true, false, 1],
    destroy: ['cancelled', null, true, false, 1],
  });
});

pageTest('a listener that throws is reported, and the others still hear', async (page) => {
  const markers = await page.evaluate(async () => {
    const stage = await t.open({ manual: true });
    stage.on('decision', () => {
      throw new Error('the game slipped');
    });
    stage.send('win', { name: 'Ada' });
    stage.skip();
    return t.told('marker').map(({ name }) => name);
  });
  assert.deepEqual(markers, ['reveal', 'settle']);
  assert.match(page.faults.splice(0).join(), /the game slipped/);
});

pageTest('a pause keeps the way forward open', async (page) => {
  const seen = await page.evaluate(async () => {
    const stage = await t.open({ manual: true });
    stage.interrupt();
    const play = stage.send('win', { name: 'Ada' });
    stage.tick(5000);
    stage.resume();
    stage.activate(stage.actions[0]);
    return [await play.ended, await play.action];
  });
  assert.deepEqual(seen, ['held', 'continue']);
});

pageTest('two interruptions last until both have ended', async (page) => {
  const seen = await page.evaluate(async () => {
    const stage = await t.open({ manual: true });
    stage.interrupt();
    ['focus', 'focus'].forEach((cause) => stage.interrupt(cause));
    const play = stage.send('win', { name: 'Ada' });
    stage.resume();
    const meanwhile = stage.actions;
    stage.resume('focus');
    stage.activate(stage.actions[0]);
    return [meanwhile, await play.action];
  });
  assert.deepEqual(seen, [[], 'continue']);
});

pageTest("on the game's loop, every refresh rate gives one picture and one curve", async (page) => {
  const runs = await page.evaluate(async () => {
    const runs = [];
    for (const steps of [15, 30, 72, 1]) {
      const stage = await t.open({ manual: true });
      const play = stage.send('win', { name: 'Ada' }, { id: 1 });
      for (let step = 1; step <= steps; step++) stage.tick((500 * step) / steps);
      runs.push([play.curve('lift'), stage.curve('lift'), t.frames, t.stageCanvas().toDataURL()]);
      stage.destroy();
    }
    return runs;
  });
  assert.deepEqual(runs[0].slice(0, 3), [50, 50, 0]);
  for (const run of runs) assert.deepEqual(run, runs[0]);
});

pageTest("when the game's clock restarts, a moment goes on from where it was", async (page) => {
  const lifts = await page.evaluate(async () => {
    const stage = await t.createStage(t.game, await t.load(), { manual: true, memory: false });
    stage.tick(60_000);
    const play = stage.send('win', { name: 'Ada' });
    return [60_200, 60_190, 0, 300].map((time) => (stage.tick(time), play.curve('lift')));
  });
  assert.deepEqual(lifts, [20, 20, 20, 50]);
});

pageTest(
  'three hundred stages leave no memory and no listener behind',
  async (page) => {
    await page.evaluate(() => {
      const instantiate = WebAssembly.instantiate;
      WebAssembly.instantiate = async (...args) => (t.instance = await instantiate(...args));
      t.rounds = async (count) => {
        for (let round = 0; round < count; round++) {
          const stage = await t.createStage(t.game, (t.pack ??= await t.load()), {
            manual: true,
            memory: false,
          });
          stage.send('win', { name: 'Ada' });
          if (round % 20 === 0) [0, 500].forEach((time) => stage.tick(time));
          stage.destroy();
          stage.destroy();
        }
        await t.sleep(200);
        return t.instance.exports.memory.buffer.byteLength;
      };
    });
    const tools = await page.context().newCDPSession(page);
    const measure = async (rounds) => {
      const wasm = await page.evaluate((count) => t.rounds(count), rounds);
      await tools.send('HeapProfiler.collectGarbage');
      await tools.send('HeapProfiler.collectGarbage');
      const { nodes, jsEventListeners } = await tools.send('Memory.getDOMCounters');
      const { usedSize } = await tools.send('Runtime.getHeapUsage');
      return { wasm, nodes, listeners: jsEventListeners, heap: usedSize };
    };
    const [before, after] = [await measure(50), await measure(300)];
    assert.deepEqual({ ...after, heap: 0 }, { ...before, heap: 0 });
    assert.ok(
      after.heap - before.heap < 300_000,
      `the heap grew by ${after.heap - before.heap} bytes`,
    );
  },
  OWN_TAB,
);
