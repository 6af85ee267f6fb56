// What is remembered between pages, tabs and games.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { newPage } from 'fanfare-testing';

import { browser, OWN_TAB, pageTest, site } from './support.js';

pageTest(
  'memory outlasts the page, and damage to it stops no game',
  async (page) => {
    const send = async (memory) => {
      await page.reload();
      return page.evaluate(async (memory) => {
        const stage = await t.open({ memory });
        return stage.send('win', { name: 'Ada' }, { id: 'final' }).decisions[0].reason;
      }, memory);
    };
    assert.equal(await send(undefined), 'earned');
    assert.equal(await send(undefined), 'duplicate');
    assert.equal(await send(false), 'earned');
    await page.evaluate(() => localStorage.setItem('save', 'not memory'));
    assert.equal(await send('save'), 'earned');
    assert.equal(await page.evaluate(() => localStorage.getItem('save:unread')), 'not memory');

    const [reason, fault] = await page.evaluate(async () => {
      let saved;
      const memory = { load: () => saved, save: (bytes) => (saved = bytes) };
      (await t.open({ memory })).send('win', { name: 'Ada' }, { id: 7 });
      t.stage.destroy();
      const { reason } = (await t.open({ memory })).send('win', { name: 'Ada' }, { id: 7 })
        .decisions[0];
      saved[20] ^= 1;
      return [reason, await t.faultOf(() => t.open({ memory }))];
    });
    assert.equal(reason, 'duplicate');
    assert.match(fault, /cut short or altered/);
  },
  OWN_TAB,
);

pageTest('a game can take the memory at the instant that it saves', async (page) => {
  const reason = await page.evaluate(async () => {
    const send = (stage) => stage.send('win', { name: 'Ada' }, { id: 7 }).decisions[0].reason;
    const stage = await t.open();
    send(stage);
    const saved = stage.memory();
    return send(await t.open({ memory: { load: () => saved, save() {} } }));
  });
  assert.equal(reason, 'duplicate');
});

/** A test whose `tab(path)` opens a game with the default memory, in one browser profile. */
function tabsTest(name, run) {
  test(name, { timeout: 120_000 }, async (context) => {
    const profile = await browser.newContext();
    context.after(() => profile.close());
    await run(async (path = '/', prepare = () => {}) => {
      const page = await newPage(profile);
      await page.goto(site.url + path);
      await prepare(page);
      await start(page);
      return page;
    });
  });
}

const start = (page) => page.evaluate(async () => void (await t.open({ memory: undefined })));

/** Sends a fact for each id, saves, and tells which were duplicates. */
function duplicates(page, ...ids) {
  return page.evaluate((ids) => {
    const reason = (id) => t.stage.send('label', { words: 'Hi' }, { id }).decisions[0].reason;
    const known = ids.filter((id) => reason(id) === 'duplicate');
    document.dispatchEvent(new Event('visibilitychange'));
    return known;
  }, ids);
}

tabsTest("two tabs of one game keep each other's memory", async (tab) => {
  const [one, other] = [await tab(), await tab('/index.html?room=2#top')];
  await duplicates(one, 1);
  await duplicates(other, 2);
  await duplicates(one, 3);
  await Promise.all([duplicates(one, 4), duplicates(other, 5)]);
  await one.evaluate(() => t.sleep(300));
  assert.deepEqual(await duplicates(await tab(), 1, 2, 3, 4, 5, 6), [1, 2, 3, 4, 5]);
});

tabsTest('saves that another tab overwrites at the same instant are made again', async (tab) => {
  const [one, other] = [await tab(), await tab()];
  await duplicates(other, 1);
  const stale = await other.evaluate(() => Object.entries(localStorage)[0]);
  await one.waitForFunction(() => localStorage.length === 1);
  await duplicates(one, 2);
  await duplicates(one, 3);
  await other.waitForFunction(([key, value]) => localStorage[key] !== value, stale);
  await other.evaluate(([key, value]) => localStorage.setItem(key, value), stale);
  await other.waitForFunction(([key, value]) => localStorage[key] !== value, stale);
  assert.deepEqual(await duplicates(await tab(), 1, 2, 3), [1, 2, 3]);
});

tabsTest("a game drops no fact for another's ids", async (tab) => {
  await duplicates(await tab(), 1);
  assert.deepEqual(await duplicates(await tab('/other/'), 1), []);
  const sameAddress = async (page) => {
    await page.route(`${site.url}/`, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()).replace('A game', 'Chess') });
    });
    await page.reload();
  };
  assert.deepEqual(await duplicates(await tab('/', sameAddress), 1), []);
  assert.deepEqual(await duplicates(await tab(), 1), [1]);
});

tabsTest('a game that changes its path and title keeps its memory', async (tab) => {
  const page = await tab('/', (page) => page.evaluate(() => (document.title = 'Your turn')));
  await page.evaluate(() => history.pushState(null, '', '/other/'));
  await duplicates(page, 1);
  await page.reload();
  await start(page);
  assert.deepEqual(await duplicates(page, 1), [1]);
  assert.deepEqual(await duplicates(await tab(), 1), [1]);
});

tabsTest('what release 0.1 saved counts for the first game that opens, and stays', async (tab) => {
  const saveAsBefore = (page) =>
    page.evaluate(async () => {
      (await t.open()).send('label', { words: 'Hi' }, { id: 1 });
      localStorage.setItem('fanfare:pack', btoa(String.fromCharCode(...t.stage.memory())));
    });
  assert.deepEqual(await duplicates(await tab('/', saveAsBefore), 1, 2), [1]);
  assert.deepEqual(await duplicates(await tab(), 1, 2), [1, 2]);
  const other = await tab('/other/');
  assert.deepEqual(await duplicates(other, 1), []);
  assert.ok(await other.evaluate(() => localStorage.getItem('fanfare:pack')));
});

tabsTest('a save that fails is reported once, and made when there is room', async (tab) => {
  const page = await tab();
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem('filler', (localStorage.filler ?? '') + 'x'.repeat(size));
      } catch {
        continue;
      }
    }
  });
  await duplicates(page, 1);
  await duplicates(page, 2);
  assert.equal(page.faults.length, 1);
  assert.match(page.faults[0], /was not saved in localStorage .*quota/);
  await page.evaluate(() => localStorage.removeItem('filler'));
  await page.reload();
  await start(page);
  assert.deepEqual(await duplicates(page, 1, 2), [1, 2]);
});
