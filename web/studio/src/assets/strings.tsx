import { Pencil, Plus, X } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { names } from '../data/declarations.js';
import { savedSourceOf, sourceOf } from '../data/documents.js';
import type { Op, Raw } from '../data/wire.js';
import { save } from '../edit/changes.js';
import { asText, isTable, type Table } from '../edit/slots.js';
import { TextField } from '../pack/controls.js';
import { filesIn, nameOf, unused } from '../pack/files.js';
import { openPack } from '../state/session.js';
import { Button, Select } from '../ui/controls.js';
import { askName } from '../ui/prompt.js';

export function StringsPage(): JSX.Element {
  const [first = 'en', ...others] = openPack.value?.info.locales ?? [];
  const [chosen, setChosen] = useState<string>();
  const language = chosen ?? first;
  const file = `strings/${language}.toml`;
  const own = ownStrings(file);
  // Those in the pack's own language, with the inherited ones.
  const originals = { ...names.value?.strings, ...ownStrings(`strings/${first}.toml`) };
  const all = [...new Set([...Object.keys(own), ...Object.keys(originals)])].filter(
    (name) => !name.includes('/') || name in own,
  );
  const ownFiles = filesIn('strings').filter(({ inherited }) => !inherited);
  const languages = [
    ...new Set([first, ...others, ...ownFiles.map((entry) => nameOf(entry.file)), language]),
  ];

  const set = (name: string, value: Raw | undefined): Promise<unknown> =>
    save(`Change ${name}`, (): Op[] => {
      // A pack's strings add to those that it inherits, so an inherited file is not copied.
      const isThere = savedSourceOf(file)?.inherited === null;
      if (value === undefined) return isThere ? [{ op: 'remove', file, path: [name] }] : [];
      return [
        isThere
          ? { op: 'set', file, path: [name], value }
          : { op: 'create_file', file, value: { [name]: value } },
      ];
    });
  const add = (button: HTMLElement): void =>
    askName(button, {
      label: 'Name',
      suggestion: unused('string', all),
      taken: all,
      about: 'A text shows it as `{t.name}`.',
      answer: (name) => set(name, name),
    });
  const addLanguage = (button: HTMLElement): void =>
    askName(button, {
      label: 'Language tag',
      suggestion: '',
      taken: languages,
      about: 'Such as `de` or `pt-BR`.',
      answer: setChosen,
    });
  const rename = (name: string, button: HTMLElement): void => {
    const answer = (to: string): unknown =>
      save(`Rename ${name}`, () => [{ op: 'rename', file, path: [name], to }]);
    askName(button, {
      label: 'New name',
      suggestion: name,
      taken: all,
      about: 'Whatever names it follows.',
      answer,
    });
  };
  return (
    <article class="pack-page">
      <div class="page-heading">
        <h2>Strings</h2>
        <Select
          label="Language"
          value={language}
          choices={languages.map((id) => ({ id, label: id }))}
          onChange={setChosen}
        />
        <Button label="Add a language" onClick={addLanguage} />
        <Button look="outlined" icon={Plus} label="Add a string" onClick={add} />
      </div>
      <p class="hint">
        The pack’s words, by language. An empty one falls back to the text shown in grey.
      </p>
      <div class="strings" key={language}>
        {all.toSorted().map((name) => (
          <div key={name} class="string" role="group" aria-label={name}>
            <code>{name}</code>
            <Forms
              name={name}
              value={own[name]}
              original={originals[name]}
              onSave={(value) => set(name, value)}
            />
            <Button
              iconOnly
              icon={Pencil}
              label={`Rename ${name}`}
              disabled={!(name in own)}
              onClick={(button) => rename(name, button)}
            />
            <Button
              iconOnly
              icon={X}
              label={`Remove ${name}`}
              disabled={!(name in own)}
              onClick={() => set(name, undefined)}
            />
          </div>
        ))}
      </div>
    </article>
  );
}

/** A plain string has one field. One that depends on a number or a name has one for each form. */
function Forms(props: {
  name: string;
  value?: Raw;
  original?: Raw;
  onSave: (value: Raw | undefined) => Promise<unknown>;
}): JSX.Element {
  const { name, value, original, onSave } = props;
  const shape = value ?? original;
  if (!isTable(shape)) {
    return (
      <TextField
        label={`Text of ${name}`}
        value={asText(value)}
        placeholder={asText(original)}
        onSave={(text) => onSave(text || undefined)}
      />
    );
  }
  return (
    <div class="form">
      {Object.entries(shape).map(([form, text]) => (
        <div key={form} class="row">
          <span class="row-label">{form}</span>
          <TextField
            label={`${name}, ${form}`}
            value={value ? asText(text) : ''}
            placeholder={asText(text)}
            onSave={(typed) => onSave({ ...shape, [form]: typed })}
          />
        </div>
      ))}
    </div>
  );
}

function ownStrings(file: string): Table {
  const source = sourceOf(file);
  return source?.inherited === null ? source.value : {};
}
