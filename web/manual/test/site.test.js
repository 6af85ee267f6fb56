import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { after, test } from 'node:test';

import { axeViolations, launchChromium, newPage, serve } from 'fanfare-testing';

const root = path.dirname(import.meta.dirname);
const browser = await launchChromium();
const site = await serve({ '/manual/': path.join(root, 'dist') });
after(() => browser.close().then(site.close));

test('the site builds with no broken link, and a sample plays under its text', async () => {
  execFileSync(process.execPath, ['build.js'], { cwd: root });
  const page = await newPage(browser, { viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(120_000);
  await page.goto(`${site.url}/manual/guides/privacy.html`);
  await page.getByRole('navigation').getByRole('link', { name: 'Channels' }).click();
  await page.getByRole('button', { name: 'Play haul, with sound' }).click();
  await page.waitForFunction(() => {
    const canvas = document.querySelector('live-example canvas');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.some((level, at) => at % 4 === 0 && level > 200);
  });
  assert.deepEqual(await axeViolations(page), []);
  assert.deepEqual(page.faults, []);
});
