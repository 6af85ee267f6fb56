/** Changes to the open pack: drafts while a drag lasts, and transactions, saved one after another. */

import { batch, effect, signal } from '@preact/signals';

import { messageOf } from '../format.js';
import { post, request } from './api.js';
import { currentPack, keepDrafted, keepSaved, versionsOf } from './documents.js';
import { dropDraft, loadDraft, showDraft, showRevision } from './packs.js';
import type { Draft, Op, Outcome, Transaction } from './wire.js';

/** As in the compiler. */
const LARGEST_FILE_MB = 32;

/** How many changes are on their way to the disk. */
export const pendingSaves = signal(0);
/** Why the latest draft cannot be shown. The one before it stays on the stage. */
export const draftFault = signal<string>();

let queue: Promise<unknown> = Promise.resolve();
/** The draft to show next. Only the latest one matters. */
let wanted: Op[] | undefined;
/** Changes whenever a drag ends, so that a draft which arrives after that is dropped. */
let drag = 0;
/** The draft that is on the stage, as JSON. */
let shown: string | undefined;

/** Shows the saved files with these changes, on the stage and in `sourceOf`. Writes nothing. */
export function preview(ops: Op[]): void {
  const isWaiting = wanted !== undefined;
  wanted = ops;
  if (!isWaiting) queue = queue.then(showWanted);
}

export function cancelPreview(): void {
  endDrag();
  clearDraft();
}

/**
 * Saves the changes as one step of undo, in place of any draft. It resolves once the documents
 * and the pack are current, and rejects with a sentence if nothing was written.
 */
export function commit(label: string, ops: Op[]): Promise<Outcome> {
  return change(async (address) => {
    // A save compiles the whole pack, so a new value goes on the stage first.
    const isNewValue = ops.every(({ op }) => op === 'set') && JSON.stringify(ops) !== shown;
    if (isNewValue) await show(ops, '?quick');
    return post(`${address}/transaction`, transactionOf(label, ops));
  });
}

export function undo(): Promise<Outcome> {
  return change((address) => post(`${address}/undo`));
}

export function redo(): Promise<Outcome> {
  return change((address) => post(`${address}/redo`));
}

/** Adds a picture, a font or a sound. */
export function upload(file: File): Promise<Outcome> {
  if (file.size > LARGEST_FILE_MB << 20) {
    const fault = `${file.name} is over the limit of ${LARGEST_FILE_MB} MB: shrink it`;
    return Promise.reject(new Error(fault));
  }
  const query = new URLSearchParams({ name: file.name });
  return change(async (address) => {
    const response = await request(`${address}/files?${query}`, { method: 'PUT', body: file });
    return (await response.json()) as Outcome;
  });
}

function change(send: (address: string) => Promise<Outcome>): Promise<Outcome> {
  const pack = currentPack.peek();
  endDrag();
  pendingSaves.value += 1;
  const saving = queue.then(async () => {
    try {
      const outcome = await send(`api/packs/${pack}`);
      if (pack === currentPack.peek()) keepSaved(outcome.documents);
      await showRevision(pack, outcome.revision);
      return outcome;
    } finally {
      clearDraft();
      pendingSaves.value -= 1;
    }
  });
  queue = saving.catch(() => {});
  return saving;
}

function transactionOf(label: string, ops: Op[]): Transaction {
  return { label, ops, versions: versionsOf(ops.map(({ file }) => file)) };
}

async function showWanted(): Promise<void> {
  const ops = wanted;
  wanted = undefined;
  if (ops) await show(ops);
}

async function show(ops: Op[], query = ''): Promise<void> {
  const [pack, thisDrag] = [currentPack.peek(), drag];
  try {
    const answer = await fetchDraft(`api/packs/${pack}/draft${query}`, ops);
    if (!answer) return;
    const drafted = await loadDraft(pack, answer.draft, answer.bundle);
    if (thisDrag !== drag) return drafted?.destroy();
    batch(() => {
      keepDrafted(answer.draft.documents);
      if (drafted) showDraft(pack, drafted);
      draftFault.value = undefined;
    });
    shown = JSON.stringify(ops);
  } catch (fault) {
    if (thisDrag === drag) draftFault.value = messageOf(fault);
  }
}

/** The answer is the length of some JSON, that JSON, and a bundle. A quick one may be empty. */
async function fetchDraft(
  address: string,
  ops: Op[],
): Promise<{ draft: Draft; bundle: Uint8Array } | undefined> {
  const response = await request(address, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(transactionOf('', ops)),
  });
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (bytes.length === 0) return undefined;
  const end = 4 + new DataView(bytes.buffer).getUint32(0, true);
  const draft = JSON.parse(new TextDecoder().decode(bytes.subarray(4, end))) as Draft;
  return { draft, bundle: bytes.subarray(end) };
}

function endDrag(): void {
  wanted = undefined;
  drag += 1;
}

function clearDraft(): void {
  shown = undefined;
  batch(() => {
    keepDrafted([]);
    dropDraft();
    draftFault.value = undefined;
  });
}

effect(() => {
  void currentPack.value;
  cancelPreview();
});
