// Read the Room, Alibi Club and Pulse Rush.

import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';

import {
  choose,
  engineLoaded,
  inSettings,
  MARKUP,
  NAMES,
  numbers,
  played,
  reach,
  tap,
  uncover,
} from './room.js';

/** Longer than the server's idea of a double tap. */
const BETWEEN_ANSWERS = 400;

/** Everyone picks the first choice. Maya alone predicts that, and taps twice. */
export async function readTheRoom({ stage, phones }) {
  const [maya, theo] = phones;
  await maya.getByRole('button', { name: '4', exact: true }).click();
  await Promise.all(phones.map((phone) => phone.locator('.choice.side-0').click()));
  await maya.getByRole('button', { name: 'Lock it in' }).dblclick();
  await Promise.all(phones.slice(1).map((phone) => tap(phone, 'Lock it in')));

  // Theo's page reloads: he has his seat again, and the result, still.
  await theo.getByRole('button', { name: 'Next round' }).waitFor();
  await theo.reload();
  await engineLoaded(theo);
  await theo.getByRole('button', { name: 'Next round' }).waitFor();
  assert.equal(await theo.locator('.me').textContent(), 'Theo');
  const { as, reason } = theo.decisions.at(-1);
  assert.deepEqual([as, reason], ['still', 'replay']);

  await choose(stage, 'Next round');
  assert.equal(played(stage, 'same-brain', 'nailed-it'), 1);
  await choose(stage, 'Continue');
}

/** Theo's entry, which is markup, takes every other vote. He votes for Ines. */
export async function alibiClub({ stage, phones }) {
  const entries = ['A goose made me', MARKUP, 'It is performance art', 'I was framed'];
  await Promise.all(
    phones.map(async (phone, seat) => {
      await phone.getByLabel('Your alibi').fill(entries[seat]);
      await tap(phone, 'Lock it in');
    }),
  );
  await reach(stage, 'alibi-vote');
  assert.deepEqual((await stage.locator('.note').allTextContents()).sort(), entries.toSorted());
  assert.ok((await stage.locator('.figure bdi').allTextContents()).includes(NAMES[3]));
  assert.equal(await stage.locator('main :is(img, i)').count(), 0);
  assert.ok(await phones[1].getByRole('button', { name: MARKUP }).isDisabled());

  phones[0].network.send('x'.repeat(5000));
  await phones[0].getByText('too large').waitFor();
  await Promise.all(
    phones.map(async (phone, seat) => {
      await tap(phone, entries[seat === 1 ? 2 : 1]);
      await tap(phone, 'Vote for it');
    }),
  );

  // The stage loses its network in the middle of the ceremony.
  await reach(stage, 'alibi-winner');
  const replayed = stage.waitForEvent(
    'console',
    (line) => line.text().includes('"duplicate"') || line.text().includes('"replay"'),
  );
  await stage.network.cut();
  await replayed;
  await choose(stage, /Next round|Continue/);
  await reach(stage, 'alibi-authors');
  assert.equal(played(stage, 'alibi-avalanche'), 1);
  await stage.locator('main').getByRole('button', { name: 'Continue' }).click();
  await choose(stage, 'Continue');
}

/** Each answer is tapped twice. */
async function solve(stage, answers) {
  for (let solved = 1; solved <= answers; solved++) {
    await stage.locator('.verdicts .mint').evaluate((button) => {
      button.click();
      button.click();
    });
    await stage.locator('.solved strong', { hasText: String(solved) }).waitFor();
    await pause(BETWEEN_ANSWERS);
  }
}

export async function pulseRush({ stage, phones }) {
  await uncover(stage, 'rush-setup');
  await tap(stage, 'Let’s go');
  await tap(stage, 'Otters ready');
  await solve(stage, 3);
  // This tap is made in time, and reaches the server just after the deadline.
  stage.network.stall();
  await stage.locator('.verdicts .mint').dispatchEvent('click');
  await reach(stage, 'rush-time');
  stage.network.flow();
  await stage.getByText('Time was up').waitFor();
  await stage.getByText('Last accepted').waitFor();

  await tap(stage, 'Herons ready');
  await phones[1].getByText('Act this out').waitFor();
  await solve(stage, 2);
  await tap(stage, 'See the result');
  await reach(phones[0], 'rush-result');
  assert.deepEqual(await numbers(phones[0], '.total strong'), [3, 2]);
  await choose(stage, 'Continue');
  await choose(phones[2], 'No thanks');
  assert.equal(played(stage, 'answer-result', 'last-second-legend'), 5);
  assert.equal(played(stage, 'finale'), 1);
  for (const phone of phones) assert.equal(played(phone, 'finale-result'), 1);
  assert.equal(await phones[1].locator('body.still').count(), 1);
}

export async function actItOut(stage) {
  await tap(stage, 'Act It Out');
  await tap(stage, 'Let’s go');
  await tap(stage, 'Otters ready');
  const prompt = await stage.locator('.cue h1').textContent();
  await solve(stage, 1);
  assert.notEqual(await stage.locator('.cue h1').textContent(), prompt);
  await inSettings(stage, 'End this game');
  await reach(stage, 'menu');
}
