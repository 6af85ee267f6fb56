import { computed, signal } from '@preact/signals';
import type { JSX } from 'preact';

import { clamp } from '../format.js';
import { panes } from '../state/panes.js';
import { isEditing } from '../state/session.js';
import { drag } from '../ui/hooks.js';

const [LEAST, MOST, STEP] = [10, 65, 5];

const chosen = signal<number>();

/** The timeline's share of the height, in percent. Panes side by side need the room more. */
export const timelineShare = computed(
  () => chosen.value ?? (panes.value.length > 1 ? 22 : isEditing.value ? 38 : 34),
);

/** The edge between the stage and the timeline, to drag. */
export function Splitter(): JSX.Element {
  const share = timelineShare.value;
  const resize = (to: number): unknown => (chosen.value = clamp(to, LEAST, MOST));
  const press = (start: PointerEvent): void => {
    const height = (start.currentTarget as Element).parentElement?.clientHeight ?? innerHeight;
    drag(start, {
      move: (_, { clientY }) => resize(share + (100 * (start.clientY - clientY)) / height),
    });
  };
  const nudge = (event: KeyboardEvent): void => {
    const step = { ArrowUp: STEP, ArrowDown: -STEP }[event.key];
    if (step) resize(share + step);
  };
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label="Height of the timeline"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(share)}
      onPointerDown={press}
      onKeyDown={nudge}
      onDblClick={() => (chosen.value = undefined)}
    />
  );
}
