// Films the autopilot with the switch off and on, for the README. It needs Chromium and ffmpeg.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { ROOT } from 'fanfare-testing';

import { startSite } from './test/site.js';

const SCENE = 'seed=4&watch=43.8';
const [FPS, FRAMES] = [25, 125];
const SIZE = { width: 640, height: 360 };
const OUTPUT = path.join(ROOT, 'docs/images/arena.webp');

/** The game's own switch, large enough to caption each side. */
const caption = (side) => `
  .switch { right: 50%; translate: 50%; font-size: 22px }
  .switch::after { content: '${side}'; margin-left: -0.15em }
  .switch kbd { display: none }`;

const site = await startSite();
const folder = mkdtempSync(path.join(tmpdir(), 'arena-'));
try {
  for (const side of ['off', 'on']) {
    const page = await site.open(SCENE, { viewport: SIZE });
    if (side === 'off') await page.keyboard.press('f');
    await page.addStyleTag({ content: caption(side) });
    for (let frame = 0; frame < FRAMES; frame++) {
      await page.advance(1, 1000 / FPS);
      await page.screenshot({ path: path.join(folder, `${side}-${frame}.png`) });
    }
    await page.close();
  }
  const film = (side) => ['-framerate', FPS, '-i', path.join(folder, `${side}-%d.png`)];
  const layout = ['-filter_complex', '[0]pad=iw+8:color=0x1d1433[off];[off][1]hstack'];
  const codec = ['-c:v', 'libwebp_anim', '-quality', 50, '-loop', 0];
  const options = ['-y', '-v', 'error', ...film('off'), ...film('on'), ...layout, ...codec, OUTPUT];
  execFileSync('ffmpeg', options.map(String), { stdio: 'inherit' });
} finally {
  rmSync(folder, { recursive: true });
  await site.close();
}
