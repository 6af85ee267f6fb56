/** This device's own sheet. It interrupts the engine, and never the game or its clock. */

import type { SettingsChange, Stage } from 'fanfare';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

import { useRoom } from '../room.js';
import type { Command } from '../view.js';
import { Button } from './controls.js';

const KEY = 'party:settings';
const SWITCHES = [
  ['muted', 'Mute'],
  ['haptics', 'Vibration'],
  ['reduced_motion', 'Reduce motion'],
  ['high_contrast', 'High contrast'],
] as const;

export function Settings({ stage }: { stage: Stage<unknown> | undefined }): JSX.Element {
  const { isStage, screen, players, act, shut } = useRoom();
  const sheet = useRef<HTMLDialogElement>(null);
  const [chosen, choose] = useState(
    () => JSON.parse(localStorage.getItem(KEY) ?? '{}') as SettingsChange,
  );
  const settings = { ...stage?.settings, ...chosen };

  useLayoutEffect(() => {
    localStorage.setItem(KEY, JSON.stringify(chosen));
    stage?.configure(chosen);
    if (!stage) return;
    document.body.classList.toggle('still', settings.reduced_motion === true);
    document.body.classList.toggle('stark', settings.high_contrast === true);
  }, [stage, chosen]);

  const open = (): void => {
    stage?.interrupt();
    sheet.current?.showModal();
  };
  const leaveAnd = (command?: Command) => (): void => {
    sheet.current?.close();
    if (command) act(command);
  };
  const closeRoom = (): void => {
    if (confirm('Close this room for everyone, and delete its seats and scores?')) shut();
  };
  const isMenu = screen.is === 'menu';
  return (
    <>
      <button class="gear" aria-label="Settings" onClick={open}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M4 7h16M4 17h16M9 4v6M15 14v6" />
        </svg>
      </button>
      <dialog ref={sheet} aria-label="Settings" onClose={() => stage?.resume()}>
        <h2>Settings</h2>
        {SWITCHES.map(([name, label]) => (
          <label class="switch">
            {label}
            <input
              type="checkbox"
              checked={settings[name] ?? false}
              onChange={({ currentTarget }) => choose({ ...chosen, [name]: currentTarget.checked })}
            />
          </label>
        ))}
        {isStage && isMenu && players.length > 0 && (
          <div class="seats" role="group" aria-label="Free a seat">
            <b>Free a seat</b>
            {players.map(({ name }) => (
              <Button key={name} look="toggle" does={leaveAnd({ do: 'remove', player: name })}>
                <bdi>{name}</bdi> ×
              </Button>
            ))}
          </div>
        )}
        <div class="actions">
          {isStage && isMenu && (
            <Button look="button quiet" does={closeRoom}>
              Close the room
            </Button>
          )}
          {isStage ? (
            <Button look="button quiet" does={leaveAnd({ do: isMenu ? 'reshuffle' : 'quit' })}>
              {isMenu ? 'Reshuffle decks' : 'End this game'}
            </Button>
          ) : (
            <Button look="button quiet" does={leaveAnd({ do: 'away', away: true })}>
              Step away
            </Button>
          )}
          <Button does={leaveAnd()}>Done</Button>
        </div>
      </dialog>
    </>
  );
}
