/**
 * Fanfare for React 18 and 19.
 *
 * ```jsx
 * const { ref, stage } = useStage(craft);
 * const forge = () => stage?.send('craft', { item: 'Dawnbreaker', band: 'legendary' });
 * return <main ref={ref}><button onClick={forge}>Forge</button></main>;
 * ```
 */

import { useEffect, useRef, useState } from 'react';

import { createStage } from './index.js';
import type { AnyFacts, Pack, PackUrl, Stage, StageEvents, StageOptions } from './types.js';

export interface UseStageOptions extends StageOptions {
  /** Covers the whole window, so that `ref` is not needed. */
  fullWindow?: boolean;
}

export interface UsedStage<Facts> {
  /** Put this on the element that the stage lies over. */
  ref: (element: HTMLElement | null) => void;
  /** Nothing, until the pack has loaded. */
  stage: Stage<Facts> | undefined;
}

/**
 * A stage that lasts as long as its component. Another pack, `viewer`, `renderer` or `memory` key
 * makes a new one, and `settings` apply at once. A failure to load goes to the nearest error boundary.
 */
export function useStage<Facts = AnyFacts>(
  pack: Pack<Facts> | PackUrl<Facts> | string | URL,
  options: UseStageOptions = {},
): UsedStage<Facts> {
  const [element, ref] = useState<HTMLElement | null>(null);
  const [stage, setStage] = useState<Stage<Facts>>();
  const latest = useLatest(options);
  const { fullWindow, viewer, renderer, memory } = options;
  // A URL or a store that is written in the render is a new object each time.
  const source = pack instanceof URL ? pack.href : pack;
  const key = typeof memory === 'object' || memory;

  useEffect(() => {
    const on = fullWindow ? document.body : element;
    if (!on) return undefined;
    let isWanted = true;
    const made = createStage<Facts>(on, source, latest.current);
    const fail = (fault: unknown): void =>
      setStage(() => {
        throw fault;
      });
    made.then(
      (stage) => isWanted && setStage(stage),
      (fault: unknown) => isWanted && fail(fault),
    );
    return () => {
      isWanted = false;
      setStage(undefined);
      made.then((stage) => stage.destroy()).catch(() => {});
    };
  }, [element, fullWindow, source, viewer, renderer, key, latest]);

  const settings = JSON.stringify(options.settings);
  useEffect(() => stage?.configure(latest.current.settings ?? {}), [stage, settings, latest]);
  return { ref, stage };
}

/** Listens to a stage while the component is mounted. The listener may be new in every render. */
export function useStageEvent<Name extends keyof StageEvents>(
  stage: Pick<Stage, 'on'> | undefined,
  name: Name,
  listener: (event: StageEvents[Name]) => void,
): void {
  const latest = useLatest(listener);
  useEffect(() => stage?.on(name, (event) => latest.current(event)), [stage, name, latest]);
}

function useLatest<Value>(value: Value): { current: Value } {
  const latest = useRef(value);
  useEffect(() => void (latest.current = value));
  return latest;
}
