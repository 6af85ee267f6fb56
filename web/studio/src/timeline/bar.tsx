/** A span that can be moved and stretched. It snaps to a beat, and then hangs on it. */

import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

import type { Op } from '../data/wire.js';
import type { Bar } from '../edit/bars.js';
import { draft, dropDraft, nudge, save } from '../edit/changes.js';
import { beats, setting } from '../edit/context.js';
import { focusedSlot, isSelected, select, type Subject } from '../edit/selection.js';
import { updated } from '../edit/slots.js';
import { retimed, type Retiming } from '../edit/spans.js';
import { duration } from '../format.js';
import { scrub, time } from '../state/clock.js';
import { length } from '../state/panes.js';
import { drag } from '../ui/hooks.js';
import { across, labelSpan, pixelsPerMilli, SNAP_PX, STEP_MS } from './scale.js';

interface BarProps {
  bar: Bar;
  /** The layer or the cue that it belongs to. */
  subject: Subject;
  name: string;
  lane: number;
  family?: string;
  children?: ComponentChildren;
}

/** What it covers on the timeline. One with no length is a flag, as wide as its label. */
export function roomOf({ start, end, label }: Bar): [number, number] {
  return [start, end > start ? end : start + labelSpan(label)];
}

export function BarView({ bar, subject, name, lane, family, children }: BarProps): JSX.Element {
  /** Shown at once, while the draft catches up. */
  const [held, setHeld] = useState<{ start: number; end: number; beat?: string }>();
  const { start, end } = held ?? bar;
  const offset = setting.value.start;
  const opsOf = (change: Retiming): Op[] =>
    change.by === 0 && !change.beat
      ? []
      : updated(bar.slot, (old) => retimed(old, bar, change, setting.peek()));
  const choose = (): void => select([subject], bar.slot.name);

  const press = (event: PointerEvent, grip: Retiming['grip']): void => {
    event.stopPropagation();
    choose();
    let change: Retiming = { grip, by: 0 };
    drag(event, {
      move: (travel, { altKey }) => {
        const wanted = (change = retimingOf(bar, grip, travel / pixelsPerMilli.peek(), !altKey));
        setHeld({
          start: bar.start + (grip === 'end' ? 0 : wanted.by),
          end: bar.end + (grip === 'start' ? 0 : wanted.by),
          beat: wanted.beat,
        });
        draft(() => opsOf(wanted));
      },
      end: (how) => {
        if (how === 'cancelled') dropDraft();
        const saving = how === 'dropped' && save(`Retime ${name}`, () => opsOf(change));
        void Promise.resolve(saving).then(() => setHeld(undefined));
      },
    });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = (direction: number): void => {
      const grip = event.altKey ? 'end' : 'whole';
      if (grip === 'end' && !bar.stretches) return;
      nudge(
        `${event.altKey ? 'Stretch' : 'Retime'} ${name}`,
        [direction * STEP_MS * (event.shiftKey ? 10 : 1)],
        ([by = 0]) => opsOf({ grip, by: allowed(bar, grip, by) }),
      );
    };
    const hang = (beat = { name: '', at: bar.start }): unknown =>
      beat.name &&
      save(`Hang ${name} on ${beat.name}`, () =>
        opsOf({ grip: 'whole', by: beat.at - bar.start, beat: beat.name, meets: 'start' }),
      );
    const remove = (event: KeyboardEvent): void => {
      (event.currentTarget as Element).closest<HTMLElement>('[role=treeitem]')?.focus();
      void save(`Delete ${name}`, () => updated(bar.slot, () => undefined));
    };
    const action = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      '[': () => hang(beats.peek().findLast(({ at }) => at < bar.start)),
      ']': () => hang(beats.peek().find(({ at }) => at > bar.start)),
      Enter: () => scrub(offset + bar.start),
      // The bar of a whole layer or cue leaves Delete to the page.
      ...(bar.slot.name && { Delete: remove, Backspace: remove }),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action(event);
  };

  const isChosen = isSelected(subject);
  const hangsOn = beats.value
    .filter((beat) => bar.hangsOn.includes(beat.name))
    .map((beat) => beat.name);
  const times = [duration(start), ...(end > start && end < Infinity ? [duration(end)] : [])].join(
    ' to ',
  );
  const words = hangsOn.length > 0 ? `${times}, on ${hangsOn.join(' and ')}` : times;
  return (
    <div
      class={`bar ${end === Infinity ? 'endless' : end === start ? 'flag' : ''}`}
      role="slider"
      tabIndex={isChosen || subject.list !== 'layer' ? 0 : -1}
      aria-label={name}
      aria-valuemin={0}
      aria-valuemax={Math.max(length.value, start)}
      aria-valuenow={Math.round(start)}
      aria-valuetext={words}
      title={`${bar.label}: ${words}`}
      data-family={family}
      data-chosen={isChosen && focusedSlot.value === bar.slot.name}
      data-hangs={hangsOn.length > 0}
      style={{ ...across(offset + start, offset + end), '--lane': lane }}
      onPointerDown={(event) => press(event, 'whole')}
      onDblClick={() => scrub(offset + (bar.end < Infinity ? bar.end : bar.start))}
      onFocus={choose}
      onKeyDown={onKeyDown}
    >
      <div>
        {children}
        <span data-text={bar.label} />
      </div>
      {bar.stretches && end > start && (
        <i class="grip start" onPointerDown={(event) => press(event, 'start')} />
      )}
      {bar.stretches && <i class="grip end" onPointerDown={(event) => press(event, 'end')} />}
      {held && <output>{held.beat ? `${times} · ${held.beat}` : times}</output>}
    </div>
  );
}

/** It starts no earlier than 0, and keeps some length. */
function allowed({ start, end }: Bar, grip: Retiming['grip'], by: number): number {
  if (grip === 'end') return Math.max(by, start - end + STEP_MS);
  return Math.max(grip === 'start' ? Math.min(by, end - start - STEP_MS) : by, -start);
}

function retimingOf(bar: Bar, grip: Retiming['grip'], travel: number, snaps: boolean): Retiming {
  if (!snaps) return { grip, by: allowed(bar, grip, Math.round(travel)) };
  const sides =
    grip !== 'whole' ? [grip] : bar.stretches ? (['start', 'end'] as const) : (['start'] as const);
  const stops = [
    ...beats.peek(),
    { name: undefined, at: Math.round(time.peek() - setting.peek().start) },
  ];
  const [met] = stops
    .flatMap(({ name, at }) =>
      sides.map((meets) => ({ grip, meets, beat: name, by: at - bar[meets] })),
    )
    .filter(
      ({ by }) =>
        by === allowed(bar, grip, by) && Math.abs(by - travel) * pixelsPerMilli.peek() < SNAP_PX,
    )
    .sort(
      (one, other) =>
        Number(!one.beat) - Number(!other.beat) ||
        Math.abs(one.by - travel) - Math.abs(other.by - travel),
    );
  const from = bar[grip === 'end' ? 'end' : 'start'];
  return (
    met ?? { grip, by: allowed(bar, grip, Math.round((from + travel) / STEP_MS) * STEP_MS - from) }
  );
}
