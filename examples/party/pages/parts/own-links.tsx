/** An author can take back a link that has not been shown. This stays open as the screens go by. */

import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

import type { ChainScreen } from '../view.js';
import { Button } from './controls.js';

export function OwnLinks({ unrevealed }: ChainScreen): JSX.Element | null {
  const sheet = useRef<HTMLDialogElement>(null);
  if (unrevealed.length === 0) return null;
  return (
    <aside class="own-links">
      <Button look="toggle" does={() => sheet.current?.showModal()}>
        Take a link back
      </Button>
      <dialog ref={sheet} aria-label="Your links">
        <h2>Not yet shown</h2>
        {/* The rows arrive anew as one goes, so that a double tap does not withdraw two. */}
        {unrevealed.map(({ turn, words }) => (
          <p key={`${turn} of ${unrevealed.length}`} class="switch">
            <bdi>{words ?? `Your drawing, from turn ${turn + 1}`}</bdi>
            <Button look="toggle" does={{ do: 'withdraw', turn }}>
              Withdraw
            </Button>
          </p>
        ))}
        <div class="actions">
          <Button does={() => sheet.current?.close()}>Done</Button>
        </div>
      </dialog>
    </aside>
  );
}
