/** Before a device is in a room. */

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { Art } from '../parts/art.js';
import { Avatar } from '../parts/avatar.js';
import { Title } from '../parts/controls.js';
import { HOST_KEY, SEAT } from '../seat.js';
import type { Hello } from '../view.js';

type Props = { enter: (hello: Hello) => void; fault?: string };

export function Join({ enter, fault }: Props): JSX.Element {
  const [code, setCode] = useState(location.hash.slice(1));
  const [name, setName] = useState('');
  const seat = SEAT.ofBrowser();
  const join = (event: Event): void => {
    event.preventDefault();
    enter({ type: 'join', code, name });
  };
  const rejoin = (token: string): void => {
    SEAT.remember(seat);
    enter({ type: 'resume', token });
  };
  return (
    <div class="frame" data-theme="menu">
      <main class="join">
        <Title>Party Mix</Title>
        <div class="hero">
          <Avatar name={name.trim() || 'Jo'} mood={name ? 'joy' : 'calm'} />
        </div>
        <form onSubmit={join}>
          <label>
            Room code
            <input
              class="code"
              value={code}
              onInput={({ currentTarget }) => setCode(currentTarget.value)}
              maxLength={4}
              autocapitalize="characters"
              autocomplete="off"
              spellcheck={false}
              required
            />
          </label>
          <label>
            Your name
            <input
              value={name}
              onInput={({ currentTarget }) => setName(currentTarget.value)}
              maxLength={16}
              autocomplete="given-name"
              dir="auto"
              required
            />
          </label>
          <p class="fault" role="alert">
            {fault}
          </p>
          <button class="button gold">Join the party</button>
          {seat && (
            <button type="button" class="button quiet" onClick={() => rejoin(seat.token)}>
              Back in {seat.code} as <bdi>{seat.name}</bdi>
            </button>
          )}
        </form>
      </main>
    </div>
  );
}

/** A stage with no room. */
export function Foyer({ enter, fault }: Props): JSX.Element {
  const key = HOST_KEY.ofBrowser();
  const resume = (key: string): void => {
    HOST_KEY.remember(key);
    enter({ type: 'host', key });
  };
  return (
    <div class="frame" data-theme="menu">
      <main class="foyer">
        <div class="hero">
          <Art name="mirror-ball" />
        </div>
        <Title>Party Mix</Title>
        <p class="lede" role="alert">
          {fault ?? 'This screen will be the stage. Everyone else joins by phone.'}
        </p>
        <div class="actions">
          {key && (
            <button class="button quiet" onClick={() => resume(key)}>
              Back to your last room
            </button>
          )}
          <button class="button gold" onClick={() => enter({ type: 'open' })}>
            Open a new room
          </button>
        </div>
      </main>
    </div>
  );
}

export function Notice({ children }: { children: string }): JSX.Element {
  return (
    <div class="frame" data-theme="menu">
      <main class="notice">
        <Title>Party Mix</Title>
        <p class="lede" role="alert">
          {children}
        </p>
      </main>
    </div>
  );
}
