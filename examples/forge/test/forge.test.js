import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';

import { axeViolations, launchChromium, newPage, serve } from 'fanfare-testing';
import { build } from 'vite';

test('a strike earns a reveal, and collecting it starts the next', async (context) => {
  const root = path.dirname(import.meta.dirname);
  const browser = await launchChromium();
  const site = await serve({ '/': path.join(root, 'dist') });
  context.after(() => browser.close().then(site.close));
  await build({ root, logLevel: 'error' });

  const page = await newPage(browser, { viewport: { width: 640, height: 400 } });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  await page.getByRole('button', { name: 'Strike' }).click();
  await page.getByRole('button', { name: 'Collect' }).waitFor();
  const spoken = await page.locator('[aria-live]').textContent();
  await page.keyboard.press('Enter');

  const item = (await page.getByText('1 forged').textContent()).split('best: ')[1];
  assert.ok(spoken.includes(item), `${spoken} does not name ${item}`);
  assert.ok(await page.getByRole('button', { name: 'Strike' }).isEnabled());
  assert.deepEqual(await axeViolations(page), []);
  assert.deepEqual(page.faults, []);
});
