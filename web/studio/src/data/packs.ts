/** Packs as the player has loaded them, each with what the gallery lists. */

import { computed, effect, signal } from '@preact/signals';
import { type Level, loadPack, type Pack } from 'fanfare';
import {
  describe,
  type ExampleInfo,
  type MomentInfo,
  type PackInfo,
  patchPack,
} from 'fanfare/internal';

import { blankRecord } from '../state/script.js';
import { complain } from '../state/notice.js';
import { get, post } from './api.js';
import type { Catalogue, Draft, Track, Viewing } from './wire.js';
import { workspace } from './workspace.js';

/** A replaced pack may still be drawn for this long. */
const GRACE_MS = 10_000;
const DRAFT_GRACE_MS = 1000;

export interface OpenPack {
  id: string;
  revision: string;
  pack: Pack<unknown>;
  /** Whether `pack` has changes that are not saved. The rest is as it was saved. */
  isDraft?: boolean;
  info: PackInfo;
  palette: Catalogue['palette'];
  entries: Entry[];
  /** The pack with nothing grander than a level. */
  capped: Map<Level, Promise<Pack<unknown>>>;
}

/** Something to open: an example, or a moment that has none. */
export interface Entry {
  name: string;
  about: string;
  level: Level;
  script: string;
  moment?: MomentInfo;
  example?: ExampleInfo;
  slug?: string;
  duration?: number;
  /** The time of the frame that stands for it. */
  poster: number;
}

const savedPacks = signal<Readonly<Record<string, OpenPack>>>({});
const draft = signal<{ id: string; pack: Pack<unknown> }>();

export const openPacks = computed((): Readonly<Record<string, OpenPack>> => {
  const saved = draft.value && savedPacks.value[draft.value.id];
  if (!saved || !draft.value) return savedPacks.value;
  return { ...savedPacks.value, [saved.id]: { ...saved, pack: draft.value.pack, isDraft: true } };
});

const wanted = signal<readonly string[]>([]);
const asked = new Map<string, { revision: string; loading: Promise<void> }>();

/** Loads a pack, and again whenever it changes. */
export function want(id: string): void {
  if (!wanted.peek().includes(id)) wanted.value = [...wanted.peek(), id];
}

export function documentOf(openPack: Pick<OpenPack, 'id' | 'revision'>, path: string): string {
  return `data/${openPack.id}/${path}?${openPack.revision}`;
}

export function packUpTo(openPack: OpenPack, level: Level): Promise<Pack<unknown>> {
  const loading =
    openPack.capped.get(level) ?? loadBundle(documentOf(openPack, `up-to-${level}.fanfare`));
  openPack.capped.set(level, loading);
  return loading;
}

/** The layers that a script plays, in the draft if there is one. It needs the server. */
export function tracksOf(openPack: OpenPack, viewing: Viewing): Promise<Track[]> {
  return post(`api/packs/${openPack.id}/tracks${openPack.isDraft ? '?draft' : ''}`, viewing);
}

/** Resolves once that revision has loaded, or a later one has overtaken it. */
export function showRevision(id: string, revision: string): Promise<void> {
  const known = asked.get(id);
  if (known?.revision === revision) return known.loading;
  const loading = load(id, revision).catch(complain);
  asked.set(id, { revision, loading });
  return loading;
}

/** A patch is of no use once the pack that it was made for has been replaced. */
export async function loadDraft(
  id: string,
  { revision, swapped, sounds }: Draft,
  bundle: Uint8Array,
): Promise<Pack<unknown> | undefined> {
  if (!swapped) return loadPack(bundle, { lazy: true });
  const saved = savedPacks.peek()[id];
  if (saved?.revision === revision) return patchPack(saved.pack, bundle, swapped, sounds);
}

export function showDraft(id: string, pack: Pack<unknown>): void {
  dropDraft();
  draft.value = { id, pack };
}

export function dropDraft(): void {
  const old = draft.peek();
  draft.value = undefined;
  if (old) setTimeout(() => old.pack.destroy(), DRAFT_GRACE_MS);
}

effect(() => {
  for (const { id, revision } of workspace.value?.packs ?? []) {
    if (revision && wanted.value.includes(id)) void showRevision(id, revision);
  }
});

function loadBundle(path: string): Promise<Pack<unknown>> {
  return loadPack(new URL(path, location.href), { lazy: true });
}

async function load(id: string, revision: string): Promise<void> {
  const [pack, catalogue] = await Promise.all([
    loadBundle(documentOf({ id, revision }, 'pack.fanfare')),
    get<Catalogue>(documentOf({ id, revision }, 'catalogue.json')),
  ]);
  if (asked.get(id)?.revision !== revision) return pack.destroy();
  const info = describe(pack);
  const entries = entriesOf(info, catalogue);
  const old = savedPacks.value[id];
  const openPack = {
    id,
    revision,
    pack,
    info,
    entries,
    palette: catalogue.palette,
    capped: new Map(),
  };
  savedPacks.value = { ...savedPacks.value, [id]: openPack };
  if (old) setTimeout(() => retire(old), GRACE_MS);
}

function retire(openPack: OpenPack): void {
  openPack.pack.destroy();
  for (const loading of openPack.capped.values())
    loading.then(
      (pack) => pack.destroy(),
      () => {},
    );
}

function entriesOf(info: PackInfo, catalogue: Catalogue): Entry[] {
  const examples = info.examples.map((example): Entry => {
    const card = catalogue.examples.find(({ name }) => name === example.name);
    const moment = info.moments.find(({ name }) => name === (card?.moment ?? example.name));
    return {
      name: example.name,
      about: example.about,
      level: moment?.level ?? 'result',
      script: example.script,
      moment,
      example,
      slug: card?.slug,
      duration: card?.duration ?? undefined,
      poster: card?.poster ?? 0,
    };
  });
  const isShown = (moment: MomentInfo): boolean =>
    examples.some((entry) => entry.moment === moment || entry.name === moment.name);
  const others = info.moments
    .filter((moment) => !isShown(moment))
    .map((moment): Entry => {
      const data = blankRecord(info.facts.find(({ name }) => name === moment.fact)?.fields ?? []);
      const script = JSON.stringify({ at: 0, do: 'fact', kind: moment.fact, data });
      return {
        name: moment.name,
        about: moment.about,
        level: moment.level,
        script,
        moment,
        poster: 0,
      };
    });
  // The pack's own come first, and the steps of a ladder stay together in their order.
  const steps = info.ladders.flatMap((ladder) => ladder.moments);
  const rank = ({ name }: Entry): number =>
    steps.includes(name) ? steps.indexOf(name) : steps.length;
  const borrowed = ({ moment }: Entry): number =>
    Number((moment?.place?.pack ?? info.name) !== info.name);
  return [...examples, ...others].sort(
    (one, other) => borrowed(one) - borrowed(other) || rank(one) - rank(other),
  );
}
