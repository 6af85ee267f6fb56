/** The easing editor: named easings, a curve with two handles, and springs. */

import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

import type { KeyInfo } from '../../data/wire.js';
import { rounded } from '../../edit/expression.js';
import { asText, type Slot } from '../../edit/slots.js';
import { clamp } from '../../format.js';
import { Row } from '../../ui/controls.js';
import { drag } from '../../ui/hooks.js';
import { showPopup } from '../../ui/popup.js';
import { Range } from './entry.js';
import { curveOf } from './samples.js';
import { useWriter, type Writer } from './writing.js';

const OWN_CURVE = 'cubic-bezier(0.3, 0, 0.2, 1)';
const PRESETS = [
  ...['quad', 'cubic', 'expo', 'back', 'elastic', 'bounce'].map((family) => `out-${family}`),
  ...['in-quad', 'in-expo', 'in-back', 'in-out-sine', 'in-out-cubic', 'in-out-back'],
];
/** The graph's box, and the values at its top and bottom. */
const [WIDTH, HEIGHT, MARGIN, HIGHEST, LOWEST] = [264, 190, 16, 1.7, -0.4];
const xOf = (share: number): number => MARGIN + share * (WIDTH - 2 * MARGIN);
const yOf = (value: number): number => (HEIGHT * (HIGHEST - value)) / (HIGHEST - LOWEST);

export function EaseButton({
  slot,
  info,
  ease,
}: {
  slot: Slot;
  info: KeyInfo;
  ease: string;
}): JSX.Element {
  const render = (): JSX.Element => (
    <EaseSheet slot={slot} usual={asText(info.default ?? 'linear')} />
  );
  return (
    <button
      type="button"
      class="ease"
      aria-label={`Pick ${slot.name}`}
      onClick={({ currentTarget }) =>
        showPopup({ label: slot.name, beside: currentTarget, render })
      }
    >
      <Thumbnail ease={ease} />
    </button>
  );
}

function Thumbnail({ ease }: { ease: string }): JSX.Element {
  const curve = curveOf(ease) ?? [];
  const [least, most] = [Math.min(0, ...curve), Math.max(1, ...curve)];
  const points = curve.map(
    (value, index) => `${index / (curve.length - 1)},${(most - value) / (most - least)}`,
  );
  return (
    <svg viewBox="0 0 1 1" aria-hidden="true">
      <polyline points={points.join(' ')} />
    </svg>
  );
}

function EaseSheet({ slot, usual }: { slot: Slot; usual: string }): JSX.Element {
  const writer = useWriter(slot);
  const ease = asText(writer.value ?? usual);
  const [, name = '', given] = /^([^(]*)(?:\((.*)\))?/.exec(ease) ?? [];
  const numbers = given?.split(',').map(Number) ?? [];
  const isCurve = name === 'cubic-bezier' && numbers.length === 4;
  // The last curve stays until the next has been sampled.
  const curve = useRef<number[]>([0, 1]);
  curve.current = curveOf(ease) ?? curve.current;
  const points = curve.current.map(
    (value, index, all) => `${xOf(index / (all.length - 1))},${yOf(value)}`,
  );
  const parameter = (label: string, most: number, standard: number): JSX.Element => (
    <Row label={label}>
      <Range
        label={label}
        least={0}
        most={most}
        step={0.05}
        value={numbers[0] ?? standard}
        writer={writer}
        written={(value) => `${name}(${value})`}
      />
    </Row>
  );
  const preset = (label: string, value: string, isOn: boolean): JSX.Element => (
    <button
      key={label}
      type="button"
      aria-label={label}
      aria-pressed={isOn}
      title={label}
      onClick={() => writer.save(value)}
    >
      <span class="ease">
        <Thumbnail ease={value} />
      </span>
      {!PRESETS.includes(label) && label}
    </button>
  );
  return (
    <div class="ease-sheet">
      <div class="ease-kinds">
        {preset('Linear', 'linear', ease === 'linear')}
        {preset('Curve', OWN_CURVE, isCurve)}
        {preset('Spring', 'spring', name === 'spring')}
      </div>
      <div class="ease-graph" style={{ width: `${WIDTH}px`, height: `${HEIGHT}px` }}>
        <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
          <rect x={xOf(0)} y={yOf(1)} width={xOf(1) - xOf(0)} height={yOf(0) - yOf(1)} />
          {isCurve &&
            [0, 1].map((end) => (
              <line
                key={end}
                x1={xOf(end)}
                y1={yOf(end)}
                x2={xOf(numbers[end * 2] ?? 0)}
                y2={yOf(numbers[end * 2 + 1] ?? 0)}
              />
            ))}
          <polyline points={points.join(' ')} />
        </svg>
        <code>{ease}</code>
        <b key={ease} style={{ animationTimingFunction: `linear(${curve.current.join()})` }} />
        {isCurve &&
          [0, 2].map((first) => (
            <Handle key={first} first={first} numbers={numbers} writer={writer} />
          ))}
      </div>
      {name === 'spring' && parameter('Bounce', 1, 0.5)}
      {name.endsWith('back') && parameter('Overshoot', 6, 1.7)}
      <div class="ease-presets">{PRESETS.map((each) => preset(each, each, each === name))}</div>
    </div>
  );
}

/** One of a Bézier's two handles. `first` is the index of its x among the four numbers. */
function Handle({
  first,
  numbers,
  writer,
}: {
  first: number;
  numbers: number[];
  writer: Writer;
}): JSX.Element {
  const [x = 0, y = 0] = numbers.slice(first);
  const movedBy = (across: number, up: number): string => {
    const place = [clamp(x + across, 0, 1), clamp(y + up, LOWEST, HIGHEST)].map((one) =>
      rounded(one, 2),
    );
    return `cubic-bezier(${numbers.toSpliced(first, 2, ...place).join(', ')})`;
  };
  const press = (start: PointerEvent): void => {
    let ease = '';
    drag(start, {
      move: (travel, { clientY }) =>
        writer.draft(
          (ease = movedBy(
            travel / (xOf(1) - xOf(0)),
            (clientY - start.clientY) / (yOf(1) - yOf(0)),
          )),
        ),
      end: (how) => (how === 'dropped' ? writer.save(ease) : writer.cancel()),
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = event.shiftKey ? 0.1 : 0.02;
    const way = {
      ArrowLeft: [-step, 0],
      ArrowRight: [step, 0],
      ArrowUp: [0, step],
      ArrowDown: [0, -step],
    }[event.key];
    if (!way) return;
    event.preventDefault();
    writer.step(movedBy(way[0] ?? 0, way[1] ?? 0));
  };
  return (
    <div
      class="ease-handle"
      role="slider"
      tabIndex={0}
      aria-label={first ? 'Handle of the end' : 'Handle of the start'}
      aria-valuemin={0}
      aria-valuemax={1}
      aria-valuenow={x}
      aria-valuetext={`${x} across, ${y} up`}
      style={{ left: `${xOf(x)}px`, top: `${yOf(y)}px` }}
      onPointerDown={press}
      onKeyDown={onKeyDown}
    />
  );
}
