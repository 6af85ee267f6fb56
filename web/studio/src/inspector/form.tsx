/** A form made from a fact's declared fields. */

import type { FieldInfo, FieldType } from 'fanfare/internal';
import { ImagePlus, Plus, X } from 'lucide';
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

import { title } from '../format.js';
import { openSlot, PICTURE_TYPES } from '../state/pictures.js';
import { blank } from '../state/script.js';
import { openPack } from '../state/session.js';
import { Button, FileButton, Row, Select, Toggle } from '../ui/controls.js';

interface BoundValue {
  value: unknown;
  /** With `undefined` to leave it out of the fact. */
  onChange: (value: unknown) => void;
}

interface InputProps extends BoundValue {
  field: FieldInfo;
  /** Its whole name, for a screen reader. */
  label: string;
}

export function RecordForm({
  fields,
  value,
  onChange,
  within = '',
}: BoundValue & { fields: FieldInfo[]; within?: string }): JSX.Element {
  const record = (value ?? {}) as Record<string, unknown>;
  return (
    <div class="form">
      {fields.map((field) => {
        const props: InputProps = {
          field,
          label: title(`${within} ${field.name}`.trim()),
          value: record[field.name] ?? undefined,
          onChange: (inner) => onChange({ ...record, [field.name]: inner }),
        };
        const name = title(field.name) + (field.private ? ' (private)' : '');
        return isNested(field.type) ? (
          <NestedInput key={field.name} {...props} name={name} />
        ) : (
          <Row key={field.name} label={name} about={field.about}>
            <PlainInput {...props} />
          </Row>
        );
      })}
    </div>
  );
}

function isNested(type: FieldType): boolean {
  return type.is === 'list' || type.is === 'record';
}

function NestedInput(props: InputProps & { name: string }): JSX.Element {
  const { field, label, name, onChange } = props;
  const { type } = field;
  const value = props.value ?? field.default ?? undefined;
  const items = Array.isArray(value) ? (value as unknown[]) : [];
  return (
    <div class="nested" role="group" aria-label={label}>
      <Row label={name} about={field.about}>
        {type.is === 'list' && <span class="spacer" />}
        {type.is === 'list' && (
          <Button
            iconOnly
            icon={Plus}
            label={`Add to ${label}`}
            disabled={items.length >= (field.max ?? Infinity)}
            onClick={() =>
              onChange([...items, blank(type.of, { name: `${field.name} ${items.length + 1}` })])
            }
          />
        )}
        {type.is === 'record' && field.optional && (
          <Toggle
            label={`Give ${label}`}
            isOn={value !== undefined}
            onChange={(isOn) => onChange(isOn ? blank(type, field) : undefined)}
          />
        )}
      </Row>
      {type.is === 'record' && (value !== undefined || !field.optional) && (
        <div class="item">
          <RecordForm fields={type.fields} value={value} within={label} onChange={onChange} />
        </div>
      )}
      {type.is === 'list' &&
        items.map((item, index) => (
          <div key={index} class="item">
            <ListItem
              field={{
                name: field.name,
                about: '',
                type: type.of,
                optional: false,
                private: false,
              }}
              label={`${label} ${index + 1}`}
              value={item}
              onChange={(changed) => onChange(items.with(index, changed))}
            />
            <Button
              iconOnly
              icon={X}
              label={`Remove ${label} ${index + 1}`}
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
          </div>
        ))}
    </div>
  );
}

function ListItem(props: InputProps): JSX.Element {
  const { type } = props.field;
  if (type.is === 'record')
    return <RecordForm {...props} fields={type.fields} within={props.label} />;
  return type.is === 'list' ? (
    <NestedInput {...props} name={props.label} />
  ) : (
    <PlainInput {...props} />
  );
}

function PlainInput(props: InputProps): JSX.Element {
  const { field, label, value, onChange } = props;
  const { type } = field;
  if (type.is === 'bool')
    return <Toggle label={label} isOn={(value ?? field.default) === true} onChange={onChange} />;
  if (type.is !== 'enum') return <TextInput {...props} />;
  const choices = [...(field.optional ? [''] : []), ...type.values].map((id) => ({
    id,
    label: id || 'None',
  }));
  const chosen = textOf(value ?? field.default).toLowerCase();
  const id = type.values.find((known) => known.toLowerCase() === chosen) ?? '';
  return (
    <Select
      label={label}
      value={id}
      choices={choices}
      onChange={(picked) => onChange(picked || undefined)}
    />
  );
}

function TextInput({ field, label, value, onChange }: InputProps): JSX.Element {
  const listId = useId();
  // What is being typed may not be a number yet, such as `-` or `1.`.
  const [draft, setDraft] = useState<string>();
  const { is } = field.type;
  const isNumber = is === 'int' || is === 'number';
  const mayBeAbsent = field.optional || field.default !== undefined;
  const type = (text: string): void => {
    setDraft(text);
    if (text === '' && (mayBeAbsent || isNumber)) onChange(undefined);
    else onChange(isNumber ? Number(text) : text);
  };
  const suggestions =
    is === 'image'
      ? openPack.value?.info.images
      : is === 'color'
        ? openPack.value?.palette.map(({ name }) => name)
        : undefined;
  const common = {
    'aria-label': label,
    value: draft ?? textOf(value),
    placeholder: textOf(field.default) || (mayBeAbsent ? 'Optional' : ''),
    onInput: (event: Event) => type((event.currentTarget as HTMLInputElement).value),
    onBlur: () => setDraft(undefined),
  };
  if (isNumber)
    return (
      <input
        type="number"
        min={field.min}
        max={field.max}
        step={is === 'int' ? 1 : 'any'}
        {...common}
      />
    );
  return (
    <>
      <input type="text" spellcheck={false} list={suggestions && listId} {...common} />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      )}
      {is === 'image' && (
        <FileButton
          icon={ImagePlus}
          label={`Choose a picture for ${label}`}
          accept={PICTURE_TYPES}
          onPick={(file) => void openSlot(file).then((isOpen) => isOpen && onChange(file.name))}
        />
      )}
    </>
  );
}

function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}
