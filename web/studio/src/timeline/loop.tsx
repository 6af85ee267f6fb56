/** The span that loops, drawn on the ruler. */

import type { JSX } from 'preact';

import { loopSpan, setLoop } from '../state/clock.js';
import { drag } from '../ui/hooks.js';
import { timeAt } from './lane.js';
import { across } from './scale.js';

/** Drags one end of the span, and leaves the other at `fixed`. A click clears it. */
export function dragLoop(press: PointerEvent, ruler: Element, fixed = timeAt(ruler, press)): void {
  press.stopPropagation();
  drag(press, {
    move: (_, event) => setLoop([fixed, timeAt(ruler, event)]),
    end: (how) => how !== 'dropped' && setLoop(undefined),
  });
}

export function LoopSpan(): JSX.Element | null {
  const span = loopSpan.value;
  if (!span) return null;
  const grip = (side: string, fixed: number): JSX.Element => (
    <i
      class={`grip ${side}`}
      title="Drag to change the loop, or click to clear it"
      onPointerDown={(press) =>
        dragLoop(press, press.currentTarget.closest('.ruler') ?? press.currentTarget, fixed)
      }
    />
  );
  return (
    <div class="loop-span" style={across(...span)}>
      {grip('start', span[1])}
      {grip('end', span[0])}
    </div>
  );
}
