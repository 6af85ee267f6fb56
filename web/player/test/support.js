import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { launchChromium, newPage } from 'fanfare-testing';

import { site } from './site.js';

export { DIST, reference, site } from './site.js';

export const browser = await launchChromium(['--js-flags=--expose-gc']);

after(() => browser.close());

async function openPage(options) {
  const page = await newPage(browser, { viewport: { width: 960, height: 540 }, ...options });
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== site.url) {
      page.faults.push(`asked for ${request.url()}`);
    }
  });
  return page;
}

let shared;

/**
 * A test on a page that has just loaded, which must log no error and ask nothing of another origin.
 * Tests share one tab, as starting a tab takes longer than most of them. One that gives `options`
 * has its own.
 */
export function pageTest(name, run, options) {
  test(name, { timeout: 120_000 }, async (context) => {
    const page = (!options && shared) || (await openPage(options));
    if (!options) shared = undefined;
    context.after(() => page === shared || page.close());
    await page.goto(site.url);
    await run(page, context);
    assert.deepEqual(page.faults, []);
    if (!options) shared = page;
  });
}

/** For a test that changes its tab, or needs one that nobody has touched. */
export const OWN_TAB = {};
