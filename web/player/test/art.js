// Sheets, flipbooks and fonts.

import assert from 'node:assert/strict';

import { pageTest } from './support.js';

/** Of a frame: its most red, its most blue, the ink along its middle row, and the box of its ink. */
function look(page, data, at = 0) {
  return page.evaluate(
    async ([data, at]) => {
      const script = [{ at: 0, do: 'fact', kind: 'art', data }];
      t.pack ??= await t.load();
      const preview = t.createPreview(t.canvas, t.pack, { script, width: 1920, audio: false });
      preview.seek(at);
      const pixels = t.pixels(t.canvas);
      preview.destroy();
      const seen = { red: 0, blue: 0, stem: 0, box: [1920, 1080, 0, 0] };
      for (let index = 0; index < pixels.length / 4; index++) {
        const alpha = pixels[4 * index + 3] / 255;
        if (alpha === 0) continue;
        const [x, y, { box }] = [index % 1920, Math.floor(index / 1920), seen];
        seen.red = Math.max(seen.red, pixels[4 * index] * alpha);
        seen.blue = Math.max(seen.blue, pixels[4 * index + 2] * alpha);
        if (y === 540) seen.stem += alpha;
        if (alpha < 0.5) continue;
        seen.box = [
          Math.min(box[0], x),
          Math.min(box[1], y),
          Math.max(box[2], x + 1),
          Math.max(box[3], y + 1),
        ];
      }
      return seen;
    },
    [data, at],
  );
}

pageTest('a cell shows nothing of its neighbours at any size', async (page) => {
  for (const size of [3, 31, 120, 333, 700]) {
    const { red, blue } = await look(page, { picture: 'sheet', size });
    assert.deepEqual([size, red, blue], [size, 0, 255]);
  }
});

pageTest('an animated file plays at its own frame times', async (page) => {
  const first = await look(page, { picture: 'loop' }, 49);
  const third = await look(page, { picture: 'loop' }, 200);
  assert.deepEqual([first.red, first.blue, third.red, third.blue], [255, 0, 0, 255]);
});

pageTest('variable and colour fonts are drawn as the CPU painter draws them', async (page) => {
  for (const [font, wanted] of [
    ['regular', 42],
    ['black', 102],
  ]) {
    const { stem } = await look(page, { font });
    assert.ok(Math.abs(stem - wanted) < 1.5, `${font}: ${stem}`);
  }
  const { red, blue, box } = await look(page, { font: 'svg' });
  assert.deepEqual([red, blue], [255, 0]);
  const isInPlace = [855, 435, 1065, 645].every((edge, at) => Math.abs(box[at] - edge) <= 2);
  assert.ok(isInPlace, String(box));
});
