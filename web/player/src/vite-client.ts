/** The page's half of the Vite plugin. Not a public API. */

import { Reloader } from './pack/reloader.js';
import { ON_STAGE, type Watched } from './stage/open.js';

interface HotContext {
  on(event: 'fanfare:saved', listener: (bundle: string) => void): void;
}

export function followSaves(pack: URL, bundle: string, hot: HotContext | undefined): void {
  const reloaders = new Set<Reloader>();
  (pack as Watched)[ON_STAGE] = (stage) => {
    const life = new AbortController();
    const reloader = new Reloader(stage, life.signal);
    reloaders.add(reloader);
    stage.onDestroy(() => {
      life.abort();
      reloaders.delete(reloader);
    });
  };

  const reload = async (): Promise<void> => {
    // A game that loads the pack itself can only start again.
    if (reloaders.size === 0) return location.reload();
    const bytes = await (await fetch(pack, { cache: 'reload' })).arrayBuffer();
    for (const reloader of reloaders) await reloader.reload(bytes);
  };
  let latest = Promise.resolve();
  hot?.on('fanfare:saved', (saved) => {
    if (saved === bundle) latest = latest.then(reload).catch(reportError);
  });
}
