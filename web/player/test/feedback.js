// The game's camera, clock and objects, and plays that wait in a channel.

import assert from 'node:assert/strict';

import { pageTest } from './support.js';

pageTest('feedback is plain values, on a stage and in a preview', async (page) => {
  const [live, previewed, after] = await page.evaluate(async () => {
    const read = ({ camera, time_scale, game_time, target }) => [
      camera.x,
      time_scale,
      game_time,
      target('slime').flash,
      target('constructor').scale_x,
    ];
    const stage = await t.open({ manual: true });
    const fact = { do: 'fact', kind: 'hit', data: { target: 'slime' } };
    stage.input(fact);
    stage.tick(40);
    const live = read(stage.feedback());
    const preview = await t.createPreview(t.canvas, t.pack, { script: [{ at: 0, ...fact }] });
    preview.seek(40);
    stage.tick(1000);
    return [live, read(preview.feedback()), read(stage.feedback())];
  });
  assert.deepEqual(live, [9, 0, 0, 0.5, 1]);
  assert.deepEqual(previewed, live);
  assert.deepEqual(after, [0, 1, 940, 0, 1]);
});

pageTest('the promises of a queued play wait for its turn', async (page) => {
  const [early, settled] = await page.evaluate(async () => {
    const stage = await t.open({ manual: true });
    const plays = [1, 2, 3].map(() => stage.send('hit', { target: 'slime' }));
    const left = [];
    plays.forEach((play) => play.left.then(() => left.push(play.number)));
    stage.tick(900);
    await t.sleep(0);
    const early = [...left];
    stage.skip('hits');
    stage.cancel();
    const outcomes = plays.map((play) => Promise.all([play.ended, play.marker('coin'), play.left]));
    return [early, (await Promise.all(outcomes)).map(([how, marked]) => [how, marked])];
  });
  assert.deepEqual(early, [1]);
  assert.deepEqual(settled, [
    ['finished', true],
    ['skipped', true],
    ['dropped', false],
  ]);
});
