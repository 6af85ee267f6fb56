/** Beats and cues: adding them, copying them, and deleting whatever is selected. */

import { grammar, keysOf } from '../data/declarations.js';
import { idsOf, savedSourceOf, valueAt } from '../data/documents.js';
import type { Op, Raw, Shape } from '../data/wire.js';
import { save } from './changes.js';
import { beats, editedFile, playhead, source, startingNow } from './context.js';
import { type Amount, shifted, timeText } from './expression.js';
import { nameOf } from './layers.js';
import {
  ownerOf,
  pathOf,
  selectedRoots,
  selectingLater,
  selection,
  type Subject,
} from './selection.js';
import { asTable, asText, isTable, read, type Table, tableOf } from './slots.js';
import { freeName } from './starters.js';

export interface Cue extends Subject {
  id: number;
  section: string;
}

const sectionIn = (shape: Shape): string =>
  'section' in shape ? shape.section : shape.is === 'list' ? sectionIn(shape.of) : '';

export function cuesOf(): Cue[] {
  const body = source.value;
  return keysOf(grammar.value?.cues).flatMap(({ name: list, shape }) =>
    (body ? idsOf(body, [list]) : []).map((id) => ({ list, id, section: sectionIn(shape) })),
  );
}

export function nameOfCue(cue: Subject): string {
  const { play, name = play } = asTable(read(tableOf(ownerOf(cue))));
  return name === undefined
    ? cue.list
    : cue.list === 'sound'
      ? asText(name)
      : `${asText(name)} ${cue.list}`;
}

export async function addCue(list: string, table: Table): Promise<void> {
  const op: Op = {
    op: 'insert',
    file: editedFile.peek() ?? '',
    path: [list],
    value: { ...startingNow(), ...untimed(table) },
  };
  const select = selectingLater();
  const [id] = (await save(`Add ${list}`, () => [op]))?.created ?? [];
  if (id !== undefined) select([{ list, id }]);
}

/** A copy of a cue starts at the playhead too. */
function untimed(table: Table): Table {
  return Object.fromEntries(
    Object.entries(table).filter(([key]) => !/^(at|during|until)$/.test(key)),
  );
}

export function duplicateCue(cue: Subject): void {
  const body = source.peek();
  if (body) void addCue(cue.list, asTable(valueAt(body, pathOf(cue))));
}

/** A name for a new beat. The engine speaks the result at `reveal`, and ends the moment at `settle`. */
export function nextBeatName(): string {
  const taken = Object.keys(asTable(source.peek()?.value.beats));
  return ['reveal', 'settle'].find((name) => !taken.includes(name)) ?? freeName('beat', taken);
}

/** Adds a beat, which hangs on the one before it. */
export async function addBeat(name: string, at = playhead()): Promise<void> {
  const previous = beats.peek().findLast((beat) => beat.at < at);
  const value = previous ? shifted(previous.name, at - previous.at, true) : timeText(at);
  const op: Op = { op: 'set', file: editedFile.peek() ?? '', path: ['beats', name], value };
  const select = selectingLater();
  if (await save(`Add the beat ${name}`, () => [op])) select([{ list: 'beats', id: name }]);
}

export function deleteSelection(): void {
  const layers = selectedRoots.peek();
  const [subject] = selection.peek();
  if (layers.length > 0) {
    const ops = layers.map(({ id }): Op => ({ op: 'remove', ...ownerOf({ list: 'layer', id }) }));
    void save(`Delete ${nameOf(layers)}`, () => ops);
  } else if (typeof subject?.id === 'string') {
    const name = subject.id;
    void save(`Delete the beat ${name}`, () => withoutBeat(name));
  } else if (subject) {
    void save(`Delete ${subject.list}`, () => [{ op: 'remove', ...ownerOf(subject) }]);
  }
}

/** Takes a beat out. What hung on it stays where it is, and hangs on what the beat did. */
function withoutBeat(name: string): Op[] {
  const file = editedFile.peek() ?? '';
  const body = savedSourceOf(file)?.value ?? {};
  const written = asTable(body.beats)[name];
  const time = (isTable(written) ? written.at : written) as Amount | undefined;
  const ops: Op[] = [{ op: 'remove', file, path: ['beats', name] }];
  const escaped = name.replace(/[^\w-]/g, '\\$&');
  const hanging = new RegExp(`^\\s*${escaped}\\s*(?:([+-])\\s*([\\d.]+)\\s*(ms|s))?\\s*$`);
  const unhung = (text: string): string => {
    const [whole, sign, digits = '0', unit] = hanging.exec(text) ?? [];
    if (whole === undefined || time === undefined) return text;
    const offset = (sign === '-' ? -1 : 1) * Number(digits) * (unit === 's' ? 1000 : 1);
    return String(shifted(typeof time === 'number' ? timeText(time) : time, offset, true));
  };
  const visit = (value: Raw, path: (string | number)[], isTime: boolean): void => {
    if (typeof value === 'string') {
      const text = isTime ? value.split('..').map(unhung).join('..') : value;
      if (text !== value) ops.unshift({ op: 'set', file, path, value: text });
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => visit(item, [...path, index], isTime));
    } else if (isTable(value)) {
      const holdsTimes = path.length === 1 && (path[0] === 'beats' || path[0] === 'timing');
      for (const [key, inner] of Object.entries(value)) {
        visit(inner, [...path, key], holdsTimes || timeKeys().has(key));
      }
    }
  };
  visit({ ...body, example: {} }, [], false);
  return ops;
}

/** The keys that hold a time in some table. */
function timeKeys(): Set<string> {
  const keys = Object.values(grammar.peek()?.sections ?? {}).flatMap((section) => section.keys);
  const isTime = ({ is }: Shape): boolean => is === 'instant' || is === 'span' || is === 'timed';
  return new Set(keys.filter(({ shape }) => isTime(shape)).map(({ name }) => name));
}
