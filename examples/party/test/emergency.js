// Club Emergency, played from what the pages show.

import assert from 'node:assert/strict';

import { axeViolations } from 'fanfare-testing';

import { choose, engineLoaded, inSettings, played, reach, tap } from './room.js';

const orderOf = (phone) => phone.locator('.order h1').textContent();

/** The reader shouts, and whoever has the control works it. */
async function fix(crew, reader, count) {
  await reader.locator('.gauge').getByText(`${count} of`).waitFor();
  const name = await reader.locator('.order b').textContent();
  const [position] = await reader.locator('.order em').allTextContents();
  const controls = crew.map((phone) => phone.locator(`.fitting[aria-label="${name}"]`));
  const counts = await Promise.all(controls.map((control) => control.count()));
  assert.deepEqual([counts.filter(Boolean).length, counts[crew.indexOf(reader)]], [1, 0]);
  const control = controls[counts.indexOf(1)];
  const kind = await control.getAttribute('data-kind');
  if (kind === 'slider') {
    const notches = await control.locator('button').allTextContents();
    await control.getByRole('slider').fill(String(notches.indexOf(position)));
  } else {
    await control.locator('button', { hasText: kind === 'dial' ? position : '' }).tap();
  }
}

export async function clubEmergency(room) {
  const { stage, phones } = room;
  const [maya, theo, ines, jun] = phones;
  const mended = () => stage.locator('.prop[data-mended="true"]').count();
  const shows = (text) => stage.locator('.gauge').getByText(text).waitFor();
  let fixes = 0;
  const work = async (crew, until) => {
    while (fixes < until) await fix(crew, crew[fixes % crew.length], fixes++);
  };

  await tap(maya, 'Ready to shout');
  await room.shoot('shift-rules');
  await Promise.all([theo, ines, jun].map((phone) => tap(phone, 'Ready to shout')));
  await shows('0 of 16');
  assert.equal(await mended(), 0);
  await room.shoot('shift-start');
  await work(phones, 4);
  await shows('4 of 16');
  assert.equal(await mended(), 2);

  // Neither a reload nor a kill deals anything again.
  const orders = await Promise.all(phones.map(orderOf));
  await theo.reload();
  await engineLoaded(theo);
  await room.restart();
  assert.deepEqual(await Promise.all(phones.map(orderOf)), orders);
  await work(phones, 7);
  await shows('7 of 16');

  await inSettings(jun, 'Step away');
  await shows('7 of 12');
  await shows('Was 16');
  for (const phone of [maya, theo, ines]) await phone.getByText('7 of 12').waitFor();
  await room.shoot('shift-middle');
  assert.deepEqual(await axeViolations(theo), []);
  await work([maya, theo, ines], 11);
  await room.shoot('shift-late');
  await work([maya, theo, ines], 12);

  // A kill in the middle of the ceremony neither repeats it nor scores it again.
  await reach(stage, 'shift-result');
  await room.restart();
  await room.shoot('shift-result');
  await choose(stage, 'Continue');
  // The last fix gives way to the ceremony.
  assert.deepEqual([played(stage, 'club-saved'), played(stage, 'fix')], [1, 11]);
  assert.equal(played(ines, 'shift-result'), 1);
  await choose(stage, 'Continue');
  await tap(jun, 'Tap to return');
}
