// The test page, the package and the native results, on loopback.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after } from 'node:test';

import { ROOT, serve } from 'fanfare-testing';

export const DIST = path.join(ROOT, 'web/player/dist');
/** `cargo xtask test web` writes the fixture's bundle and the native results here. */
const REFERENCE = path.join(ROOT, 'target/reference');
const PAGE = path.join(import.meta.dirname, 'page');

export const reference = JSON.parse(readFileSync(path.join(REFERENCE, 'index.json'), 'utf8'));

// Every test runs under the strictest policy that the package promises to work with.
export const site = await serve(
  { '/dist/': DIST, '/reference/': REFERENCE, '/other/': PAGE, '/': PAGE },
  { 'content-security-policy': "default-src 'self' 'wasm-unsafe-eval'" },
);

after(site.close);
