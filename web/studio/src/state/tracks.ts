/** The timeline's layers, and the one that is selected. */

import { computed, effect, signal } from '@preact/signals';

import { get } from '../data/api.js';
import { documentOf, tracksOf } from '../data/packs.js';
import type { Track } from '../data/wire.js';
import { isLive } from '../data/workspace.js';
import { complain } from './notice.js';
import {
  entry,
  entryName,
  isRewritten,
  packId,
  openPack,
  scriptTrace,
  viewing,
} from './session.js';

export interface TrackRow {
  /** Stays the same while the file is edited. */
  key: string;
  parent?: TrackRow;
  depth: number;
  track: Track;
  opensByDefault: boolean;
}

const tracks = signal<Track[]>([]);
export const selectedKey = signal<string>();
/** The rows that the user has opened or closed. */
const opened = signal<Readonly<Record<string, boolean>>>({});

export const rows = computed(() => rowsOf(tracks.value));
export const selected = computed(() => rows.value.find(({ key }) => key === selectedKey.value));

export function isOpen(row: TrackRow): boolean {
  return opened.value[row.key] ?? row.opensByDefault;
}

export function isVisible({ parent }: TrackRow): boolean {
  return !parent || (isOpen(parent) && isVisible(parent));
}

export function setOpen(row: TrackRow, open: boolean): void {
  opened.value = { ...opened.value, [row.key]: open };
}

export function select(row: TrackRow): void {
  for (let above = row.parent; above; above = above.parent) setOpen(above, true);
  selectedKey.value = row.key;
}

effect(() => {
  void [packId.value, entryName.value];
  tracks.value = [];
});

effect(() => {
  // A drag has no time for them.
  if (openPack.value?.isDraft) return;
  let isCurrent = true;
  fetchTracks().then((fetched) => isCurrent && (tracks.value = fetched), complain);
  return () => (isCurrent = false);
});

/** A review site has the layers of each example as it is written, and of no other script. */
async function fetchTracks(): Promise<Track[]> {
  const [open, slug] = [openPack.value, entry.value?.slug];
  if (!open || !entry.value || scriptTrace.value.fault) return [];
  if (isLive.value) return tracksOf(open, viewing.value);
  const isAsWritten =
    !isRewritten.value && viewing.value.viewer === (entry.value.example?.viewer ?? null);
  const shape = viewing.value.portrait ? 'portrait' : 'landscape';
  return slug && isAsWritten ? get(documentOf(open, `${shape}/${slug}.json`)) : [];
}

function rowsOf(siblings: Track[], parent?: TrackRow): TrackRow[] {
  return siblings.flatMap((track) => {
    // A bundle of format 1 has no identities, and never changes.
    const name = parent ? `${track.file}:${track.identity ?? track.line}` : track.name;
    const row = {
      key: `${parent?.key ?? ''}/${name}`,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      track,
      opensByDefault: siblings.length <= 3,
    };
    return [row, ...rowsOf(track.children, row)];
  });
}
