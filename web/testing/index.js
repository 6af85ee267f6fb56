// What the browser tests of the player, the Studio and the examples share.

import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

export const ROOT = path.resolve(import.meta.dirname, '../..');

const PROGRAMS = {
  chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  firefox: ['firefox-esr', 'firefox'],
};

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * The path of `chromium` or `firefox`, from the variable of that name in capitals or from PATH.
 * Without one there is nothing to test, which is a failure only when `CI` is set.
 */
export function findBrowser(name) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const places = PROGRAMS[name].flatMap((file) => folders.map((folder) => path.join(folder, file)));
  const found = process.env[name.toUpperCase()] ?? places.find(existsSync);
  if (found) return found;
  if (process.env.CI) throw new Error(`${name} is not installed`);
  console.log(`skipped: ${name} is not installed`);
}

/** Without Chromium, the test file ends here. */
export function launchChromium(args = []) {
  return chromium.launch({
    executablePath: findBrowser('chromium') ?? process.exit(0),
    args: ['--disable-gpu', '--disable-quic', ...args],
  });
}

/** A page in a context of its own. `page.faults` gathers its console errors and uncaught faults. */
export async function newPage(browser, options = {}) {
  const page = await browser.newPage(options);
  page.faults = [];
  page.on('pageerror', (fault) => page.faults.push(fault.stack ?? String(fault)));
  page.on('console', (message) => message.type() === 'error' && page.faults.push(message.text()));
  return page;
}

/** What axe-core finds wrong with the page, a line each. */
export async function axeViolations(page) {
  await page.evaluate(readFileSync(fileURLToPath(import.meta.resolve('axe-core')), 'utf8'));
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
}

/** Serves folders on loopback, such as `{ '/lib/': 'dist', '/': 'pages' }`. The first match wins. */
export async function serve(folders, headers = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/favicon.ico') return response.writeHead(204).end();
    const prefix = Object.keys(folders).find((one) => pathname.startsWith(one));
    try {
      const file = path.join(folders[prefix], pathname.slice(prefix.length) || 'index.html');
      const body = await readFile(file);
      const type = TYPES[path.extname(file)] ?? 'application/octet-stream';
      response.writeHead(200, { 'content-type': type, ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
