/** When a table that has `at`, `for`, `until` or `during` runs, and how to make it run at another time. */

import { grammar, keysOf } from '../data/declarations.js';
import type { Raw } from '../data/wire.js';
import type { Setting } from './context.js';
import { type Amount, numberOf, shifted, timeText } from './expression.js';
import { asTable, asText, changed, isTable, type Table, type Value } from './slots.js';

/** A literal or a name, and at most one more literal. */
const ONE_TIME = /^[\w.-]+(\s*[+-]\s*[\d.]+\s*m?s?)?$/;

/** In the file's own time. One that never ends has an infinite `end`. */
export interface Span {
  start: number;
  end: number;
  /** How many times a tween runs within it. */
  runs: number;
}

/** A step of a value that moves. Its span is absent if this play does not have it. */
export interface Term {
  index: number;
  table: Table;
  section: string;
  isTween: boolean;
  span?: Span;
}

/** A change to a span. `beat` is what the end that is named by `meets` has come to lie on. */
export interface Retiming {
  grip: 'whole' | 'start' | 'end';
  by: number;
  beat?: string;
  meets?: 'start' | 'end';
}

/** The two ends of `"reveal..settle"`, either of which may be left out. */
export function endsOf(written: Value): [Amount | undefined, Amount | undefined] {
  const [from, until] = typeof written === 'string' ? written.split('..') : [];
  return [from?.trim() || undefined, until?.trim() || undefined];
}

function writtenEnds(table: Table): [Amount | undefined, Amount | undefined] {
  return 'during' in table ? endsOf(table.during) : [table.at as Amount, table.until as Amount];
}

/** `after` is where it starts if it does not say. */
export function spanOf(
  table: Table,
  section: string,
  setting: Setting,
  after = 0,
): Span | undefined {
  const [at, until] = writtenEnds(table);
  const start = at === undefined ? after : setting.timeOf(at);
  if (start === undefined) return undefined;
  const declared = keysOf(section).find(({ name }) => name === 'for');
  const usual = declared ? (numberOf(declared.default) ?? Infinity) : 0;
  const length = Math.max(
    (setting.timeOf(until) ?? start + (setting.timeOf(table.for) ?? usual)) - start,
    0,
  );
  const runs = Math.max(numberOf(table.times, setting.values) ?? 1, 1);
  return { start, end: table.loop === true ? Infinity : start + length * runs, runs };
}

/** The section of a tween or a wave. */
export function sectionOfTerm(table: Table, isColor: boolean): string {
  const { waves = [], tween = '', color_tween = '' } = grammar.value ?? {};
  return (isColor ? undefined : ledBy(waves, table)) ?? (isColor ? color_tween : tween);
}

/** The one whose first key the table has. */
export function ledBy(sections: string[], table: Table): string | undefined {
  return sections.find((section) => (keysOf(section)[0]?.name ?? '') in table);
}

/** The tweens and waves of a list, each of which follows the tween before it unless it says when. */
export function termsOf(items: Raw[], isColor: boolean, setting: Setting): Term[] {
  let after: number | undefined = 0;
  return items.flatMap((table, index) => {
    if (!isTable(table)) return [];
    const section = sectionOfTerm(table, isColor);
    const isTween = !grammar.value?.waves.includes(section);
    const keys = keysOf(section);
    // A wave that has no length of its own starts with its layer.
    const follows = keys.some((key) => key.name === 'for' && key.default !== null);
    const isPlaced =
      keys.some(({ name }) => name === 'at') &&
      (!follows || after !== undefined || writtenEnds(table)[0] !== undefined);
    const span = isPlaced ? spanOf(table, section, setting, follows ? after : 0) : undefined;
    if (isTween && span?.end !== Infinity) after = span?.end;
    return [{ index, table, section, isTween, span }];
  });
}

/** The table with its span changed. Whatever it hung on, it still does, unless it meets a beat. */
export function retimed(value: Value, span: Span, change: Retiming, setting: Setting): Table {
  const table = asTable(value);
  const { grip, by, meets } = change;
  const moved = (written: Value, now: number, shift: number): Amount =>
    shifted((written as Amount | undefined) ?? timeText(now), shift, true, setting.times);
  const length = (span.end - span.start) / span.runs;
  let [at, until] = writtenEnds(table);
  let lasts = table.for;
  // A formula is only moved to the beat, and kept.
  const beat = ONE_TIME.test(asText((grip === 'end' ? (until ?? lasts) : at) ?? 0))
    ? change.beat
    : undefined;

  if (grip !== 'end') {
    if (!beat) at = moved(at, span.start, by);
    else at = meets === 'end' ? shifted(beat, span.start - span.end, true) : beat;
  }
  if (grip === 'whole' && until !== undefined) {
    until = beat && meets === 'end' && span.runs === 1 ? beat : moved(until, span.end, by);
  } else if (grip === 'start' && until === undefined && length < Infinity) {
    lasts = moved(lasts, length, -by / span.runs);
  } else if (grip === 'end') {
    if (beat && span.runs === 1) [until, lasts] = [beat, undefined];
    else if (until !== undefined) until = moved(until, span.end, by / span.runs);
    else lasts = moved(lasts, length, by / span.runs);
  }
  return 'during' in table
    ? changed(table, { during: `${at ?? ''}..${until ?? ''}`, for: lasts })
    : changed(table, { at, for: lasts, until });
}
