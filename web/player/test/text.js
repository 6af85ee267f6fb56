// Fitting, and other scripts.

import assert from 'node:assert/strict';

import { pageTest } from './support.js';

/** What is drawn for some words in a box 900 wide: each string, in order, with its edges. */
function drawn(page, words, at, fact = { kind: 'label', data: { words } }) {
  return page.evaluate(
    async ([fact, at]) => {
      const script = [{ at: 0, do: 'fact', ...fact }];
      const preview = t.createPreview(t.canvas, (t.pack ??= await t.load()), {
        script,
        width: 1920,
      });
      const pieces = [];
      t.spy(CanvasRenderingContext2D.prototype, 'fillText', (context, text, x) => {
        const { a: scale, e: origin } = context.getTransform();
        const left = origin + x * scale;
        pieces.push({
          text,
          left,
          right: left + context.measureText(text).width * scale,
          size: scale * 100,
        });
      });
      preview.seek(at);
      const spoken = preview.trace.events.find(({ event }) => event === 'announce').text;
      preview.destroy();
      return { pieces, spoken };
    },
    [fact, at],
  );
}

const SETTLED = 2000;
/** Every letter of these short texts shows by now, and is still drawn by itself. */
const ARRIVING = 300;

pageTest(
  'long text wraps evenly, shrinks, then ends in an ellipsis that spares numbers',
  async (page) => {
    const wrapped = (await drawn(page, 'The quick brown fox jumps over it', SETTLED)).pieces;
    assert.deepEqual(
      wrapped.map(({ text }) => text),
      ['The quick brown', 'fox jumps over it'],
    );
    assert.equal(Math.round(wrapped[0].size), 80);

    const name = `${'Wolfeschlegelstein '.repeat(10)}scores 12,345`;
    const { pieces, spoken } = await drawn(page, name, SETTLED);
    assert.equal(pieces.length, 2);
    assert.equal(Math.round(pieces[0].size), 48);
    assert.match(pieces[1].text, /… 12,345$/);
    assert.equal(spoken, name);

    const number = '1234567890'.repeat(4);
    const whole = (await drawn(page, number, SETTLED)).pieces;
    assert.deepEqual(
      whole.map(({ text }) => text),
      [number],
    );
    for (const { left, right } of [...pieces, ...whole]) assert.ok(left > 509 && right < 1411);
  },
);

pageTest(
  'staggered Arabic stays joined and runs right to left, and no grapheme is split',
  async (page) => {
    const { pieces } = await drawn(page, 'مرحبا بكم 42', ARRIVING);
    assert.deepEqual(
      pieces.map(({ text }) => text),
      ['مرحبا', 'بكم', '4', '2'],
    );
    const fromLeft = pieces.toSorted((one, other) => one.left - other.left).map(({ text }) => text);
    assert.deepEqual(fromLeft, ['4', '2', 'بكم', 'مرحبا']);

    const mixed = (await drawn(page, 'e\u0301👩‍👩‍👧勝利', ARRIVING)).pieces;
    assert.deepEqual(
      mixed.map(({ text }) => text),
      ['e\u0301', '👩‍👩‍👧', '勝', '利'],
    );
  },
);

pageTest('lines break at soft hyphens, and in scripts that have no spaces', async (page) => {
  const lines = async (words) => (await drawn(page, words, SETTLED)).pieces.map(({ text }) => text);
  assert.deepEqual(await lines('Donaudampfschiff\u00adfahrtsgesellschaft'), [
    'Donaudampfschiff-',
    'fahrtsgesellschaft',
  ]);
  const [first, second] = await lines('勝利勝利勝利勝。利勝利勝利勝');
  assert.ok(second && !second.startsWith('。'), `${first} / ${second}`);
});

pageTest('a right-to-left name does not turn its English line round', async (page) => {
  const fact = { kind: 'lettering', data: { name: 'שלום!', count: 3 } };
  const { pieces, spoken } = await drawn(page, '', SETTLED, fact);
  const start = pieces.findIndex(({ text }) => text === 'שלום!');
  assert.ok(pieces[start].right <= pieces[start + 1].left + 0.01);
  assert.match(pieces[start + 1].text, /^ found/);
  assert.equal(spoken, 'en other 3 3 שלום!');
});
