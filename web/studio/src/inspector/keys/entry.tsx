/** A value to type, and for a number to drag or slide. */

import type { JSX, Ref } from 'preact';
import { useRef, useState } from 'preact/hooks';

import type { KeyInfo, Raw } from '../../data/wire.js';
import { setting } from '../../edit/context.js';
import { type Amount, literalOf, rounded, shifted, timeText } from '../../edit/expression.js';
import { asText, type Value } from '../../edit/slots.js';
import { clamp } from '../../format.js';
import { drag } from '../../ui/hooks.js';
import type { Writer } from './writing.js';

/** These are shares or factors, and so move in hundredths. */
const FINE =
  /^(scale|opacity|trim|gain|tracking|origin|slide|pin|fade|crop|sizes|amount|zoom|flash|strength|threshold|dissolve|saturate|reverb|grow|aspect|drag|phase|wave|tremble|swing|pulse|rainbow|thickness)/;
/** Where a slider ends, for keys whose declaration has no range. */
const USUAL_RANGES: [RegExp, number, number][] = [
  [
    /^(opacity|trim|trim_start|amount|threshold|dissolve|edge|flash|reverb|progress|rainbow)$/,
    0,
    1,
  ],
  [/^(scale|scale_x|scale_y|zoom|grow|aspect|strength|saturate)$/, 0, 3],
  [/^(gain|wave|tremble|swing|pulse)$/, 0, 2],
  [/^(rotate|direction|angle|flip)$/, -180, 180],
  [/^spread$/, 0, 360],
  [/^(gravity|wind)$/, -3000, 3000],
  [/^drag$/, 0, 10],
  [/^pitch$/, -24, 24],
  [/^loudness$/, -48, -6],
];
/** A position has no ends for a slider, and a tween's value is in units that vary. */
const UNBOUNDED = /^(x|y|from|to|at|until|seed|variant|punch|wobble|sine|rate)$/;

export interface EntryProps {
  name: string;
  info: KeyInfo;
  writer: Writer;
  /** The key whose units it has, for the ends of a tween. */
  unit?: string;
  inputRef?: Ref<HTMLInputElement>;
}

const isTime = ({ shape }: KeyInfo): boolean => shape.is === 'time' || shape.is === 'instant';

export function isNumeric(info: KeyInfo): boolean {
  return isTime(info) || ['whole', 'number', 'amount', 'moving'].includes(info.shape.is);
}

function stepOf({ info, unit = info.name, writer }: EntryProps): number {
  if (isTime(info)) return 10;
  if (info.shape.is === 'whole') return 1;
  const value = literalOf(writer.value ?? info.default) ?? 0;
  const isNarrow = !!info.range && info.range[1] - info.range[0] <= 6;
  return isNarrow || FINE.test(unit) || (!Number.isInteger(value) && Math.abs(value) < 10)
    ? 0.01
    : 1;
}

function valueOf(text: string, info: KeyInfo): Value {
  const trimmed = text.trim();
  if (trimmed === '') return undefined;
  if (/^(text|template|name|pick|choice|span|moving_color)$/.test(info.shape.is)) return text;
  if (/^[+-]?\d*\.?\d+$/.test(trimmed))
    return isTime(info) ? timeText(Number(trimmed)) : Number(trimmed);
  try {
    return /^(true$|false$|[[{])/.test(trimmed) ? (JSON.parse(trimmed) as Raw) : trimmed;
  } catch {
    return trimmed;
  }
}

export function Entry(props: EntryProps): JSX.Element {
  const { name, info, writer, inputRef } = props;
  const [typed, setTyped] = useState<string>();
  const saved = asText(writer.value);
  const moved = (steps: number): Value => {
    const old = (writer.value ?? info.default ?? 0) as Amount;
    const value = shifted(old, steps * stepOf(props), isTime(info), setting.peek().times);
    const [least, most] = info.range ?? [isTime(info) ? 0 : -Infinity, Infinity];
    const literal = literalOf(value);
    if (literal === undefined || (literal >= least && literal <= most)) return value;
    return isTime(info) ? timeText(clamp(literal, least, most)) : clamp(literal, least, most);
  };
  const commit = (): void => {
    if (typed === undefined) return;
    const value = valueOf(typed, info);
    setTyped(undefined);
    if (typed !== saved && (value !== undefined || !info.required)) writer.save(value);
  };
  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (event.key === 'Enter') commit();
    if (event.key === 'Escape' && typed !== undefined) setTyped(undefined);
    else if (event.key === 'Escape') document.querySelector<HTMLElement>('.canvas')?.focus();
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction || !isNumeric(info) || typed !== undefined) return;
    event.preventDefault();
    writer.step(moved(direction * (event.shiftKey ? 10 : 1)));
  };
  const scrub = (press: JSX.TargetedPointerEvent<HTMLInputElement>): void => {
    const input = press.currentTarget;
    if (
      document.activeElement === input ||
      press.pointerType === 'touch' ||
      input.matches(':disabled')
    )
      return;
    press.preventDefault();
    let value = writer.value;
    drag(press, {
      move: (travel, { shiftKey }) =>
        writer.draft((value = moved(Math.round(travel) * (shiftKey ? 10 : 1)))),
      end: (how) => {
        if (how === 'dropped') writer.save(value);
        else if (how === 'cancelled') writer.cancel();
        else {
          input.focus();
          input.select();
        }
      },
    });
  };
  return (
    <input
      ref={inputRef}
      type="text"
      class={isNumeric(info) ? 'scrubs' : undefined}
      aria-label={name}
      title={saved}
      value={typed ?? saved}
      placeholder={asText(info.default ?? undefined)}
      spellcheck={false}
      data-saved={typed === undefined || undefined}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
      onPointerDown={isNumeric(info) ? scrub : undefined}
    />
  );
}

/** Beside a number that is no expression. */
export function Slider(props: EntryProps): JSX.Element | null {
  const { name, info, writer } = props;
  const value = literalOf(writer.value ?? info.default);
  // They are fixed at first sight, so that the slider does not move under the pointer.
  const reach = useRef(
    Math.max(Math.abs(value ?? 0) * 3, isTime(info) ? 1000 : stepOf(props) < 1 ? 2 : 20),
  );
  const step = useRef(stepOf(props)).current;
  if (value === undefined || UNBOUNDED.test(info.name)) return null;
  const usual = USUAL_RANGES.find(([keys]) => keys.test(info.name))?.slice(1) as
    number[] | undefined;
  reach.current = Math.max(reach.current, Math.abs(value));
  const declared = info.range && info.range[1] - info.range[0] <= 400 ? info.range : undefined;
  const [least = 0, most = 1] = usual ??
    declared ?? [
      value < 0 ? -Math.ceil(reach.current) : (info.range?.[0] ?? 0),
      Math.ceil(reach.current),
    ];
  return (
    <Range
      label={`Slide ${name}`}
      {...{ least, most, step, value, writer }}
      written={(number) => (isTime(info) ? timeText(number) : number)}
    />
  );
}

interface RangeProps {
  label: string;
  least: number;
  most: number;
  step: number;
  value: number;
  writer: Writer;
  written: (value: number) => Raw;
}

export function Range({
  label,
  least,
  most,
  step,
  value,
  writer,
  written,
}: RangeProps): JSX.Element {
  const isKeyed = useRef(false);
  const hasSlid = useRef(false);
  const given = (input: HTMLInputElement): Raw => written(rounded(input.valueAsNumber));
  return (
    <input
      type="range"
      aria-label={label}
      min={least}
      max={most}
      step={step}
      value={value}
      style={{ '--share': clamp((value - least) / (most - least), 0, 1) }}
      onKeyDown={() => (isKeyed.current = true)}
      onPointerDown={() => (isKeyed.current = hasSlid.current = false)}
      onInput={({ currentTarget }) => {
        hasSlid.current = true;
        (isKeyed.current ? writer.step : writer.draft)(given(currentTarget));
      }}
      onPointerUp={({ currentTarget }) => hasSlid.current && writer.save(given(currentTarget))}
      onPointerCancel={writer.cancel}
    />
  );
}
