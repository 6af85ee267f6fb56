/** The control for one value that is no table or list. */

import { Braces, ChevronDown, SquareFunction } from 'lucide';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

import type { KeyInfo } from '../../data/wire.js';
import { audition } from '../../edit/audition.js';
import { beats } from '../../edit/context.js';
import { fieldsOnOffer, insertField } from '../../edit/fields.js';
import { selectedLayers } from '../../edit/selection.js';
import { asText, type Slot } from '../../edit/slots.js';
import { namesOf } from '../../edit/starters.js';
import { entry } from '../../state/session.js';
import { Button, Select, Toggle } from '../../ui/controls.js';
import { pick } from '../../ui/picker.js';
import { Swatch } from './color.js';
import { EaseButton } from './ease.js';
import { Entry, isNumeric, Slider } from './entry.js';
import { useWriter } from './writing.js';

interface ControlProps {
  slot: Slot;
  info: KeyInfo;
  unit?: string;
  /** One of several in a row, with no room for a slider. */
  isNarrow?: boolean;
}

export function Control({ slot, info, unit, isNarrow }: ControlProps): JSX.Element {
  const writer = useWriter(slot);
  const input = useRef<HTMLInputElement>(null);
  const [isTyped, setTyped] = useState(info.name === 'when');
  const { shape } = info;
  const { name } = slot;
  const shown = asText(writer.value ?? info.default ?? undefined);
  const field = { name, info, writer, unit, inputRef: input };

  const isSwitch =
    shape.is === 'flag' ||
    (shape.is === 'condition' && !isTyped && typeof writer.value !== 'string');
  if (isSwitch) {
    return (
      <>
        <Toggle label={name} isOn={shown === 'true'} onChange={writer.save} />
        {shape.is === 'condition' && (
          <span class="on-hover">
            <Button
              iconOnly
              icon={SquareFunction}
              label={`Use an expression for ${name}`}
              onClick={() => setTyped(true)}
            />
          </span>
        )}
      </>
    );
  }
  if ('choices' in shape && ['', ...shape.choices].includes(shown)) {
    const choices = [...(shown ? [] : ['']), ...shape.choices].map((id) => ({
      id,
      label: id || 'default',
    }));
    return (
      <Select
        label={name}
        value={shown}
        choices={choices}
        onChange={(id) => writer.save(id || undefined)}
      />
    );
  }

  const kind = shape.is === 'name' ? shape.of : shape.is === 'moving_color' ? 'color' : undefined;
  const listed = isNarrow ? [] : listedFor(info, kind);
  const openList = (button: HTMLElement): void =>
    pick(name, button, () =>
      listed.map((label) => ({
        label,
        choose: () => writer.save(label),
        sample: kind === 'sound' ? () => audition(label) : undefined,
      })),
    );
  const openFields = (button: HTMLElement): void =>
    pick('Insert a field', button, () =>
      fieldsOnOffer(selectedLayers.value[0]).map(({ name: label, about }) => ({
        label,
        about,
        choose: () => {
          insertField(input.current, label);
          writer.save(input.current?.value);
        },
      })),
    );
  return (
    <>
      {kind === 'color' && <Swatch slot={slot} info={info} color={shown} />}
      {kind === 'ease' && <EaseButton slot={slot} info={info} ease={shown} />}
      {isNumeric(info) && !isNarrow && <Slider {...field} />}
      <Entry {...field} />
      {listed.length > 0 && (
        <Button iconOnly icon={ChevronDown} label={`Pick ${name}`} onClick={openList} />
      )}
      {shape.is === 'template' && (
        <Button iconOnly icon={Braces} label={`Insert a field in ${name}`} onClick={openFields} />
      )}
    </>
  );
}

/** The names that a key can be given from a list. */
function listedFor({ name, shape }: KeyInfo, kind?: string): string[] {
  if (shape.is === 'instant' && /^(at|until|still|duration)$/.test(name))
    return [...beats.value.map((beat) => beat.name), 'exit'];
  if (kind === 'action') return entry.value?.moment?.actions ?? [];
  return 'choices' in shape ? shape.choices : namesOf(kind ?? '');
}
