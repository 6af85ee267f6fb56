/**
 * Fanfare for tools and documentation: scripts that seek to any time.
 *
 * ```js
 * import { loadPack } from 'fanfare';
 * import { createPreview } from 'fanfare/preview';
 *
 * const preview = createPreview(canvas, await loadPack(url), { example: 'legendary' });
 * preview.seek(preview.trace.settled);
 * ```
 */

import { LoadedPack } from './pack/pack.js';
import { ScriptPreview } from './preview/preview.js';
import { openScript } from './preview/script.js';
import type { Preview, PreviewOptions } from './preview/types.js';
import type { Pack } from './types.js';
import type { Trace } from './wire.js';

export type * from './preview/types.js';
export type { Trace, Viewport } from './wire.js';

/**
 * Shows a script on a canvas, paused at 0.
 *
 * @throws FanfareError for a faulty script or an unknown example.
 */
export function createPreview(
  canvas: HTMLCanvasElement,
  pack: Pack<unknown>,
  options: PreviewOptions,
): Preview {
  return new ScriptPreview(canvas, LoadedPack.of(pack), options);
}

/** All that a script does, with no canvas. */
export function trace(pack: Pack<unknown>, options: PreviewOptions): Trace {
  const script = openScript(LoadedPack.of(pack), options);
  script.free();
  return script.trace;
}
