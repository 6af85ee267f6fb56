// Relay Chain, in words and pictures.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

import { axeViolations } from 'fanfare-testing';

import { engineLoaded, inSettings, MARKUP, played, reach, tap, uncover } from './room.js';

const inTurn = (phone, turn) => phone.getByText(`Relay Chain · ${turn} of 4`).waitFor();
const strokesOn = (page) =>
  page.locator('main .picture path').evaluateAll((paths) => paths.map((path) => path.outerHTML));

async function write(phone, text) {
  await phone.getByRole('textbox').fill(text);
  await tap(phone, 'Send it on');
}

/** Drags a real finger along a spiral of so many points. */
async function drag(phone, points) {
  const pad = phone.getByLabel('Drawing pad');
  await pad.hover();
  const { x, y, width } = await pad.boundingBox();
  const screen = await phone.context().newCDPSession(phone);
  const touch = (type, ...touchPoints) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  for (let at = 0; at < points; at++) {
    const along = (wave) => width * (0.5 + (0.05 + (0.35 * at) / points) * wave(at * 0.7));
    await touch(at ? 'touchMove' : 'touchStart', {
      x: x + along(Math.cos),
      y: y + along(Math.sin),
    });
  }
  await touch('touchEnd');
}

/** One stroke that needs several pieces. Real touches would take a frame each. */
async function scribble(phone) {
  await phone.getByLabel('Drawing pad').hover();
  await phone.mouse.down();
  await phone.getByLabel('Drawing pad').evaluate((pad) => {
    const { x, y, width } = pad.getBoundingClientRect();
    for (let at = 0; at < 600; at++) {
      const along = (turns) => width * (0.5 + 0.4 * Math.sin(at * turns));
      const where = { clientX: x + along(0.09), clientY: y + along(0.06) };
      pad.dispatchEvent(new PointerEvent('pointermove', { pointerId: 1, ...where }));
    }
  });
  await phone.mouse.up();
}

async function passChains(room) {
  const { stage, phones } = room;
  const [maya, theo, ines, jun] = phones;
  await reach(stage, 'chain-setup');
  await room.shoot('chain-setup');
  await tap(stage, 'Start the chains');
  await tap(theo, 'Give me a prompt');
  await theo.getByText('Another prompt').waitFor();
  await Promise.all([write(maya, MARKUP), write(ines, 'A secret snail'), write(jun, 'A goose')]);
  await room.shoot('chain-start');
  await tap(theo, 'Send it on');

  await Promise.all(phones.map((phone) => inTurn(phone, 2)));
  await drag(theo, 3);
  await tap(theo, 'Undo');
  await tap(theo, 'Red');
  await drag(theo, 18);
  await tap(theo, 'Clear');
  await tap(theo, 'Undo');
  const draft = await strokesOn(theo);
  assert.equal(draft.length, 1);
  assert.match(draft[0], /Q.*#f0353f/);
  await tap(maya, 'Blue');
  await scribble(maya);
  const scribbled = await strokesOn(maya);
  assert.equal(scribbled.length, 2);
  await tap(maya, 'Send it on');
  await maya.getByText('Sent on!').waitFor();

  // The draft outlives a reload, and the chains a kill.
  await theo.reload();
  await engineLoaded(theo);
  await room.restart();
  assert.deepEqual(await strokesOn(theo), draft);
  await room.shoot('chain-draw');
  assert.deepEqual(await axeViolations(theo), []);
  await tap(theo, 'Send it on');
  await tap(ines, 'Write');
  await write(ines, 'I cannot draw');
  await tap(jun, 'Pass');

  await Promise.all(phones.map((phone) => inTurn(phone, 3)));
  const handed = await Promise.all(phones.map(strokesOn));
  assert.deepEqual(handed.filter((strokes) => strokes.length).sort(), [draft, scribbled].sort());
  await room.shoot('chain-describe', phones[handed.findIndex((strokes) => strokes.length)]);

  // Jun leaves, and the chains skip him from here on.
  await inSettings(jun, 'Step away');
  for (const turn of [3, 4]) {
    const add = async (phone, seat) => {
      await inTurn(phone, turn);
      if (await phone.getByLabel('Drawing pad').count()) await tap(phone, 'Write');
      await write(phone, `Guess ${seat + 1} of turn ${turn}`);
    };
    await Promise.all([maya, theo, ines].map(add));
  }
}

/** Everyone agrees that it came full circle, keeps a line of it, and lets it be saved. */
async function celebrate(room, crew) {
  const { stage } = room;
  await room.shoot('chain-circle');
  await Promise.all(crew.map((phone) => tap(phone, 'Full circle!')));
  await Promise.all(crew.map((phone) => uncover(phone, 'chain-end')));
  await room.shoot('chain-end');

  // Nobody is offered their own line, and its author has the last word.
  const line = await stage.locator('.gallery .paper bdi').last().textContent();
  const offers = crew.map((phone) => phone.locator('.nominee', { hasText: line }));
  const counts = await Promise.all(offers.map((offer) => offer.count()));
  assert.deepEqual(counts.toSorted(), [0, 1, 1, 1]);
  for (const offer of offers.filter((_, seat) => counts[seat]).slice(1)) await offer.click();
  await tap(crew[counts.indexOf(0)], 'Keep it');
  for (const page of room.pages) {
    await page
      .locator('.sheet', { hasText: line })
      .getByText('Mic Drop')
      .waitFor({ state: 'attached' });
    await uncover(page, 'chain-end');
  }

  assert.equal(await stage.getByText('Save picture').count(), 0);
  for (const phone of crew) {
    for (const box of await phone.getByLabel('Happy for it to be saved').all()) await box.click();
  }
  const [download] = await Promise.all([
    crew[1].waitForEvent('download'),
    tap(crew[1], 'Save picture'),
  ]);
  assert.equal((await readFile(await download.path())).toString('latin1', 1, 4), 'PNG');
  if (process.env.SHOTS) await download.saveAs(`${process.env.SHOTS}/saved.png`);
}

export async function relayChain(room) {
  const { stage, phones } = room;
  const [, , ines, jun] = phones;
  await passChains(room);

  await reach(stage, 'chain-curtain');
  await tap(jun, 'Tap to return');
  await tap(ines, 'Take a link back');
  await room.shoot('chain-curtain', ines);
  await ines.locator('dialog p', { hasText: 'A secret snail' }).getByRole('button').click();
  await tap(ines, 'Done');

  const shown = [];
  for (let chain = 1; chain <= 4; chain++) {
    await stage.getByText(`Chain ${chain}`, { exact: true }).waitFor();
    for (let label = ''; !label.includes('Compare');) {
      const button = await stage.locator('.pacing .gold').elementHandle();
      label = await button.textContent();
      if (await stage.locator('main.chain-link').count()) {
        shown.push(await stage.locator('.sheet:last-child .paper').textContent());
        assert.equal(await stage.locator('main :is(img, i)').count(), 0);
        if (shown.at(-1) === '') await room.shoot('chain-link');
      }
      await button.click();
      await button.waitForElementState('hidden');
    }
    if (chain === 1) await celebrate(room, phones);
    else if (await stage.locator('main.chain-circle').count()) await tap(stage, 'Count now');
    await uncover(stage, 'chain-end');
    await stage.getByRole('button', { name: 'Continue' }).click();
  }
  // Four starts, then three links in each turn, less the one withdrawn.
  assert.equal(shown.length, 4 + 3 * 3 - 1);
  assert.ok(shown.includes(MARKUP) && !shown.includes('A secret snail'));
  assert.equal(shown.filter((words) => words === '').length, 2);
  assert.equal(played(stage, 'link-result'), shown.length);
  assert.equal(played(stage, 'full-circle'), 1);
}
