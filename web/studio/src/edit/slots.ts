/**
 * A slot is a place in a file that holds a value. It hides the format's short forms: a lone value
 * for a list, a time for `{ at = time }`, one value for a pair, and `portrait`.
 */

import { savedSourceOf, sourceOf, valueAt } from '../data/documents.js';
import type { Op, Raw, Step } from '../data/wire.js';

export type Table = Record<string, Raw>;
export type Value = Raw | undefined;

/** A table with an address that lasts: a layer, a cue, or a whole file. */
export interface Owner {
  file: string;
  path: Step[];
}

export interface Slot {
  owner: Owner;
  /** Such as `scale 2 ease`. */
  name: string;
  get: (table: Table) => Value;
  /** The owner's table with this value in it. `undefined` takes it out. */
  put: (table: Table, value: Value) => Table;
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asTable(value: unknown): Table {
  return isTable(value) ? value : {};
}

export function asList(value: Value): Raw[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

export function asText(value: Value): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** A table with these keys changed, and without those that are `undefined`. */
export function changed(table: Table, changes: Record<string, Value>): Table {
  const entries = Object.entries({ ...table, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Table;
}

/** What it holds now, any draft included. */
export function read({ owner, get }: Slot): Value {
  const source = sourceOf(owner.file);
  return source && get(asTable(valueAt(source, owner.path)));
}

/** The operations that turn the owner's saved table into what `rewrite` makes of it. */
export function rewritten({ file, path }: Owner, rewrite: (table: Table) => Table): Op[] {
  const source = savedSourceOf(file);
  const old = source && valueAt(source, path);
  if (!isTable(old)) return [];
  const table = rewrite(old);
  return Object.keys({ ...old, ...table })
    .filter((key) => !isSame(old[key], table[key]))
    .map((key): Op => {
      const [at, value] = [{ file, path: [...path, key] }, table[key]];
      return value === undefined ? { op: 'remove', ...at } : { op: 'set', ...at, value };
    });
}

export function updated(slot: Slot, update: (old: Value) => Value): Op[] {
  return rewritten(slot.owner, (table) => slot.put(table, update(slot.get(table))));
}

export function tableOf(owner: Owner): Slot {
  return { owner, name: '', get: (table) => table, put: (_, value) => asTable(value) };
}

function within(
  outer: Slot,
  name: string,
  get: (whole: Value) => Value,
  put: (whole: Value, value: Value) => Value,
): Slot {
  return {
    owner: outer.owner,
    name: `${outer.name} ${name}`.trim(),
    get: (table) => get(outer.get(table)),
    put: (table, value) => outer.put(table, put(outer.get(table), value)),
  };
}

export function keyOf(outer: Slot, key: string): Slot {
  return within(
    outer,
    key,
    (whole) => asTable(whole)[key],
    (whole, value) => changed(asTable(whole), { [key]: value }),
  );
}

/** A table that is left out when it has no keys. */
export function optional(outer: Slot): Slot {
  const put = (_: Value, value: Value): Value => (isSame(value, {}) ? undefined : value);
  return within(outer, '', (whole) => whole, put);
}

export function itemOf(outer: Slot, index: number, name = String(index + 1)): Slot {
  return within(
    outer,
    name,
    (whole) => asList(whole)[index],
    (whole, value) => {
      const items = [...asList(whole)];
      items.splice(index, 1, ...(value === undefined ? [] : [value]));
      const [only] = items;
      const staysAlone = !Array.isArray(whole) || (value === undefined && !isTable(only));
      return items.length > 1 || (only !== undefined && !staysAlone) ? items : only;
    },
  );
}

/** One of a fixed number of values. Those that are not written are `blank`. */
export function partOf(outer: Slot, index: number, count: number, blank: Value): Slot {
  const spread = (whole: Value): Value[] =>
    Array.from({ length: count }, (_, at) => (Array.isArray(whole) ? whole[at] : whole));
  return within(
    outer,
    String(index + 1),
    (whole) => spread(whole)[index],
    (whole, value) =>
      spread(whole).map((old, at) => (at === index ? value : old) ?? spread(blank)[at] ?? 0),
  );
}

/** A time alone stands for `{ at = time }`. */
export function timed(outer: Slot): Slot {
  return within(
    outer,
    '',
    (whole) => (whole === undefined || isTable(whole) ? whole : { at: whole }),
    (whole, value) =>
      !isTable(whole) && isTable(value) && Object.keys(value).join() === 'at' ? value.at : value,
  );
}

/**
 * A layer's table as a portrait screen has it. A change goes to `portrait` if the key is there
 * already or `partsWays` says so, and otherwise to both screens.
 */
export function inPortrait(layer: Slot, partsWays: (key: string) => boolean): Slot {
  const merged = (whole: Value): Table => ({
    ...asTable(whole),
    ...asTable(asTable(whole).portrait),
  });
  return within(layer, '', merged, (whole, value) => {
    const [old, wanted, table] = [merged(whole), asTable(value), asTable(whole)];
    const own = asTable(table.portrait);
    const shared: Record<string, Value> = {};
    const apart: Record<string, Value> = {};
    for (const key of Object.keys({ ...old, ...wanted })) {
      if (isSame(old[key], wanted[key])) continue;
      const isApart = key in own || (wanted[key] !== undefined && partsWays(key));
      (isApart ? apart : shared)[key] = wanted[key];
    }
    const portrait = changed(own, apart);
    return changed(table, { ...shared, portrait: isSame(portrait, {}) ? undefined : portrait });
  });
}
