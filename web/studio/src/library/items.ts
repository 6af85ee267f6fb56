/** What the library lists: presets, which a game sends, and effects, which a moment uses. */

import type { Pack } from 'fanfare';
import type { PackInfo } from 'fanfare/internal';
import type { Line } from 'fanfare/preview';

import type { OpenPack } from '../data/packs.js';
import type { Effect } from '../data/wire.js';
import { type FactLine, isFact, parseScript } from '../state/script.js';
import type { EffectPack } from './effects.js';

export const ALL = 'all';
export const PRESETS = 'presets';

export type Values = Record<string, unknown>;

export interface Item {
  /** Unlike its name, this differs between a preset and an effect. */
  id: string;
  name: string;
  group: string;
  about: string;
  isPreset: boolean;
  pack: Pack<unknown>;
  /** Where it has one that places its stand-ins. */
  example?: string;
  lines: Line[];
  /** Its fields are the preset's, or the effect's parameters. */
  fact: PackInfo['facts'][number];
  /** The fields that are times. */
  times: string[];
}

export function presetsOf({ pack, info, entries }: OpenPack): Item[] {
  return info.moments.flatMap((moment) => {
    const shown = entries.filter((entry) => entry.moment === moment);
    const entry = shown.find(({ name }) => name === moment.name) ?? shown[0];
    const fact = info.facts.find(({ name }) => name === moment.fact);
    if (!entry || !fact) return [];
    return {
      id: entry.name,
      name: moment.name,
      group: PRESETS,
      about: moment.about,
      isPreset: true,
      pack,
      example: entry.example?.name,
      lines: parseScript(entry.script),
      fact,
      times: [],
    };
  });
}

export function effectsOf(effects: Effect[], { pack, info }: EffectPack): Item[] {
  return effects.flatMap(({ example: id, ...effect }) => {
    const example = info.examples.find(({ name }) => name === id);
    const fact = info.facts.find(({ name }) => name === id);
    if (!example || !fact) return [];
    return { ...effect, id, isPreset: false, pack, lines: parseScript(example.script), fact };
  });
}

/** Whether each word is somewhere in its name, group, description or fields. */
export function matches({ name, group, about, fact }: Item, sought: string): boolean {
  const fields = fact.fields.map((field) => field.name).join(' ');
  const text = `${name} ${group} ${about} ${fields}`.toLowerCase();
  return sought
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function firstFact({ lines, fact }: Item): FactLine | undefined {
  return lines.filter(isFact).find(({ kind }) => kind === fact.name);
}

export function exampleValues(item: Item): Values {
  return (firstFact(item)?.data ?? {}) as Values;
}

/** Its script, with one fact alone, which has these values. */
export function linesWith(item: Item, data: Values): Line[] {
  const first = firstFact(item);
  return item.lines.flatMap((line) => {
    if (line === first) return { ...first, data };
    return isFact(line) ? [] : line;
  });
}
