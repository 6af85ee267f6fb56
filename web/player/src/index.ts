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

import { LoadedPack } from './pack/pack.js';
import { openStage } from './stage/open.js';
import type {
  AnyFacts,
  LoadOptions,
  FactsOf,
  Pack,
  PackUrl,
  Pieces,
  Source,
  Stage,
  StageOptions,
} from './types.js';

export { FanfareError } from './error.js';
export type * from './types.js';
export type {
  Camera,
  Ending,
  Event as FanfareEvent,
  Fact,
  Form,
  Id,
  IdParts,
  Input,
  Insets,
  Level,
  Name,
  Pulse,
  Reason,
  Settings,
  SettingsChange,
  Target,
  Viewport,
} from './wire.js';

/** Loads a bundle from `fanfare build`, and makes its light and sounds off the main thread. */
export function loadPack<Facts = AnyFacts>(
  source: PackUrl<Facts> | Source,
  options?: LoadOptions,
): Promise<Pack<Facts>>;
/** Loads bundles of single moments as one pack. */
export function loadPack<Each extends Pieces>(
  pieces: Each,
  options?: LoadOptions,
): Promise<Pack<FactsOf<Each>>>;
/** Loads bundles from `fanfare build --only` as one pack. */
export function loadPack<Facts = AnyFacts>(
  pieces: readonly Source[],
  options?: LoadOptions,
): Promise<Pack<Facts>>;
export function loadPack<Facts>(
  source: Source | readonly Source[],
  options: LoadOptions = {},
): Promise<Pack<Facts>> {
  return LoadedPack.load(source, options);
}

/**
 * Lays a stage over an element, or over the whole window for `document.body`. Input passes through
 * it, except at an action's button.
 */
export function createStage<Facts = AnyFacts>(
  on: HTMLElement,
  pack: Pack<Facts> | PackUrl<Facts> | Source,
  options?: StageOptions,
): Promise<Stage<Facts>>;
/** A stage for bundles of single moments. */
export function createStage<Each extends Pieces>(
  on: HTMLElement,
  pieces: Each,
  options?: StageOptions,
): Promise<Stage<FactsOf<Each>>>;
/** A stage for bundles from `fanfare build --only`. */
export function createStage<Facts = AnyFacts>(
  on: HTMLElement,
  pieces: readonly Source[],
  options?: StageOptions,
): Promise<Stage<Facts>>;
export async function createStage<Facts>(
  on: HTMLElement,
  pack: Pack<Facts> | Source | readonly Source[],
  options: StageOptions = {},
): Promise<Stage<Facts>> {
  return openStage(on, pack, options);
}
