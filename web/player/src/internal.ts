/** What the Studio needs of the player. It is no part of the API, and changes freely. */

import { call, fromJson, toJson } from './engine.js';
import { LoadedPack } from './pack/pack.js';
import { PatchedPack } from './pack/patched.js';
import type { ScriptPreview } from './preview/preview.js';
import * as tools from './preview/tools.js';
import type { Preview } from './preview/types.js';
import type { Pack } from './types.js';
import type { Fact, PackInfo, RuleOutcome } from './wire.js';

export type {
  ExampleInfo,
  FieldInfo,
  FieldType,
  LayerProbe,
  MomentInfo,
  PackInfo,
  RuleOutcome,
} from './wire.js';

/** A pack's moments, kinds of fact, examples and ladders. */
export function describe(pack: Pack<unknown>): PackInfo {
  return tools.describe(LoadedPack.of(pack));
}

/** The pack with a patch from the Studio's server, which changes these compositions and sounds. */
export function patchPack(
  pack: Pack<unknown>,
  patch: Uint8Array,
  bodies: readonly number[],
  sounds: readonly string[],
): Pack<unknown> {
  return new PatchedPack(LoadedPack.of(pack), patch, bodies, sounds);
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
export function explain(on: Preview, fact: Fact): RuleOutcome[] {
  return fromJson(call(() => (on as ScriptPreview).tools.explain(toJson(fact))));
}

/** Milliseconds until a highlight or signature may play again. */
export function cooldown(on: Preview): number {
  return (on as ScriptPreview).tools.cooldown();
}

/** Where each layer is at the playhead, back to front, and the stage's left, top and scale. */
export function probe(on: Preview): ReturnType<ScriptPreview['probe']> {
  return (on as ScriptPreview).probe();
}
