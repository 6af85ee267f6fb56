/** Alibi Club. */

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { Art } from '../parts/art.js';
import { Avatar } from '../parts/avatar.js';
import {
  Button,
  LockIn,
  MicDropRequest,
  Onward,
  Sent,
  useIsAsked,
  Waiting,
} from '../parts/controls.js';
import { plural, useRoom } from '../room.js';
import type { Screens, SignedEntry } from '../view.js';

function Notepad({ longest }: { longest: number }): JSX.Element {
  const [text, setText] = useState('');
  const [doubleTake, setDoubleTake] = useState(false);
  return (
    <>
      <label class="notepad">
        Your alibi
        <textarea
          rows={3}
          dir="auto"
          maxLength={longest}
          value={text}
          placeholder="I can explain…"
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <small>{longest - text.length} left</small>
      </label>
      <label class="switch">
        <span>
          Double Take
          <small>Unmask me in a comic strip.</small>
        </span>
        <input type="checkbox" checked={doubleTake} onChange={() => setDoubleTake(!doubleTake)} />
      </label>
      <LockIn
        pass={{ do: 'write', double_take: false }}
        answer={text.trim() !== '' && { do: 'write', text, double_take: doubleTake }}
      >
        Lock it in
      </LockIn>
    </>
  );
}

export function AlibiWrite({
  prompt,
  progress,
  longest,
  mine,
}: Screens['alibi-write']): JSX.Element {
  const { isStage } = useRoom();
  const isAsked = useIsAsked(progress);
  return (
    <>
      {isStage && (
        <div class="hero">
          <Art name="mask" />
        </div>
      )}
      <h1 class="prompt">{prompt}</h1>
      {isStage && <p class="lede">Write your alibi. Names stay hidden until the vote is in.</p>}
      {isAsked && <Notepad longest={longest} />}
      {!isStage && !isAsked && <Sent progress={progress} words={mine} />}
      {!isAsked && <Waiting progress={progress} close="Pens down" />}
    </>
  );
}

export function AlibiVote({
  prompt,
  progress,
  entries,
  own,
  mine,
}: Screens['alibi-vote']): JSX.Element {
  const { isStage } = useRoom();
  const isAsked = useIsAsked(progress);
  const [choice, setChoice] = useState<number>();
  return (
    <>
      <h1 class="prompt small">{prompt}</h1>
      {isStage || isAsked ? (
        <ul class="notes" data-packed={entries.length > 6}>
          {entries.map((text, at) => (
            <li>
              {isStage ? (
                <bdi class="note">{text}</bdi>
              ) : (
                <Button
                  look="note"
                  tap="select"
                  pressed={choice === at}
                  disabled={at === own}
                  does={() => setChoice(at)}
                >
                  <bdi>{text}</bdi>
                  {at === own && <span class="tag">Yours</span>}
                </Button>
              )}
            </li>
          ))}
        </ul>
      ) : (
        <Sent progress={progress} words={mine === null ? null : entries[mine]!} />
      )}
      {isAsked ? (
        <LockIn pass={{ do: 'vote' }} answer={choice !== undefined && { do: 'vote', choice }}>
          Vote for it
        </LockIn>
      ) : (
        <Waiting progress={progress} close="Reveal now" />
      )}
    </>
  );
}

function Signed({ text, author, votes }: SignedEntry): JSX.Element {
  return (
    <>
      <bdi>{text}</bdi>
      <span class="byline">
        <Avatar name={author} mood={votes > 0 ? 'joy' : 'sly'} />
        <bdi>{author}</bdi>
        <span class={votes > 0 ? 'tag gold' : 'tag'}>{plural(votes, 'vote')}</span>
      </span>
    </>
  );
}

export function AlibiEntry({
  prompt,
  entry,
}: Screens['alibi-winner' | 'alibi-double-take']): JSX.Element {
  return (
    <>
      <h1 class="prompt small">{prompt}</h1>
      <p class="note alone">
        <Signed {...entry} />
      </p>
      <Onward />
    </>
  );
}

export function AlibiAuthors(screen: Screens['alibi-authors']): JSX.Element {
  const { prompt, entries } = screen;
  const { nominated, asked, kept } = screen.nominations;
  const { isStage, you } = useRoom();
  if (asked) return <MicDropRequest />;
  const canNominate = kept === null && entries.length > 0;
  return (
    <>
      <h1 class="prompt small">{prompt}</h1>
      <ul class="notes" data-packed={entries.length > 6}>
        {entries.map((entry, at) => (
          <li>
            {isStage || !canNominate || entry.author === you ? (
              <p class="note">
                <Signed {...entry} />
                {kept === at && <span class="tag mint pin">Mic Drop</span>}
              </p>
            ) : (
              <Button
                look="note"
                tap="select"
                pressed={nominated === at}
                does={{ do: 'nominate', entry: at }}
              >
                <Signed {...entry} />
              </Button>
            )}
          </li>
        ))}
      </ul>
      {entries.length === 0 && <p class="lede">No alibis at all. Suspicious.</p>}
      {canNominate && (
        <p class="lede">Love one? Tap it {isStage && 'on your phone '}to nominate a Mic Drop.</p>
      )}
      <Onward />
    </>
  );
}
