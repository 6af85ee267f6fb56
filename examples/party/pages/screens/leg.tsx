/** A leg against the clock. */

import type { JSX } from 'preact';

import { Avatar } from '../parts/avatar.js';
import { Clock } from '../parts/clock.js';
import { Button, Title } from '../parts/controls.js';
import { useRoom } from '../room.js';
import type { Screens } from '../view.js';
import { StartLeg, Teams, useOperates } from './rush.js';

const RECAP = 12;

export function Leg(rush: Screens['rush-leg']): JSX.Element {
  const { you } = useRoom();
  const { leg, teams, seconds } = rush;
  const team = teams[leg.team];
  const operates = useOperates(rush);
  const card = leg.judged.length;
  const advice = team.members.includes(you ?? '') ? '. Guess!' : '. Hush!';
  const role = `is acting${you === null || rush.shared ? '' : advice}`;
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

export function TimeUp(rush: Screens['rush-time']): JSX.Element {
  const { leg, teams } = rush;
  const operates = useOperates(rush);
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
      <Teams rush={rush} withScores />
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
        <StartLeg rush={rush} team={1} />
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
