// Every sample of JavaScript, TypeScript and HTML in the manual is run, here or in a file that has its lines.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { transform } from 'esbuild';
import { launchChromium, newPage, serve } from 'fanfare-testing';

import { pageNames, ROOT, samplesOf } from '../pages.js';

/** Other tests run these, in their engines or in Vite. */
const RUN_ELSEWHERE = ['pixi.ts', 'phaser.ts', 'three.ts', 'react.tsx']
  .map((name) => `examples/engines/src/${name}`)
  .concat('web/player/test/node.js')
  .map((file) => readFileSync(path.join(ROOT, file), 'utf8'));
const ADDRESSES = {
  fanfare: '/node_modules/fanfare/dist/index.js',
  'pixi.js': '/node_modules/pixi.js/dist/pixi.min.mjs',
  three: '/node_modules/three/build/three.module.js',
};
/** What a game would have, for the samples that name it. */
const SURROUNDINGS = {
  app: `const { Application, Container, Graphics } = await import('pixi.js');
    const app = new Application();
    await app.init({ width: 160, height: 90, autoStart: false });
    element.append(app.canvas);
    const world = app.stage.addChild(new Container());
    const slime = world.addChild(new Graphics().rect(0, 0, 9, 9).fill(0));`,
  composer: `const three = await import('three');
    const renderer = new three.WebGLRenderer();
    element.append(renderer.domElement);
    const [scene, camera] = [new three.Scene(), new three.PerspectiveCamera()];
    const [hudScene, hudCamera] = [scene, camera];
    const composer = { render: () => renderer.render(scene, camera) };
    globalThis.stage = await (await import('fanfare/three')).createThreeStage(renderer, '/game.fanfare');`,
  '(feedback|linkToStudio)': `let last = 0;
    globalThis.stage = await (await import('fanfare')).createStage(element, '/game.fanfare');`,
  'createStage<': `const { createStage } = await import('fanfare');`,
};

const browser = await launchChromium();
const site = await serve({ '/': ROOT });
after(() => browser.close().then(site.close));

const addressOf = (name) => ADDRESSES[name] ?? `/node_modules/fanfare/dist/${name.slice(8)}.js`;
const linesOf = (sample) => sample.split('\n').filter((line) => !line.startsWith('//'));

async function pageFor(sample) {
  const needed = Object.entries(SURROUNDINGS).filter(([word]) => sample.match(`\\b${word}\\b`));
  const source = `${needed.map(([, code]) => code).join('\n')}\n${sample}\ndocument.title = 'Done';`;
  const { code } = await transform(source, {
    loader: 'ts',
    define: { 'import.meta.env.DEV': 'true' },
  });
  const names = [...Object.keys(ADDRESSES), ...(code.match(/fanfare\/[\w/-]+/g) ?? [])];
  const imports = Object.fromEntries(names.map((name) => [name, addressOf(name)]));
  return `<script type="importmap">${JSON.stringify({ imports })}</script>
    <div id="game" style="width: 160px; height: 90px"></div><canvas id="canvas" style="width: 160px"></canvas>
    <script>const element = game</script><script type="module">${code}</script>`;
}

async function run(html) {
  const isDone = () => document.title === 'Done';
  const page = await newPage(browser, { viewport: { width: 320, height: 240 } });
  const serveAs = (name, what) => page.route(`${site.url}/${name}`, (route) => route.fulfill(what));
  await serveAs('', { contentType: 'text/html', body: html });
  await serveAs('game.fanfare', { path: path.join(ROOT, 'web/player/dist/packs/craft.fanfare') });
  await serveAs('screenshot.png', { path: path.join(ROOT, 'docs/images/studio.jpg') });
  // No Studio is running, and the link must not find a developer's.
  await page.route(
    (url) => url.origin !== site.url,
    () => {},
  );
  await page.goto(site.url);
  const failed = page.waitForEvent('pageerror', { timeout: 0 }).catch(() => {});
  await Promise.race([failed, page.waitForFunction(isDone, null, { timeout: 120_000 })]);
  assert.deepEqual(page.faults, []);
  await page.close();
}

const seen = new Set();
for (const name of ['../README.md', ...pageNames()]) {
  for (const sample of samplesOf(name, 'js', 'ts', 'tsx')) {
    const isIn = (file) => linesOf(sample).every((line) => file.includes(line.trim()));
    if (seen.has(sample) || RUN_ELSEWHERE.some(isIn)) continue;
    seen.add(sample);
    test(`${name}: ${linesOf(sample).at(-2).trim()}`, async () => {
      await run(await pageFor(sample));
    });
  }
  for (const sample of samplesOf(name, 'html')) {
    const listener = `<script>addEventListener('fanfare-announce', () => (document.title = 'Done'))</script>`;
    test(`${name}: the element plays`, () => run(listener + sample));
  }
}
