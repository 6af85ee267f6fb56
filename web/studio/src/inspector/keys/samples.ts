/** Easings and colours as the engine reads them. Those that one rendering asks for go in one request. */

import { signal } from '@preact/signals';

import { sample } from '../../data/declarations.js';
import { complain } from '../../state/notice.js';
import { openPack } from '../../state/session.js';

const MOST_KEPT = 2000;

const known = signal(new Map<string, number[] | string | null>());
const asked = new Set<string>();
let wanted: { kind: 'eases' | 'colors'; text: string; key: string }[] = [];

export function curveOf(ease: string): number[] | undefined {
  return sampled('eases', ease, `ease ${ease}`) as number[] | undefined;
}

/** As CSS. */
export function swatchOf(color: string): string | undefined {
  const palette = openPack.value?.palette ?? [];
  if (/^#[\da-f]{3,8}$/i.test(color)) return color;
  const named = palette.find(({ name }) => name === color)?.swatch;
  return (
    named ?? (sampled('colors', color, `${color} ${JSON.stringify(palette)}`) as string | undefined)
  );
}

function sampled(kind: 'eases' | 'colors', text: string, key: string): unknown {
  if (text && !asked.has(key)) {
    asked.add(key);
    if (wanted.push({ kind, text, key }) === 1)
      setTimeout(() => void fetchWanted().catch(complain));
  }
  return known.value.get(key) ?? undefined;
}

async function fetchWanted(): Promise<void> {
  const [eases = [], colors = []] = ['eases', 'colors'].map((of) =>
    wanted.filter(({ kind }) => kind === of),
  );
  wanted = [];
  const answer = await sample({
    eases: eases.map(({ text }) => text),
    colors: colors.map(({ text }) => text),
  });
  const all = new Map(known.peek());
  if (all.size > MOST_KEPT) [all, asked].forEach((kept) => kept.clear());
  eases.forEach(({ key }, index) => all.set(key, answer.eases[index] ?? null));
  colors.forEach(({ key }, index) => all.set(key, answer.colors[index] ?? null));
  known.value = all;
}
