/** Club Emergency. */

import type { JSX } from 'preact';

import { Avatar, Figure } from '../parts/avatar.js';
import { Clock, useSecondsUntil } from '../parts/clock.js';
import { Club, spriteOf } from '../parts/club.js';
import { Button, Crowd, Onward, Title } from '../parts/controls.js';
import { Panel } from '../parts/panel.js';
import { listed, plural, useRoom } from '../room.js';
import type { Instruction, Screens, ShiftScreen } from '../view.js';

function Culprit({ mishap }: ShiftScreen): JSX.Element {
  return (
    <div class="hero">
      <img src={spriteOf(mishap.nuisance)} alt="" />
    </div>
  );
}

export function ShiftRules(screen: Screens['shift-rules']): JSX.Element {
  const { mishap, goal, seconds, points, fewest, ms_to_beat } = screen;
  const { isStage, you, players } = useRoom();
  const ready = players.filter((player) => player.ready).map(({ name }) => name);
  const isReady = ready.includes(you ?? '');
  const isShort = players.filter(({ away }) => !away).length < fewest;
  return (
    <>
      {isStage && <Club nuisance={mishap.nuisance} share={0} />}
      {!isStage && <Culprit {...screen} />}
      <Title>{mishap.title}</Title>
      <p class="lede story">{mishap.story}</p>
      <ol class="rules">
        <li>Shout your instruction! It is for somebody else’s phone.</li>
        <li>Listen for your own four controls, and do as you hear.</li>
        <li>
          {goal} fixes {seconds === null ? 'at your own pace' : `in ${seconds} seconds`} earn
          everyone {plural(points, 'point')}. A wrong touch costs nothing.
        </li>
      </ol>
      {ms_to_beat !== null && <p class="tag gold">Your time to beat: {ms_to_beat / 1000} s</p>}
      {isShort && <p class="chip">The shift needs {fewest} who are not away.</p>}
      {isStage ? (
        <>
          <div class="actions">
            <Button look="button quiet" does={{ do: 'quit' }}>
              Back
            </Button>
            <Button
              look="button quiet"
              pressed={seconds === null}
              does={{ do: 'calm', calm: seconds !== null }}
            >
              Calm shift, with no clock
            </Button>
          </div>
          <footer class="floor">
            <Crowd all={players.map(({ name }) => name)} done={ready} word="Ready" busy="Reading" />
          </footer>
        </>
      ) : (
        <footer class="actions">
          <Button look="button gold" tap="ready" disabled={isReady} does={{ do: 'next' }}>
            {isReady ? 'Waiting for the crew' : 'Ready to shout'}
          </Button>
        </footer>
      )}
    </>
  );
}

function Wording({ kind, control, position }: Instruction): JSX.Element {
  const [verb, link] = {
    switch: ['Switch the', ''],
    dial: ['Turn the', 'to'],
    slider: ['Slide the', 'to'],
    button: [`${position} the`, undefined],
  }[kind];
  return (
    <h1>
      {verb} <b>{control}</b>
      {link !== undefined && (
        <>
          {' '}
          {link} <em>{position}</em>
        </>
      )}
      !
    </h1>
  );
}

function Pass({ number, pass_at }: Instruction): JSX.Element {
  const isTooSoon = useSecondsUntil(pass_at) > 0;
  return (
    <Button
      look="toggle"
      tap="pass"
      disabled={isTooSoon}
      does={{ do: 'pass', instruction: number }}
    >
      Pass
    </Button>
  );
}

function Gauge({
  fixes,
  goal,
  full_goal,
  crew,
  deadline,
  seconds,
}: Screens['shift-work']): JSX.Element {
  const { players, isStage } = useRoom();
  const absent = players.filter(({ name, away }) => away && crew.includes(name));
  return (
    <div class="gauge">
      <div
        class="fill"
        style={{ '--share': `${(100 * fixes) / goal}%` }}
        data-fix={isStage ? undefined : true}
      >
        <strong>
          {fixes} of {goal}
        </strong>
        {goal < full_goal && (
          <span class="tag">
            {isStage && `${listed(absent.map(({ name }) => name))} stepped out. `}Was {full_goal}
          </span>
        )}
      </div>
      {deadline !== null && seconds !== null && <Clock deadline={deadline} seconds={seconds} />}
    </div>
  );
}

export function ShiftWork(screen: Screens['shift-work']): JSX.Element {
  const { mishap, fixes, goal, crew, last_fix, controls, instruction, seconds } = screen;
  const { isStage, you, players } = useRoom();
  const isAway = (name: string | null): boolean =>
    players.some((it) => it.name === name && it.away);
  const idle = isAway(you) ? 'The crew could use you' : 'Waiting for the crew';
  if (isStage) {
    return (
      <>
        <Club nuisance={mishap.nuisance} share={fixes / goal} />
        <Gauge {...screen} />
        <ul class="crowd" data-packed={crew.length > 6}>
          {crew.map((name) => (
            <Figure
              key={name}
              name={name}
              mood={last_fix?.includes(name) ? 'joy' : 'fierce'}
              isDim={isAway(name)}
            />
          ))}
        </ul>
        {seconds === null && (
          <Button look="button quiet knock-off" does={{ do: 'close' }}>
            End the shift
          </Button>
        )}
      </>
    );
  }
  return (
    <>
      <Gauge {...screen} />
      <div class="card order" aria-live="polite">
        {instruction ? (
          <>
            <span class="tag gold">Shout this</span>
            <Wording key={instruction.number} {...instruction} />
            <Pass {...instruction} />
          </>
        ) : (
          <h1>{controls.length > 0 ? idle : 'You are on the next shift'}</h1>
        )}
      </div>
      {controls.length > 0 ? <Panel controls={controls} /> : <Culprit {...screen} />}
    </>
  );
}

export function ShiftResult(screen: Screens['shift-result']): JSX.Element {
  const { mishap, fixes, goal, points } = screen;
  const { isStage, you } = useRoom();
  const isSaved = fixes === goal;
  return (
    <>
      {isStage && <Club nuisance={mishap.nuisance} share={fixes / goal} />}
      {!isStage && !isSaved && <Culprit {...screen} />}
      {you !== null && isSaved && (
        <div class="hero">
          <Avatar name={you} mood="joy" />
        </div>
      )}
      <Title>{isSaved ? 'Club saved' : 'Shift over'}</Title>
      <p class="lede story">
        {fixes} of {goal} fixed{isSaved && ` · ${plural(points, 'point')} each`}
        <small>{isSaved ? mishap.saved : mishap.unsaved}</small>
      </p>
      <Onward />
    </>
  );
}
