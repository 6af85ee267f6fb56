// A real server, with a stage and phones in Chromium.

import { spawn } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';

import { newPage, ROOT } from 'fanfare-testing';

const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');
/** A busy machine can ask for longer legs. */
const LEG_SECONDS = process.env.LEG_SECONDS ?? '6';

async function startServer(context) {
  const pages = path.join(import.meta.dirname, '../dist');
  const flags = ['--port', '0', '--rounds', '1', '--leg-seconds', LEG_SECONDS, '--pages', pages];
  const stdio = ['ignore', 'pipe', 'inherit'];
  const server = spawn(path.join(TARGET, 'debug/party'), flags, { stdio });
  context.after(() => server.kill());
  const links = [];
  for await (const line of createInterface(server.stdout)) {
    if (links.push(line.split(' ').at(-1)) === 2) return links;
  }
  throw new Error('the server printed no links');
}

/** A page whose network the test can stall or cut, and whose engine's decisions it gathers. */
async function openDevice(context, browser, link, viewport, settings) {
  const page = await newPage(browser, { viewport });
  context.after(() => page.close());
  page.setDefaultTimeout(60_000);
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
    (saved) => localStorage.setItem('party:settings', saved),
    JSON.stringify(settings),
  );
  await page.goto(link);
  return page;
}

export async function openRoom(context, browser, names, settings = {}) {
  const [stageLink, phoneLink] = await startServer(context);
  const open = (link, viewport) => openDevice(context, browser, link, viewport, settings);
  const stage = await open(stageLink, { width: 960, height: 540 });
  const phones = [];
  for (const name of names) {
    const phone = await open(phoneLink, { width: 360, height: 700 });
    await phone.getByLabel('Your name').fill(name);
    await tap(phone, 'Join the party');
    await reach(phone, 'menu');
    phones.push(phone);
  }
  await Promise.all([stage, ...phones].map(engineLoaded));
  return { stage, phones };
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

export const numbers = async (page, selector) =>
  (await page.locator(selector).allTextContents()).map((text) => parseInt(text));
