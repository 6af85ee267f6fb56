// Runs each `fanfare` command of the manual. Too slow for CI: `cargo xtask rehearse manual` does.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';

import { FANFARE, pageNames, samplesOf, writeFiles } from '../pages.js';

/** Videos are cut short, and a Studio is stopped once it has said where it is. */
const SHELL = `
  fanfare() {
    case "$*" in
      render*.mp4*) "$FANFARE" "$@" --length 200 ;;
      studio*--export*) "$FANFARE" "$@" ;;
      studio*) { timeout 8 "$FANFARE" "$@" --no-open --port 0 || true; } | grep -m1 http ;;
      *) "$FANFARE" "$@" ;;
    esac
  }
  npx() { "$@"; }
  my-game() { head -c $((1920 * 1080 * 4)) /dev/zero; }
  ffmpeg() { command ffmpeg -v error -nostdin "$@"; }`;
/** The files that a reader would bring. */
const BELONGINGS = `
  mkdir public src
  for file in capture.png tiger.jpg capture.mp4; do ffmpeg -f lavfi -i color=gray:640x360 -frames 1 $file; done`;

for (const name of pageNames()) {
  const samples = samplesOf(name, 'sh').filter((sample) => /^ *(npx )?fanfare /m.test(sample));
  if (samples.length === 0) continue;
  test(name, (context) => {
    const cwd = mkdtempSync(path.join(tmpdir(), 'fanfare-manual-'));
    context.after(() => rmSync(cwd, { recursive: true }));
    const run = (script) => {
      const options = { cwd, env: { ...process.env, FANFARE }, encoding: 'utf8' };
      const ran = spawnSync('bash', ['-e', '-o', 'pipefail', '-c', `${SHELL}\n${script}`], options);
      assert.equal(ran.status, 0, `${script}\n${ran.stdout}${ran.stderr}`);
    };
    run(BELONGINGS);
    const all = samples.join('');
    const showsItsPack = samplesOf(name, 'toml').some((sample) => sample.startsWith('# moments/'));
    if (all.includes('my-pack')) {
      if (showsItsPack) writeFiles(name, path.join(cwd, 'my-pack'));
      else run('fanfare new my-pack');
    }
    if (all.includes('render review')) {
      run(
        'fanfare new review --from puzzle; mkdir -p review/images; cp capture.png review/images/level-3.png',
      );
      writeFiles(name, path.join(cwd, 'shown'));
      run('cp -r shown/review .');
    }
    writeFileSync(path.join(cwd, 'reveal.jsonl'), samplesOf(name, 'json').join(''));
    for (const sample of samples) {
      run(sample);
      if (sample.includes('new my-game')) writeFiles(name, path.join(cwd, 'my-game'));
    }
  });
}
