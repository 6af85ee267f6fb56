/** Relay Chain, as each chain is shown. */

import type { JSX } from 'preact';

import { savePicture } from '../drawing.js';
import { Avatar } from '../parts/avatar.js';
import { Button, MicDropRequest, Onward, Title, useIsAsked, Waiting } from '../parts/controls.js';
import { Sheet } from '../parts/sheet.js';
import { useRoom } from '../room.js';
import type { Screens } from '../view.js';

/** It lies above the engine's layer, so that the host keeps the pace while a link plays. */
function Pacing(screen: Screens['chain-curtain' | 'chain-link']): JSX.Element | null {
  const { upcoming } = screen;
  if (!useRoom().isStage) return null;
  // After a skip it arrives anew, so that a double tap does not skip two.
  return (
    <footer key={upcoming?.turn} class="actions pacing">
      {'link' in screen && (
        <Button look="button quiet down" does={{ do: 'skip', turn: screen.link.turn }}>
          Take this down
        </Button>
      )}
      {upcoming && (
        <Button look="button quiet skip" does={{ do: 'skip', turn: upcoming.turn }}>
          Skip <bdi>{upcoming.author}</bdi>’s
        </Button>
      )}
      <Button look="button gold" does={{ do: 'next' }}>
        {upcoming ? (
          <>
            Show <bdi>{upcoming.author}</bdi>’s
          </>
        ) : (
          'Compare the ends'
        )}
      </Button>
    </footer>
  );
}

export function ChainCurtain(screen: Screens['chain-curtain']): JSX.Element {
  const { resumed, upcoming } = screen;
  const { round, isStage } = useRoom();
  return (
    <>
      {upcoming && (
        <div class="hero">
          <Avatar name={upcoming.author} mood="sly" />
        </div>
      )}
      <Title tone="mint">{resumed ? 'Moving on' : `Chain ${round?.number}`}</Title>
      {upcoming && !resumed && (
        <p class="lede">
          It all began with <bdi>{upcoming.author}</bdi>.
          <small>{isStage ? 'Read each link out loud.' : 'Eyes on the stage.'}</small>
        </p>
      )}
      <Pacing {...screen} />
    </>
  );
}

export function ChainShown(screen: Screens['chain-link']): JSX.Element {
  const { link, before } = screen;
  return (
    <>
      <div class="pair">
        {before && <Sheet link={before} />}
        <Sheet link={link} />
      </div>
      <Pacing {...screen} />
    </>
  );
}

export function ChainCircle(screen: Screens['chain-circle']): JSX.Element {
  const { first, last, progress } = screen;
  const isAsked = useIsAsked(progress);
  return (
    <>
      <h1 class="prompt">Did it come full circle?</h1>
      <div class="pair">
        <Sheet link={first}>
          <span class="tag gold pin">First</span>
        </Sheet>
        <Sheet link={last}>
          <span class="tag mint pin">Last</span>
        </Sheet>
      </div>
      {isAsked ? (
        <div class="choices">
          <Button look="choice side-0" tap="submit" does={{ do: 'rule', full_circle: true }}>
            Full circle!
          </Button>
          <Button look="choice side-1" tap="submit" does={{ do: 'rule', full_circle: false }}>
            Not even close
          </Button>
        </div>
      ) : (
        <Waiting progress={progress} close="Count now" />
      )}
    </>
  );
}

export function ChainEnd(screen: Screens['chain-end']): JSX.Element {
  const { links, ruling, nominations, shared, may_save } = screen;
  const { isStage, you, act } = useRoom();
  if (nominations.asked) return <MicDropRequest />;
  const canNominate = nominations.kept === null;
  return (
    <>
      <h1 class="prompt">{ruling?.full_circle ? 'Full circle!' : 'The whole journey'}</h1>
      <ol class="gallery" style={{ '--links': links.length }}>
        {links.map((link) => {
          const sheet = (
            <Sheet link={link}>
              {nominations.kept === link.turn && <span class="tag mint pin">Mic Drop</span>}
            </Sheet>
          );
          const isOffered =
            !isStage && canNominate && 'words' in link.content && link.author !== you;
          return (
            <li>
              {isOffered ? (
                <Button
                  look="nominee"
                  tap="select"
                  pressed={nominations.nominated === link.turn}
                  does={{ do: 'nominate', entry: link.turn }}
                >
                  {sheet}
                </Button>
              ) : (
                sheet
              )}
            </li>
          );
        })}
      </ol>
      <p class="lede">
        {canNominate &&
          `Love a line? Tap it ${isStage ? 'on your phone ' : ''}to nominate a Mic Drop.`}
        {isStage && !may_save && (
          <small>If all its authors agree, this chain can be saved as a picture.</small>
        )}
      </p>
      {shared !== null && (
        <label class="switch">
          <span>
            Happy for it to be saved
            <small>As a picture, if all its authors agree.</small>
          </span>
          <input
            type="checkbox"
            checked={shared}
            onChange={() => act({ do: 'share', agreed: !shared })}
          />
        </label>
      )}
      <Onward>
        {may_save && (
          <Button look="button mint" does={() => savePicture(links)}>
            Save picture
          </Button>
        )}
      </Onward>
    </>
  );
}
