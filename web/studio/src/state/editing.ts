/** Edits, sent to the server one after another. */

import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';

import { get, post } from '../data/api.js';
import type { Change, Edit, FileOutline } from '../data/wire.js';
import { complain, tell } from './notice.js';
import { packId, openPack, summary } from './session.js';

export const unsaved = signal(0);

let queue: Promise<unknown> = Promise.resolve();
/** The versions that this page's own edits have replaced, before it has seen their outcome. */
let overtaken = { versions: new Set<string>(), by: '', file: '' };
let editCount = 0;
/** For a file that was read with no edit under way, how many there had been. */
const readAfter = new WeakMap<FileOutline, number>();
let sources = { revision: '', files: new Map<string, Promise<FileOutline>>() };

/** A file of the open pack. While a newer one loads, it is the one before. */
export function useSource(file: string | undefined): FileOutline | undefined {
  const [loaded, setLoaded] = useState<{ file: string; source: FileOutline }>();
  const revision = openPack.value?.revision;
  useEffect(() => {
    let isCurrent = true;
    if (file && revision) {
      sourceOf(file, revision).then((source) => isCurrent && setLoaded({ file, source }), complain);
    }
    return () => (isCurrent = false);
  }, [file, revision]);
  return loaded?.file === file ? loaded?.source : undefined;
}

/** Writes a change to a file, and says whether it was saved. */
export function save(file: string, source: FileOutline, change: Change): Promise<boolean> {
  const path = `api/packs/${packId.peek()}/edit`;
  const isLatest = readAfter.get(source) === editCount;
  return enqueue(async () => {
    if (
      isLatest ||
      overtaken.file !== file ||
      ![overtaken.by, ...overtaken.versions].includes(source.version)
    ) {
      overtaken = { versions: new Set(), by: source.version, file };
    }
    const version = overtaken.by;
    overtaken.by = await post<string>(path, { file, version, ...change } satisfies Edit);
    overtaken.versions.add(version);
    tell(`Saved to ${file}`);
  });
}

export function stepHistory(direction: 'undo' | 'redo'): void {
  const label = summary.peek()?.[direction];
  if (!label) return;
  const path = `api/packs/${packId.peek()}/${direction}`;
  void enqueue(async () => {
    await post(path);
    overtaken.file = '';
    tell(`${direction === 'undo' ? 'Undid' : 'Redid'} the change to \`${label}\``);
  });
}

function enqueue(work: () => Promise<void>): Promise<boolean> {
  unsaved.value += 1;
  editCount += 1;
  const outcome = queue.then(work).then(
    () => true,
    (fault) => {
      overtaken.file = '';
      complain(fault);
      return false;
    },
  );
  queue = outcome.then(() => (unsaved.value -= 1));
  return outcome;
}

function sourceOf(file: string, revision: string): Promise<FileOutline> {
  if (sources.revision !== revision) sources = { revision, files: new Map() };
  const loading = sources.files.get(file) ?? readSource(file);
  sources.files.set(file, loading);
  return loading;
}

async function readSource(file: string): Promise<FileOutline> {
  const editsBefore = unsaved.peek() === 0 ? editCount : undefined;
  const path = `api/packs/${packId.peek()}/source?name=${encodeURIComponent(file)}`;
  const source = await get<FileOutline>(path);
  if (editsBefore !== undefined) readAfter.set(source, editsBefore);
  return source;
}
