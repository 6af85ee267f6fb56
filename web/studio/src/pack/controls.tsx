/** The small pieces that the pages of a pack share. */

import type { FieldInfo } from 'fanfare/internal';
import { Plus } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

import { grammar, keysOf } from '../data/declarations.js';
import { sourceOf, valueAt } from '../data/documents.js';
import type { KeyInfo, Raw, Step } from '../data/wire.js';
import { save } from '../edit/changes.js';
import { RecordForm } from '../inspector/form.js';
import { Button } from '../ui/controls.js';
import { askName } from '../ui/prompt.js';
import { namesIn, showFile, unused } from './files.js';

const PAUSE_MS = 450;

/** These keys of one kind of file, in this order. */
export function keysIn(kind: string, wanted: readonly string[]): KeyInfo[] {
  const all = keysOf(grammar.value?.files[kind]);
  return wanted.flatMap((name) => all.filter((key) => key.name === name));
}

export function Section(props: {
  heading: string;
  about?: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="page-section">
      <div class="page-heading">
        <h3>{props.heading}</h3>
        {props.action}
      </div>
      {props.about && <p class="hint">{props.about}</p>}
      {props.children}
    </section>
  );
}

/** A text that is saved on Enter, or when the focus leaves. A refused one goes back to what it was. */
export function TextField(props: {
  label: string;
  value: string;
  placeholder?: string;
  onSave: (text: string) => Promise<unknown>;
}): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const finish = (text: string): void =>
    void props.onSave(text).then(() => setTyped((now) => (now === text ? undefined : now)));
  return (
    <input
      type="text"
      dir="auto"
      spellcheck={false}
      aria-label={props.label}
      placeholder={props.placeholder}
      value={typed ?? props.value}
      data-saved={typed === undefined || undefined}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => finish(event.currentTarget.value)}
      onKeyDown={({ key }) => key === 'Escape' && setTyped(undefined)}
    />
  );
}

/** The data of a fact, saved when the typing pauses. What is refused stays on show, to be mended. */
export function DataForm(props: { file: string; path: Step[]; fields: FieldInfo[] }): JSX.Element {
  const { file, path, fields } = props;
  const source = sourceOf(file);
  const [typed, setTyped] = useState<{ value: Raw }>();
  const latest = useRef(typed);
  const timer = useRef<number | undefined>(undefined);
  const change = (value: unknown): void => {
    const own = (latest.current = { value: value as Raw });
    setTyped(own);
    const keep = async (): Promise<void> => {
      const outcome = await save('Change the example', () => [
        { op: 'set', file, path, value: own.value },
      ]);
      if (outcome && latest.current === own) setTyped(undefined);
    };
    clearTimeout(timer.current);
    timer.current = setTimeout(() => void keep(), PAUSE_MS);
  };
  if (fields.length === 0) return <p class="hint">Its fact has no fields.</p>;
  return (
    <RecordForm
      fields={fields}
      value={typed?.value ?? (source && valueAt(source, path))}
      onChange={change}
    />
  );
}

export function NewFile(props: {
  folder: string;
  noun: string;
  disabled?: boolean;
  value: () => Raw;
}): JSX.Element {
  const { folder, noun, disabled, value } = props;
  const ask = (button: HTMLElement): void => askFileName(button, folder, noun, value);
  return <Button iconOnly icon={Plus} label={`New ${noun}`} disabled={disabled} onClick={ask} />;
}

/** Asks for a name, writes the file, and shows it. */
export function askFileName(
  button: HTMLElement,
  folder: string,
  suggestion: string,
  value: () => Raw,
): void {
  const taken = namesIn(folder);
  askName(button, {
    label: 'Name',
    suggestion: unused(suggestion, taken),
    taken,
    answer: async (name) => {
      const file = `${folder}/${name}.toml`;
      if (await save(`Add ${name}`, () => [{ op: 'create_file', file, value: value() }]))
        showFile(file);
    },
  });
}
