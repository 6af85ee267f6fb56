import { soundOf } from 'fanfare/internal';
import { AudioLines } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import { complain } from '../state/notice.js';
import { openPack, scriptTrace } from '../state/session.js';
import { Lane } from './lane.js';
import { across, pixelsPerMilli, stacked } from './scale.js';

const POINTS = 160;
/** A tail under this share of the peak is left out. */
const FAINT = 0.02;
const UNKNOWN_MS = 150;

export interface Waveform {
  millis: number;
  /** In a box of `POINTS` by 1, rising from the line y = 0. */
  path: string;
}

export function Sounds(): JSX.Element | null {
  const { events } = scriptTrace.value;
  const cues = events.filter((event) => event.event === 'sound');
  const waveforms = useWaveforms([...new Set(cues.map(({ name }) => name))]);
  if (cues.length === 0) return null;

  const clips = cues.map((cue) => {
    const waveform = waveforms[cue.name];
    const whole = (waveform?.millis ?? UNKNOWN_MS) / 2 ** (cue.pitch / 12);
    const silence = events
      .slice(events.indexOf(cue))
      .find(({ event, play }) => event === 'silence' && (play ?? cue.play) === cue.play);
    const heard = Math.min(whole, cue.length ?? whole, (silence?.at ?? Infinity) - cue.at);
    return { ...cue, waveform, whole, heard };
  });
  const { placed, lanes } = stacked(clips, ({ at, heard }) => [at, at + heard]);
  return (
    <Lane label="Sounds" icon={AudioLines} lanes={lanes}>
      {placed.map(([{ name, at, heard, whole, waveform }, lane], index) => (
        <div
          key={index}
          class="clip"
          role="img"
          aria-label={`${name} at ${at} ms`}
          title={`${name} at ${at} ms`}
          style={{ ...across(at, at + heard), '--lane': lane }}
        >
          {waveform && <Wave waveform={waveform} millis={whole} />}
          <span>{name}</span>
        </div>
      ))}
    </Lane>
  );
}

export function Wave({ waveform, millis }: { waveform: Waveform; millis: number }): JSX.Element {
  return (
    <svg
      viewBox={`0 -1 ${POINTS} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
      style={{ width: `${millis * pixelsPerMilli.value}px` }}
    >
      <path d={waveform.path} />
    </svg>
  );
}

/** After a reload, the old ones stay until the new ones are made. */
export function useWaveforms(names: string[]): Record<string, Waveform> {
  const [waveforms, setWaveforms] = useState<Record<string, Waveform>>({});
  const pack = openPack.value?.isDraft ? undefined : openPack.value?.pack;
  useEffect(() => {
    if (!pack) return;
    let isCurrent = true;
    for (const name of names) {
      soundOf(pack, name).then((sound) => {
        if (sound && isCurrent) setWaveforms((known) => ({ ...known, [name]: waveformOf(sound) }));
      }, complain);
    }
    return () => (isCurrent = false);
  }, [pack, names.join('\n')]);
  return waveforms;
}

function waveformOf(sound: AudioBuffer): Waveform {
  const all = sound.getChannelData(0);
  const peakOf = (samples: Float32Array): number =>
    samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1e-6);
  const peak = peakOf(all);
  const count = all.findLastIndex((sample) => Math.abs(sample) > peak * FAINT) + 1;
  const heights = Array.from({ length: POINTS }, (_, point) => {
    const stretch = all.subarray((point * count) / POINTS, ((point + 1) * count) / POINTS);
    return (peakOf(stretch) / peak).toFixed(2);
  });
  const top = heights.map((height, x) => `${x},-${height}`);
  return { millis: (1000 * count) / sound.sampleRate, path: `M0,0 ${top.join(' ')} V0Z` };
}
