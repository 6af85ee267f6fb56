// Builds and serves the game, and opens it on a clock that only the caller moves.

import path from 'node:path';

import { launchChromium, newPage, serve } from 'fanfare-testing';
import { build } from 'vite';

export async function startSite() {
  const root = path.dirname(import.meta.dirname);
  const browser = await launchChromium();
  await build({ root, logLevel: 'error', build: { reportCompressedSize: false } });
  const site = await serve({ '/': path.join(root, 'dist') });
  return {
    close: () => browser.close().then(site.close),
    async open(query, options) {
      const page = await newPage(browser, options);
      page.setDefaultTimeout(60_000);
      await page.addInitScript(takeOverTime);
      const failed = new Promise((_, reject) => page.once('pageerror', reject));
      const ready = page.locator('#play:enabled').waitFor({ state: 'attached' });
      await Promise.race([failed, Promise.all([page.goto(`${site.url}/?${query}`), ready])]);
      /** Draws so many frames, each of so many milliseconds. */
      page.advance = (frames, each) =>
        page.evaluate((all) => window.advance(...all), [frames, each]);
      return page;
    },
  };
}

function takeOverTime() {
  const waiting = new Map();
  let [now, count] = [0, 0];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(++count, callback), count);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.advance = (frames, each) => {
    for (let frame = 0; frame < frames; frame++) {
      const callbacks = [...waiting.values()];
      waiting.clear();
      now += each;
      for (const callback of callbacks) callback(now);
    }
  };
}
