import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** A pointer must travel this far before a press is a drag. */
const SLOP_PX = 3;

export interface Size {
  width: number;
  height: number;
}

/** An element's inner size, as it changes. */
export function useSize<T extends HTMLElement>(): [RefObject<T>, Size] {
  const ref = useRef<T>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([seen]) => {
      if (seen) setSize({ width: seen.contentRect.width, height: seen.contentRect.height });
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}

interface Drag {
  /** With the pixels travelled to the right. */
  move: (travel: number, event: PointerEvent) => void;
  end?: (how: 'dropped' | 'tapped' | 'cancelled') => void;
}

/** Follows a press until it is let go. Escape cancels it. */
export function drag(press: PointerEvent, { move, end }: Drag): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let hasMoved = false;
  const finish = (how: 'dropped' | 'tapped' | 'cancelled'): void => {
    listening.abort();
    end?.(how);
  };
  const follow = (event: PointerEvent): void => {
    const travel = event.clientX - press.clientX;
    hasMoved ||= Math.hypot(travel, event.clientY - press.clientY) >= SLOP_PX;
    if (hasMoved) move(travel, event);
  };
  (press.currentTarget as Element).setPointerCapture(press.pointerId);
  addEventListener('pointermove', follow, options);
  addEventListener('pointerup', () => finish(hasMoved ? 'dropped' : 'tapped'), options);
  addEventListener('pointercancel', () => finish('cancelled'), options);
  const escape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    finish('cancelled');
  };
  addEventListener('keydown', escape, { ...options, capture: true });
}
