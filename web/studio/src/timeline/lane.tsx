import type { IconNode } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';

import { scrub } from '../state/clock.js';
import { length } from '../state/panes.js';
import { Icon } from '../ui/controls.js';
import { drag } from '../ui/hooks.js';

interface LaneProps {
  label: string;
  icon: IconNode;
  /** How many things deep it is stacked. */
  lanes: number;
  children: ComponentChildren;
}

/** A named row of the timeline. */
export function Lane({ label, icon, lanes, children }: LaneProps): JSX.Element {
  return (
    <div class="track" role="group" aria-label={label} style={{ '--lanes': lanes }}>
      <div class="track-name">
        <Icon of={icon} />
        <span>{label}</span>
      </div>
      <div class="lane" onPointerDown={scrubWithMouse}>
        {children}
      </div>
    </div>
  );
}

/** Moves the playhead with a press on a lane. */
export function scrubFrom(press: PointerEvent): void {
  if (press.button !== 0) return;
  const lane = press.currentTarget as Element;
  const follow = ({ clientX }: PointerEvent): void => {
    const { left, width } = lane.getBoundingClientRect();
    scrub(Math.round(((clientX - left) / width) * length.peek()));
  };
  follow(press);
  drag(press, { move: (_, event) => follow(event) });
}

/** A finger on a lane scrolls, and its own controls keep their presses. */
function scrubWithMouse(press: PointerEvent): void {
  const isOnControl = (press.target as Element).closest('button, [role=slider]');
  if (press.pointerType === 'mouse' && !isOnControl) scrubFrom(press);
}
