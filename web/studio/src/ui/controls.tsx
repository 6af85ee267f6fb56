/** The small controls that every panel shares. */

import { ChevronDown, type IconNode } from 'lucide';
import { type ComponentChildren, h, type JSX } from 'preact';
import { useId } from 'preact/hooks';

import type { JobProgress } from '../data/wire.js';

export function Icon({ of }: { of: IconNode }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

interface ButtonProps {
  label: string;
  icon?: IconNode;
  /** Shows the icon alone, and the label as a tip. */
  iconOnly?: boolean;
  tip?: string;
  look?: 'primary' | 'outlined' | 'play' | 'switch';
  pressed?: boolean;
  disabled?: boolean;
  submits?: boolean;
  /** A letter that presses it from anywhere on the page. */
  shortcut?: string;
  onClick?: (button: HTMLElement) => unknown;
}

export function Button(props: ButtonProps): JSX.Element {
  const { label, icon, iconOnly, tip, look, pressed, disabled, submits, shortcut, onClick } = props;
  const hint = tip ?? (iconOnly || shortcut ? label : undefined);
  return (
    <button
      type={submits ? 'submit' : 'button'}
      class={`button ${look ?? ''} ${iconOnly ? 'square' : ''}`}
      aria-label={label}
      aria-pressed={pressed}
      aria-keyshortcuts={shortcut}
      title={shortcut ? `${hint} (${shortcut})` : hint}
      disabled={disabled}
      onClick={(event) => onClick?.(event.currentTarget)}
    >
      {icon && <Icon of={icon} />}
      {!iconOnly && <span>{label}</span>}
    </button>
  );
}

interface ChoiceProps<Id extends string> {
  label: string;
  value: Id;
  choices: readonly { id: Id; label: string; about?: string; icon?: IconNode }[];
  disabled?: boolean;
  onChange: (id: Id) => unknown;
}

export function Segments<Id extends string>(props: ChoiceProps<Id>): JSX.Element {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={props.label}>
      {props.choices.map(({ id, label, about, icon }) => (
        <label key={id} title={about ?? label}>
          <input
            type="radio"
            name={name}
            aria-label={label}
            checked={id === props.value}
            onChange={() => props.onChange(id)}
          />
          {icon ? <Icon of={icon} /> : label}
        </label>
      ))}
    </div>
  );
}

export function Select<Id extends string>(props: ChoiceProps<Id>): JSX.Element {
  return (
    <span class="select">
      <select
        aria-label={props.label}
        value={props.value}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.currentTarget.value as Id)}
      >
        {props.choices.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
      <Icon of={ChevronDown} />
    </span>
  );
}

export function Toggle(props: {
  label: string;
  isOn: boolean;
  disabled?: boolean;
  onChange: (isOn: boolean) => unknown;
}): JSX.Element {
  return (
    <input
      type="checkbox"
      role="switch"
      class="toggle"
      aria-label={props.label}
      checked={props.isOn}
      disabled={props.disabled}
      onChange={(event) => props.onChange(event.currentTarget.checked)}
    />
  );
}

export function FileButton(props: {
  label: string;
  icon: IconNode;
  accept: string;
  onPick: (file: File) => void;
}): JSX.Element {
  const pick = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) props.onPick(file);
    // So that the same file can be chosen again.
    input.value = '';
  };
  return (
    <label class="button square" title={props.label}>
      <input
        type="file"
        class="unseen"
        aria-label={props.label}
        accept={props.accept}
        onChange={(event) => pick(event.currentTarget)}
      />
      <Icon of={props.icon} />
    </label>
  );
}

/** A name and its control, side by side. */
export function Row(props: {
  label: string;
  about?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="row">
      <span class="row-label" title={props.about}>
        {props.label}
      </span>
      <div class="row-control">{props.children}</div>
    </div>
  );
}

/** Text in which backticks mark code. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </>
  );
}

export function Meter({ label, progress }: { label: string; progress?: JobProgress }): JSX.Element {
  const share = progress?.total ? progress.done / progress.total : 0;
  return (
    <div class="meter">
      <span>{progress?.stage || label}…</span>
      <span class="figure">{Math.floor(share * 100)}%</span>
      <progress aria-label={label} value={share} />
    </div>
  );
}

export function Empty(props: {
  icon: IconNode;
  heading: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty">
      <Icon of={props.icon} />
      <strong>{props.heading}</strong>
      <p>{props.children}</p>
    </div>
  );
}
