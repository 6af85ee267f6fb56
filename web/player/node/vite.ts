/**
 * Lets a game import a pack's folder, typed, and reloads it in the running game on each save.
 *
 * ```js
 * export default defineConfig({ plugins: [fanfare()] }); // vite.config.js
 *
 * import pack from './moments/pack.toml';
 * const stage = await createStage(document.body, pack);
 * ```
 */

import { createHash } from 'node:crypto';
import path from 'node:path';

import { normalizePath, type Plugin, type ViteDevServer } from 'vite';

import { PackBuild } from './pack-build.js';

/** An editor's save is several events, so wait for this many milliseconds of quiet. */
const QUIET = 40;

export default function fanfare(): Plugin {
  const packs = new Map<string, PackBuild>();
  let cache = '';
  let server: ViteDevServer | undefined;

  function packAt(manifest: string): PackBuild {
    const folder = path.dirname(manifest);
    const place = createHash('sha256').update(folder).digest('hex').slice(0, 12);
    const pack = packs.get(manifest) ?? new PackBuild(folder, path.join(cache, 'fanfare', place));
    packs.set(manifest, pack);
    return pack;
  }

  return {
    name: 'fanfare',
    enforce: 'pre',

    // The package finds its wasm and its worker beside itself, and its entry points share state.
    config: () => ({ optimizeDeps: { exclude: ['fanfare'] } }),

    configResolved(config) {
      cache = config.cacheDir;
    },

    configureServer(started) {
      server = started;
      const timers = new Map<PackBuild, NodeJS.Timeout>();
      started.watcher.on('all', (_, file) => {
        for (const pack of packs.values()) {
          if (!pack.reads(file)) continue;
          clearTimeout(timers.get(pack));
          timers.set(
            pack,
            setTimeout(() => void reload(pack, started), QUIET),
          );
        }
      });
    },

    async load(id) {
      if (path.basename(id) !== 'pack.toml') return;
      const pack = packAt(id);
      try {
        await pack.build();
      } finally {
        if (server) server.watcher.add(pack.sources);
        else for (const source of pack.sources) this.addWatchFile(source);
      }
      const bundle = JSON.stringify(`${normalizePath(pack.bundle)}?url&no-inline`);
      const lines = [`import url from ${bundle};`, 'const pack = new URL(url, import.meta.url);'];
      if (server) {
        lines.push(
          "import { followSaves } from 'fanfare/vite/client';",
          `followSaves(pack, ${JSON.stringify(pack.bundle)}, import.meta.hot);`,
        );
      }
      return [...lines, 'export default pack;'].join('\n');
    },

    // Otherwise a change to `pack.toml` would reload the page.
    hotUpdate: ({ file }) => (packs.has(file) ? [] : undefined),
  };
}

/** A pack that does not compile is shown over the game, which plays on with the last good one. */
async function reload(pack: PackBuild, { hot, watcher }: ViteDevServer): Promise<void> {
  try {
    await pack.build();
    // An empty update takes the last fault off the screen.
    hot.send({ type: 'update', updates: [] });
    hot.send('fanfare:saved', pack.bundle);
  } catch (fault) {
    const { message } = fault as Error;
    hot.send({ type: 'error', err: { message, stack: '', plugin: 'fanfare' } });
  }
  watcher.add(pack.sources);
}
