// Sound and haptics.

import assert from 'node:assert/strict';

import { OWN_TAB, pageTest } from './support.js';

/** A stage on the test's clock, playing into a running context whose peak can be read. */
async function openAudible(page) {
  await page.click('#own');
  await page.evaluate(async () => {
    const context = new AudioContext();
    const meter = new AnalyserNode(context, { fftSize: 256 });
    meter.connect(context.destination);
    await context.resume();
    t.peak = () => {
      const samples = new Float32Array(256);
      meter.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    };
    await t.open({ manual: true, audio: meter });
  });
}

pageTest("sound plays into the game's own graph, and mute stops each source", async (page) => {
  await openAudible(page);
  await page.evaluate(() => void t.stage.send('win', { name: 'Ada' }));
  await page.waitForFunction(() => t.peak() > 0.05);
  const muted = await page.evaluate(() => {
    const stops = [];
    t.spy(AudioBufferSourceNode.prototype, 'stop', (node, when) =>
      stops.push(when - node.context.currentTime),
    );
    t.stage.configure({ muted: true });
    t.stage.tick(420);
    t.stage.configure({ muted: false });
    return { stops, sources: t.sources.length, state: t.sources[0].node.context.state };
  });
  assert.deepEqual([muted.stops.length, muted.sources, muted.state], [1, 1, 'running']);
  assert.ok(muted.stops[0] <= 0.01);
  await page.waitForFunction(() => t.sources[0].hasEnded && t.peak() === 0);
});

pageTest('a late sound catches up with its beat, and a stale one never plays', async (page) => {
  await openAudible(page);
  const seen = await page.evaluate(() => {
    t.stage.send('win', { name: 'Ada' });
    t.stage.tick(480);
    const { offset, rate } = t.sources[1];
    t.stage.cancel();
    t.events = [];
    t.stage.send('win', { name: 'Ada' });
    t.stage.tick(5480);
    const markers = t.told('marker').map(({ name }) => name);
    return { behind: 80 - (1000 * offset) / rate, rate, markers, sources: t.sources.length };
  });
  assert.ok(seen.behind >= 0 && seen.behind <= 45);
  assert.deepEqual([seen.rate, seen.markers, seen.sources], [2, ['reveal', 'settle'], 3]);
});

pageTest('in a hidden tab a moment ends on time, in silence and with no frames', async (page) => {
  await page.click('#own');
  const seen = await page.evaluate(async () => {
    const stage = await t.open();
    Object.defineProperty(document, 'hidden', { value: true });
    window.requestAnimationFrame = () => 0;
    return [
      await stage.send('win', { name: 'Ada' }).ended,
      t.told('marker').length,
      t.sources.length,
    ];
  });
  assert.deepEqual(seen, ['finished', 2, 0]);
});

pageTest(
  'sounds due while audio is locked never play, and each gesture can unlock it',
  async (page) => {
    const seen = await page.evaluate(async () => {
      // As a browser that refuses: `resume` stays pending, and the state is the browser's to change.
      let [state, resumes, context] = ['suspended', 0];
      Object.defineProperty(AudioContext.prototype, 'state', { get: () => state });
      AudioContext.prototype.resume = function () {
        [context, resumes] = [this, resumes + 1];
        return new Promise(() => {});
      };
      const become = (next) => ((state = next), context.dispatchEvent(new Event('statechange')));
      const tries = (gesture) => {
        const before = resumes;
        t.game.dispatchEvent(new Event(gesture));
        return resumes - before;
      };
      const stage = await t.open({ manual: true });
      stage.send('win', { name: 'Ada' });
      const locked = ['pointerup', 'touchend', 'keydown'].map(tries);
      await t.sleep(150);
      become('running');
      const [late, running] = [t.sources.length, tries('pointerup')];
      become('interrupted');
      const again = tries('pointerup');
      stage.tick(400);
      become('running');
      return { locked, late, running, again, ofTheGesture: t.sources.length };
    });
    assert.deepEqual(seen, { locked: [1, 1, 1], late: 0, running: 0, again: 1, ofTheGesture: 1 });
  },
);

pageTest(
  "a gamepad's press unlocks sound, though it sends the page no event",
  async (page) => {
    // Playwright's own `evaluate` counts as a gesture.
    const tools = await page.context().newCDPSession(page);
    const run = async (code, userGesture = false) => {
      const call = { expression: `(${code})()`, awaitPromise: true, userGesture };
      return (await tools.send('Runtime.evaluate', call)).result.value;
    };
    const locked = await run(async () => {
      await t.open();
      t.stage.send('win', { name: 'Ada' });
      t.stage.cancel();
      await t.sleep(200);
      return !navigator.userActivation.hasBeenActive && t.sources.length === 0;
    });
    assert.ok(locked);
    await run(() => {}, true);
    const heard = await run(async () => {
      for (let tries = 0; tries < 20 && t.sources.length === 0; tries++) {
        t.stage.cancel();
        t.stage.send('win', { name: 'Ada' });
        await t.sleep(200);
      }
      return t.sources.length > 0;
    });
    assert.ok(heard);
  },
  OWN_TAB,
);

pageTest('a recording under 8 kHz keeps its length and its pitch', async (page) => {
  const [seconds, hertz] = await page.evaluate(async () => {
    const buffer = await t.soundOf(await t.load(), 'low');
    const samples = buffer.getChannelData(0);
    const rises = samples.filter((sample, at) => sample >= 0 && samples[at - 1] < 0);
    return [buffer.duration, rises.length / buffer.duration];
  });
  assert.equal(seconds, 0.25);
  assert.ok(Math.abs(hertz - 440) <= 5, `${hertz} Hz`);
});

pageTest(
  'haptics fit what phones and gamepads accept, and their absence is no fault',
  async (page) => {
    await page.click('#own');
    const seen = await page.evaluate(async () => {
      const [patterns, effects] = [[], []];
      navigator.vibrate = (pattern) => patterns.push(pattern);
      const stage = await t.open({ manual: true });
      stage.send('win', { name: 'Ada' });
      stage.cancel();

      navigator.vibrate = undefined;
      const playEffect = async (_, effect) => effects.push(effect);
      navigator.getGamepads = () => [null, {}, { vibrationActuator: { playEffect } }];
      stage.send('win', { name: 'Ada', haptic: 'long' });
      await t.sleep(50);
      return { patterns, effects };
    });
    assert.deepEqual(seen.patterns[0], [0, 20, 105, 35, 10, 30, 10, 30, 10]);
    assert.deepEqual(seen.effects, [{ duration: 5000, strongMagnitude: 1, weakMagnitude: 0.4 }]);
  },
);
