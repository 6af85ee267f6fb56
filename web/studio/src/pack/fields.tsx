/** The fields of a fact, or the parameters of a part. */

import { ChevronDown, ChevronRight, Plus, X } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { loadSource, sourceOf, valueAt } from '../data/documents.js';
import type { Op, Raw, Step } from '../data/wire.js';
import { save } from '../edit/changes.js';
import { asList, asTable, asText, changed, type Table } from '../edit/slots.js';
import { Button, Row, Select, Toggle } from '../ui/controls.js';
import { askName } from '../ui/prompt.js';
import { TextField } from './controls.js';
import {
  blankOf,
  type Declaration,
  isRequired,
  itemsOf,
  parseValue,
  printValue,
  readDeclaration,
  retyped,
  TYPES,
  writeDeclaration,
} from './declaration.js';
import { filesIn, folderOf, nameOf, unused } from './files.js';

const PRESENCES = [
  { id: 'required', label: 'Required' },
  { id: 'optional', label: 'Optional' },
  { id: 'default', label: 'Default' },
];

interface TableProps {
  file: string;
  /** Of the table of declarations. That of a record's is longer than one step. */
  path: string[];
  noun: string;
}

export function Fields(props: TableProps): JSX.Element {
  const { file, path, noun } = props;
  const source = sourceOf(file);
  const declared = asTable(source && valueAt(source, path));
  const taken = Object.keys(declared);
  const add = (button: HTMLElement): void =>
    askName(button, {
      label: 'Name',
      suggestion: unused(noun, taken),
      taken,
      // Only a fact's own fields can be filled in wherever it is sent.
      answer: (name) =>
        declare(props, name, readDeclaration(path.join() === 'fields' ? 'text' : 'text?', 'int')),
    });
  const within = path.length > 1 ? ` to ${path.at(-2)}` : '';
  return (
    <div class="fields">
      {Object.entries(declared).map(([name, written], index) => (
        <Field
          key={index}
          {...props}
          name={name}
          field={readDeclaration(written, wholeTypeOf(file))}
        />
      ))}
      <Button look="outlined" icon={Plus} label={`Add a ${noun}${within}`} onClick={add} />
    </div>
  );
}

function Field(props: TableProps & { name: string; field: Declaration }): JSX.Element {
  const { file, path, name, field } = props;
  const [isOpen, setOpen] = useState(false);
  const set = (other: Declaration | undefined): Promise<unknown> =>
    declare(props, name, other, field);
  const rename = (to: string): Promise<unknown> =>
    save(`Rename ${name}`, () => [{ op: 'rename', file, path: [...path, name], to: to.trim() }]);
  const presence =
    field.default !== undefined ? 'default' : field.isOptional ? 'optional' : 'required';
  const setPresence = (id: string): unknown =>
    set({
      ...field,
      isOptional: id === 'optional',
      default: id === 'default' ? blankOf(field) : undefined,
    });
  const setKey = (key: string, value: Raw | undefined): Promise<unknown> =>
    set({ ...field, rest: changed(field.rest, { [key]: value }) });
  const setValues = (text: string): Promise<unknown> => {
    const other = { ...field, of: itemsOf(text) };
    const isKept = field.default === undefined || fits(field.default, other);
    return set(isKept ? other : { ...other, default: blankOf(other) });
  };
  const types = [...new Set([...TYPES, field.type])].map((id) => ({ id, label: id }));
  const hasBounds = field.isList || /^(int|number|time)$/.test(field.type);
  return (
    <div class="field" role="group" aria-label={name}>
      <div class="field-line">
        <Button
          iconOnly
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`More about ${name}`}
          pressed={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
        <TextField label={`Name of ${name}`} value={name} onSave={rename} />
        <Select
          label={`Type of ${name}`}
          value={field.type}
          choices={types}
          onChange={(type) => set(retyped(field, type, field.isList))}
        />
        <Select
          label={`Presence of ${name}`}
          value={presence}
          choices={PRESENCES}
          onChange={setPresence}
        />
        {field.default === undefined || field.type === 'record' ? (
          <span class="quiet">{field.isList && 'a list'}</span>
        ) : typeof field.default === 'boolean' ? (
          <Toggle
            label={`Default of ${name}`}
            isOn={field.default}
            onChange={(isOn) => set({ ...field, default: isOn })}
          />
        ) : (
          <TextField
            label={`Default of ${name}`}
            value={printValue(field.default)}
            onSave={(text) => set({ ...field, default: parseValue(text, field) })}
          />
        )}
        <Button iconOnly icon={X} label={`Remove ${name}`} onClick={() => set(undefined)} />
      </div>
      <div class="form field-more">
        {field.type === 'enum' && (
          <Row label="Values">
            <TextField
              label={`Values of ${name}`}
              value={printValue(field.of)}
              onSave={setValues}
            />
          </Row>
        )}
        {isOpen && (
          <>
            <Row label="About">
              <TextField
                label={`About ${name}`}
                value={asText(field.rest.about)}
                onSave={(text) => setKey('about', text || undefined)}
              />
            </Row>
            <Row label="A list">
              <Toggle
                label={`${name} is a list`}
                isOn={field.isList}
                onChange={(isList) => set(retyped(field, field.type, isList))}
              />
            </Row>
            {hasBounds && (
              <Row label={field.isList ? 'Length' : 'Range'}>
                {(['min', 'max'] as const).map((end) => (
                  <TextField
                    key={end}
                    label={`${end} of ${name}`}
                    placeholder={end}
                    value={asText(field.rest[end])}
                    onSave={(text) =>
                      setKey(
                        end,
                        text.trim()
                          ? parseValue(text, readDeclaration('number', 'int'))
                          : undefined,
                      )
                    }
                  />
                ))}
              </Row>
            )}
            {path.length === 1 && (
              <Row label="Private" about="Only a private text can show it, to the fact's owner.">
                <Toggle
                  label={`${name} is private`}
                  isOn={field.rest.private === true}
                  onChange={(isOn) => setKey('private', isOn || undefined)}
                />
              </Row>
            )}
          </>
        )}
        {field.type === 'record' && (
          <Fields file={file} path={[...path, name, 'of']} noun="field" />
        )}
      </div>
    </div>
  );
}

function wholeTypeOf(file: string): string {
  return folderOf(file) === 'facts' ? 'int' : 'number';
}

function fits(value: Raw, field: Declaration): boolean {
  return field.type !== 'enum' || asList(value).every((one) => asList(field.of).includes(one));
}

/** Changes or removes a declaration, and keeps the pack's examples in step with it. */
async function declare(
  { file, path }: TableProps,
  name: string,
  field?: Declaration,
  old?: Declaration,
): Promise<unknown> {
  const at = { file, path: [...path, name] };
  const ops: Op[] = [
    field
      ? { op: 'set', ...at, value: writeDeclaration(field, wholeTypeOf(file)) }
      : { op: 'remove', ...at },
  ];
  const isSameKind = field?.type === old?.type && field?.isList === old?.isList;
  for (const { data, ...example } of path.length === 1 ? await examplesOf(file) : []) {
    const given = data[name];
    const isStale = given !== undefined && (!field || !isSameKind || !fits(given, field));
    if (field && isRequired(field) && (given === undefined || isStale)) {
      const value = (isSameKind && !isStale ? old?.default : undefined) ?? sampleOf(name, field);
      ops.push({ op: 'set', file: example.file, path: [...example.path, name], value });
    } else if (isStale) {
      ops.push({ op: 'set', ...example, value: changed(data, { [name]: undefined }) });
    }
  }
  return save(`${field ? (old ? 'Change' : 'Add') : 'Remove'} ${name}`, () => ops);
}

function sampleOf(name: string, field: Declaration): Raw {
  return field.type === 'text' && !field.isList
    ? name.replace(/^./, (first) => first.toUpperCase())
    : blankOf(field);
}

/** Each table in the pack's own files that gives values to what this file declares. */
async function examplesOf(file: string): Promise<{ file: string; path: Step[]; data: Table }[]> {
  const kind = nameOf(file);
  const own = ['moments', 'examples'].flatMap(filesIn).filter(({ inherited }) => !inherited);
  const files = folderOf(file) === 'facts' ? own.map((entry) => entry.file) : [file];
  const sources = await Promise.all(files.map(loadSource));
  return sources.flatMap((source) => {
    if (!source) return [];
    const { rule, example, input } = source.value;
    const isIts = source.file === file || asTable(rule).on === kind;
    const shown =
      isIts && example !== undefined ? [{ path: ['example'], data: asTable(example) }] : [];
    const sent = asList(input)
      .map(asTable)
      .flatMap((line, index) =>
        line.kind === kind ? [{ path: ['input', index, 'data'], data: asTable(line.data) }] : [],
      );
    return [...shown, ...sent].map((table) => ({ file: source.file, ...table }));
  });
}
