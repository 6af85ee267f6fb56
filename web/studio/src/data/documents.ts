/** The open pack's files as they are written, and as the draft has them while there is one. */

import { computed, effect, signal } from '@preact/signals';

import { complain } from '../state/notice.js';
import { route } from '../state/route.js';
import { get } from './api.js';
import type { Raw, SourceDocument, Step } from './wire.js';
import { isLive, workspace } from './workspace.js';

type Documents = Readonly<Record<string, SourceDocument | undefined>>;

export const currentPack = computed(() => route.value.pack ?? '');
export const currentRevision = computed(
  () => workspace.value?.packs.find(({ id }) => id === currentPack.value)?.revision,
);

const saved = signal<Documents>({});
const drafted = signal<Documents>({});
/** The reading of each file that has been asked for, at the latest revision. */
const readings = new Map<string, Promise<void>>();
/** Counts saves, so that a reading which one has overtaken is dropped. */
let saves = 0;

/**
 * A TOML file of the open pack. Reading it loads it, and a component or a computed value then
 * follows it. It is absent until it has loaded, and if there is no such file.
 */
export function sourceOf(file: string | undefined): SourceDocument | undefined {
  if (!file || !isLive.value || !currentRevision.value) return undefined;
  if (!readings.has(file)) readings.set(file, read(file));
  return drafted.value[file] ?? saved.value[file];
}

/** The same file, without any draft. A drag works out its changes from this one. */
export function savedSourceOf(file: string | undefined): SourceDocument | undefined {
  sourceOf(file);
  return file ? saved.value[file] : undefined;
}

export async function loadSource(file: string): Promise<SourceDocument | undefined> {
  sourceOf(file);
  await readings.get(file);
  return saved.peek()[file];
}

/** The stable id of each element of the list at a path of keys and indices. */
export function idsOf(source: SourceDocument, path: readonly (string | number)[]): number[] {
  return source.ids[JSON.stringify(path)] ?? [];
}

export function valueAt(source: SourceDocument, path: readonly Step[]): Raw | undefined {
  const walked: (string | number)[] = [];
  let value: Raw | undefined = source.value;
  for (const step of path) {
    const next = typeof step === 'object' ? idsOf(source, walked).indexOf(step.id) : step;
    if (typeof value !== 'object' || !Object.hasOwn(value, next)) return undefined;
    value = (value as Record<string | number, Raw>)[next];
    walked.push(next);
  }
  return value;
}

/** The version of each of these files that this page has seen. */
export function versionsOf(files: readonly string[]): Record<string, string> {
  const known = files.flatMap((file) => saved.peek()[file] ?? []);
  return Object.fromEntries(known.map(({ file, version }) => [file, version]));
}

export function keepSaved(documents: readonly SourceDocument[]): void {
  saves += 1;
  saved.value = { ...saved.peek(), ...byFile(documents) };
}

export function keepDrafted(documents: readonly SourceDocument[]): void {
  drafted.value = byFile(documents);
}

function byFile(documents: readonly SourceDocument[]): Documents {
  return Object.fromEntries(documents.map((source) => [source.file, source]));
}

async function read(file: string): Promise<void> {
  const [pack, savesBefore] = [currentPack.peek(), saves];
  const path = `api/packs/${pack}/document?name=${encodeURIComponent(file)}`;
  const source = (await get<SourceDocument | null>(path).catch(complain)) ?? undefined;
  if (pack !== currentPack.peek()) return;
  if (saves !== savesBefore) return read(file);
  if (JSON.stringify(source) === JSON.stringify(saved.peek()[file])) return;
  saved.value = { ...saved.peek(), [file]: source };
}

effect(() => {
  void currentPack.value;
  readings.clear();
  saved.value = drafted.value = {};
});

effect(() => {
  if (currentRevision.value) for (const file of readings.keys()) readings.set(file, read(file));
});
