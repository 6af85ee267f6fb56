// One evening. Each test starts and ends at the menu, so any can also run alone.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';

import { axeViolations, launchChromium } from 'fanfare-testing';

import { relayChain } from './chain.js';
import { clubEmergency } from './emergency.js';
import { actItOut, alibiClub, pulseRush, readTheRoom } from './mix.js';
import { inSettings, join, leaveSet, openRoom, reach, reduceMotion, tap } from './room.js';

const browser = await launchChromium();
after(() => browser.close());
const room = await openRoom(browser, after);

/** A test that fails leaves the room in mid-game, where the next would only wait in vain. */
const requireMenu = async () => assert.equal(await room.stage.locator('main.menu').count(), 1);

/** Each game, with the points that it earns each player. */
const GAMES = {
  'Read the Room': [readTheRoom, [1, 0, 0, 0]],
  'Club Emergency': [clubEmergency, [2, 2, 2, 2]],
  'Alibi Club': [alibiClub, [0, 3, 1, 0]],
  'Relay Chain': [relayChain, [0, 0, 0, 0]],
  'Pulse Rush': [pulseRush, [0, 0, 0, 0]],
};

for (const [title, [play, points]] of Object.entries(GAMES)) {
  test(`a stage and four phones play ${title} to its end, and no ceremony runs twice`, async () => {
    await requireMenu();
    if (play !== readTheRoom) await reduceMotion(room.stage);
    const before = await room.scores();
    await tap(room.stage, title);
    await play(room);
    await leaveSet(room.stage);
    const earned = (await room.scores()).map((score, seat) => score - before[seat]);
    assert.deepEqual(earned, points);
    for (const page of room.pages) {
      const live = page.decisions.filter(({ as, id }) => as === 'live' && id?.session);
      assert.equal(new Set(live.map(({ id }) => JSON.stringify(id))).size, live.length);
      assert.deepEqual(
        page.faults.filter((fault) => !/^WebSocket connection/.test(fault)),
        [],
      );
    }
  });
}

test('a closed room is deleted, and its stage opens another that needs no phones', async () => {
  const { stage, phones, store, links } = room;
  await requireMenu();
  await room.shoot('menu');
  assert.deepEqual(await axeViolations(stage), []);
  assert.ok((await readFile(store)).includes('Theo'));
  stage.once('dialog', (dialog) => dialog.accept());
  await inSettings(stage, 'Close the room');
  await Promise.all(room.pages.map((page) => page.getByText('This room has closed').waitFor()));
  await room.shoot('closed');
  assert.ok(!(await readFile(store)).includes('Theo'));

  await tap(stage, 'Open a new room');
  const code = await stage.locator('.doorway strong').textContent();
  assert.ok(!links[1].endsWith(code));
  await actItOut(stage);

  await phones[1].getByLabel('Room code').fill(code.toLowerCase());
  await join(phones[1], 'Ravi');
  await Promise.all([stage.reload(), phones[1].reload()]);
  await reach(phones[1], 'menu');
  await stage.locator('.figure', { hasText: 'Ravi' }).waitFor();
});
