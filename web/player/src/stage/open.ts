/** Loads all that a stage needs, and starts it. */

import { LoadedPack } from '../pack/pack.js';
import type { Pack, Source } from '../types.js';
import { checkRenderer } from './display.js';
import { Layer } from './layer.js';
import { LiveStage, type Setup } from './stage.js';

export const ON_STAGE = Symbol();

/** In development, the address of a pack that is told of each stage that plays it. */
export interface Watched {
  [ON_STAGE]?: (stage: LiveStage) => void;
}

export async function openStage(
  on: HTMLElement,
  pack: Pack<unknown> | Source | readonly Source[],
  options: Setup,
): Promise<LiveStage> {
  Layer.check(on);
  checkRenderer(options.renderer);
  const isLoaded = pack instanceof LoadedPack;
  const loaded = isLoaded ? LoadedPack.of(pack) : await LoadedPack.load(pack as Source, options);
  let stage: LiveStage | undefined;
  try {
    const made = (stage = new LiveStage(on, loaded, options));
    (pack as Watched)[ON_STAGE]?.(made);
    made.configure(options.settings ?? {});
    made.resize();
    const images = Object.entries(options.images ?? {});
    await Promise.all(images.map(([slot, picture]) => made.setImage(slot, picture)));
    return made;
  } catch (fault) {
    stage?.destroy();
    throw fault;
  } finally {
    // The stage is now the only user of a pack that it loaded.
    if (!isLoaded) loaded.destroy();
  }
}
