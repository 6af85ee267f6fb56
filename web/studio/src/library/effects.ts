/** The effects of each open pack, and the pack that can play them. */

import { effect, signal } from '@preact/signals';
import { loadPack, type Pack } from 'fanfare';
import { describe, type PackInfo } from 'fanfare/internal';

import { get } from '../data/api.js';
import { documentOf } from '../data/packs.js';
import type { Library } from '../data/wire.js';
import { workspace } from '../data/workspace.js';
import { complain } from '../state/notice.js';

export interface EffectPack {
  pack: Pack<unknown>;
  info: PackInfo;
}

/** By the id of their pack. */
export const libraries = signal<Readonly<Record<string, Library & { revision: string }>>>({});

const asked = new Map<string, string>();

/** Lists the effects of every open pack, and again whenever one changes, until it is stopped. */
export function followLibraries(): () => void {
  return effect(() => {
    for (const { id, revision } of workspace.value?.packs ?? []) {
      if (!revision || asked.get(id) === revision) continue;
      asked.set(id, revision);
      get<Library>(documentOf({ id, revision }, 'library.json')).then((library) => {
        if (asked.get(id) !== revision) return;
        libraries.value = { ...libraries.peek(), [id]: { ...library, revision } };
      }, complain);
    }
  });
}

/** The caller destroys its pack. */
export async function loadEffects(id: string, revision: string): Promise<EffectPack> {
  const address = new URL(documentOf({ id, revision }, 'library.fanfare'), location.href);
  const pack = await loadPack(address, { lazy: true });
  return { pack, info: describe(pack) };
}
