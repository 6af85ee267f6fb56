/** A control for each parameter, chosen by its type. */

import type { FieldInfo } from 'fanfare/internal';
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

import { clamp, sentence, title } from '../format.js';
import { RecordForm } from '../inspector/form.js';
import { openPack } from '../state/session.js';
import { Prose, Row } from '../ui/controls.js';
import { exampleValues, type Item, type Values } from './items.js';

/** A slider with no stated end runs to this many times the usual value. */
const REACH = 3;
/** The ends of sliders whose names mean the same everywhere. */
const USUAL_RANGES: Record<string, [number, number]> = { direction: [-180, 360] };

interface ControlProps {
  field: FieldInfo;
  value: unknown;
  /** With `undefined` to leave it out. */
  onChange: (value: unknown) => void;
}

export function Params(props: {
  item: Item;
  values: Values;
  onChange: (values: Values) => void;
}): JSX.Element {
  const { item, values, onChange } = props;
  if (item.fact.fields.length === 0) return <p class="quiet">It takes none.</p>;
  return (
    <div class="params">
      {item.fact.fields.map((field) => {
        const { name, about, type } = field;
        const control: ControlProps = {
          field,
          value: values[name] ?? field.default,
          onChange: (value) => onChange({ ...values, [name]: value }),
        };
        const usual = Number(exampleValues(item)[name] ?? field.default ?? 0);
        return (
          <div key={name} class="param">
            {type.is === 'int' || type.is === 'number' ? (
              <NumberControl {...control} usual={usual} isTime={item.times.includes(name)} />
            ) : type.is === 'color' ? (
              <ColorControl {...control} />
            ) : (
              <RecordForm
                fields={[field]}
                value={values}
                onChange={(all) => onChange(all as Values)}
              />
            )}
            {about && (
              <p class="param-help">
                <Prose text={sentence(about)} />
              </p>
            )}
          </div>
        );
      })}
    </div>
  );
}

function NumberControl(props: ControlProps & { usual: number; isTime: boolean }): JSX.Element {
  const { field, value, usual, isTime, onChange } = props;
  // What is being typed may not be a number yet, such as `-` or `1.`.
  const [draft, setDraft] = useState<string>();
  const label = title(field.name) + (isTime ? ' (ms)' : '');
  const range = USUAL_RANGES[field.name] ?? [Math.min(usual * REACH, 0), Math.abs(usual * REACH)];
  const [min, max] = [field.min ?? range[0], field.max ?? range[1]];
  const fine = 10 ** Math.floor(Math.log10((max - min) / 60));
  const step = field.type.is === 'int' ? Math.max(fine, 1) : fine;
  const text = typeof value === 'number' ? String(value) : '';
  return (
    <Row label={label}>
      {max > min && (
        <input
          type="range"
          aria-label={label}
          {...{ min, max, step }}
          style={{ '--share': clamp((Number(text || usual) - min) / (max - min), 0, 1) }}
          value={text || usual}
          onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        />
      )}
      <input
        type="number"
        aria-label={max > min ? `${label}, exactly` : label}
        step="any"
        placeholder="None"
        value={draft ?? text}
        onInput={({ currentTarget }) => {
          setDraft(currentTarget.value);
          onChange(currentTarget.value ? currentTarget.valueAsNumber : undefined);
        }}
        onBlur={() => setDraft(undefined)}
      />
    </Row>
  );
}

function ColorControl({ field, value, onChange }: ControlProps): JSX.Element {
  const [label, group] = [title(field.name), useId()];
  const palette = openPack.value?.palette ?? [];
  const written = typeof value === 'string' ? value : '';
  const css = palette.find(({ name }) => name === written)?.swatch ?? written;
  // Plain colours, and each once, by its shortest name.
  const plain = palette.filter(({ swatch }) => !swatch.includes('gradient'));
  const offered = new Map(
    plain
      .toSorted((one, other) => other.name.length - one.name.length)
      .map(({ name, swatch }) => [swatch, name]),
  );
  return (
    <>
      <Row label={label}>
        <code>{written}</code>
        <input
          type="color"
          aria-label={`${label}, of any kind`}
          value={/#[\da-f]{6}/i.exec(css)?.[0] ?? '#ffffff'}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </Row>
      <div class="param-colors" role="radiogroup" aria-label={label}>
        {[...offered]
          .sort(([, one], [, other]) => one.localeCompare(other))
          .map(([swatch, name]) => (
            <label key={name} title={name} style={{ background: swatch }}>
              <input
                type="radio"
                name={group}
                aria-label={name}
                checked={swatch === css}
                onChange={() => onChange(name)}
              />
            </label>
          ))}
      </div>
    </>
  );
}
