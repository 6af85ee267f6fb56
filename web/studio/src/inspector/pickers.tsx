/** The pickers beside a colour and an easing. */

import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';

import type { Field } from '../data/wire.js';
import { clamp } from '../format.js';
import { openPack } from '../state/session.js';

const FAMILIES = [
  'quad',
  'cubic',
  'quart',
  'quint',
  'sine',
  'expo',
  'circ',
  'back',
  'elastic',
  'bounce',
];
const EASINGS: [group: string, names: string[]][] = [
  ['Plain', ['linear', 'spring', 'spring(0.2)', 'spring(0.8)']],
  ['Out', FAMILIES.map((family) => `out-${family}`)],
  ['In and out', FAMILIES.map((family) => `in-out-${family}`)],
  ['In', FAMILIES.map((family) => `in-${family}`)],
];
const MARGIN_PX = 8;

interface PickerProps {
  name: string;
  field: Field;
  disabled: boolean;
  onPick: (text: string) => void;
}

export function ColorPicker({ name, field, disabled, onPick }: PickerProps): JSX.Element {
  const id = useId();
  const popover = useRef<HTMLDivElement>(null);
  // A new colour keeps the old one's share of alpha, as in `gold/40%`.
  const [, written, alpha = ''] = /^(.*?)(\/[\d.]+%?)?$/.exec(String(field.value ?? '')) ?? [];
  const pick = (color: string): void => {
    onPick(color + alpha);
    popover.current?.hidePopover();
  };
  const open = (event: MouseEvent): void => {
    const beside = (event.currentTarget as Element).getBoundingClientRect();
    const sheet = popover.current;
    if (!sheet) return;
    event.preventDefault();
    sheet.togglePopover();
    sheet.style.left = `${clamp(beside.left, MARGIN_PX, innerWidth - sheet.offsetWidth - MARGIN_PX)}px`;
    sheet.style.top = `${clamp(beside.bottom + 6, MARGIN_PX, innerHeight - sheet.offsetHeight - MARGIN_PX)}px`;
  };
  return (
    <>
      <button
        type="button"
        class="swatch"
        aria-label={`Pick ${name}`}
        disabled={disabled}
        popovertarget={id}
        onClick={open}
      >
        <i style={{ background: field.swatch }} />
      </button>
      <div id={id} popover="auto" class="palette" ref={popover}>
        <div class="swatches" role="group" aria-label="The pack’s palette">
          {openPack.value?.palette.map((entry) => (
            <button
              key={entry.name}
              type="button"
              class="swatch"
              aria-label={entry.name}
              aria-pressed={entry.name === written}
              title={entry.name}
              onClick={() => pick(entry.name)}
            >
              <i style={{ background: entry.swatch }} />
            </button>
          ))}
        </div>
        <label>
          Any other colour
          <input
            type="color"
            value={/#[\da-f]{6}/.exec(field.swatch ?? '')?.[0] ?? '#ffffff'}
            onChange={(event) => pick(event.currentTarget.value)}
          />
        </label>
      </div>
    </>
  );
}

export function EasePicker({ name, field, disabled, onPick }: PickerProps): JSX.Element {
  const { curve = [0, 0.6, 0.9, 1, 1] } = field;
  const [least, most] = [Math.min(0, ...curve), Math.max(1, ...curve)];
  const points = curve.map(
    (value, index) => `${index / (curve.length - 1)},${(most - value) / (most - least)}`,
  );
  return (
    <span class="ease" data-default={!field.curve}>
      <svg viewBox="0 0 1 1" aria-hidden="true">
        <polyline points={points.join(' ')} />
      </svg>
      <select
        aria-label={`Pick ${name}`}
        value={String(field.value)}
        disabled={disabled}
        onChange={(event) => onPick(event.currentTarget.value)}
      >
        {EASINGS.map(([group, names]) => (
          <optgroup key={group} label={group}>
            {names.map((easing) => (
              <option key={easing}>{easing}</option>
            ))}
          </optgroup>
        ))}
      </select>
    </span>
  );
}
