/**
 * Fanfare for tools and documentation: scripts that seek to any time, and the engine's reasons.
 *
 * ```js
 * import { loadPack } from 'fanfare';
 * import { createPreview } from 'fanfare/preview';
 *
 * const preview = createPreview(canvas, await loadPack(url), { example: 'legendary' });
 * preview.seek(preview.trace.settled);
 * ```
 */

import type { Preview, PreviewOptions } from './preview/types.js';
import type { Pack, Stage } from './types.js';
import type { Fact, PackInfo, RuleOutcome, Showing, Trace } from './wire.js';

export type * from './preview/types.js';
export type {
  ExampleInfo,
  FactInfo,
  FieldInfo,
  FieldType,
  LadderInfo,
  MomentInfo,
  PackInfo,
  Place,
  RuleOutcome,
  Showing,
  Trace,
  Viewport,
} from './wire.js';

/**
 * Shows a script on a canvas, paused at 0.
 *
 * @throws FanfareError for a faulty script or an unknown example.
 */
export declare function createPreview(
  canvas: HTMLCanvasElement,
  pack: Pack<unknown>,
  options: PreviewOptions,
): Preview;

/** All that a script does, with no canvas. */
export declare function trace(pack: Pack<unknown>, options: PreviewOptions): Trace;

/** A pack's moments, kinds of fact, examples and ladders. */
export declare function describe(pack: Pack<unknown>): PackInfo;

/** One of the pack's sounds, to draw its waveform. */
export declare function soundOf(
  pack: Pack<unknown>,
  name: string,
): Promise<AudioBuffer | undefined>;

/**
 * How the rule of each moment of the fact's kind meets it, grandest first. Changes nothing.
 *
 * @throws FanfareError if the pack does not allow the fact.
 */
export declare function explain(on: Stage<unknown> | Preview, fact: Fact): RuleOutcome[];

/** Milliseconds until a highlight or signature may play again. */
export declare function cooldown(on: Stage<unknown> | Preview): number;

/** The plays that are drawn now, back to front. */
export declare function showing(on: Stage<unknown> | Preview): Showing[];
