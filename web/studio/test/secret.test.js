import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { launchChromium } from 'fanfare-testing';

import { becomes, openStudio, RED, startStudio } from './support.js';

const browser = await launchChromium();
const servers = [await startStudio('mine'), await startStudio('mine')];
const [first, second] = servers.map(({ link }) => ({ link, bare: link.split('?')[0] }));

after(() => browser.close().then(() => Promise.all(servers.map((server) => server.stop()))));

test('a link to a moment works only in a browser that has opened the printed link', async () => {
  const { page, middles, shows } = await openStudio(browser, first.link);
  const moment = `${first.bare}#/mine/bright?t=900`;
  await page.goto(moment);
  await shows('Open the link that');
  assert.equal(await page.locator('canvas').count(), 0);

  for (const { link } of [first, second]) {
    await page.goto(link);
    await page.locator('.card').first().waitFor();
    assert.doesNotMatch(page.url(), /token/);
  }
  await page.goto(moment);
  await becomes(middles, [RED]);
  // The layers come from a request that needs the token, and not only the cookie.
  await page.getByRole('treeitem').first().waitFor();
});
