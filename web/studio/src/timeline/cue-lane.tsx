/** The edited file's sounds, haptics and feedback, as bars. */

import { AudioLines, Plus } from 'lucide';
import type { JSX } from 'preact';

import { type Bar, innerBars, ownBar } from '../edit/bars.js';
import { setting } from '../edit/context.js';
import { type Cue, cuesOf, nameOfCue } from '../edit/cues.js';
import { numberOf } from '../edit/expression.js';
import { pickCue } from '../edit/menus.js';
import { ownerOf } from '../edit/selection.js';
import { asTable, asText, read, tableOf } from '../edit/slots.js';
import { Button } from '../ui/controls.js';
import { BarView, roomOf } from './bar.js';
import { lookOf } from './kinds.js';
import { Lane } from './lane.js';
import { stacked } from './scale.js';
import { useWaveforms, Wave, type Waveform } from './sounds.js';

interface Clip {
  cue: Cue;
  bar: Bar;
  waveform?: Waveform;
  /** How long its whole sound is, at its pitch. */
  whole: number;
}

export function CueLane(): JSX.Element {
  const cues = cuesOf();
  const sounds = cues.filter(({ list }) => list === 'sound').map(soundOf);
  const waveforms = useWaveforms([...new Set(sounds)]);
  const clips = cues
    .flatMap((cue) => clipOf(cue, cue.list === 'sound' ? waveforms[soundOf(cue)] : undefined))
    .sort((one, other) => one.bar.start - other.bar.start);
  const { placed, lanes } = stacked(clips, ({ bar }) => roomOf(bar));
  return (
    <Lane
      label="Cues"
      icon={AudioLines}
      lanes={lanes}
      action={
        <Button
          iconOnly
          icon={Plus}
          label="Add a sound, a haptic or feedback"
          shortcut="S"
          onClick={pickCue}
        />
      }
    >
      {placed
        // Kept in the file's order, so that one which is being moved keeps the focus.
        .sort(([one], [other]) => cues.indexOf(one.cue) - cues.indexOf(other.cue))
        .map(([{ cue, bar, waveform, whole }, lane]) => (
          <BarView
            key={cue.id}
            bar={bar}
            subject={cue}
            name={bar.label}
            lane={lane}
            family={lookOf(cue.list).family}
          >
            {waveform && <Wave waveform={waveform} millis={whole} />}
          </BarView>
        ))}
    </Lane>
  );
}

function soundOf(cue: Cue): string {
  return asText(asTable(read(tableOf(ownerOf(cue)))).play);
}

function clipOf(cue: Cue, waveform?: Waveform): Clip[] {
  const slot = tableOf(ownerOf(cue));
  const pitch = numberOf(asTable(read(slot)).pitch, setting.value.values) ?? 0;
  const whole = (waveform?.millis ?? 0) / 2 ** (pitch / 12);
  return ownBar(slot, cue.section, nameOfCue(cue), setting.value).map((bar) => {
    if (bar.end < Infinity) return { cue, bar, waveform, whole };
    // With no end of its own, it lasts as long as its sound or its tweens.
    const ends = innerBars(slot, cue.section, setting.value).map(({ end }) => end);
    const end = bar.start + Math.round(Math.max(whole, ...ends));
    return { cue, bar: { ...bar, end, stretches: end < Infinity }, waveform, whole };
  });
}
