/** The lobby, which is also where the room rests between games. */

import type { JSX } from 'preact';
import { encode } from 'uqr';

import { Art } from '../parts/art.js';
import { Avatar, Figure } from '../parts/avatar.js';
import { Button, Title } from '../parts/controls.js';
import { LimitPicker } from '../parts/limits.js';
import { listed, plural, TITLES, useRoom } from '../room.js';
import type { Door, Screens, Title as Game } from '../view.js';

const SETS_TO_INVITE = 3;
const GAMES: { game: Game; art: string; pitch: string; fewest: number }[] = [
  { game: 'read-the-room', art: 'brain', pitch: 'Vote. Call the split.', fewest: 2 },
  { game: 'alibi-club', art: 'mask', pitch: 'Best bad excuse wins.', fewest: 3 },
  { game: 'club-emergency', art: 'spanner', pitch: 'Fix it by shouting.', fewest: 3 },
  { game: 'relay-chain', art: 'pencil', pitch: 'Write, draw, guess.', fewest: 3 },
  { game: 'pulse-rush', art: 'bolt', pitch: 'The big team relay.', fewest: 4 },
  { game: 'quieter-finale', art: 'moon', pitch: 'Three calm guesses.', fewest: 2 },
  { game: 'act-it-out', art: 'stopwatch', pitch: 'On this screen alone.', fewest: 0 },
];

function Doorway({ code, address }: Door): JSX.Element {
  const { data, size } = encode(`${address}/#${code}`, { border: 2 });
  const cells = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <section class="card doorway" aria-label="How to join">
      <h2>Grab a phone</h2>
      <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code to join">
        <path d={cells.join('')} />
      </svg>
      <a href={`${address}/#${code}`} target="_blank" rel="noopener">
        {address.replace('http://', '')}
      </a>
      <strong>{code}</strong>
    </section>
  );
}

function Meter(): JSX.Element {
  const { sets } = useRoom();
  return (
    <p class="chip meter">
      {Array.from({ length: SETS_TO_INVITE }, (_, set) => (
        <i data-on={set < sets} />
      ))}
      {sets >= SETS_TO_INVITE ? 'Pulse Rush is ready' : `${sets} of ${SETS_TO_INVITE} sets played`}
    </p>
  );
}

function Guests(): JSX.Element {
  const { players, sets } = useRoom();
  return (
    <footer class="floor">
      {players.length === 0 && <p class="lede">Nobody here yet. The floor is yours.</p>}
      <ul class="crowd" data-packed={players.length > 6}>
        {players.map(({ name, score, ready, away, connected }) => {
          const idle = sets > 0 ? plural(score, 'point') : ready ? 'Ready' : 'Here';
          return (
            <Figure key={name} name={name} mood={ready ? 'joy' : 'calm'} isDim={away || !connected}>
              <span class={ready ? 'tag mint' : 'tag'}>
                {away ? 'Away' : connected ? idle : 'Offline'}
              </span>
            </Figure>
          );
        })}
      </ul>
    </footer>
  );
}

function PhoneMenu(): JSX.Element {
  const { you, players, limits } = useRoom();
  const isReady = players.some(({ name, ready }) => name === you && ready);
  return (
    <>
      <Title>{isReady ? 'Ready!' : 'You’re in!'}</Title>
      <div class="hero">
        <Avatar name={you ?? ''} mood={isReady ? 'joy' : 'calm'} />
      </div>
      <p class="lede">
        The host picks the next game.
        <small>
          Up to {limits.heat}: {listed(limits.topics)}
        </small>
      </p>
      <Button look="button gold" does={{ do: 'next' }} tap="ready" disabled={isReady}>
        {isReady ? 'Eyes on the stage' : 'I’m ready'}
      </Button>
      <Guests />
    </>
  );
}

export function Menu({ kept }: Screens['menu']): JSX.Element {
  const { isStage, door, players, limits } = useRoom();
  if (!isStage) return <PhoneMenu />;
  const here = players.filter(({ away }) => !away).length;
  return (
    <>
      <div class="lobby">
        <Doorway {...door} />
        <div class="bill">
          <div class="masthead">
            <Title>Party Mix</Title>
            <Meter />
          </div>
          <div class="games">
            {GAMES.map(({ game, art, pitch, fewest }) => (
              <Button look={`game ${game}`} does={{ do: 'play', game }} disabled={here < fewest}>
                <Art name={art} />
                <strong>{TITLES[game]}</strong>
                <span>{pitch}</span>
                <span class="tag">{fewest > 0 ? `${fewest}+ phones` : 'No phones'}</span>
              </Button>
            ))}
          </div>
          <LimitPicker limits={limits} />
        </div>
      </div>
      {kept && (
        <p class="kept">
          <Art name="microphone" />“<bdi>{kept.quote}</bdi>”{' '}
          <bdi class="tag gold">{kept.author}</bdi>
        </p>
      )}
      <Guests />
    </>
  );
}

export function Invitation(): JSX.Element {
  const { isStage, leg_seconds } = useRoom();
  return (
    <>
      <div class="hero">
        <Art name="bolt" />
      </div>
      <Title tone="mint">Pulse Rush is ready</Title>
      <p class="lede">
        A team relay: two legs of {leg_seconds} seconds.
        <small>Now, later, or something quieter? Tell the host.</small>
      </p>
      {isStage && (
        <footer class="actions">
          <Button does={{ do: 'play', game: 'pulse-rush' }}>Start</Button>
          <Button does={{ do: 'next' }}>Later</Button>
          <Button does={{ do: 'play', game: 'quieter-finale' }}>Quieter finale</Button>
        </footer>
      )}
    </>
  );
}
