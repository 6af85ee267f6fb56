/** What the Studio needs of the player. It is no part of the API, and changes freely. */

import type { Screen } from '../wasm/bindings.js';
import { call, fromJson, toJson } from './engine.js';
import { LoadedPack } from './pack/pack.js';
import { ScriptPreview } from './preview/preview.js';
import type { Preview } from './preview/types.js';
import type { LiveStage } from './stage/stage.js';
import type { Pack, Stage } from './types.js';
import type { Fact, PackInfo, RuleOutcome } from './wire.js';

export type {
  ExampleInfo,
  FieldInfo,
  FieldType,
  MomentInfo,
  PackInfo,
  RuleOutcome,
} from './wire.js';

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

function screenOf(on: Stage<unknown> | Preview): Screen {
  if (on instanceof ScriptPreview) return on.screen;
  const stage = on as LiveStage;
  stage.catchUp();
  return stage.screen;
}
