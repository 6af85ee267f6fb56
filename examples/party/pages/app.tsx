/** The frame around every screen. */

import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import type { Link } from './link.js';
import type { Moments } from './moments.js';
import { Avatar } from './parts/avatar.js';
import { Settings } from './parts/settings.js';
import { type Room, RoomContext, TITLES } from './room.js';
import { AlibiAuthors, AlibiEntry, AlibiVote, AlibiWrite } from './screens/alibi.js';
import { Leg, TimeUp } from './screens/leg.js';
import { Invitation, Menu } from './screens/menu.js';
import { Poll, PollResult } from './screens/poll.js';
import { RelayOffer, RelayReady, RelayResult, RelaySetup } from './screens/relay.js';
import { Encore, Standings } from './screens/scores.js';
import type { Screen, State, View } from './view.js';

function content(screen: Screen): JSX.Element {
  switch (screen.is) {
    case 'menu':
      return <Menu {...screen} />;
    case 'poll':
      return <Poll {...screen} />;
    case 'poll-result':
      return <PollResult {...screen} />;
    case 'alibi-write':
      return <AlibiWrite {...screen} />;
    case 'alibi-vote':
      return <AlibiVote {...screen} />;
    case 'alibi-winner':
    case 'alibi-double-take':
      return <AlibiEntry {...screen} />;
    case 'alibi-authors':
      return <AlibiAuthors {...screen} />;
    case 'standings':
    case 'quiet-result':
      return <Standings {...screen} />;
    case 'encore':
      return <Encore {...screen} />;
    case 'invitation':
      return <Invitation />;
    case 'relay-setup':
      return <RelaySetup {...screen} />;
    case 'relay-ready':
      return <RelayReady {...screen} />;
    case 'relay-leg':
      return <Leg {...screen} />;
    case 'relay-time':
      return <TimeUp {...screen} />;
    case 'relay-overtime':
    case 'relay-rematch':
      return <RelayOffer {...screen} />;
    case 'relay-result':
      return <RelayResult {...screen} />;
  }
}

function whereabouts({ run, screen }: View): string {
  if (run) return `${TITLES[run.game]} · ${run.round} of ${run.rounds}`;
  if (!('teams' in screen)) return 'Party Mix';
  return screen.overtime ? 'Overtime' : TITLES[screen.shared ? 'act-it-out' : 'pulse-rush'];
}

type Props = { state: State; link: Link; moments: Moments; status: string };

export function App({ state: { view, door }, link, moments, status }: Props): JSX.Element {
  const { screen, you } = view;
  const room: Room = {
    ...view,
    door,
    isStage: you === null,
    act: (command) => link.act(screen.number, command),
    tap: (action, button) => moments.tap(action, button),
    now: () => link.now(),
  };
  useLayoutEffect(() => void scrollTo(0, 0), [screen.number]);
  const me = view.players.find(({ name }) => name === you);
  const theme = view.run?.game ?? ('teams' in screen ? 'relay' : 'menu');
  return (
    <RoomContext.Provider value={room}>
      <div class="frame" data-theme={theme} data-covered={moments.isCovering}>
        <header>
          {/* On the left, as the engine's badges appear on the right. */}
          <Settings stage={moments.stage} />
          {me && (
            <span class="me">
              <Avatar name={me.name} />
              <bdi>{me.name}</bdi>
            </span>
          )}
          <span class="chip where">{whereabouts(view)}</span>
          {!me && screen.is !== 'menu' && !('shared' in screen && screen.shared) && (
            <span class="chip">Room {door.code}</span>
          )}
        </header>
        <main key={screen.number} class={screen.is}>
          {me?.away && (
            <button class="button mint" onClick={() => room.act({ do: 'away', away: false })}>
              You are away. Tap to return
            </button>
          )}
          {content(screen)}
        </main>
        <p class="toast" role="status">
          {status}
        </p>
      </div>
    </RoomContext.Provider>
  );
}
