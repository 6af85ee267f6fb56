/** What can be done to the tree of layers. Each is one step of undo. */

import { signal } from '@preact/signals';

import { grammar, keysOf, names } from '../data/declarations.js';
import { savedSourceOf } from '../data/documents.js';
import type { LayerEntry, Op, Outcome, Raw } from '../data/wire.js';
import { counted } from '../format.js';
import { save } from './changes.js';
import { editedFile, setting, source, startingNow, trail } from './context.js';
import { numberOf } from './expression.js';
import { goalAt, offset } from './motion.js';
import {
  ancestorsOf,
  childrenOf,
  layerWith,
  ownerOf,
  selectedLayers,
  selectedRoots,
  selectingLater,
  selectLayers,
} from './selection.js';
import { asList, asTable, asText, changed, read, rewritten, type Table, tableOf } from './slots.js';
import { freeName } from './starters.js';

/** A hidden layer has `when = false`, or this before the condition that it had. */
const HIDDEN = /^false && \((.*)\)$/s;

export interface Destination {
  parent?: number;
  before?: number;
}

/** The text layer whose words are being typed on the stage. */
export const typedLayer = signal<number>();

const file = (): string => editedFile.peek() ?? '';

export function nameOf(layers: readonly LayerEntry[]): string {
  return layers.length === 1 ? (layers[0]?.name ?? '') : counted(layers.length, 'layer');
}

export function writtenOf({ id }: LayerEntry): Table {
  return asTable(read(tableOf(ownerOf({ list: 'layer', id }))));
}

async function selectCreated(saving: Promise<Outcome | undefined>): Promise<void> {
  const select = selectingLater();
  const created = (await saving)?.created.flatMap((id) => layerWith(id) ?? []) ?? [];
  const roots = created.filter(({ parent }) => !created.some(({ id }) => id === parent));
  if (roots.length > 0) select(roots.map(({ id }) => ({ list: 'layer', id })));
}

/** Adds a layer in front. One that has a start of its own starts at the playhead. */
export async function addLayer(table: Table): Promise<boolean> {
  const kinds = grammar.peek()?.kinds ?? {};
  const kind = Object.keys(table).find((key) => key in kinds) ?? 'group';
  const starts = keysOf(kinds[kind]).some(({ name }) => name === 'at') && startingNow();
  const layer = { ...table, ...starts };
  const before = (): number | undefined =>
    kind === 'ground' ? source.peek()?.layers[0]?.id : undefined;
  const plan = (): Op[] => [{ op: 'add_layers', file: file(), layers: [layer], before: before() }];
  const saving = save(`Add ${kind}`, plan);
  await selectCreated(saving);
  return !!(await saving);
}

export async function duplicateLayers(): Promise<void> {
  const layers = selectedRoots.peek();
  const ops = layers.map(({ id }): Op => ({ op: 'copy_layer', file: file(), layer: id }));
  await selectCreated(save(`Duplicate ${nameOf(layers)}`, () => ops));
}

/** The selected layers with all that is inside them, as a file has them. */
export function copiedLayers(): Table[] {
  const roots = selectedRoots.peek();
  const all = source.peek()?.layers ?? [];
  const copied = all.filter((one) => [one, ...ancestorsOf(one)].some((it) => roots.includes(it)));
  return copied.map((layer) =>
    changed(writtenOf(layer), roots.includes(layer) ? { parent: undefined } : {}),
  );
}

export async function pasteLayers(layers: Raw[]): Promise<void> {
  await selectCreated(save('Paste', () => [{ op: 'add_layers', file: file(), layers }]));
}

export function moveLayers(layers: readonly LayerEntry[], to: Destination): void {
  void save(`Move ${nameOf(layers)}`, () => layers.flatMap((layer) => movedTo(layer, to)));
}

/** Under another parent, its `x` and `y` are changed so that it comes to rest where it did. */
function movedTo(layer: LayerEntry, to: Destination): Op[] {
  const restOf = (parent: number | null, axis: string): number => {
    const above = layerWith(parent);
    if (!above) return 0;
    const own = numberOf(goalAt(writtenOf(above)[axis], 0, Infinity), setting.peek().values);
    return (own ?? 0) + restOf(above.parent, axis);
  };
  const kept = (table: Table): Table => {
    const [x, y] = ['x', 'y'].map((axis) =>
      offset(table[axis], restOf(layer.parent, axis) - restOf(to.parent ?? null, axis)),
    );
    return table.anchor ? table : changed(table, { x, y });
  };
  return [
    ...rewritten(ownerOf({ list: 'layer', id: layer.id }), kept),
    { op: 'move_layer', file: file(), layer: layer.id, ...to },
  ];
}

/** The place straight after a layer and its children. */
export function after(layer: LayerEntry, moving: readonly LayerEntry[]): Destination {
  const siblings = childrenOf(layer.parent);
  const next = siblings.slice(siblings.indexOf(layer) + 1).find((one) => !moving.includes(one));
  return { parent: layer.parent ?? undefined, before: next?.id };
}

/** Moves the selection by one place in the tree, if there is one that way. */
export function stepLayers(way: 'back' | 'forward' | 'in' | 'out'): void {
  void save(`Move ${nameOf(selectedRoots.peek())}`, () => {
    const layers = selectedRoots.peek();
    const [first] = layers;
    if (!first) return [];
    const siblings = childrenOf(first.parent);
    const previous = siblings[siblings.indexOf(first) - 1];
    const next = siblings.slice(siblings.indexOf(first)).find((one) => !layers.includes(one));
    const parent = layerWith(first.parent);
    const to = {
      back: previous && { parent: parent?.id, before: previous.id },
      forward: next && after(next, layers),
      in: previous && { parent: previous.id },
      out: parent && after(parent, layers),
    }[way];
    return to ? layers.flatMap((layer) => movedTo(layer, to)) : [];
  });
}

/** Puts the selection in a new group, where the first of it was. */
export async function groupLayers(): Promise<void> {
  const layers = selectedRoots.peek();
  const [first] = layers;
  if (!first) return;
  const saving = save(`Group ${nameOf(layers)}`, () => {
    const written = asList(savedSourceOf(file())?.value.layer);
    const id = freeName(
      'group',
      written.map((layer) => asText(asTable(layer).id)),
    );
    const place = { parent: first.parent ?? undefined, before: first.id };
    return [
      { op: 'add_layers', file: file(), layers: [{ id }], ...place },
      ...layers.flatMap((layer) =>
        rewritten(ownerOf({ list: 'layer', id: layer.id }), (table) => ({ ...table, parent: id })),
      ),
    ];
  });
  await selectCreated(saving);
}

export function isHidden(layer: LayerEntry): boolean {
  const { when } = writtenOf(layer);
  return when === false || HIDDEN.test(asText(when));
}

export function toggleHidden(layers: readonly LayerEntry[] = selectedLayers.peek()): void {
  const hides = !layers.every(isHidden);
  const toggled = (table: Table): Table => {
    const { when = true } = table;
    const own = typeof when === 'string' ? (HIDDEN.exec(when)?.[1] ?? when) : undefined;
    return changed(table, { when: hides ? own !== undefined && `false && (${own})` : own });
  };
  void save(`${hides ? 'Hide' : 'Show'} ${nameOf(layers)}`, () =>
    layers.flatMap(({ id }) => rewritten(ownerOf({ list: 'layer', id }), toggled)),
  );
}

export async function makePart(name: string): Promise<void> {
  const layers = selectedRoots.peek().map(({ id }) => id);
  const op: Op = { op: 'make_part', file: file(), layers, name };
  await selectCreated(save(`Make the part ${name}`, () => [op]));
}

/** The file of the part that a layer uses, if it is the pack's own or an inherited one. */
export function partFileOf(layer: LayerEntry): string | undefined {
  const wanted = `parts/${asText(writtenOf(layer).use)}.toml`;
  return names.value?.files.find((entry) => entry.file === wanted)?.file;
}

export function openPart(layer: LayerEntry): void {
  const part = partFileOf(layer);
  if (part) trail.value = [...trail.peek(), { layer: layer.id, file: part }];
}

export function closePart(): void {
  const left = trail.peek().at(-1);
  trail.value = trail.peek().slice(0, -1);
  if (left) selectLayers([left.layer]);
}

/** Goes into the selected layer: the words of a text, or the layers of a part. */
export function openSelection(): void {
  const [layer] = selectedLayers.peek();
  if (layer?.kind === 'text') typedLayer.value = layer.id;
  else if (layer) openPart(layer);
}

export function focusStage(): void {
  document.querySelector<HTMLElement>('.canvas')?.focus();
}
