// Writes docs/ to dist/ as a static site. A link that leads nowhere is an error.

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { build } from 'esbuild';
import { slug } from 'github-slugger';
import highlighter from 'highlight.js/lib/common';
import MarkdownIt from 'markdown-it';
import anchor from 'markdown-it-anchor';

import { DOCS, FANFARE, fileOf, pageNames, readPage, ROOT, writeFiles } from './pages.js';

const DIST = path.join(import.meta.dirname, 'dist');
const INDEX = 'README.md';
/** A sample that is copied should pass. Flashes take too long to look for here. */
const QUICK_CHECKS = 'unreached-moment,length,text-contrast,result-hidden,lost-action';
const { dirname, join, relative } = path.posix;

const markdown = new MarkdownIt({
  html: true,
  highlight(code, info) {
    const language = info.split(',')[0];
    return highlighter.getLanguage(language) ? highlighter.highlight(code, { language }).value : '';
  },
}).use(anchor, { slugify: slug });
const { escapeHtml } = markdown.utils;
// What scrolls sideways must be in reach of the keyboard.
markdown.renderer.rules.table_open = () => '<table tabindex="0">';

const pages = new Map(pageNames().map((name) => [name, markdown.parse(readPage(name), {})]));
const htmlName = (name) => (name === INDEX ? 'index.html' : name.replace(/\.md$/, '.html'));
const inlines = (tokens) => tokens.flatMap((token) => token.children ?? []);
const fanfare = (...words) => execFileSync(FANFARE, words, { encoding: 'utf8', stdio: 'pipe' });

/** Bundles a pack for the site, once, and gives the names of its examples. */
const bundled = new Map();
function bundle(name, source) {
  if (!bundled.has(name)) {
    const file = path.join(DIST, `packs/${name}.fanfare`);
    fanfare('build', source, '--with-examples', '-o', file);
    const { examples } = JSON.parse(fanfare('list', file, '--json'));
    bundled.set(
      name,
      examples.map((example) => example.name),
    );
  }
  return bundled.get(name);
}

function players(page, pack, examples) {
  const file = relative(dirname(page), `packs/${pack}.fanfare`);
  const player = (example) => {
    if (!bundled.get(pack).includes(example)) throw new Error(`${pack} has no example ${example}`);
    return `<live-example pack="${file}" example="${example}"></live-example>`;
  };
  return `<div class="live">${examples.map(player).join('')}</div>\n`;
}

/** A sample that has an example is followed by it, and so is `<!-- live: PACK EXAMPLE… -->`. */
function enliven(page, tokens) {
  const own = path.basename(page, '.md') + '-samples';
  const exampleOf = (token) => /^(?:moments|examples)\/(.+)\.toml/.exec(fileOf(token.content))?.[1];
  if (tokens.some(exampleOf)) {
    const folder = mkdtempSync(path.join(tmpdir(), 'fanfare-manual-'));
    writeFiles(page, folder);
    fanfare('check', folder, '--only', QUICK_CHECKS, '--fresh');
    bundle(own, folder);
    rmSync(folder, { recursive: true });
  }
  const html = (content) => ({ type: 'html_block', content });
  return tokens.flatMap((token) => {
    const [pack, ...examples] = /^<!-- live: (.+) -->/.exec(token.content)?.[1].split(' ') ?? [];
    if (pack && bundle(pack, pack)) return [html(players(page, pack, examples))];
    const plays = token.type === 'fence' && bundled.get(own)?.includes(exampleOf(token));
    return plays ? [token, html(players(page, own, [exampleOf(token)]))] : [token];
  });
}

/** The site has no copy of the repository, so a link into that is left as its words. */
function relink(page, link) {
  const [file, heading] = decodeURI(link.attrGet('href')).split('#');
  if (/^https?:/.test(file)) return;
  const target = file ? join(dirname(page), file) : page;
  const has = (token) => token.attrGet('id') === heading;
  if (!existsSync(path.join(DOCS, target)) || (heading && pages.get(target)?.some(has) === false)) {
    console.error(`docs/${page}: ${link.attrGet('href')} leads nowhere`);
    process.exitCode = 1;
  }
  const address = relative(dirname(page), htmlName(target)) + (heading ? `#${heading}` : '');
  link.attrs = pages.has(target) ? [['href', address]] : [];
}

/** The headings and links of the manual's first page. */
const sections = [];
pages.get(INDEX).forEach((token, index, tokens) => {
  if (token.type === 'heading_open' && token.tag === 'h2')
    sections.push([tokens[index + 1].content]);
  const [link, words] = token.children ?? [];
  if (link?.type === 'link_open') sections.at(-1).push([link.attrGet('href'), words.content]);
});

function menu(page) {
  const item = ([name, words]) =>
    `<li><a href="${relative(dirname(page), htmlName(name))}"${name === page ? ' aria-current="page"' : ''}>${escapeHtml(words)}</a>`;
  const section = ([title, ...links]) => `<p>${title}</p><ul>${links.map(item).join('')}</ul>`;
  return sections.map(section).join('\n');
}

function write(page, tokens) {
  const top = relative(dirname(page), '.') || '.';
  const body = markdown.renderer.render(enliven(page, tokens), markdown.options, {});
  const file = path.join(DIST, htmlName(page));
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(
    file,
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(tokens[1].content.replaceAll('`', ''))} · Fanfare</title>
<link rel="stylesheet" href="${top}/style.css">
${body.includes('<live-example') ? `<script type="module" src="${top}/live.js"></script>` : ''}
<header><a href="${top}/index.html">Fanfare</a></header>
<main>${body.replaceAll('<pre>', '<pre tabindex="0">')}</main>
<nav aria-label="Manual">${menu(page)}</nav>
</html>\n`,
  );
}

rmSync(DIST, { recursive: true, force: true });
mkdirSync(path.join(DIST, 'packs'), { recursive: true });
const listed = sections.flatMap(([, ...links]) => links.map(([name]) => name));
for (const [page, tokens] of pages) {
  if (page !== INDEX && !listed.includes(page)) throw new Error(`docs/${INDEX} lacks ${page}`);
  for (const link of inlines(tokens)) if (link.type === 'link_open') relink(page, link);
  write(page, tokens);
}
cpSync(path.join(DOCS, 'images'), path.join(DIST, 'images'), { recursive: true });
const player = path.join(ROOT, 'web/player/dist');
const isNeeded = (file) => !/^(packs|types|node)/.test(path.relative(player, file));
cpSync(player, path.join(DIST, 'player'), { recursive: true, filter: isNeeded });
await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ['src/live.ts', 'src/style.css'],
  // The player finds its wasm and its worker beside its own scripts.
  alias: { fanfare: './player/index.js', 'fanfare/preview': './player/preview.js' },
  external: ['./player/*'],
  bundle: true,
  format: 'esm',
  outdir: DIST,
});
