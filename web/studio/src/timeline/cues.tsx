/** The timeline's rows of inputs, haptics and findings. */

import { LogIn, TriangleAlert, Vibrate } from 'lucide';
import type { JSX } from 'preact';

import { scrub } from '../state/clock.js';
import { findings } from '../state/findings.js';
import { chosenTab } from '../state/layout.js';
import { nameOf } from '../state/script.js';
import { entryName, lines, scriptTrace } from '../state/session.js';
import { Lane } from './lane.js';
import { across, labelSpan, left, stacked } from './scale.js';

interface CueMark {
  at: number;
  text: string;
  look: string;
  tip?: string;
}

export function Inputs(): JSX.Element | null {
  const inputs = lines.value.filter((line) => line.do !== 'look' && line.do !== 'move');
  if (inputs.length < 2) return null;
  const { chips, lanes } = chipsOf(
    inputs.map((line) => ({ at: line.at, text: nameOf(line), look: 'input' })),
  );
  return (
    <Lane label="Inputs" icon={LogIn} lanes={lanes}>
      {chips}
    </Lane>
  );
}

export function Findings(): JSX.Element | null {
  const marks = findings.value
    .filter(({ example }) => example === entryName.value)
    .map(({ at, name, message, allowed }) => ({
      at: at ?? 0,
      text: name,
      tip: message,
      look: allowed ? 'input' : 'finding',
    }))
    .sort((one, other) => one.at - other.at);
  if (marks.length === 0) return null;
  const { chips, lanes } = chipsOf(marks, () => (chosenTab.value = 'check'));
  return (
    <Lane label="Findings" icon={TriangleAlert} lanes={lanes}>
      {chips}
    </Lane>
  );
}

export function Haptics(): JSX.Element | null {
  const patterns = scriptTrace.value.events.filter((event) => event.event === 'haptic');
  if (patterns.length === 0) return null;
  return (
    <Lane label="Haptics" icon={Vibrate} lanes={1}>
      {patterns.flatMap(({ at, name, pulses }, index) =>
        pulses.map((pulse) => (
          <i
            key={`${index}/${pulse.at}`}
            class="pulse"
            role="img"
            aria-label={`${name} at ${at + pulse.at} ms`}
            title={`${name}: ${pulse.duration} ms at ${Math.round(pulse.strength * 100)}%`}
            style={{
              ...across(at + pulse.at, at + pulse.at + pulse.duration),
              '--strength': pulse.strength,
            }}
          />
        )),
      )}
    </Lane>
  );
}

function chipsOf(marks: CueMark[], onChoose?: () => void): { chips: JSX.Element[]; lanes: number } {
  const { placed, lanes } = stacked(marks, ({ at, text }) => [at, at + labelSpan(text)]);
  const chips = placed.map(([{ at, text, look, tip }, lane], index) => (
    <button
      key={index}
      type="button"
      class={`chip ${look}`}
      title={tip}
      style={{ left: left(at), '--lane': lane }}
      onClick={() => {
        scrub(at);
        onChoose?.();
      }}
    >
      {text}
    </button>
  ));
  return { chips, lanes };
}
