/** What is selected in the edited file. */

import { computed, effect, signal } from '@preact/signals';

import { grammar, keysOf } from '../data/declarations.js';
import { valueAt } from '../data/documents.js';
import type { LayerEntry, Step } from '../data/wire.js';
import { chosenTab } from '../state/layout.js';
import { isEditing } from '../state/session.js';
import { saveNudges } from './changes.js';
import { editedFile, isPortrait, source } from './context.js';
import { inPortrait, type Owner, type Slot, tableOf } from './slots.js';

/** A layer or a cue by its list and its id, or one of the `beats` by its name. */
export interface Subject {
  list: string;
  id: number | string;
}

/** With the size of its kind, these say where a layer is, and so differ between the two screens. */
const PLACING =
  /^(x|y|scale(_[xy])?|rotate|anchor|size|width|height|row|column|grid|columns|ring)$/;
const SIZED_KINDS = /^(rect|circle|star|glow|halo|rays|cloud)$/;

const chosen = signal<readonly Subject[]>([]);
/** The name of the slot whose bar was last touched, for the inspector to bring into view. */
export const focusedSlot = signal<string>();

/** Without whatever an undo or a delete has taken away. */
export const selection = computed(() =>
  chosen.value.filter((one) => source.value && valueAt(source.value, pathOf(one)) !== undefined),
);

/** In the order of the file. */
export const selectedLayers = computed(
  () => source.value?.layers.filter(({ id }) => isSelected({ list: 'layer', id })) ?? [],
);

/** The selected layers that are not inside another of them. */
export const selectedRoots = computed(() =>
  selectedLayers.value.filter(
    (layer) => !ancestorsOf(layer).some((above) => selectedLayers.value.includes(above)),
  ),
);

export function isSelected({ list, id }: Subject): boolean {
  return selection.value.some((other) => other.list === list && other.id === id);
}

/** How often the user has chosen something else. */
let choices = 0;

export function select(subjects: readonly Subject[], slot?: string): void {
  const isAnother = JSON.stringify(subjects) !== JSON.stringify(chosen.peek());
  if (isAnother || slot !== focusedSlot.peek()) saveNudges();
  if (isAnother) chosen.value = subjects;
  choices += Number(isAnother);
  focusedSlot.value = slot;
  if (subjects.length > 0) chosenTab.value = 'design';
}

/** For a change that selects what it makes: by the time that it is saved, the user may have moved on. */
export function selectingLater(): (subjects: readonly Subject[]) => void {
  const before = choices;
  return (subjects) => {
    if (choices !== before) return;
    select(subjects);
    choices = before;
  };
}

export function selectLayers(ids: readonly number[]): void {
  select(ids.map((id) => ({ list: 'layer', id })));
}

export function toggleLayer(id: number): void {
  const ids = selectedLayers.peek().map((layer) => layer.id);
  selectLayers(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

export function layerWith(id: number | null): LayerEntry | undefined {
  return source.value?.layers.find((layer) => layer.id === id);
}

export function childrenOf(id: number | null): LayerEntry[] {
  return source.value?.layers.filter(({ parent }) => parent === id) ?? [];
}

export function ancestorsOf(layer: LayerEntry): LayerEntry[] {
  const parent = layerWith(layer.parent);
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

export function pathOf({ list, id }: Subject): Step[] {
  return [list, typeof id === 'number' ? { id } : id];
}

export function ownerOf(subject: Subject): Owner {
  return { file: editedFile.value ?? '', path: pathOf(subject) };
}

export function sectionOf(layer: LayerEntry): string {
  return grammar.value?.kinds[layer.kind] ?? '';
}

/** A layer's table, as the screen that is on the stage has it. */
export function layerSlot(layer: LayerEntry, file = editedFile.value ?? ''): Slot {
  const table = tableOf({ file, path: ['layer', { id: layer.id }] });
  if (!isPortrait.value) return table;
  const keys = keysOf(sectionOf(layer));
  const mayDiffer = (key: string): boolean =>
    keys.some(({ name, same_in_portrait }) => name === key && !same_in_portrait);
  return inPortrait(table, (key) => (PLACING.test(key) || SIZED_KINDS.test(key)) && mayDiffer(key));
}

effect(() => {
  if (isEditing.value) chosenTab.value = 'design';
});

effect(() => {
  void editedFile.value;
  chosen.value = [];
});
