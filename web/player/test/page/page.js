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

/** A canvas's premultiplied pixels, a row at a time from the top. */
t.premultiplied = (canvas) => {
  const { width, height } = canvas;
  const gl = canvas.getContext('webgl2');
  if (!gl) {
    const pixels = canvas.getContext('2d').getImageData(0, 0, width, height).data;
    for (let at = 0; at < pixels.length; at += 4) {
      if (pixels[at + 3] === 255) continue;
      for (let level = at; level < at + 3; level++) pixels[level] *= pixels[at + 3] / 255;
    }
    return new Uint8Array(pixels.buffer);
  }
  const [upward, pixels] = [0, 0].map(() => new Uint8Array(4 * width * height));
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upward);
  for (let row = 0, stride = 4 * width; row < height; row++) {
    pixels.set(upward.subarray(row * stride, (row + 1) * stride), (height - 1 - row) * stride);
  }
  return pixels;
};

/** Decibels between two pictures, in the first so many channels of each pixel that is not `masked`. */
t.psnr = (actual, expected, channels, masked) => {
  let [sum, count] = [0, 0];
  for (let pixel = 0; pixel < expected.length; pixel += 4) {
    if (masked?.[pixel / 4]) continue;
    count += channels;
    for (let at = pixel; at < pixel + channels; at++) {
      const miss = actual[at] - expected[at];
      sum += miss * miss;
    }
  }
  return Math.min(10 * Math.log10((255 * 255 * count) / sum), 99);
};

/** Marks each pixel in which two pictures differ, and its neighbours. */
t.differences = (one, other, width) => {
  const marks = new Uint8Array(one.length / 4);
  for (let at = 0; at < one.length; at++) {
    if (Math.abs(one[at] - other[at]) <= 2) continue;
    for (const row of [-width, 0, width]) {
      for (const column of [-1, 0, 1]) marks[(at >> 2) + row + column] = 1;
    }
  }
  return marks;
};

/** Packs that load after this have no sounds, which are most of the work of loading one. */
t.skipSounds = () => {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (job) {
    if ('sound' in job) this.onmessage({ data: new Float32Array() });
    else postMessage.call(this, job);
  };
};
