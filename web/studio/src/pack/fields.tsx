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
        declare(props, 'Add', name, () =>
          readDeclaration(path.join() === 'fields' ? 'text' : 'text?', 'int'),
        ),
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
  const set = (change: (old: Declaration) => Declaration): Promise<unknown> =>
    declare(props, 'Change', name, (old) => old && change(old));
  const rename = (to: string): Promise<unknown> =>
    save(`Rename ${name}`, () => [{ op: 'rename', file, path: [...path, name], to: to.trim() }]);
  const presence =
    field.default !== undefined ? 'default' : field.isOptional ? 'optional' : 'required';
  const setPresence = (id: string): unknown =>
    set((old) => ({
      ...old,
      isOptional: id === 'optional',
      default: id === 'default' ? blankOf(old) : undefined,
    }));
  const setKey = (key: string, value: Raw | undefined): Promise<unknown> =>
    set((old) => ({ ...old, rest: changed(old.rest, { [key]: value }) }));
  const setValues = (text: string): Promise<unknown> =>
    set((old) => {
      const other = { ...old, of: itemsOf(text) };
      const isKept = old.default === undefined || fits(old.default, other);
      return isKept ? other : { ...other, default: blankOf(other) };
    });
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
          onChange={(type) => set((old) => retyped(old, type, old.isList))}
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
            onChange={(isOn) => set((old) => ({ ...old, default: isOn }))}
          />
        ) : (
          <TextField
            label={`Default of ${name}`}
            value={printValue(field.default)}
            onSave={(text) => set((old) => ({ ...old, default: parseValue(text, old) }))}
          />
        )}
        <Button
          iconOnly
          icon={X}
          label={`Remove ${name}`}
          onClick={() => declare(props, 'Remove', name, () => undefined)}
        />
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
                onChange={(isList) => set((old) => retyped(old, old.type, isList))}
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

/** `change` is given the declaration as earlier saves leave it, so that it undoes none of them. */
async function declare(
  table: TableProps,
  verb: string,
  name: string,
  change: (old?: Declaration) => Declaration | undefined,
): Promise<unknown> {
  const { file, path } = table;
  await Promise.all(filesWithExamples(file).map(loadSource));
  return save(`${verb} ${name}`, () => {
    const source = sourceOf(file);
    const written = source && valueAt(source, [...path, name]);
    const old = written === undefined ? undefined : readDeclaration(written, wholeTypeOf(file));
    return declaring(table, name, change(old), old);
  });
}

/** Changes or removes a declaration, and keeps the pack's examples in step with it. */
function declaring(
  { file, path }: TableProps,
  name: string,
  field?: Declaration,
  old?: Declaration,
): Op[] {
  const at = { file, path: [...path, name] };
  const ops: Op[] = [
    field
      ? { op: 'set', ...at, value: writeDeclaration(field, wholeTypeOf(file)) }
      : { op: 'remove', ...at },
  ];
  const isSameKind = field?.type === old?.type && field?.isList === old?.isList;
  for (const { data, ...example } of path.length === 1 ? examplesOf(file) : []) {
    const given = data[name];
    const isStale = given !== undefined && (!field || !isSameKind || !fits(given, field));
    if (field && isRequired(field) && (given === undefined || isStale)) {
      const value = (isSameKind && !isStale ? old?.default : undefined) ?? sampleOf(name, field);
      ops.push({ op: 'set', file: example.file, path: [...example.path, name], value });
    } else if (isStale) {
      ops.push({ op: 'set', ...example, value: changed(data, { [name]: undefined }) });
    }
  }
  return ops;
}

function sampleOf(name: string, field: Declaration): Raw {
  return field.type === 'text' && !field.isList
    ? name.replace(/^./, (first) => first.toUpperCase())
    : blankOf(field);
}

function filesWithExamples(file: string): string[] {
  const own = ['moments', 'examples'].flatMap(filesIn).filter(({ inherited }) => !inherited);
  return folderOf(file) === 'facts' ? own.map((entry) => entry.file) : [file];
}

/** Each table in the pack's own files that gives values to what this file declares. */
function examplesOf(file: string): { file: string; path: Step[]; data: Table }[] {
  const kind = nameOf(file);
  return filesWithExamples(file).flatMap((other) => {
    const source = sourceOf(other);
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
