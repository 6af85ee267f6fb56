// The package as a developer gets it. `rehearsal.js` plays it.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';

import { ROOT } from 'fanfare-testing';

import { install } from './install.js';

const DIST = path.join(ROOT, 'web/player/dist');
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
  assert.ok(player <= 400_000, `the player is ${player} bytes`);
  assert.ok(craft <= 150_000, `craft is ${craft} bytes`);
});

describe('installed from its tarball', () => {
  let root;
  before(() => void (root = install()));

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
