// Gives the tests the package, and ways to see what it does to the browser.

import * as fanfare from '/dist/index.js';
import * as internal from '/dist/internal.js';
import * as preview from '/dist/preview.js';

const t = (window.t = { ...fanfare, ...internal, ...preview, frames: 0, sources: [], events: [] });
t.game = document.querySelector('#game');
t.canvas = document.querySelector('#preview');
t.sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
t.load = (options) => t.loadPack('/reference/fixture.fanfare', options);
t.told = (name) => t.events.filter(({ event }) => event === name);

/** A stage whose events are kept. */
t.open = async (options = {}) => {
  t.pack ??= await t.load();
  t.stage = await t.createStage(t.game, t.pack, { memory: false, ...options });
  t.stage.on('event', (event) => t.events.push(event));
  if (options.manual) t.stage.tick(0);
  return t.stage;
};

t.stageCanvas = () => t.stage.element.shadowRoot.querySelector('canvas');

t.pixels = (canvas) => {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
};

/** The colour at a point in stage units. */
t.pixel = (x, y, canvas = t.stageCanvas()) => {
  const scale = canvas.width / 1920;
  const at = 4 * (Math.floor(y * scale) * canvas.width + Math.floor(x * scale));
  return [...t.pixels(canvas).slice(at, at + 4)];
};

t.faultOf = async (action) => {
  try {
    await action();
  } catch (fault) {
    return `${fault.name}: ${fault.message}`;
  }
};

/** Calls `seen` with `this` and the arguments of each call of a method. */
t.spy = (owner, method, seen) => {
  const original = owner[method];
  owner[method] = function (...args) {
    seen(this, ...args);
    return original.apply(this ?? window, args);
  };
};

t.spy(window, 'requestAnimationFrame', () => t.frames++);
t.spy(AudioBufferSourceNode.prototype, 'start', (node, when, offset) => {
  const source = { node, offset, rate: node.playbackRate.value, calledAt: performance.now() };
  source.delay = when - node.context.currentTime;
  node.addEventListener('ended', () => (source.hasEnded = true));
  t.sources.push(source);
});

/** Decibels between this canvas and one of the CPU painter's frames. */
t.psnr = async (canvas, frame) => {
  const expected = new Uint8Array(await (await fetch(`/reference/${frame.file}`)).arrayBuffer());
  const actual = t.pixels(canvas);
  let sum = 0;
  for (let at = 0; at < actual.length; at++) {
    const premultiplied = at % 4 === 3 ? actual[at] : (actual[at] * actual[at | 3]) / 255;
    sum += (premultiplied - expected[at]) ** 2;
  }
  return Math.min(10 * Math.log10((255 * 255 * actual.length) / sum), 99);
};
