/** A phone's four controls. */

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import { useRoom } from '../room.js';
import type { Control } from '../view.js';

/** How long a control shows where it was put, before it trusts the server again. */
const TRUST = 700;

type Props = Control & { set: (value: number) => void };

function Switch({ name, positions, value, set }: Props): JSX.Element {
  return (
    <button
      role="switch"
      aria-label={name}
      aria-checked={value === 1}
      onClick={() => set(1 - value)}
    >
      <i>{positions[value]}</i>
    </button>
  );
}

function Dial({ positions, value, set }: Props): JSX.Element {
  const angle = (at: number): string => `${(at - 2) * 52}deg`;
  return (
    <div class="face">
      <i style={{ rotate: angle(value) }} />
      {positions.map((position, at) => (
        <button
          aria-pressed={at === value}
          style={{ '--angle': angle(at) }}
          onClick={() => set(at)}
        >
          {position}
        </button>
      ))}
    </div>
  );
}

function Slider({ name, positions, value, set }: Props): JSX.Element {
  return (
    <>
      <input
        type="range"
        aria-label={name}
        aria-valuetext={positions[value]}
        max={positions.length - 1}
        value={value}
        onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
      />
      <div class="notches">
        {positions.map((position, at) => (
          <button aria-pressed={at === value} onClick={() => set(at)}>
            {position}
          </button>
        ))}
      </div>
    </>
  );
}

function PushButton({ positions, set }: Props): JSX.Element {
  return <button onClick={() => set(0)}>{positions[0]}</button>;
}

const KINDS = { switch: Switch, dial: Dial, slider: Slider, button: PushButton };

function Fitting({ control, at }: { control: Control; at: number }): JSX.Element {
  const { act } = useRoom();
  const [put, setPut] = useState<{ value: number }>();
  useEffect(() => {
    const timer = setTimeout(() => setPut(undefined), TRUST);
    return () => clearTimeout(timer);
  }, [put]);
  const set = (value: number): void => {
    setPut({ value });
    act({ do: 'touch', control: at, value });
  };
  const Kind = KINDS[control.kind];
  return (
    <div class="fitting" data-kind={control.kind} role="group" aria-label={control.name}>
      <strong>{control.name}</strong>
      <Kind {...control} {...put} set={set} />
    </div>
  );
}

export function Panel({ controls }: { controls: Control[] }): JSX.Element {
  return (
    <div class="panel">
      {controls.map((control, at) => (
        <Fitting control={control} at={at} />
      ))}
    </div>
  );
}
