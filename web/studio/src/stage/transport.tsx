import { computed } from '@preact/signals';
import {
  Activity,
  ChevronLeft,
  ChevronRight,
  Contrast,
  Pause,
  Play,
  Repeat,
  SkipBack,
  Vibrate,
  Volume2,
  Wind,
} from 'lucide';
import type { JSX } from 'preact';

import { isPlaying, loops, rate, seek, stepFrames, time, togglePlay } from '../state/clock.js';
import { length } from '../state/panes.js';
import { option, setOptions } from '../state/route.js';
import { Button, Select } from '../ui/controls.js';

const RATES = ['1', '0.5', '0.25', '0.1'].map((id) => ({ id, label: `${id}×` }));

/** Each is at its default until the address gives it the `other` value. */
const SWITCHES = (
  [
    {
      name: 'motion',
      label: 'Motion',
      tip: 'Full motion, or reduced',
      icon: Wind,
      other: 'reduced',
      isOn: true,
    },
    { name: 'sound', label: 'Sound', tip: 'Sound (M)', icon: Volume2, other: 'off', isOn: true },
    {
      name: 'haptics',
      label: 'Haptics',
      tip: 'Vibration and rumble',
      icon: Vibrate,
      other: 'off',
      isOn: true,
    },
    { name: 'shake', label: 'Shake', tip: 'Shake', icon: Activity, other: 'off', isOn: true },
    {
      name: 'contrast',
      label: 'Contrast',
      tip: 'The high-contrast palette',
      icon: Contrast,
      other: 'high',
      isOn: false,
    },
  ] as const
).map((each) => ({ ...each, given: option(each.name) }));

const readout = computed(() => Math.round(time.value));

export function Transport(): JSX.Element {
  return (
    <div class="transport">
      <div class="transport-keys" role="group" aria-label="Transport">
        <Button iconOnly icon={SkipBack} label="Go to the start" onClick={() => seek(0)} />
        <Button iconOnly icon={ChevronLeft} label="Previous frame" onClick={() => stepFrames(-1)} />
        <Button
          iconOnly
          look="play"
          icon={isPlaying.value ? Pause : Play}
          label={isPlaying.value ? 'Pause' : 'Play'}
          onClick={togglePlay}
        />
        <Button iconOnly icon={ChevronRight} label="Next frame" onClick={() => stepFrames(1)} />
        <Button
          iconOnly
          icon={Repeat}
          label="Loop"
          pressed={loops.value}
          onClick={() => (loops.value = !loops.value)}
        />
      </div>
      <p class="readout figure">
        <strong style={{ minWidth: `${String(length.value).length}ch` }}>{readout}</strong>{' '}
        <span>/ {length.value}</span> ms
      </p>
      <Select
        label="Speed"
        value={String(rate.value)}
        choices={RATES}
        onChange={(id) => (rate.value = Number(id))}
      />
      <div class="switches" role="group" aria-label="Settings">
        {SWITCHES.map(({ name, label, tip, icon, other, isOn, given }) => {
          const isOther = given.value === other;
          return (
            <Button
              key={name}
              look="switch"
              icon={icon}
              label={label}
              tip={tip}
              pressed={isOn !== isOther}
              onClick={() => setOptions({ [name]: isOther ? undefined : other })}
            />
          );
        })}
      </div>
    </div>
  );
}
