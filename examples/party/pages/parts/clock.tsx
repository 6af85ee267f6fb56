/** A countdown only shows the server's deadline, and decides nothing. */

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import { useRoom } from '../room.js';

const HURRY = 5;

/** It draws its component again five times a second. */
export function useSecondsUntil(time: number): number {
  const { now } = useRoom();
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw(performance.now()), 200);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, time - now()) / 1000;
}

export function Clock({ deadline, seconds }: { deadline: number; seconds: number }): JSX.Element {
  const left = Math.min(seconds, useSecondsUntil(deadline));
  return (
    <div class="clock" role="timer" data-hurry={left <= HURRY}>
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        <circle r="44" />
        <circle r="44" pathLength={seconds} stroke-dasharray={`${left} ${seconds}`} />
      </svg>
      {Math.ceil(left)}
    </div>
  );
}
