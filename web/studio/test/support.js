// Starts the Studio on a copy of the test pack, and drives its pages.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { axeViolations, newPage, ROOT } from 'fanfare-testing';

export const FANFARE = path.resolve(
  ROOT,
  process.env.CARGO_TARGET_DIR ?? 'target',
  'debug/fanfare',
);
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const [RED, GREEN, BLUE, CLEAR] = ['ff0000ff', '00ff00ff', '0000ffff', '00000000'];

const PATIENCE_MS = 30_000;

/** Serves `packs` from a scratch folder, which holds the test pack as `mine`. */
export async function startStudio(...packs) {
  const folder = mkdtempSync(path.join(tmpdir(), 'fanfare-test-'));
  cpSync(path.join(import.meta.dirname, 'pack'), path.join(folder, 'mine'), { recursive: true });
  const server = spawn(FANFARE, ['studio', ...packs, '--port', '0', '--no-open'], { cwd: folder });
  const ended = once(server, 'exit');
  const [said] = await Promise.race([once(server.stdout, 'data'), ended]);
  const [link] = /http\S+/.exec(said) ?? assert.fail(`no Studio: ${server.stderr.read()}`);
  return {
    link,
    folder,
    async stop() {
      server.kill();
      await ended;
      rmSync(folder, { recursive: true });
    },
  };
}

/** Tries an assertion until it holds. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (fault) {
      if (Date.now() > deadline) throw fault;
      await sleep(40);
    }
  }
}

export function becomes(read, expected) {
  return eventually(async () => assert.deepEqual(await read(), expected));
}

/** A page of the Studio, with the few things that tests do to it. */
export async function openStudio(browser, link, options = DESKTOP) {
  const page = await newPage(browser, options);
  const named = (role) => (name) => page.getByRole(role, { name, exact: true });
  const visit = (address) =>
    // Only the first visit has the link's token.
    page.goto(`${page.url() === 'about:blank' ? link : link.split('?')[0]}#/${address}`);
  return {
    page,
    visit,
    button: named('button'),
    radio: named('radio'),
    slider: named('slider'),
    tab: named('tab'),
    layer: named('treeitem'),
    field: (name) => page.getByLabel(name, { exact: true }),
    shows: (text) => page.getByText(text).first().waitFor(),
    async go(address) {
      await visit(address);
      await page.locator('.pane canvas, .card').first().waitFor();
    },
    time: async () => Number(await page.locator('.readout strong').textContent()),
    captions: () => page.locator('figcaption strong').allTextContents(),
    /** The colour at the middle of each pane. */
    middles: () => page.locator('.pane canvas').evaluateAll(middlesOf),
    async isAccessible() {
      await page.evaluate(() =>
        Promise.allSettled(document.getAnimations().map((one) => one.finished)),
      );
      assert.deepEqual(await axeViolations(page), []);
    },
    /** Fails on any console error but the refusals with these statuses. */
    hasNoFaults(...refusals) {
      const faults = page.faults
        .splice(0)
        .map((fault) => Number(/status of (\d+)/.exec(fault)?.[1]) || fault);
      assert.deepEqual(faults, refusals);
    },
  };
}

export function middlesOf(canvases) {
  return canvases.map((canvas) => {
    const probe = new OffscreenCanvas(1, 1).getContext('2d');
    probe.drawImage(canvas, -Math.floor(canvas.width / 2), -Math.floor(canvas.height / 2));
    const { data } = probe.getImageData(0, 0, 1, 1);
    return [...data].map((part) => part.toString(16).padStart(2, '0')).join('');
  });
}

/** A PNG of one colour, as a file to choose. */
export async function picture(page, color, width, height) {
  const address = await page.evaluate(
    ([color, width, height]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const context = Object.assign(canvas.getContext('2d'), { fillStyle: `#${color}` });
      context.fillRect(0, 0, width, height);
      return canvas.toDataURL();
    },
    [color, width, height],
  );
  return {
    name: 'own.png',
    mimeType: 'image/png',
    buffer: Buffer.from(address.split(',')[1], 'base64'),
  };
}
