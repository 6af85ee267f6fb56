// Reads the pages of docs/, and the samples on them.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import MarkdownIt from 'markdown-it';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const DOCS = path.join(ROOT, 'docs');
export const FANFARE = path.resolve(
  ROOT,
  process.env.CARGO_TARGET_DIR ?? 'target',
  'debug/fanfare',
);

/** Stands in for the art that samples name. */
const COIN = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-32 -32 64 64">
  <circle r="29" fill="#ffc850" stroke="#a8650e" stroke-width="6"/>
  <rect x="-5" y="-15" width="10" height="30" rx="4" fill="#d98e1c"/>
</svg>`;

/** By their paths under docs/. */
export const pageNames = () =>
  readdirSync(DOCS, { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => name.replaceAll(path.sep, '/'));

export const readPage = (name) => readFileSync(path.join(DOCS, name), 'utf8');

export function samplesOf(name, ...languages) {
  const fences = new MarkdownIt().parse(readPage(name), {}).filter(({ type }) => type === 'fence');
  return fences.filter(({ info }) => languages.includes(info)).map(({ content }) => content);
}

/** A sample that is a file of a pack has its path on its first line. */
export const fileOf = (sample) => /^# ([\w/-]+\.toml)$/m.exec(sample.split('\n')[0])?.[1];

/** Writes the files that a page shows. Those that are shown in parts are joined. */
export function writeFiles(name, folder) {
  const files = new Map([['images/coin.svg', COIN]]);
  for (const art of samplesOf(name, 'svg')) files.set('images/gem.svg', art);
  for (const sample of samplesOf(name, 'toml').filter(fileOf)) {
    files.set(fileOf(sample), (files.get(fileOf(sample)) ?? '') + sample);
  }
  const old = path.join(folder, 'pack.toml');
  const manifest = files.get('pack.toml') ?? (existsSync(old) ? readFileSync(old, 'utf8') : '');
  files.set('pack.toml', manifest.includes('format =') ? manifest : `format = 1\n${manifest}`);
  for (const [file, text] of files) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  }
}
