/** A leg against the clock. The countdown only shows the server's deadline, and decides nothing. */

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import { Avatar } from '../parts/avatar.js';
import { Button, Title } from '../parts/controls.js';
import { useRoom } from '../room.js';
import type { Screens } from '../view.js';
import { StartLeg, Teams, useOperates } from './relay.js';

const HURRY = 5;
const RECAP = 12;

function Clock({ deadline, seconds }: { deadline: number; seconds: number }): JSX.Element {
  const { now } = useRoom();
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw(performance.now()), 100);
    return () => clearInterval(timer);
  }, []);
  const left = Math.min(seconds, Math.max(0, deadline - now()) / 1000);
  return (
    <div class="clock" role="timer" data-hurry={left <= HURRY}>
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        <circle r="44" />
        <circle r="44" pathLength={seconds} stroke-dasharray={`${left} ${seconds}`} />
      </svg>
      {Math.ceil(left)}
    </div>
  );
}

export function Leg(relay: Screens['relay-leg']): JSX.Element {
  const { you } = useRoom();
  const { leg, teams, seconds } = relay;
  const team = teams[leg.team];
  const operates = useOperates(relay);
  const card = leg.judged.length;
  const advice = team.members.includes(you ?? '') ? '. Guess!' : '. Hush!';
  const role = `is acting${you === null || relay.shared ? '' : advice}`;
  return (
    <>
      <div class="card cue" key={card}>
        <span class="tag gold">
          {leg.actor !== null && leg.actor === you
            ? 'You’re on. Act this out'
            : `${team.name} to guess`}
        </span>
        <h1>
          {leg.prompt ?? (
            <>
              <bdi>{leg.actor ?? 'Someone'}</bdi> {role}
            </>
          )}
        </h1>
      </div>
      <div class="track">
        <div class="hero">
          <Avatar name={leg.actor ?? team.name} mood="happy" />
        </div>
        <Clock deadline={leg.deadline} seconds={seconds} />
        <p class={`team solved side-${leg.team}`}>
          <strong>{team.score}</strong>
          solved
          {leg.team === 1 && (
            <small>
              {teams[0].name} have {teams[0].score}
            </small>
          )}
        </p>
      </div>
      {operates && (
        <footer class="verdicts">
          <Button tap="pass" does={{ do: 'judge', card, correct: false }}>
            Pass
          </Button>
          <Button look="button mint" does={{ do: 'judge', card, correct: true }}>
            Correct
          </Button>
        </footer>
      )}
    </>
  );
}

export function TimeUp(relay: Screens['relay-time']): JSX.Element {
  const { leg, teams } = relay;
  const operates = useOperates(relay);
  const last = leg.judged.findLast(({ correct }) => correct);
  const stories = {
    tie: 'Dead level!',
    'lead-change': `The ${teams[1].name} came from behind!`,
    close: 'A close finish: one point in it!',
  };
  const usual =
    leg.team === 0 ? `Over to the ${teams[1].name}. Take your time.` : 'Both legs are in.';
  return (
    <>
      <Title>{leg.out_of_prompts ? 'Out of prompts!' : 'Time!'}</Title>
      <Teams relay={relay} withScores />
      <ul class="recap">
        {leg.judged.slice(-RECAP).map(({ text, correct }) => (
          <li class={correct ? 'tag mint' : 'tag'}>{correct ? text : `Passed: ${text}`}</li>
        ))}
      </ul>
      <p class="lede">
        {leg.story ? stories[leg.story] : usual}
        {last && (
          <small>
            Last accepted: {last.text}, with {(last.ms_left / 1000).toFixed(1)} s left
          </small>
        )}
      </p>
      {leg.team === 0 ? (
        <StartLeg relay={relay} team={1} />
      ) : (
        operates && (
          <footer class="actions">
            <Button look="button gold" does={{ do: 'next' }}>
              See the result
            </Button>
          </footer>
        )
      )}
    </>
  );
}
