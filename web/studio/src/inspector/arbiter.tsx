import { computed } from '@preact/signals';
import type { Input } from 'fanfare';
import { cooldown } from 'fanfare/internal';
import type { Line } from 'fanfare/preview';
import { Ban, Copy, Pause, Play, Plus, SkipForward, StepForward, Wifi, X } from 'lucide';
import type { JSX } from 'preact';

import { title } from '../format.js';
import { leader, play, setupChanges, seek, time } from '../state/clock.js';
import { type FactLine, isFact, withLine } from '../state/script.js';
import { entry, lines, setLines, openPack } from '../state/session.js';
import { Button } from '../ui/controls.js';
import { StartOver } from './fact.js';
import { Log } from './log.js';

const isInterrupted = computed(() => {
  const turns = lines.value.filter((line) => line.do === 'interrupt' || line.do === 'resume');
  return turns.findLast(({ at }) => at <= Math.round(time.value))?.do === 'interrupt';
});

/** In tenths of a second, so that it is not redrawn every frame. */
const cooldownLeft = computed(() => {
  void [time.value, setupChanges.value];
  return leader.value ? Math.ceil(cooldown(leader.value) / 100) * 100 : 0;
});

export function ArbiterPanel(): JSX.Element {
  const hasFact = lines.value.some(isFact);
  const isPaused = isInterrupted.value;
  return (
    <>
      <section>
        <div class="panel-heading">
          <h2>Send at the playhead</h2>
          <StartOver />
        </div>
        <div class="inputs">
          <Button
            look="outlined"
            icon={Plus}
            label="New outcome"
            tip="The same fact, under a new id"
            disabled={!hasFact}
            onClick={() => resend('new')}
          />
          <Button
            look="outlined"
            icon={Copy}
            label="Duplicate"
            tip="The same fact and id again"
            disabled={!hasFact}
            onClick={() => resend('duplicate')}
          />
          <Button
            look="outlined"
            icon={Wifi}
            label="Reconnect"
            tip="The same fact, as a replay"
            disabled={!hasFact}
            onClick={() => resend('replay')}
          />
          <Button
            look="outlined"
            icon={isPaused ? Play : Pause}
            label={isPaused ? 'Resume game' : 'Pause game'}
            tip="A pause or a settings sheet"
            onClick={() => send(isPaused ? { do: 'resume' } : { do: 'interrupt' })}
          />
          <Button
            look="outlined"
            icon={Ban}
            label="Cancel"
            tip="The game switched"
            onClick={() => send({ do: 'cancel' })}
          />
          <Button
            look="outlined"
            icon={SkipForward}
            label="Skip"
            tip="Jump to the settled frame"
            onClick={() => send({ do: 'skip' })}
          />
          <Button
            look="outlined"
            icon={StepForward}
            label="Advance"
            tip="Jump to the next step of a sequence"
            onClick={() => send({ do: 'advance' })}
          />
          <Button
            look="outlined"
            icon={X}
            label="Dismiss"
            tip="Play the exit of the settled result"
            onClick={() => send({ do: 'dismiss' })}
          />
        </div>
        {entry.value?.moment?.first_sight && (
          <p class="hint">
            This moment ignores a skip until it has been seen whole once. Let it finish, then send a
            new outcome.
          </p>
        )}
      </section>
      <Cooldown />
      <Log />
    </>
  );
}

function Cooldown(): JSX.Element {
  const left = cooldownLeft.value;
  const waitOut = (): void => {
    const at = Math.round(time.value) + left;
    setLines(withLine(lines.value, { at, do: 'look' }));
    seek(at);
  };
  return (
    <section class="cooldown">
      <div class="panel-heading">
        <h2>Cooldown</h2>
        <span class="figure" role="timer">
          {left > 0 ? `${(left / 1000).toFixed(1)} s` : 'Ready'}
        </span>
        <Button label="Wait it out" disabled={left === 0} onClick={waitOut} />
      </div>
      <progress aria-label="Cooldown" value={left / (openPack.value?.info.spacing || 1)} />
    </section>
  );
}

/** Adds an input to the script at the playhead, and plays on from there. */
function send(input: Input, script: readonly Line[] = lines.value): void {
  const at = Math.round(time.value);
  setLines(withLine(script, { ...input, at }));
  seek(at);
  play();
}

function resend(as: 'new' | 'duplicate' | 'replay'): void {
  const facts = lines.value.filter(isFact);
  const latest = facts.findLast(({ at }) => at <= time.value) ?? facts[0];
  if (!latest) return;
  const fresh = (number: number): FactLine['id'] => ({
    ...(typeof latest.id === 'object' && latest.id),
    outcome: `${title(latest.kind)} ${number}`,
  });
  if (as === 'new') return send({ ...latest, id: fresh(facts.length + 1), replay: undefined });
  // A fact with no outcome in its id is always new, so the first must be given one too.
  const hasOutcome = (typeof latest.id === 'object' ? latest.id?.outcome : latest.id) !== undefined;
  const named = hasOutcome ? latest : { ...latest, id: fresh(facts.indexOf(latest) + 1) };
  const script = lines.value.map((line) => (line === latest ? named : line));
  send({ ...named, replay: as === 'replay' || undefined }, script);
}
