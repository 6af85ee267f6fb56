/** The frame around every screen. */

import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import type { Link } from './link.js';
import type { Moments } from './moments.js';
import { Avatar } from './parts/avatar.js';
import { OwnLinks } from './parts/own-links.js';
import { Settings } from './parts/settings.js';
import { type Room, RoomContext, TITLES } from './room.js';
import { Content } from './screens/index.js';
import type { State, View } from './view.js';

function whereabouts({ playing, round, screen }: View): string {
  if ('teams' in screen) {
    return screen.overtime ? 'Overtime' : TITLES[screen.shared ? 'act-it-out' : 'pulse-rush'];
  }
  const title = playing ? TITLES[playing] : 'Party Mix';
  return round ? `${title} · ${round.number} of ${round.of}` : title;
}

type Props = { state: State; link: Link; moments: Moments; status: string };

export function App({ state: { view, door }, link, moments, status }: Props): JSX.Element {
  const { screen, screen_number, you } = view;
  const room: Room = {
    ...view,
    door,
    isStage: you === null,
    act: (command) => link.act(screen_number, command),
    shut: () => link.shut(),
    tap: (action, button) => moments.tap(action, button),
    now: () => link.now(),
  };
  useLayoutEffect(() => void scrollTo(0, 0), [screen_number]);
  const me = view.players.find(({ name }) => name === you);
  return (
    <RoomContext.Provider value={room}>
      <div class="frame" data-theme={view.playing ?? 'menu'} data-covered={moments.isCovering}>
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
        <main key={screen_number} class={screen.is}>
          {me?.away && (
            <button class="button mint" onClick={() => room.act({ do: 'away', away: false })}>
              You are away. Tap to return
            </button>
          )}
          <Content screen={screen} />
        </main>
        {'unrevealed' in screen && <OwnLinks {...screen} />}
        <p class="toast" role="status">
          {status}
        </p>
      </div>
    </RoomContext.Provider>
  );
}
