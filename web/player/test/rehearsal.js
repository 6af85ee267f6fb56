// Plays the released tarball in real time, outside the checkout: `cargo xtask rehearse npm`.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launchChromium, newPage, serve } from 'fanfare-testing';
import { build, createServer } from 'vite';

import { install } from './install.js';

const tarball = process.env.FANFARE_TARBALL;
const platform = `fanfare-cli-${process.platform}-${process.arch}`;
const root = install(tarball, tarball.replace(/fanfare(?=-[\d.]+tgz$)/, platform));
const browser = await launchChromium();
after(() => browser.close());

async function plays(url) {
  const page = await newPage(browser);
  const worker = page.waitForEvent('worker');
  await page.goto(url);
  await page.getByRole('button', { name: 'Collect' }).waitFor({ timeout: 120_000 });
  await page.waitForFunction(() => document.title === 'finished');
  await worker;
  assert.deepEqual(page.faults, []);
  await page.close();
}

test('it plays in a Vite project, served and built', async (context) => {
  const server = await createServer({
    root,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  context.after(() => server.close());
  await plays((await server.listen()).resolvedUrls.local[0]);
  await build({ root, logLevel: 'error' });
  const site = await serve({ '/': path.join(root, 'dist') });
  context.after(site.close);
  await plays(site.url);
});

test('it plays from a script tag', async (context) => {
  const site = await serve({ '/': root });
  context.after(site.close);
  await plays(`${site.url}/plain.html`);
});

test('the command runs through npx', () => {
  const words = '--offline fanfare render juice --example hit -o hit.png'.split(' ');
  execFileSync('npx', words, { cwd: root });
  assert.ok(existsSync(path.join(root, 'hit.png')));
});
