// A new project that has the package installed, and a game that uses it.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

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

const FILES = {
  'package.json': '{ "type": "module" }',
  'game.ts': GAME,
  'index.html':
    '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/game.ts"></script>',
  'plain.html': PLAIN,
};

/** Gives the project's folder. Without a tarball, it packs one. */
export function install(tarball, ...others) {
  const root = mkdtempSync(path.join(tmpdir(), 'fanfare-'));
  process.on('exit', () => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries(FILES)) writeFileSync(path.join(root, file), text);
  const npm = (...words) => execFileSync('npm', words, { cwd: root, encoding: 'utf8' }).trim();
  tarball ??= npm('pack', '--silent', path.dirname(import.meta.dirname));
  npm('install', '--offline', '--no-audit', tarball, ...others);
  return root;
}
