/**
 * Fanfare for web games.
 *
 * ```js
 * import { createStage } from 'fanfare';
 * import craft from 'fanfare/packs/craft';
 *
 * const stage = await createStage(document.body, craft);
 * const how = await stage.send('craft', { item: 'Dawnbreaker', band: 'legendary' }).ended;
 * ```
 */

import type { AnyFacts, LoadOptions, Pack, PackUrl, Source, Stage, StageOptions } from './types.js';

export { FanfareError } from './error.js';
export type * from './types.js';
export type {
  Ending,
  Event,
  Fact,
  Form,
  Id,
  IdParts,
  Input,
  Insets,
  Level,
  Pulse,
  Reason,
  Settings,
  SettingsChange,
} from './wire.js';

/** Loads a bundle from `fanfare build`, and makes its light and sounds off the main thread. */
export declare function loadPack<Facts = AnyFacts>(
  source: PackUrl<Facts> | Source,
  options?: LoadOptions,
): Promise<Pack<Facts>>;

/**
 * Lays a stage over an element, or over the whole window for `document.body`. Input passes through
 * it, except at an action's button.
 */
export declare function createStage<Facts = AnyFacts>(
  on: HTMLElement,
  pack: Pack<Facts> | PackUrl<Facts> | Source,
  options?: StageOptions,
): Promise<Stage<Facts>>;
