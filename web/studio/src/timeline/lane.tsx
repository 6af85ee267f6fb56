import type { IconNode } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';

import { beats, setting } from '../edit/context.js';
import { scrub } from '../state/clock.js';
import { length } from '../state/panes.js';
import { isEditing } from '../state/session.js';
import { Icon } from '../ui/controls.js';
import { drag } from '../ui/hooks.js';
import { pixelsPerMilli, SNAP_PX } from './scale.js';

interface LaneProps {
  label: string;
  icon: IconNode;
  /** How many things deep it is stacked. */
  lanes: number;
  /** A control beside its name. */
  action?: ComponentChildren;
  children: ComponentChildren;
}

/** A named row of the timeline. */
export function Lane({ label, icon, lanes, action, children }: LaneProps): JSX.Element {
  return (
    <div class="track" role="group" aria-label={label} style={{ '--lanes': lanes }}>
      <div class="track-name">
        <Icon of={icon} />
        <span>{label}</span>
        {action}
      </div>
      <div class="lane" onPointerDown={scrubWithMouse}>
        {children}
      </div>
    </div>
  );
}

export function timeAt(lane: Element, { clientX }: MouseEvent): number {
  const { left, width } = lane.getBoundingClientRect();
  return Math.round(((clientX - left) / width) * length.peek());
}

/** Moves the playhead with a press on a lane. */
export function scrubFrom(press: PointerEvent): void {
  if (press.button !== 0) return;
  const lane = press.currentTarget as Element;
  const follow = (event: PointerEvent): void => {
    const at = timeAt(lane, event);
    const isNear = (stop: number): boolean => Math.abs(stop - at) * pixelsPerMilli.peek() < SNAP_PX;
    const stops = isEditing.peek() && !event.altKey ? beats.peek() : [];
    scrub(stops.map((beat) => beat.at + setting.peek().start).find(isNear) ?? at);
  };
  follow(press);
  drag(press, { move: (_, event) => follow(event) });
}

/** A finger on a lane scrolls, and its own controls keep their presses. */
export function scrubWithMouse(press: PointerEvent): void {
  const isOnControl = (press.target as Element).closest('button, [role=slider]');
  if (press.pointerType === 'mouse' && !isOnControl) scrubFrom(press);
}
