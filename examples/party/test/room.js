// A real server, with a stage and phones in Chromium. Loading a page is slow, so tests share them.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';

import { newPage, ROOT } from 'fanfare-testing';

const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');
/** A busy machine can ask for longer legs. */
const LEG_SECONDS = process.env.LEG_SECONDS ?? '6';
/** A folder for pictures of each screen, at full size. */
const SHOTS = process.env.SHOTS;
const STAGE = SHOTS ? { width: 1280, height: 720 } : { width: 640, height: 360 };
const PHONE = { width: 360, height: 640 };
const QUIET = { muted: true, reduced_motion: true };
/** Gradients are slow to paint with no GPU, and a screen that fades in takes no taps until it has. */
const PLAIN =
  '.frame { background: #2e1474 !important } main, .pacing { animation: none !important }';

export const NAMES = ['Maya', 'Theo', 'Ines', '<i>Jun</i>'];
export const MARKUP = '<img src=x onerror="document.title=1"> did it';

async function startServer(store, port) {
  const pages = path.join(import.meta.dirname, '../dist');
  const flags = { port, store, pages, rounds: 1, 'leg-seconds': LEG_SECONDS };
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(path.join(TARGET, 'debug/party'), args, {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = () => Promise.all([once(child, 'exit'), child.kill('SIGKILL')]);
  const links = [];
  for await (const line of createInterface(child.stdout)) {
    if (links.push(line.split(' ').at(-1)) === 2) return { links, kill };
  }
  throw new Error('the server printed no links');
}

/** A page whose network the test can stall or cut, and whose engine's decisions it gathers. */
async function openDevice(browser, link, viewport, settings) {
  const page = await newPage(browser, {
    viewport,
    hasTouch: viewport === PHONE,
    // A quarter of the pixels, with the same layout.
    deviceScaleFactor: SHOTS ? 1 : 0.5,
  });
  page.setDefaultTimeout(30_000);
  page.decisions = [];
  page.on('console', (line) => {
    if (line.type() === 'debug') page.decisions.push(JSON.parse(line.text()));
  });
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    let held;
    socket.onMessage((message) => (held ? held.push(message) : server.send(message)));
    page.network = {
      stall: () => (held = []),
      flow() {
        for (const message of held) server.send(message);
        held = undefined;
      },
      cut: () => Promise.all([server.close(), socket.close()]),
      send: (message) => server.send(message),
    };
  });
  await page.addInitScript(
    ([settings, css]) => {
      localStorage['party:settings'] ??= JSON.stringify(settings);
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      document.adoptedStyleSheets = [sheet];
    },
    [settings, SHOTS ? '' : PLAIN],
  );
  await page.goto(link);
  return page;
}

/** The stage has sound, and full motion until it is told otherwise. The phones have neither. */
export async function openRoom(browser, after) {
  const folder = await mkdtemp(path.join(tmpdir(), 'party-'));
  const store = path.join(folder, 'rooms.redb');
  let server = await startServer(store, 0);
  after(() => server.kill().then(() => rm(folder, { recursive: true })));
  const { links } = server;
  const pages = await Promise.all([
    openDevice(browser, links[0], STAGE, {}),
    ...NAMES.map(() => openDevice(browser, links[1], PHONE, QUIET)),
  ]);
  const [stage, ...phones] = pages;
  for (const [seat, phone] of phones.entries()) await join(phone, NAMES[seat]);
  await Promise.all(pages.map(engineLoaded));
  const banners = (state) =>
    Promise.all(pages.map((page) => page.getByText('Reconnecting').waitFor({ state })));
  return {
    stage,
    phones,
    pages,
    links,
    store,
    scores: () => numbers(stage, '.figure .tag').then((all) => all.map((score) => score || 0)),
    /** Kills the server, and starts another on the same store. */
    async restart() {
      await server.kill();
      await banners('visible');
      server = await startServer(store, new URL(links[0]).port);
      assert.deepEqual(server.links, links);
      await banners('detached');
      // A page may have asked for a picture just as the server went.
      for (const page of pages) {
        page.faults = page.faults.filter((fault) => !fault.includes('ERR_CONNECTION_REFUSED'));
      }
    },
    async shoot(name, phone = phones[1]) {
      if (!SHOTS) return;
      const save = (page, device) =>
        page.screenshot({
          path: path.join(SHOTS, `${name}-${device}.png`),
          animations: 'disabled',
        });
      await Promise.all([save(stage, 'stage'), save(phone, 'phone')]);
    },
  };
}

export async function join(phone, name) {
  await phone.getByLabel('Your name').fill(name);
  await tap(phone, 'Join the party');
  await reach(phone, 'menu');
}

export const engineLoaded = (page) => page.locator('[data-fanfare]').waitFor({ state: 'attached' });

export const reach = (page, screen) =>
  page.locator(`main.${screen}`).waitFor({ state: 'attached' });

export const tap = (page, name) => page.getByRole('button', { name }).click();

/** Taps a button of the engine's, and waits for it to go. */
export async function choose(page, name) {
  const button = await page.locator('[data-fanfare]').getByRole('button', { name }).elementHandle();
  await button.click();
  await button.waitForElementState('hidden');
}

/** Taps one of the settings sheet's ways out. */
export async function inSettings(page, name) {
  await tap(page, 'Settings');
  await tap(page, name);
}

export async function reduceMotion(page) {
  if (await page.locator('body.still').count()) return;
  await tap(page, 'Settings');
  await page.getByLabel('Reduce motion').check();
  await tap(page, 'Done');
}

/** Waits for a screen, and taps away the moment that covers it as soon as that has settled. */
export async function uncover(page, screen) {
  const isBare = (screen) => {
    document.body.click();
    return document.querySelector(`[data-covered="false"] > main.${screen}`) !== null;
  };
  await page.waitForFunction(isBare, screen, { polling: 50 });
}

/** Comes back to the menu from the standings, by way of the invitation if this was the third set. */
export async function leaveSet(stage) {
  await stage.locator('main.menu, main.invitation').waitFor({ state: 'attached' });
  if (await stage.locator('main.invitation').count()) await choose(stage, 'Later');
  await reach(stage, 'menu');
}

export const numbers = async (page, selector) =>
  (await page.locator(selector).allTextContents()).map((text) => parseInt(text));

/** How often a device has played any of these moments live. */
export const played = (page, ...moments) =>
  page.decisions.filter(({ as, moment }) => as === 'live' && moments.includes(moment)).length;
