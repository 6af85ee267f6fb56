import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';

import { axeViolations, launchChromium } from 'fanfare-testing';

import { choose, engineLoaded, numbers, openRoom, reach, tap } from './room.js';

const NAMES = ['Maya', 'Theo', 'Ines', '<i>Jun</i>'];
const MARKUP = '<img src=x onerror="document.title=1"> did it';
/** Longer than the server's idea of a double tap. */
const BETWEEN_ANSWERS = 400;

const browser = await launchChromium();
after(() => browser.close());

/** Everyone picks the first choice. Maya alone predicts that, and taps twice. */
async function readTheRoom({ stage, phones }) {
  const [maya, theo] = phones;
  await tap(stage, 'Read the Room');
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
  await choose(stage, 'Continue');
}

/** Theo's entry, which is markup, takes every other vote. He votes for Ines. */
async function alibiClub({ stage, phones }) {
  const entries = ['A goose made me', MARKUP, 'It is performance art', 'I was framed'];
  await tap(stage, 'Alibi Club');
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
  await stage.network.cut();
  await stage.getByText('Reconnecting').waitFor();
  await stage.getByText('Reconnecting').waitFor({ state: 'detached' });
  await choose(stage, /Next round|Continue/);
  await reach(stage, 'alibi-authors');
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

async function pulseRush({ stage, phones }) {
  await tap(stage, 'Pulse Rush');
  await tap(stage, 'Let’s go');
  await tap(stage, 'Otters ready');
  await solve(stage, 3);
  // This tap is made in time, and reaches the server just after the deadline.
  stage.network.stall();
  await stage.locator('.verdicts .mint').dispatchEvent('click');
  await reach(stage, 'relay-time');
  stage.network.flow();
  await stage.getByText('Time was up').waitFor();

  await tap(stage, 'Herons ready');
  await phones[1].getByText('Act this out').waitFor();
  await solve(stage, 2);
  await tap(stage, 'See the result');
  await reach(phones[0], 'relay-result');
  const totals = await numbers(phones[0], '.total strong');
  await choose(stage, 'Continue');
  await choose(phones[2], 'No thanks');
  await reach(stage, 'menu');
  return totals;
}

/** The ceremonies and results that a device played live, each of which must have run once. */
function playedOnce(page) {
  const live = page.decisions.filter(({ as, level }) => as === 'live' && level !== 'response');
  const outcomes = live.map(({ id }) => JSON.stringify(id));
  assert.equal(new Set(outcomes).size, outcomes.length);
  return live.map(({ moment }) => moment);
}

const WAYS = { 'in full': {}, 'muted, with reduced motion': { muted: true, reduced_motion: true } };

for (const [way, settings] of Object.entries(WAYS)) {
  test(`a stage and four phones reach exact scores ${way}`, async (context) => {
    const room = await openRoom(context, browser, NAMES, settings);
    const { stage, phones } = room;
    await readTheRoom(room);
    await alibiClub(room);
    assert.deepEqual(await pulseRush(room), [3, 2]);
    assert.deepEqual(await numbers(stage, '.figure .tag'), [1, 3, 1, 0]);

    const moments = playedOnce(stage);
    const count = (...names) => moments.filter((moment) => names.includes(moment)).length;
    assert.equal(count('same-brain', 'nailed-it'), 1);
    assert.equal(count('alibi-avalanche'), 1);
    assert.equal(count('answer-result', 'last-second-legend'), 5);
    assert.equal(count('finale'), 1);
    for (const phone of phones) assert.ok(playedOnce(phone).includes('finale-result'));
    assert.equal(await stage.locator('body.still').count(), settings.reduced_motion ? 1 : 0);
    for (const page of [stage, ...phones]) assert.deepEqual(page.faults, []);
  });
}

test('one device plays Act It Out, with no phones', async (context) => {
  const { stage } = await openRoom(context, browser, [], { reduced_motion: true });
  assert.deepEqual(await axeViolations(stage), []);
  await tap(stage, 'Act It Out');
  await tap(stage, 'Let’s go');
  await tap(stage, 'Otters ready');
  const prompt = await stage.locator('.cue h1').textContent();
  await solve(stage, 1);
  await stage.getByText(`Last accepted: ${prompt}`).waitFor();
  assert.deepEqual(await numbers(stage, '.total strong'), [1, 0]);
});
