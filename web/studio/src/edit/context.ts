/** The file that is being edited, and what its names and times stand for in the play on the stage. */

import { computed, effect, signal } from '@preact/signals';

import { sourceOf, valueAt } from '../data/documents.js';
import type { SourceDocument } from '../data/wire.js';
import { time } from '../state/clock.js';
import { isFact } from '../state/script.js';
import { entry, isEditing, lines, openPack, scriptTrace, view } from '../state/session.js';
import { rows } from '../state/tracks.js';
import { evaluate, numberOf, type Scope, timeText } from './expression.js';
import { asTable, isTable, type Table, type Value } from './slots.js';

/** Where a file's expressions stand. A beat and a field may share a name: in a time the beat wins. */
export interface Setting {
  /** When the file's own time 0 is, on the timeline. */
  start: number;
  values: Scope;
  times: Scope;
  /** A time as it is written, in the file's own time. Absent if this play does not have it. */
  timeOf: (written: Value) => number | undefined;
}

export interface NamedTime {
  name: string;
  at: number;
}

/** The parts that have been opened, each from a `use` layer of the file before it. */
export const trail = signal<readonly { layer: number; file: string }[]>([]);
/** Whether a change on the stage makes a tween that ends at the playhead. */
export const isRecording = signal(false);

export const momentFile = computed(() => entry.value?.moment?.place?.file);
export const editedFile = computed(() => trail.value.at(-1)?.file ?? momentFile.value);
export const source = computed(() => sourceOf(editedFile.value));
export const isPortrait = computed(() => view.value !== 'landscape');

export const factKind = computed(() =>
  openPack.value?.info.facts.find(({ name }) => name === entry.value?.moment?.fact),
);

const firstPlay = computed(() =>
  scriptTrace.value.events.find(
    (event) =>
      event.event === 'decision' &&
      event.as === 'live' &&
      event.moment === entry.value?.moment?.name,
  ),
);

const momentSetting = computed((): Setting => {
  const { at: start = 0, play } = firstPlay.value ?? {};
  const kind = factKind.value;
  const facts = lines.value.filter(isFact).filter((fact) => fact.kind === kind?.name);
  const data = asTable((facts.findLast(({ at }) => at <= start) ?? facts[0])?.data);
  const fields = kind?.fields.map((field) => [
    field.name,
    data[field.name] ?? field.default ?? null,
  ]);
  const markers = scriptTrace.value.events.flatMap((event) =>
    event.event === 'marker' && event.play === play ? [[event.name, event.at - start]] : [],
  );
  const track = rows.value.find((row) => !row.parent && row.track.file === momentFile.value)?.track;
  return settingOf(sourceOf(momentFile.value), {
    start,
    inputs: Object.fromEntries(fields ?? []) as Table,
    derived: asTable(kind && sourceOf(`facts/${kind.name}.toml`)?.value.derived),
    known: {
      ...track?.times,
      ...(Object.fromEntries(markers.reverse()) as Record<string, number>),
    },
  });
});

export const setting = computed((): Setting => {
  let [outer, file] = [momentSetting.value, momentFile.value];
  for (const step of trail.value) {
    const [user, part] = [sourceOf(file), sourceOf(step.file)];
    const use = asTable(user && valueAt(user, ['layer', { id: step.layer }]));
    const inputs = Object.entries(asTable(part?.value.params)).map(([name, declared]) => {
      const given = asTable(use.with)[name];
      if (given !== undefined) return [name, evaluate(given, outer.times)];
      const usual = evaluate(isTable(declared) ? declared.default : declared);
      return [name, usual ?? outer.times(name)];
    });
    const start = outer.start + (outer.timeOf(use.at) ?? 0);
    outer = settingOf(part, { start, inputs: Object.fromEntries(inputs) as Table });
    file = step.file;
  }
  return outer;
});

/** The edited file's beats that this play has, in its own time. */
export const beats = computed((): NamedTime[] =>
  Object.keys(asTable(source.value?.value.beats))
    .flatMap((name) => {
      const at = setting.value.times(name);
      return typeof at === 'number' ? [{ name, at }] : [];
    })
    .sort((one, other) => one.at - other.at),
);

/** The playhead, in the edited file's own time. It is rounded as a drag is, unless it is on a beat. */
export function playhead(): number {
  const now = Math.max(time.peek() - setting.peek().start, 0);
  return beats.peek().find(({ at }) => Math.abs(at - now) < 9)?.at ?? Math.round(now / 10) * 10;
}

/** A time to write: the name of the beat that is there, if one is. */
export function timeName(at: number): string {
  return beats.peek().find((beat) => Math.abs(beat.at - at) < 1)?.name ?? timeText(at);
}

/** The `at` of something that starts at the playhead. */
export function startingNow(): Table {
  return playhead() > 0 ? { at: timeName(playhead()) } : {};
}

interface Given {
  start: number;
  inputs: Table;
  derived?: Table;
  /** Times as the engine worked them out, by how they are written. */
  known?: Record<string, number>;
}

function settingOf(body: SourceDocument | undefined, given: Given): Setting {
  const inputs = new Map<string, unknown>([
    ['portrait', isPortrait.value],
    ['index', 0],
    ['data', given.inputs],
    ...Object.entries(given.inputs),
  ]);
  const formulas = new Map(Object.entries({ ...given.derived, ...asTable(body?.value.let) }));
  const written = new Map(Object.entries(asTable(body?.value.beats)));
  const known = new Map(Object.entries(given.known ?? {}));

  const worked = new Map<string, unknown>();
  const once = (key: string, work: () => unknown): unknown => {
    // Set first, so that a circle ends as unknown.
    if (!worked.has(key)) worked.set(key, undefined).set(key, work());
    return worked.get(key);
  };
  const beat: Scope = (name) =>
    once(`beat ${name}`, () => {
      const declared = written.get(name) ?? 0;
      const { at, when = true }: Table = isTable(declared) ? declared : { at: declared };
      const holds = evaluate(when, values);
      return holds === false ? null : ((holds ? timeOf(at) : undefined) ?? known.get(name));
    });
  const values: Scope = (name) => {
    if (inputs.has(name)) return inputs.get(name);
    if (formulas.has(name)) return once(name, () => evaluate(formulas.get(name), values));
    return written.has(name) ? beat(name) : undefined;
  };
  const times: Scope = (name) => (written.has(name) ? beat(name) : values(name));
  const timeOf = (time: Value): number | undefined =>
    numberOf(time, times) ?? (typeof time === 'string' ? known.get(time.trim()) : undefined);
  return { start: given.start, values, times, timeOf };
}

effect(() => {
  void [momentFile.value, isEditing.value];
  trail.value = [];
  isRecording.value = false;
});

// An undo may take away the part that is open.
effect(() => {
  const files = [momentFile.value, ...trail.value.map(({ file }) => file)];
  const lost = trail.value.findIndex(
    ({ layer }, depth) => !sourceOf(files[depth])?.layers.some(({ id }) => id === layer),
  );
  if (lost >= 0) trail.value = trail.value.slice(0, lost);
});
