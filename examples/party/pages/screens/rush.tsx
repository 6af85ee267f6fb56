/** The untimed screens of Pulse Rush. */

import type { JSX } from 'preact';

import { Avatar, Figure } from '../parts/avatar.js';
import { Ask, Button, Onward, Title } from '../parts/controls.js';
import { LimitPicker } from '../parts/limits.js';
import { TITLES, useRoom } from '../room.js';
import type { Relay, Screen } from '../view.js';

/** The stage has the controls unless an operator's phone is there to hold them. */
export function useOperates({ operator }: Relay): boolean {
  const { you, players } = useRoom();
  if (you !== null) return you === operator;
  return !players.some(({ name, connected, away }) => name === operator && connected && !away);
}

type TeamsProps = { relay: Relay; withScores?: boolean };

export function Teams({ relay: { teams, shared }, withScores }: TeamsProps): JSX.Element {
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

function OperatorPicker({ teams, operator }: Relay): JSX.Element | null {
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

export function RelaySetup(relay: Relay): JSX.Element {
  const { isStage, limits } = useRoom();
  const { shared, seconds, operator } = relay;
  const operates = useOperates(relay);
  return (
    <>
      <Title tone="mint">{TITLES[shared ? 'act-it-out' : 'pulse-rush']}</Title>
      <Teams relay={relay} />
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
      {isStage && <LimitPicker limits={relay.limits} within={limits} />}
      <footer class="actions">
        {isStage && (
          <Button look="button quiet" does={{ do: 'quit' }}>
            Back
          </Button>
        )}
        {isStage && <OperatorPicker {...relay} />}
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
export function StartLeg({ relay, team }: { relay: Relay; team: 0 | 1 }): JSX.Element {
  const { name } = relay.teams[team];
  return (
    <footer class="actions">
      {useOperates(relay) ? (
        <Button look="button gold" does={{ do: 'start-leg' }}>
          {name} ready: start
        </Button>
      ) : (
        <span class="chip">Waiting for the {name} to be ready</span>
      )}
    </footer>
  );
}

function Past({ past }: Relay): JSX.Element | null {
  const matches = past.map((scores) => scores.join('–')).join(', ');
  return past.length > 0 ? <small>Earlier: {matches}</small> : null;
}

export function RelayReady(relay: Relay): JSX.Element {
  return (
    <>
      <Title tone="mint">{`${relay.teams[0].name} first!`}</Title>
      <Teams relay={relay} withScores={relay.overtime} />
      <p class="lede">
        {relay.seconds} seconds, from the moment you are ready.
        <Past {...relay} />
      </p>
      <StartLeg relay={relay} team={0} />
    </>
  );
}

export function RelayResult(relay: Relay): JSX.Element {
  const [first, second] = relay.teams;
  const winner = first.score > second.score ? first : second;
  return (
    <>
      <Title>{first.score === second.score ? 'It’s a tie!' : `${winner.name} win!`}</Title>
      <Teams relay={relay} withScores />
      <Onward />
    </>
  );
}

export function RelayOffer(relay: Screen<'relay-overtime' | 'relay-rematch'>): JSX.Element {
  const isTiebreak = relay.is === 'relay-overtime';
  return (
    <>
      <Title>{isTiebreak ? 'Overtime?' : 'Rematch?'}</Title>
      <Teams relay={relay} withScores />
      <p class="lede">
        {isTiebreak ? `${relay.seconds} more seconds each` : 'A fresh start from zero'}, only if
        both teams agree.
        <Past {...relay} />
      </p>
      <Ask
        consent={relay.consent}
        byTeam={relay.shared}
        yes={isTiebreak ? 'Play overtime' : 'Rematch'}
        no={isTiebreak ? 'Keep the tie' : 'No thanks'}
      />
    </>
  );
}
