import { defineConfig } from 'vite';

export default defineConfig({
  // A review site may lie at any path of its host.
  base: './',
  build: {
    // Nothing inline, so that the pages run under a strict content security policy.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: 'assets/licenses.md' },
  },
  worker: { format: 'es' },
});
