/** The untimed screens of Pulse Rush. */

import type { JSX } from 'preact';

import { Avatar, Figure } from '../parts/avatar.js';
import { Ask, Button, Onward, Title } from '../parts/controls.js';
import { LimitPicker } from '../parts/limits.js';
import { TITLES, useRoom } from '../room.js';
import type { RushScreen, Screens } from '../view.js';

/** The stage has the controls unless an operator's phone is there to hold them. */
export function useOperates({ operator }: RushScreen): boolean {
  const { you, players } = useRoom();
  if (you !== null) return you === operator;
  return !players.some(({ name, connected, away }) => name === operator && connected && !away);
}

type TeamsProps = { rush: RushScreen; withScores?: boolean };

export function Teams({ rush: { teams, shared }, withScores }: TeamsProps): JSX.Element {
  return (
    <div class="teams">
      {teams.map(({ name, score, members }, side) => (
        <section class={`team side-${side}`} aria-label={name}>
          <h2>{name}</h2>
          {withScores ? (
            <div class="total">
              <Avatar name={name} mood={score > teams[1 - side]!.score ? 'joy' : 'fierce'} />
              <strong>{score}</strong>
            </div>
          ) : shared ? (
            <div class="total">
              <Avatar name={name} mood="fierce" />
              <span>{side === 0 ? 'Left' : 'Right'} half of the room</span>
            </div>
          ) : (
            <ul class="crowd" data-packed={members.length > 3}>
              {members.map((member) => (
                <Figure key={member} name={member} mood="fierce" />
              ))}
            </ul>
          )}
        </section>
      ))}
      <b class="or">vs</b>
    </div>
  );
}

function OperatorPicker({ teams, operator }: RushScreen): JSX.Element | null {
  const { players } = useRoom();
  const playing = [operator, ...teams.flatMap(({ members }) => members)];
  const names = players.map(({ name }) => name).filter((name) => playing.includes(name));
  if (names.length < 5) return null;
  const after = operator === null ? 0 : names.indexOf(operator) + 1;
  return (
    <Button look="button quiet" does={{ do: 'appoint', operator: names[after] ?? null }}>
      Change operator
    </Button>
  );
}

export function RushSetup(rush: RushScreen): JSX.Element {
  const { isStage, limits } = useRoom();
  const { shared, seconds, operator } = rush;
  const operates = useOperates(rush);
  return (
    <>
      <Title tone="mint">{TITLES[shared ? 'act-it-out' : 'pulse-rush']}</Title>
      <Teams rush={rush} />
      <ol class="rules">
        <li>
          {shared
            ? 'Only the actor and the operator face the screen.'
            : 'The prompt hops from phone to phone. Act it, silently.'}
        </li>
        <li>
          <span>
            <bdi>{operator ?? (shared ? 'Someone neutral' : 'The host')}</bdi> taps Correct or Pass
            {shared || operator ? '.' : ', on the actor’s signal.'}
          </span>
        </li>
        <li>Each team has {seconds} seconds. Correct is 1 point.</li>
      </ol>
      {isStage && <LimitPicker limits={rush.limits} within={limits} />}
      <footer class="actions">
        {isStage && (
          <Button look="button quiet" does={{ do: 'quit' }}>
            Back
          </Button>
        )}
        {isStage && <OperatorPicker {...rush} />}
        {(isStage || operates) && (
          <Button look="button gold" does={{ do: 'next' }}>
            Let’s go
          </Button>
        )}
      </footer>
    </>
  );
}

/** No clock runs until the operator says so. */
export function StartLeg({ rush, team }: { rush: RushScreen; team: 0 | 1 }): JSX.Element {
  const { name } = rush.teams[team];
  return (
    <footer class="actions">
      {useOperates(rush) ? (
        <Button look="button gold" does={{ do: 'start-leg' }}>
          {name} ready: start
        </Button>
      ) : (
        <span class="chip">Waiting for the {name} to be ready</span>
      )}
    </footer>
  );
}

function Past({ past }: RushScreen): JSX.Element | null {
  const matches = past.map((scores) => scores.join('–')).join(', ');
  return past.length > 0 ? <small>Earlier: {matches}</small> : null;
}

export function RushReady(rush: RushScreen): JSX.Element {
  return (
    <>
      <Title tone="mint">{`${rush.teams[0].name} first!`}</Title>
      <Teams rush={rush} withScores={rush.overtime} />
      <p class="lede">
        {rush.seconds} seconds, from the moment you are ready.
        <Past {...rush} />
      </p>
      <StartLeg rush={rush} team={0} />
    </>
  );
}

export function RushResult(rush: RushScreen): JSX.Element {
  const [first, second] = rush.teams;
  const winner = first.score > second.score ? first : second;
  return (
    <>
      <Title>{first.score === second.score ? 'It’s a tie!' : `${winner.name} win!`}</Title>
      <Teams rush={rush} withScores />
      <Onward />
    </>
  );
}

export function RushOffer(rush: Screens['rush-overtime' | 'rush-rematch']): JSX.Element {
  const isTiebreak = rush.is === 'rush-overtime';
  return (
    <>
      <Title>{isTiebreak ? 'Overtime?' : 'Rematch?'}</Title>
      <Teams rush={rush} withScores />
      <p class="lede">
        {isTiebreak ? `${rush.seconds} more seconds each` : 'A fresh start from zero'}, only if both
        teams agree.
        <Past {...rush} />
      </p>
      <Ask
        consent={rush.consent}
        byTeam={rush.shared}
        yes={isTiebreak ? 'Play overtime' : 'Rematch'}
        no={isTiebreak ? 'Keep the tie' : 'No thanks'}
      />
    </>
  );
}
