import { computed } from '@preact/signals';
import { Flag, Plus } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { savedSourceOf, sourceOf } from '../data/documents.js';
import type { Op } from '../data/wire.js';
import { draft, dropDraft, nudge, save } from '../edit/changes.js';
import { beats as writtenBeats, editedFile, setting } from '../edit/context.js';
import { type Amount, shifted } from '../edit/expression.js';
import { askBeat, askRename } from '../edit/menus.js';
import { isSelected, select } from '../edit/selection.js';
import { asTable, asText, isTable } from '../edit/slots.js';
import { scrub } from '../state/clock.js';
import { length } from '../state/panes.js';
import { isEditable, isEditing, openPack, scriptTrace, viewing } from '../state/session.js';
import { Button } from '../ui/controls.js';
import { drag } from '../ui/hooks.js';
import { Lane } from './lane.js';
import { labelSpan, left, pixelsPerMilli, stacked, STEP_MS } from './scale.js';

interface Beat {
  key: string;
  name: string;
  at: number;
  /** Absent while editing, when the beats are those of the file and not of the script. */
  play?: number;
  /** That of the moment or the part whose beat it is. */
  file?: string;
}

const playedBeats = computed((): Beat[] => {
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

const beats = computed((): Beat[] =>
  isEditing.value
    ? writtenBeats.value.map(({ name, at }) => ({
        key: name,
        name,
        at: at + setting.value.start,
        file: editedFile.value,
      }))
    : playedBeats.value,
);

/** A label that would pass the timeline's end lies to the left of its time. */
function isFlipped({ at, name }: Beat): boolean {
  return at + labelSpan(name) > length.value;
}

export function Beats(): JSX.Element | null {
  if (beats.value.length === 0 && !isEditing.value) return null;
  const { placed, lanes } = stacked(beats.value, (beat) => {
    const start = beat.at - (isFlipped(beat) ? labelSpan(beat.name) : 0);
    return [start, start + labelSpan(beat.name)];
  });
  const add = (
    <Button
      iconOnly
      icon={Plus}
      label="Add a beat"
      shortcut="B"
      onClick={(button) => askBeat(button)}
    />
  );
  return (
    <Lane label="Beats" icon={Flag} lanes={lanes} action={isEditing.value && add}>
      {placed.map(([beat, lane]) => (
        <BeatFlag key={beat.key} beat={beat} lane={lane} />
      ))}
    </Lane>
  );
}

/** While editing, a line runs down from each beat, to set bars against. */
export function BeatLines(): JSX.Element {
  return (
    <>
      {isEditing.value &&
        beats.value.map(({ key, at }) => <b key={key} style={{ left: left(at) }} />)}
    </>
  );
}

function shiftOf({ name, play, file = '' }: Beat, shift: number): Op[] {
  if (shift === 0) return [];
  if (play !== undefined)
    return [{ op: 'shift_beat', file, beat: name, shift, play, viewing: viewing.peek() }];
  const written = asTable(savedSourceOf(file)?.value.beats)[name];
  const [path, old] = isTable(written)
    ? [['beats', name, 'at'], written.at]
    : [['beats', name], written];
  return [
    { op: 'set', file, path, value: shifted(old as Amount, shift, true, setting.peek().times) },
  ];
}

function BeatFlag({ beat, lane }: { beat: Beat; lane: number }): JSX.Element {
  const { name, at, file } = beat;
  /** Where it is being dragged to. */
  const [target, setTarget] = useState<number>();
  const declared = asTable(sourceOf(isEditable.value ? file : undefined)?.value.beats)[name];
  const written = isTable(declared) ? declared.at : declared;
  const subject = { list: 'beats', id: name };
  const choose = (): unknown => isEditing.value && select([subject]);
  const shownAt = target ?? at;
  const common = {
    class: `chip beat ${isFlipped(beat) ? 'flipped' : ''}`,
    style: { left: left(shownAt), '--lane': lane },
    'data-chosen': isEditing.value && isSelected(subject),
    onFocus: choose,
  };
  if (written === undefined) {
    return (
      <button type="button" {...common} title={`${name} at ${at} ms`} onClick={() => scrub(at)}>
        {name}
      </button>
    );
  }

  const label = `Move the beat ${name}`;
  const earliest = isEditing.value ? setting.value.start : 0;
  const press = (event: PointerEvent): void => {
    let to = at;
    drag(event, {
      move: (travel, { altKey }) => {
        const snap = altKey ? 1 : STEP_MS;
        to = Math.max(Math.round((at + travel / pixelsPerMilli.peek()) / snap) * snap, earliest);
        setTarget(to);
        // Without the editor's timeline, a draft would change the length under the pointer.
        if (isEditing.value) draft(() => shiftOf(beat, to - at));
      },
      end: (how) => {
        if (how === 'tapped') scrub(at);
        if (how === 'cancelled') dropDraft();
        const saving = how === 'dropped' && save(label, () => shiftOf(beat, to - at));
        void Promise.resolve(saving).then(() => setTarget(undefined));
      },
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') return scrub(at);
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    nudge(label, [direction * STEP_MS * (event.shiftKey ? 10 : 1)], ([by = 0]) =>
      shiftOf(beat, Math.max(by, earliest - at)),
    );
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
      title={`${name} = ${asText(written)}\nDrag it, or use the arrow keys`}
      onPointerDown={press}
      onDblClick={(event) => isEditing.value && askRename(event.currentTarget)}
      onKeyDown={onKeyDown}
    >
      {name}
      {target !== undefined && <span class="figure">{target} ms</span>}
    </div>
  );
}
