// `screenshots.js FRAMES ENCODING MP4`: the milliseconds to film the Legendary by seeking and taking
// screenshots in Chromium: first as Playwright takes them, then as fast as Chromium gives lossless
// ones. Starting the browser and loading the pack are not counted.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

import { launchChromium, ROOT, serve } from 'fanfare-testing';

const [frames, encoding, output] = process.argv.slice(2);

const site = await serve({
  '/dist/': path.join(ROOT, 'web/player/dist'),
  '/': import.meta.dirname,
});
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
await page.goto(`${site.url}/stage.html`);
await page.waitForFunction(() => window.preview);
const devtools = await page.context().newCDPSession(page);

async function film(screenshot) {
  const start = performance.now();
  const options = `-y -loglevel error -f image2pipe -r 60 -i pipe:0 ${encoding}`.split(' ');
  const ffmpeg = spawn('ffmpeg', [...options, output], { stdio: ['pipe', 'ignore', 'inherit'] });
  for (let frame = 0; frame < Number(frames); frame++) {
    await page.evaluate((time) => window.preview.seek(time), (frame * 1000) / 60);
    if (!ffmpeg.stdin.write(await screenshot())) await once(ffmpeg.stdin, 'drain');
  }
  ffmpeg.stdin.end();
  const [status] = await once(ffmpeg, 'exit');
  assert.equal(status, 0);
  console.log(performance.now() - start);
}

await film(() => page.screenshot());
await film(async () => {
  const { data } = await devtools.send('Page.captureScreenshot', { optimizeForSpeed: true });
  return Buffer.from(data, 'base64');
});

await browser.close();
site.close();
