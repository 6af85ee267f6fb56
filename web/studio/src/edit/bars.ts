/** All that a layer or a cue does in time, found by walking its declared keys. */

import { keysOf } from '../data/declarations.js';
import type { Shape } from '../data/wire.js';
import type { Setting } from './context.js';
import { leadingName } from './expression.js';
import {
  asList,
  asTable,
  isTable,
  itemOf,
  keyOf,
  partOf,
  read,
  type Slot,
  timed,
} from './slots.js';
import { endsOf, ledBy, type Span, spanOf, termsOf } from './spans.js';

export interface Bar extends Span {
  /** It holds a table with the keys of a span. */
  slot: Slot;
  label: string;
  stretches: boolean;
  /** The names that its start and its end count from. */
  hangsOn: string[];
}

/** The bar of the table itself, if it says when it starts. */
export function ownBar(slot: Slot, section: string, label: string, setting: Setting): Bar[] {
  const isTimed = keysOf(section).some(({ name }) => name === 'at');
  const span = isTimed ? spanOf(asTable(read(slot)), section, setting) : undefined;
  return barOf(slot, section, label, span, setting);
}

/** Those of its tweens, its entrance, its counter and so on. */
export function innerBars(slot: Slot, section: string, setting: Setting): Bar[] {
  const table = asTable(read(slot));
  return keysOf(section)
    .filter(({ name }) => name in table && name !== 'during')
    .flatMap(({ name, shape }) => barsIn(keyOf(slot, name), shape, name, setting));
}

function barsIn(slot: Slot, shape: Shape, label: string, setting: Setting): Bar[] {
  const value = read(slot);
  const items = asList(value);
  const item = (index: number): Slot => itemOf(slot, index, Array.isArray(value) ? undefined : '');
  const ofTable = (inner: Slot, section = ''): Bar[] => [
    ...ownBar(inner, section, label, setting),
    ...innerBars(inner, section, setting),
  ];
  switch (shape.is) {
    case 'moving':
    case 'moving_color':
      return termsOf(items, shape.is === 'moving_color', setting).flatMap((term) =>
        barOf(item(term.index), term.section, label, term.span, setting),
      );
    case 'timed':
      return items.flatMap((_, index) => ofTable(timed(item(index)), shape.section));
    case 'table':
      return ofTable(slot, shape.section);
    case 'any_table':
      return ofTable(slot, ledBy(shape.sections, asTable(value)));
    case 'list':
      return items.flatMap((one, index) =>
        isTable(one) ? barsIn(item(index), shape.of, label, setting) : [],
      );
    case 'pair':
      return Array.isArray(value)
        ? [0, 1].flatMap((side) => barsIn(partOf(slot, side, 2, 0), shape.of, label, setting))
        : barsIn(slot, shape.of, label, setting);
    case 'span':
      return windowBar(slot, label, setting);
    default:
      return [];
  }
}

/** A span that is written alone, such as `show`. */
function windowBar(slot: Slot, label: string, setting: Setting): Bar[] {
  const [from, until] = endsOf(read(slot));
  const start = from === undefined ? 0 : setting.timeOf(from);
  if (start === undefined) return [];
  const asDuring: Slot = {
    ...slot,
    get: (table) => ({ during: slot.get(table) ?? '..' }),
    put: (table, value) => slot.put(table, asTable(value).during),
  };
  const end = setting.timeOf(until) ?? Infinity;
  const bars = barOf(asDuring, '', label, { start, end, runs: 1 }, setting);
  return bars.map((bar) => ({ ...bar, stretches: end < Infinity }));
}

function barOf(
  slot: Slot,
  section: string,
  label: string,
  span: Span | undefined,
  setting: Setting,
): Bar[] {
  if (!span) return [];
  const table = asTable(read(slot));
  const times = [table.at, table.until, ...endsOf(table.during)];
  const hangsOn = times.flatMap((time) => leadingName(time, setting.times) ?? []);
  const stretches = span.end < Infinity && keysOf(section).some(({ name }) => name === 'for');
  return [{ ...span, slot, label, stretches, hangsOn }];
}
