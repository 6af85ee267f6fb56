import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launchChromium, newPage, ROOT, serve } from 'fanfare-testing';

export const DIST = path.join(ROOT, 'web/player/dist');
/** `cargo xtask test web` writes the fixture's bundle and the native results here. */
const REFERENCE = path.join(ROOT, 'target/reference');
const PAGE = path.join(import.meta.dirname, 'page');

export const reference = JSON.parse(readFileSync(path.join(REFERENCE, 'index.json'), 'utf8'));

// Every test runs under the strictest policy that the package promises to work with.
export const site = await serve(
  { '/dist/': DIST, '/reference/': REFERENCE, '/other/': PAGE, '/': PAGE },
  { 'content-security-policy': "default-src 'self' 'wasm-unsafe-eval'" },
);

export const browser = await launchChromium(['--js-flags=--expose-gc']);

after(async () => {
  await browser.close();
  site.close();
});

/** A test on a fresh page, which must log no error and ask nothing of another origin. */
export function pageTest(name, run, options) {
  test(name, { timeout: 300_000 }, async (context) => {
    const page = await newPage(browser, options);
    context.after(() => page.close());
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== site.url)
        page.faults.push(`asked for ${request.url()}`);
    });
    await page.goto(site.url);
    await run(page, context);
    assert.deepEqual(page.faults, []);
  });
}
