/** Changes to a value that may move, as it is at the playhead. */

import type { Raw } from '../data/wire.js';
import { FRAME_MS } from '../state/clock.js';
import { isRecording, playhead, setting, timeName } from './context.js';
import { type Amount, shifted, timeText } from './expression.js';
import { asList, changed, isTable, type Table, type Value } from './slots.js';
import { type Term, termsOf } from './spans.js';

/** A recorded tween is no longer than this, until it is stretched. */
const RECORDED_MS = 300;

type Placed = Term & Required<Pick<Term, 'span'>>;

function tweensOf(items: Raw[], isColor = false): Placed[] {
  return termsOf(items, isColor, setting.peek())
    .filter((term): term is Placed => term.isTween && !!term.span)
    .sort((one, other) => one.span.start - other.span.start);
}

/** Where the value has last been sent by then. */
export function goalAt(value: Value, usual: Raw, now: number, isColor = false): Raw {
  const items = asList(value);
  const tweens = tweensOf(items, isColor);
  const begun = tweens.filter(({ span }) => span.start < now);
  const stated =
    begun.length > 0
      ? begun.findLast(({ table }) => 'to' in table)?.table.to
      : tweens[0]?.table.from;
  return stated ?? items.find((item) => !isTable(item)) ?? usual;
}

/**
 * The value with a change made to whatever decides it at that time: the end of the tween that has
 * last begun, or else the start of the first, or else the value at rest. While recording, the change
 * is a new tween that ends there.
 */
export function adjusted(
  value: Value,
  usual: number,
  change: (old: Amount) => Amount,
  now = playhead(),
): Value {
  const items = asList(value);
  const tweens = tweensOf(items);
  const last = tweens.findLast(({ span }) => span.start < now);
  const free = last ? last.span.end : 0;
  if (isRecording.peek() && now > free + FRAME_MS) {
    const old = goalAt(value, usual, now) as Amount;
    if (change(old) === old) return value;
    const start = Math.max(free, now - RECORDED_MS);
    return withTerm(value, { to: change(old), at: timeName(start), for: timeText(now - start) });
  }

  const [tween, end] = last ? [last, 'to'] : [tweens[0], 'from'];
  const rest = items.findIndex((item) => !isTable(item));
  const isStated = tween && end in tween.table;
  const old = (isStated ? tween.table[end] : (items[rest] ?? usual)) as Amount;
  const wanted = change(old);
  if (wanted === old) return value;
  const all = isStated
    ? items.with(tween.index, { ...tween.table, [end]: wanted })
    : rest >= 0
      ? items.with(rest, wanted)
      : [wanted, ...items];
  return all.length === 1 && !Array.isArray(value) ? all[0] : all;
}

/** The value with one more tween or wave. */
export function withTerm(value: Value, term: Table): Raw {
  // Without `at`, it would follow the tween before it.
  const follows = asList(value).some(isTable) && !('sine' in term || 'rate' in term);
  const placed = follows && !('at' in term) ? { ...term, at: '0ms' } : term;
  return value === undefined ? placed : [...asList(value), placed];
}

/** A position with so much added, all along its way. */
export function offset(value: Value, by: number): Value {
  if (by === 0) return value;
  const add = (old: Value): Value => (old === undefined ? old : shifted(old as Amount, by, false));
  const items = asList(value);
  const hasStart = items.some((item) => !isTable(item));
  const isWhole = items.length === 1 && isTable(items[0]) && 'from' in items[0] && 'to' in items[0];
  const all = (hasStart || isWhole ? items : [0, ...items]).map((item) =>
    isTable(item) ? changed(item, { from: add(item.from), to: add(item.to) }) : (add(item) ?? 0),
  );
  return all.length > 1 ? all : all[0] === 0 ? undefined : all[0];
}
