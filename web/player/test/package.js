// The package as a developer gets it.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';

import { newPage, ROOT, serve } from 'fanfare-testing';
import { build, createServer } from 'vite';

import { browser, DIST } from './support.js';

const run = promisify(execFile);
const gzipped = (file) => gzipSync(readFileSync(path.join(DIST, file)), { level: 9 }).length;

test('the player and the craft bundle are within their sizes', (context) => {
  // Previews are an entry point of their own, which a game does not load.
  const code = new Set(['fanfare.wasm', 'index.js', 'element.js', 'worker.js']);
  for (const file of code) {
    const text = file.endsWith('.js') ? readFileSync(path.join(DIST, file), 'utf8') : '';
    for (const [chunk] of text.matchAll(/chunk-\w+\.js(?=")/g)) code.add(chunk);
  }
  assert.ok(code.size > 4);
  const player = [...code].map(gzipped).reduce((sum, size) => sum + size);
  const craft = gzipped('packs/craft.fanfare');
  context.diagnostic(`gzipped: the player is ${player} bytes, and craft ${craft}`);
  assert.ok(player <= 330_000, `the player is ${player} bytes`);
  assert.ok(craft <= 300_000, `craft is ${craft} bytes`);
});

const GAME = `
import { createStage } from 'fanfare';
import craft from 'fanfare/packs/craft';

const stage = await createStage(document.body, craft);
document.title = await stage.send('craft', { item: 'Bent Shiv', band: 'crude' }).ended;
// @ts-expect-error There is no such band.
export const misspelt = () => stage.send('craft', { item: 'Shiv', band: 'crued' });
`;

const PLAIN = `<!doctype html>
<script type="module" src="node_modules/fanfare/dist/element.js"></script>
<fanfare-stage src="node_modules/fanfare/dist/packs/craft.fanfare"><canvas></canvas></fanfare-stage>
<script type="module">
  const play = await document.querySelector('fanfare-stage').send('craft', { item: 'Shiv', band: 'crude' });
  document.title = await play.ended;
</script>`;

describe('installed from its tarball', () => {
  const root = mkdtempSync(path.join(tmpdir(), 'fanfare-'));
  const write = (file, text) => writeFileSync(path.join(root, file), text);

  before(async () => {
    const packed = await run('npm', ['pack', '--silent', '--pack-destination', root], {
      cwd: path.dirname(DIST),
    });
    write('package.json', '{ "type": "module" }');
    await run('npm', ['install', '--offline', '--no-audit', packed.stdout.trim()], { cwd: root });
    write('game.ts', GAME);
    write(
      'index.html',
      '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/game.ts"></script>',
    );
    write('plain.html', PLAIN);
  });
  after(() => rmSync(root, { recursive: true }));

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

  test('it has every entry point and its types, and installs no engine', () => {
    const installed = path.join(root, 'node_modules');
    const { exports } = JSON.parse(readFileSync(path.join(installed, 'fanfare/package.json')));
    const files = Object.values(exports).flatMap((entry) => [entry.types, entry.default]);
    const isMissing = (file) => !existsSync(path.join(installed, 'fanfare', file));
    assert.deepEqual(files.filter((file) => file && !file.includes('*')).filter(isMissing), []);
    assert.deepEqual(
      readdirSync(installed).filter((name) => name[0] !== '.'),
      ['fanfare'],
    );
  });

  test('its facts are typed', async () => {
    const compiler = path.join(ROOT, 'node_modules/typescript/bin/tsc');
    const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
    const checked = await run(process.execPath, [compiler, ...options, 'game.ts'], {
      cwd: root,
    }).catch((fault) => fault);
    assert.equal(checked.stdout, '');
  });

  test('importing it in Node touches no browser global', async () => {
    const entries = ['fanfare', 'fanfare/element', 'fanfare/preview', 'fanfare/phaser'];
    const script = `for (const entry of ${JSON.stringify(entries)}) console.log(Object.keys(await import(entry)).join());`;
    const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], {
      cwd: root,
    });
    assert.deepEqual(stdout.trim().split('\n'), [
      'FanfareError,createStage,loadPack',
      'FanfareStageElement',
      'createPreview,trace',
      'createPhaserStage',
    ]);
  });
});
