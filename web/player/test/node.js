// What a web developer has in place of Rust: `npx fanfare`, and the Vite plugin.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { before, describe, test } from 'node:test';

import { newPage, ROOT } from 'fanfare-testing';
import { build, createServer } from 'vite';

import { install } from './install.js';
import { browser } from './support.js';

const EXECUTABLE = process.platform === 'win32' ? 'fanfare.exe' : 'fanfare';
const moment = (headline) => `rule.on = "win"\nresult.headline = "${headline}"\n`;
const FILES = {
  'moments/pack.toml': 'format = 1\nextends = "../shared"\n',
  'shared/pack.toml': 'format = 1\n',
  'shared/facts/win.toml': 'fields = { score = "int" }\n',
  'shared/moments/win.toml': moment('Won {score}'),
  'vite.config.js': `import fanfare from 'fanfare/vite';\nexport default { plugins: [fanfare()] };`,
  'game.ts': `
    import { createStage } from 'fanfare';
    import pack from './moments/pack.toml';

    const stage = await createStage(document.body, pack);
    stage.on('announce', ({ text }) => (document.title = text));
    Object.assign(window, { win: () => (stage.cancel(), stage.send('win', { score: 7 })) });
    // @ts-expect-error A score is a number.
    export const wrong = () => stage.send('win', { score: 'seven' });`,
};

describe('a project with no Rust', () => {
  let root;
  const write = (file, text) => {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), text);
  };
  const node = (...words) => spawnSync(process.execPath, words, { cwd: root, encoding: 'utf8' });
  const npx = (...words) => node('node_modules/.bin/fanfare', ...words);

  before(() => {
    root = install();
    for (const [file, text] of Object.entries(FILES)) write(file, text);
    symlinkSync(path.join(ROOT, 'node_modules/vite'), path.join(root, 'node_modules/vite'));
  });

  test('the command runs from its platform’s package, and says when that is missing', () => {
    const platform = `fanfare-cli-${process.platform}-${process.arch}`;
    const refused = npx('list', 'moments');
    assert.equal(refused.status, 2);
    assert.match(refused.stderr, new RegExp(`${platform}.* is not installed: install`));

    write(`node_modules/${platform}/package.json`, '{}');
    const installed = path.join(root, 'node_modules', platform, EXECUTABLE);
    symlinkSync(path.join(ROOT, 'target/debug', EXECUTABLE), installed);
    assert.match(npx('list', 'moments').stdout, /win/);
    assert.equal(npx('list', 'nowhere').status, 2);
  });

  test('Vite builds an imported pack into an asset, and types it', async () => {
    await build({ root, logLevel: 'error' });
    const assets = readdirSync(path.join(root, 'dist/assets'));
    assert.equal(assets.filter((name) => /^moments-.*\.fanfare$/.test(name)).length, 1);
    const scripts = assets.filter((name) => name.endsWith('.js'));
    const code = scripts.map((name) => readFileSync(path.join(root, 'dist/assets', name))).join();
    assert.doesNotMatch(code, /fanfare:saved/);

    const options = '--noEmit --strict --module preserve --target es2022 game.ts'.split(' ');
    assert.equal(node(path.join(ROOT, 'node_modules/typescript/bin/tsc'), ...options).stdout, '');
  });

  test('a save reaches the running game, and a broken one is shown over it', async (context) => {
    const server = await createServer({ root, logLevel: 'silent', server: { host: '127.0.0.1' } });
    const page = await newPage(browser);
    context.after(() => Promise.all([page.close(), server.close()]));
    await page.goto((await server.listen(0)).resolvedUrls.local[0]);
    const shows = (title) =>
      page.waitForFunction((title) => window.win?.() && document.title === title, title, {
        polling: 100,
      });
    await shows('Won 7');
    await page.evaluate(() => (window.progress = 'kept'));

    write('shared/moments/win.toml', moment('Scored {score}'));
    await shows('Scored 7');
    write('shared/moments/win.toml', moment('Scored {scroe}'));
    const overlay = page.locator('vite-error-overlay');
    await overlay.getByText('scroe').first().waitFor();
    write('shared/moments/win.toml', moment('Got {score}'));
    await shows('Got 7');
    assert.equal(await overlay.count(), 0);
    assert.equal(await page.evaluate(() => window.progress), 'kept');
  });
});
