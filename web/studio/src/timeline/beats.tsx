import { computed } from '@preact/signals';
import { Flag } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

import { scrub } from '../state/clock.js';
import { save, useSource } from '../state/editing.js';
import { length } from '../state/panes.js';
import { isEditable, openPack, scriptTrace, viewing } from '../state/session.js';
import { drag, useDebounce } from '../ui/hooks.js';
import { Lane } from './lane.js';
import { labelSpan, left, pixelsPerMilli, stacked } from './scale.js';

const SNAP_MS = 10;

interface Beat {
  key: string;
  name: string;
  at: number;
  play: number;
  /** That of the moment whose beat it is. */
  file?: string;
}

const beats = computed((): Beat[] => {
  const files = new Map<number | undefined, string | undefined>();
  const seen = new Map<string, number>();
  return scriptTrace.value.events.flatMap((event) => {
    if (event.event === 'decision' && event.as === 'live') {
      files.set(
        event.play,
        openPack.value?.info.moments.find(({ name }) => name === event.moment)?.place?.file,
      );
    }
    if (event.event !== 'marker') return [];
    const { name, at, play = 0 } = event;
    const id = `${play}/${name}`;
    seen.set(id, (seen.get(id) ?? 0) + 1);
    return [{ key: `${id}/${seen.get(id)}`, name, at, play, file: files.get(play) }];
  });
});

/** A label that would pass the timeline's end lies to the left of its time. */
function isFlipped({ at, name }: Beat): boolean {
  return at + labelSpan(name) > length.value;
}

export function Beats(): JSX.Element | null {
  if (beats.value.length === 0) return null;
  const { placed, lanes } = stacked(beats.value, (beat) => {
    const start = beat.at - (isFlipped(beat) ? labelSpan(beat.name) : 0);
    return [start, start + labelSpan(beat.name)];
  });
  return (
    <Lane label="Beats" icon={Flag} lanes={lanes}>
      {placed.map(([beat, lane]) => (
        <BeatFlag key={beat.key} beat={beat} lane={lane} />
      ))}
    </Lane>
  );
}

function BeatFlag({ beat, lane }: { beat: Beat; lane: number }): JSX.Element {
  const { name, at, play, file } = beat;
  const source = useSource(isEditable.value ? file : undefined);
  /** Where it is being moved to, until the pack has reloaded with it there. */
  const [target, setTarget] = useState<number>();
  const debounce = useDebounce();
  const nudgeStart = useRef<number | undefined>(undefined);
  useLayoutEffect(() => setTarget(undefined), [at]);

  const written = source?.beats[name];
  const shownAt = target ?? at;
  const common = {
    class: `chip beat ${isFlipped(beat) ? 'flipped' : ''}`,
    style: { left: left(shownAt), '--lane': lane },
  };
  if (!file || !source || written === undefined) {
    return (
      <button type="button" {...common} title={`${name} at ${at} ms`} onClick={() => scrub(at)}>
        {name}
      </button>
    );
  }

  const write = async (from: number, to: number): Promise<void> => {
    const change = { beat: name, shift: to - from, play, viewing: viewing.peek() };
    if (to === from || !(await save(file, source, change))) setTarget(undefined);
  };
  const press = (event: PointerEvent): void => {
    let to = shownAt;
    drag(event, {
      move: (travel, { altKey }) => {
        const snap = altKey ? 1 : SNAP_MS;
        to = Math.max(Math.round((shownAt + travel / pixelsPerMilli.peek()) / snap) * snap, 0);
        setTarget(to);
      },
      end: (how) => {
        if (how === 'dropped') void write(shownAt, to);
        else if (how === 'tapped') scrub(at);
        else setTarget(undefined);
      },
    });
  };
  const nudge = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') return scrub(at);
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const to = Math.max(shownAt + direction * SNAP_MS * (event.shiftKey ? 10 : 1), 0);
    const from = (nudgeStart.current ??= shownAt);
    setTarget(to);
    debounce(() => {
      nudgeStart.current = undefined;
      void write(from, to);
    });
  };
  return (
    <div
      {...common}
      role="slider"
      tabIndex={0}
      aria-label={name}
      aria-valuemin={0}
      aria-valuemax={Math.max(length.value, shownAt)}
      aria-valuenow={shownAt}
      aria-valuetext={`${shownAt} ms`}
      data-moving={target !== undefined}
      title={`${name} = ${written}\nDrag it, or use the arrow keys`}
      onPointerDown={press}
      onKeyDown={nudge}
    >
      {name}
      {target !== undefined && <span class="figure">{target} ms</span>}
    </div>
  );
}
