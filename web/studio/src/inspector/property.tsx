/** One value of a layer, with the control that suits it. */

import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

import type { Field, Plain } from '../data/wire.js';
import { isEditable } from '../state/session.js';
import { Select, Toggle } from '../ui/controls.js';
import { drag, useDebounce } from '../ui/hooks.js';
import { ColorPicker, EasePicker } from './pickers.js';

export type Write = (field: Field, value: Plain) => Promise<boolean>;

/** A number, or a time that is no more than one. */
const QUANTITY = /^(-?\d*\.?\d+)\s*(ms|s)?$/i;
/** Keys that are usually near 1, and so move in hundredths. */
const FINE = /^(scale|opacity|trim|gain|tracking|origin|slide)/;

export function Property({
  name,
  field,
  write,
}: {
  name: string;
  field: Field;
  write: Write;
}): JSX.Element {
  const { label, about, control, value, choices } = field;
  const saved = value === null ? '' : String(value);
  /** What is shown until the pack has reloaded with it. */
  const [draft, setDraft] = useState<string>();
  const sent = useRef(saved);
  const debounce = useDebounce();
  useLayoutEffect(() => {
    setDraft((own) => (own === sent.current ? undefined : own));
    sent.current = saved;
  }, [saved]);
  const text = draft ?? saved;
  const disabled = !isEditable.value;

  const commit = (given: string): void => {
    debounce();
    if (given === '' || (given === saved && given === sent.current)) return setDraft(undefined);
    if (given === sent.current) return;
    sent.current = given;
    setDraft(given);
    void write(field, valueOf(given, control)).then((isSaved) => {
      if (isSaved && String(valueOf(given, control)) !== saved) return;
      sent.current = saved;
      setDraft(undefined);
    });
  };
  const isQuantity =
    !disabled && (control === 'number' || control === 'time') && QUANTITY.test(text);
  const slide = (press: PointerEvent): void => {
    let moved = text;
    drag(press, {
      move: (travel, { shiftKey }) =>
        setDraft((moved = stepped(text, name, Math.round(travel / 2) * (shiftKey ? 10 : 1)))),
      end: (how) => commit(how === 'dropped' ? moved : saved),
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') commit(text);
    if (event.key === 'Escape') commit('');
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction || !isQuantity) return;
    event.preventDefault();
    const moved = stepped(text, name, direction * (event.shiftKey ? 10 : 1));
    setDraft(moved);
    debounce(() => commit(moved));
  };

  const isListed = control === 'choice' && ['', ...(choices ?? [])].includes(text);
  return (
    <div class="row property">
      <span
        class={isQuantity ? 'row-label slides' : 'row-label'}
        title={about.replaceAll('`', '')}
        onPointerDown={isQuantity ? slide : undefined}
      >
        {label}
      </span>
      <div class="row-control">
        {control === 'flag' ? (
          <Toggle
            label={name}
            isOn={text === 'true'}
            disabled={disabled}
            onChange={(isOn) => commit(String(isOn))}
          />
        ) : isListed ? (
          <Select
            label={name}
            value={text}
            disabled={disabled}
            choices={[...(text ? [] : ['']), ...(choices ?? [])].map((id) => ({
              id,
              label: id || 'default',
            }))}
            onChange={commit}
          />
        ) : (
          <>
            {control === 'color' && (
              <ColorPicker name={name} field={field} disabled={disabled} onPick={commit} />
            )}
            {control === 'ease' && (
              <EasePicker name={name} field={field} disabled={disabled} onPick={commit} />
            )}
            <input
              type="text"
              aria-label={name}
              title={text}
              value={text}
              placeholder="default"
              spellcheck={false}
              readOnly={disabled}
              data-saved={text === sent.current || undefined}
              onInput={(event) => setDraft(event.currentTarget.value)}
              onBlur={() => commit(text)}
              onKeyDown={onKeyDown}
            />
          </>
        )}
      </div>
    </div>
  );
}

function valueOf(text: string, control: Field['control']): Plain {
  if (control === 'flag') return text === 'true';
  const isNumber =
    (control === 'number' || control === 'time') &&
    text.trim() !== '' &&
    Number.isFinite(Number(text));
  return isNumber ? Number(text) : text;
}

/** A quantity moved by so many steps, whose size suits how it is written. */
function stepped(text: string, name: string, steps: number): string {
  const [, digits = '0', unit = ''] = QUANTITY.exec(text) ?? [];
  const isFine =
    unit === 's' || digits.includes('.') || name.split(' ').some((key) => FINE.test(key));
  const step = unit === 'ms' ? 10 : isFine ? 0.01 : 1;
  return `${Number((Number(digits) + steps * step).toFixed(4))}${unit}`;
}
