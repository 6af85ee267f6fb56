/** How a control writes to its slot. */

import { useRef, useState } from 'preact/hooks';

import { draft, dropDraft, save, saveSoon } from '../../edit/changes.js';
import { read, type Slot, updated, type Value } from '../../edit/slots.js';

export function write(slot: Slot, value: Value): Promise<unknown> {
  const verb = value === undefined ? 'Remove' : 'Change';
  return save(`${verb} ${slot.name}`, () => updated(slot, () => value));
}

export interface Writer {
  /** What was last given, until the files have it. */
  value: Value;
  /** Shows it on the stage. */
  draft: (value: Value) => void;
  save: (value: Value) => void;
  /** For a key that repeats: shows it, and saves it when the presses pause. */
  step: (value: Value) => void;
  cancel: () => void;
}

export function useWriter(slot: Slot): Writer {
  const [held, setHeld] = useState<{ value: Value }>();
  const latest = useRef(held);
  const hold = (value: Value): (() => void) => {
    const own = (latest.current = { value });
    setHeld(own);
    return () => latest.current === own && setHeld(undefined);
  };
  const planOf = (value: Value) => () => updated(slot, () => value);
  return {
    value: held ? held.value : read(slot),
    draft: (value) => {
      hold(value);
      draft(planOf(value));
    },
    save: (value) => void write(slot, value).then(hold(value)),
    step: (value) => saveSoon(`Change ${slot.name}`, planOf(value), hold(value)),
    cancel: () => {
      setHeld(undefined);
      dropDraft();
    },
  };
}
