/** A key's name, its control, and what can be done to it. */

import { signal } from '@preact/signals';
import { X } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';

import type { KeyInfo } from '../../data/wire.js';
import { asText, read, type Slot } from '../../edit/slots.js';
import { Button, Prose } from '../../ui/controls.js';
import { write } from './writing.js';

/** The key that the pointer or the focus is on. */
const explained = signal<KeyInfo>();

export interface LineProps {
  slot: Slot;
  info: KeyInfo;
  /** In place of the key's name. */
  label?: string;
  /** Buttons at its end. */
  actions?: ComponentChildren;
}

export function helpOf({ about, range, default: usual, formula }: KeyInfo): string {
  const standard = usual === false ? formula : (formula ?? asText(usual ?? undefined));
  return [
    about,
    range && `From ${range[0]} to ${range[1]}.`,
    standard && `Default \`${standard}\`.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function Line(
  props: LineProps & { isHeading?: boolean; children?: ComponentChildren },
): JSX.Element {
  const {
    slot,
    info,
    label = info.name.replaceAll('_', ' '),
    actions,
    isHeading,
    children,
  } = props;
  const isWritten = read(slot) !== undefined;
  const explain = (): unknown => (explained.value = info);
  return (
    <div
      class={isHeading ? 'row line heading' : 'row line'}
      data-slot={slot.name}
      data-written={isWritten}
      onPointerEnter={explain}
      onFocusIn={explain}
    >
      <span class="row-label">{label}</span>
      <div class="row-control">{children}</div>
      <div class="line-actions">
        {actions}
        <span class="on-hover">
          {isWritten && !info.required && (
            <Button
              iconOnly
              icon={X}
              label={`Remove ${slot.name}`}
              onClick={() => write(slot, undefined)}
            />
          )}
        </span>
      </div>
    </div>
  );
}

/** What that key means. */
export function Help(): JSX.Element {
  const info = explained.value;
  useEffect(() => () => (explained.value = undefined), []);
  return (
    <p class="key-help hint" role="note" aria-label="Help">
      {info ? (
        <>
          <strong>{info.name}</strong> <Prose text={helpOf(info)} />
        </>
      ) : (
        'Drag a number to change it, or type an expression.'
      )}
    </p>
  );
}
