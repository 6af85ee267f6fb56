/** Packs as the player has loaded them, each with what the gallery lists. */

import { effect, signal } from '@preact/signals';
import { type Level, loadPack, type Pack } from 'fanfare';
import { describe, type ExampleInfo, type MomentInfo, type PackInfo } from 'fanfare/internal';

import { blankRecord } from '../state/script.js';
import { complain } from '../state/notice.js';
import { get } from './api.js';
import type { Catalogue } from './wire.js';
import { workspace } from './workspace.js';

/** A replaced pack may still be drawn for this long. */
const GRACE_MS = 10_000;

export interface OpenPack {
  id: string;
  revision: string;
  pack: Pack<unknown>;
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

export const openPacks = signal<Readonly<Record<string, OpenPack>>>({});

const wanted = signal<readonly string[]>([]);
const asked = new Map<string, string>();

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

effect(() => {
  for (const { id, revision } of workspace.value?.packs ?? []) {
    if (revision && wanted.value.includes(id) && asked.get(id) !== revision) {
      asked.set(id, revision);
      load(id, revision).catch(complain);
    }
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
  if (asked.get(id) !== revision) return pack.destroy();
  const info = describe(pack);
  const entries = entriesOf(info, catalogue);
  const old = openPacks.value[id];
  const openPack = {
    id,
    revision,
    pack,
    info,
    entries,
    palette: catalogue.palette,
    capped: new Map(),
  };
  openPacks.value = { ...openPacks.value, [id]: openPack };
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
