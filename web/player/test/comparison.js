// A browser's events and pictures against the native engine's and the CPU painter's.

import assert from 'node:assert/strict';

import { reference } from './site.js';

/** In decibels. Each browser smooths letters in its own way, and some frames are nothing but text. */
const LEAST = { whole: 30, outsideText: 34 };

/** Runs in the page. */
export async function compare({ bundle, examples, renderers, least }) {
  t.skipSounds();
  const pack = await t.loadPack(bundle);
  const { width } = examples[0].frames[0];
  const open = (renderer, what = { script: [] }) =>
    t.createPreview(document.createElement('canvas'), pack, {
      ...what,
      width,
      renderer,
      audio: false,
    });
  /** A frame on Canvas2D, but for its letters. */
  const wordless = (example, at) => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText, strokeText } = prototype;
    Object.assign(prototype, { fillText() {}, strokeText() {} });
    const preview = open('canvas', { example });
    preview.seek(at);
    Object.assign(prototype, { fillText, strokeText });
    const pixels = t.premultiplied(preview.canvas);
    preview.destroy();
    return pixels;
  };
  const previews = renderers.map((renderer) => open(renderer));
  const results = [];
  for (const { name, frames } of examples) {
    const scores = [];
    for (const [index, { at, file }] of frames.entries()) {
      const expected = new Uint8Array(await (await fetch(`/reference/${file}`)).arrayBuffer());
      let text;
      previews.forEach((preview, which) => {
        // An update draws at the playhead, which is moved first so that no frame is drawn in vain.
        if (index > 0) preview.seek(at);
        else Object.assign(preview, { time: at }).update({ example: name, script: undefined });
        const [renderer, isGl] = [renderers[which], !!preview.canvas.getContext('webgl2')];
        if (isGl !== (renderer === 'webgl')) throw new Error(`there is no ${renderer}`);
        // WebGL gives added light less alpha than the painter does.
        const [actual, channels] = [t.premultiplied(preview.canvas), isGl ? 3 : 4];
        const decibels = t.psnr(actual, expected, channels);
        let outsideText = decibels;
        if (decibels < least) {
          text ??= t.differences(t.premultiplied(previews[0].canvas), wordless(name, at), width);
          outsideText = t.psnr(actual, expected, channels, text);
        }
        scores.push({ file, renderer, decibels, outsideText });
      });
    }
    results.push({ events: previews[0].trace.events, scores });
  }
  return results;
}

export function check(examples, results, context, least = LEAST) {
  examples.forEach(({ events }, index) => assert.deepEqual(results[index].events, events));
  const scores = results
    .flatMap((result) => result.scores)
    .sort((one, other) => one.decibels - other.decibels);
  for (const name of new Set(scores.map(({ renderer }) => renderer))) {
    const own = scores.filter(({ renderer }) => renderer === name);
    const [worst, median] = [0, own.length >> 1].map((at) => own[at].decibels.toFixed(1));
    context.diagnostic(
      `${own.length} frames on ${name}: the median is ${median} dB, and ${own[0].file} ${worst}`,
    );
  }
  assert.deepEqual(
    scores.filter(
      ({ decibels, outsideText }) => !(decibels >= least.whole && outsideText >= least.outsideText),
    ),
    [],
  );
}

export const packs = Object.entries(reference).filter(([, examples]) => examples.length > 0);
// The package's bundles leave out the pictures that only examples use.
const bundleOf = (name) =>
  `/${['fixture', 'scenes', 'puzzle'].includes(name) ? 'reference' : 'dist/packs'}/${name}.fanfare`;
export const jobOf = (name, renderers) => ({
  bundle: bundleOf(name),
  examples: reference[name],
  renderers,
  least: LEAST.outsideText,
});
