import { computed } from '@preact/signals';
import type { FanfareEvent, Reason } from 'fanfare';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

import { duration, sentence, title } from '../format.js';
import { scrub, time } from '../state/clock.js';
import { isFact, nameOf } from '../state/script.js';
import { lines, scriptTrace } from '../state/session.js';
import { Prose } from '../ui/controls.js';

const REASONS: Record<Reason, string> = {
  earned: 'Nothing stood in its way.',
  cancelled: 'Its round was cancelled.',
  duplicate: 'It has been presented already.',
  viewer: 'It is not meant for this viewer.',
  'no-rule': 'No moment’s rule matches the fact.',
  interrupted: 'The game is paused.',
  resumed: 'Shown settled and silent, after the pause.',
  replay: 'A replay never runs the ceremony again.',
  'set-limit': 'This set has had its signature.',
  cooldown: 'Too soon after the last ceremony.',
  'too-soon': 'It last played within its own least gap.',
  outranked: 'A grander or protected moment has the stage.',
  coalesced: 'A grander or newer moment carries it.',
  full: 'It waits for room in its channel.',
  overflow: 'Too many are waiting, so it is only counted.',
};

interface LogItem {
  at: number;
  heading: string;
  /** The form that it took, which colours it. */
  form?: string;
  reason?: string;
  why?: string;
}

const items = computed((): LogItem[] => {
  const inputs = lines.value
    .filter((line) => !isFact(line) && line.do !== 'look' && line.do !== 'move')
    .map((line) => ({ at: line.at, heading: nameOf(line), reason: 'input' }));
  return [...inputs, ...scriptTrace.value.events.flatMap(itemOf)].sort(
    (one, other) => one.at - other.at,
  );
});
const passed = computed(() => items.value.filter(({ at }) => at <= time.value + 0.5).length);

export function Log(): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const count = passed.value;
  useEffect(() => {
    const [all, latest] = [list.current, list.current?.children[count - 1]];
    if (!all || !(latest instanceof HTMLElement)) return;
    all.scrollTop = latest.offsetTop + latest.offsetHeight - all.clientHeight;
  }, [count]);
  return (
    <section class="log">
      <div class="panel-heading">
        <h2>Decisions</h2>
      </div>
      <ol ref={list} aria-label="Decisions">
        {items.value.map(({ at, heading, form, reason, why }, index) => (
          <li key={index} data-passed={index < count} data-form={form}>
            <button type="button" onClick={() => scrub(at)}>
              <span class="figure">{duration(at)}</span>
              <span class="log-heading">
                <strong>{heading}</strong> {form && <span class="tag">{form}</span>}{' '}
                {reason && <span class="quiet">{reason}</span>}
              </span>
              {why && (
                <span class="log-why">
                  <Prose text={why} />
                </span>
              )}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function itemOf(event: FanfareEvent): LogItem[] {
  const { at } = event;
  switch (event.event) {
    case 'decision':
      return [
        {
          at,
          heading: title(event.moment ?? 'fact'),
          form: event.as,
          reason: event.reason,
          why: REASONS[event.reason],
        },
      ];
    case 'ended':
      return [{ at, heading: title(event.moment), reason: event.how }];
    case 'rejected':
      return [{ at, heading: 'Fact', form: 'rejected', why: sentence(event.message) }];
    default:
      return [];
  }
}
