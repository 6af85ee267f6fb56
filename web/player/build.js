// Bundles the player into dist/. `cargo xtask web` runs this once it has made wasm/ and dist/packs/.

import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { build } from 'esbuild';

const ENTRIES = ['index', 'element', 'preview', 'link', 'vite-client', 'internal', 'worker'];
const ADAPTERS = ['pixi', 'phaser', 'three', 'react'];

process.chdir(import.meta.dirname);

for (const old of readdirSync('dist').filter((name) => name !== 'packs')) {
  rmSync(`dist/${old}`, { recursive: true });
}

// Chunks lie beside the wasm and the worker, which they find by their own address.
await build({
  entryPoints: [...ENTRIES, ...ADAPTERS].map((name) => `src/${name}.ts`),
  absWorkingDir: import.meta.dirname,
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  splitting: true,
  loader: { '.wasm': 'binary' },
  format: 'esm',
  target: 'es2022',
  minify: true,
  sourcemap: true,
});

await build({
  entryPoints: ['node/bin.ts', 'node/vite.ts'],
  absWorkingDir: import.meta.dirname,
  outdir: 'dist/node',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});

const compiler = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));
const declarations = ['--declaration', '--emitDeclarationOnly', '--noCheck'];
for (const [project, folder] of Object.entries({ '.': 'dist/types', node: 'dist/node' })) {
  const places = ['--project', project, '--outDir', folder];
  execFileSync(process.execPath, [compiler, ...declarations, ...places], { stdio: 'inherit' });
}

copyFileSync('wasm/bindings_bg.wasm', 'dist/fanfare.wasm');
for (const licence of ['LICENSE-APACHE', 'LICENSE-MIT'])
  copyFileSync(`../../${licence}`, `dist/${licence}`);
