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

import type { Screen } from '../wasm/door.js';
import { call, fromJson, toJson } from './door.js';
import { LoadedPack } from './pack/pack.js';
import { ScriptPreview } from './preview/preview.js';
import { openScript } from './preview/script.js';
import type { Preview, PreviewOptions } from './preview/types.js';
import type { LiveStage } from './stage/stage.js';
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
  script.screen.free();
  return script.trace;
}

/** A pack's moments, kinds of fact, examples and ladders. */
export function describe(pack: Pack<unknown>): PackInfo {
  return fromJson(LoadedPack.of(pack).bundle.describe());
}

/** One of the pack's sounds, to draw its waveform. */
export function soundOf(pack: Pack<unknown>, name: string): Promise<AudioBuffer | undefined> {
  return LoadedPack.of(pack).sound(name);
}

/**
 * How the rule of each moment of the fact's kind meets it, grandest first. Changes nothing.
 *
 * @throws FanfareError if the pack does not allow the fact.
 */
export function explain(on: Stage<unknown> | Preview, fact: Fact): RuleOutcome[] {
  return fromJson(call(() => screenOf(on).explain(toJson(fact))));
}

/** Milliseconds until a highlight or signature may play again. */
export function cooldown(on: Stage<unknown> | Preview): number {
  return screenOf(on).cooldown();
}

/** The plays that are drawn now, back to front. */
export function showing(on: Stage<unknown> | Preview): Showing[] {
  return fromJson(screenOf(on).showing());
}

function screenOf(on: Stage<unknown> | Preview): Screen {
  if (on instanceof ScriptPreview) return on.screen;
  const stage = on as LiveStage;
  stage.catchUp();
  return stage.screen;
}
