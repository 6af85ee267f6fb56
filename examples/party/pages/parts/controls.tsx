/** Titles, buttons and the rows of players that many screens share. */

import type { ComponentChildren, JSX } from 'preact';

import type { Tap } from '../moments.js';
import { useRoom } from '../room.js';
import type { Command, Consent, Progress } from '../view.js';
import { Art } from './art.js';
import { Figure } from './avatar.js';

export function Title({ children, tone }: { children: string; tone?: string }): JSX.Element {
  return (
    <h1 class={`title ${tone ?? ''}`} data-text={children}>
      <span>{children}</span>
    </h1>
  );
}

type ButtonProps = {
  /** What to tell the server, or something to do on this device. */
  does: Command | (() => void);
  children: ComponentChildren;
  look?: string;
  tap?: Tap;
  pressed?: boolean;
  disabled?: boolean;
};

export function Button({ does, children, look, tap, pressed, disabled }: ButtonProps): JSX.Element {
  const room = useRoom();
  const press = (event: JSX.TargetedMouseEvent<HTMLButtonElement>): void => {
    if (typeof does === 'function') does();
    else room.act(does);
    if (tap) room.tap(tap, event.currentTarget);
  };
  return (
    <button
      type="button"
      class={look ?? 'button'}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={press}
    >
      {children}
    </button>
  );
}

type LockInProps = { pass: Command; answer: Command | false; children: string };

/** The two ways out of a question. `answer` is `false` until there is one to give. */
export function LockIn({ pass, answer, children }: LockInProps): JSX.Element {
  return (
    <footer class="actions">
      <Button look="button quiet" tap="pass" does={pass}>
        Pass
      </Button>
      <Button look="button gold" tap="submit" disabled={!answer} does={answer || pass}>
        {children}
      </Button>
    </footer>
  );
}

type CrowdProps = { all: string[]; done: string[]; word: string; busy?: string };

/** Everyone who is asked something, cheering once they have answered. */
export function Crowd({ all, done, word, busy = 'Thinking' }: CrowdProps): JSX.Element {
  const { players } = useRoom();
  return (
    <ul class="crowd" data-packed={all.length > 6}>
      {all.map((name) => {
        const isDone = done.includes(name);
        const isAway = !isDone && players.some((player) => player.name === name && player.away);
        return (
          <Figure key={name} name={name} mood={isDone ? 'happy' : 'calm'} isDim={isAway}>
            <span class={isDone ? 'tag mint' : 'tag'}>
              {isDone ? word : isAway ? 'Away' : busy}
            </span>
          </Figure>
        );
      })}
    </ul>
  );
}

type WaitingProps = { progress: Progress; close: string; word?: string };

/** The foot of a round in which everyone answers at once. */
export function Waiting({ progress, close, word = 'Locked' }: WaitingProps): JSX.Element {
  return (
    <footer class="floor">
      <Crowd all={progress.eligible} done={progress.locked} word={word} />
      {useRoom().isStage && (
        <Button look="button quiet corner" does={{ do: 'close' }}>
          {close}
        </Button>
      )}
    </footer>
  );
}

/** Whether this phone has still to answer. */
export function useIsAsked({ eligible, locked }: Progress): boolean {
  const { you } = useRoom();
  return you !== null && eligible.includes(you) && !locked.includes(you);
}

/** What a phone shows once it has nothing to answer. */
export function Sent({
  progress,
  words,
}: {
  progress: Progress;
  words: string | null;
}): JSX.Element {
  const isIn = progress.eligible.includes(useRoom().you ?? '');
  return (
    <div class="card sent">
      <span class="tag gold">{isIn ? 'Locked in' : 'Hang tight'}</span>
      <strong dir="auto">{words ?? (isIn ? 'You passed' : 'You are in the next round')}</strong>
    </div>
  );
}

/** The host moves on at once, and the players when all are ready. */
export function Onward({ children }: { children?: ComponentChildren }): JSX.Element {
  const { you, players } = useRoom();
  const here = players.filter(({ away }) => !away);
  const ready = here.filter((player) => player.ready);
  const isWaiting = ready.some(({ name }) => name === you);
  return (
    <footer class="actions">
      {ready.length > 0 && (
        <span class="chip">
          {ready.length} of {here.length} ready to move on
        </span>
      )}
      {children}
      {!isWaiting && <Button does={{ do: 'next' }}>Continue</Button>}
    </footer>
  );
}

export function MicDropRequest(): JSX.Element {
  return (
    <>
      <div class="hero">
        <Art name="microphone" />
      </div>
      <h1 class="prompt">The room loved your line</h1>
      <p class="lede">
        Keep it on the stage, with your name?
        <small>If you say no, nobody is told.</small>
      </p>
      <footer class="actions">
        <Button does={{ do: 'keep', approved: false }}>No thanks</Button>
        <Button does={{ do: 'keep', approved: true }}>Keep it</Button>
      </footer>
    </>
  );
}

type AskProps = { consent: Consent; yes: string; no: string; byTeam?: boolean };

/** An offer of more play. On a shared device each team has its own button. */
export function Ask({ consent: { asked, agreed }, yes, no, byTeam }: AskProps): JSX.Element {
  const { you, isStage } = useRoom();
  const isAsked = you !== null && !byTeam && asked.includes(you);
  return (
    <>
      {!byTeam && <Crowd all={asked} done={agreed} word="I’m in" />}
      <footer class="actions">
        {isStage &&
          byTeam &&
          asked.map((name, team) => (
            <Button
              look="button gold"
              does={{ do: 'consent', agreed: true, team }}
              disabled={agreed.includes(name)}
            >
              {name} {agreed.includes(name) ? 'are in' : 'agree'}
            </Button>
          ))}
        {isAsked && !agreed.includes(you) && (
          <Button look="button gold" does={{ do: 'consent', agreed: true }}>
            {yes}
          </Button>
        )}
        {(isStage || isAsked) && <Button does={{ do: 'consent', agreed: false }}>{no}</Button>}
      </footer>
    </>
  );
}
