/** What forms are made from: the format's keys, and the names that the open pack has. */

import { effect, type ReadonlySignal, signal } from '@preact/signals';

import { complain } from '../state/notice.js';
import { get, post } from './api.js';
import { currentPack, currentRevision } from './documents.js';
import type { Grammar, KeyInfo, Names, SampleRequest, Samples } from './wire.js';
import { isLive } from './workspace.js';

const loadedGrammar = signal<Grammar>();
const loadedNames = signal<Names>();

/** Both are absent until they have loaded, and in a review site. */
export const grammar: ReadonlySignal<Grammar | undefined> = loadedGrammar;
export const names: ReadonlySignal<Names | undefined> = loadedNames;

/** A section's own keys, and then those that it includes. */
export function keysOf(section: string | undefined): KeyInfo[] {
  const declared = grammar.value?.sections[section ?? ''];
  const all = declared ? [...declared.keys, ...declared.includes.flatMap(keysOf)] : [];
  return all.filter((key, index) => all.findIndex(({ name }) => name === key.name) === index);
}

/** An easing's values at even steps from 0 to 1, or nothing if it is no easing. */
export async function sampleEase(ease: string): Promise<number[] | undefined> {
  return (await sample({ eases: [ease], colors: [] })).eases[0] ?? undefined;
}

/** A colour or a gradient of the open pack as CSS, or nothing if it is neither. */
export async function sampleColor(color: string): Promise<string | undefined> {
  return (await sample({ eases: [], colors: [color] })).colors[0] ?? undefined;
}

export function sample(request: SampleRequest): Promise<Samples> {
  return post(`api/packs/${currentPack.peek()}/samples`, request);
}

effect(() => {
  if (isLive.value) get<Grammar>('api/grammar').then((it) => (loadedGrammar.value = it), complain);
});

effect(() => {
  void currentPack.value;
  loadedNames.value = undefined;
});

effect(() => {
  if (!isLive.value || !currentRevision.value) return;
  let isCurrent = true;
  const loading = get<Names>(`api/packs/${currentPack.value}/names`);
  loading.then((it) => isCurrent && (loadedNames.value = it), complain);
  return () => (isCurrent = false);
});
