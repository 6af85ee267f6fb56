/** Relay Chain, while the chains go round. */

import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

import { inPieces } from '../drawing.js';
import { Art } from '../parts/art.js';
import { Button, Title, Waiting } from '../parts/controls.js';
import { Pad } from '../parts/pad.js';
import { Paper } from '../parts/sheet.js';
import { useRoom } from '../room.js';
import type { ChainMode, ChainScreen, Screens, Stroke, Task } from '../view.js';
import { LONGEST_LINE } from '../wire.js';

const DRAFT = 'party:draft';
/** A second tap would send every piece again, which is more than the room takes at once. */
const SENDING = 2000;
const MODES: Record<ChainMode, { name: string; rules: string[] }> = {
  pictures: {
    name: 'Words and pictures',
    rules: [
      'Write something to draw, or take a prompt.',
      'You see only the last link. Draw the words, or describe the picture.',
    ],
  },
  story: {
    name: 'Story',
    rules: [
      'Write a story’s first sentence, or take a prompt.',
      'You see only the last sentence. Write the next.',
    ],
  },
};

export function ChainSetup({ mode }: ChainScreen): JSX.Element {
  const { isStage } = useRoom();
  return (
    <>
      <div class="hero">
        <Art name="pencil" />
      </div>
      <Title tone="mint">Relay Chain</Title>
      <ol class="rules">
        {MODES[mode].rules.map((rule) => (
          <li>{rule}</li>
        ))}
        <li>Then see where each chain ended up. No clock, no points.</li>
      </ol>
      {isStage ? (
        <>
          <div class="actions" role="group" aria-label="Mode">
            {(['pictures', 'story'] as const).map((each) => (
              <Button look="toggle mode" pressed={each === mode} does={{ do: 'mode', mode: each }}>
                {MODES[each].name}
              </Button>
            ))}
          </div>
          <footer class="actions">
            <Button look="button quiet" does={{ do: 'quit' }}>
              Back
            </Button>
            <Button look="button gold" does={{ do: 'next' }}>
              Start the chains
            </Button>
          </footer>
        </>
      ) : (
        <p class="chip">The host starts the chains</p>
      )}
    </>
  );
}

type Draft = { text: string; strokes: Stroke[]; writes: boolean; suggestion: string | null };

/** This screen's draft, which outlives a reload. */
function useDraft(): [Draft, (change: Partial<Draft>) => void] {
  const { door, you, screen_number } = useRoom();
  const of = `${door.code} ${screen_number} ${you}`;
  const [draft, setDraft] = useState<Draft>(() => {
    const saved = JSON.parse(sessionStorage.getItem(DRAFT) ?? '{}') as Draft & { of?: string };
    return saved.of === of ? saved : { text: '', strokes: [], writes: false, suggestion: null };
  });
  useLayoutEffect(() => sessionStorage.setItem(DRAFT, JSON.stringify({ ...draft, of })), [draft]);
  return [draft, (change) => setDraft((before) => ({ ...before, ...change }))];
}

function Desk({ cue, may_draw, suggestion, mode }: Task & { mode: ChainMode }): JSX.Element {
  const { act } = useRoom();
  const [draft, change] = useDraft();
  const [isSending, setSending] = useState(false);
  useLayoutEffect(() => {
    if (suggestion !== null && suggestion !== draft.suggestion)
      change({ suggestion, text: suggestion });
  }, [suggestion]);
  useEffect(() => {
    const timer = setTimeout(() => setSending(false), SENDING);
    return () => clearTimeout(timer);
  }, [isSending]);

  const draws = may_draw && !draft.writes;
  const send = (): void => {
    if (!draws) return act({ do: 'line', text: draft.text });
    setSending(true);
    inPieces(draft.strokes).forEach(act);
  };
  const [opening, next] =
    mode === 'story'
      ? ['How does the story begin?', 'What happens next?']
      : ['What should somebody draw?', may_draw ? 'Say it another way' : 'What is this?'];
  return (
    <>
      {!cue && (
        <div class="hero">
          <Art name="pencil" />
        </div>
      )}
      {cue && 'strokes' in cue && <Paper content={cue} />}
      {cue && 'words' in cue && (
        <h1 class="handed" data-draws={draws}>
          <small>{draws ? 'Draw this' : 'You were handed'}</small>
          <bdi>{cue.words}</bdi>
        </h1>
      )}
      {draws ? (
        <Pad strokes={draft.strokes} change={(strokes) => change({ strokes })} />
      ) : (
        <label class="notepad">
          <strong>{cue ? next : opening}</strong>
          <textarea
            rows={cue && 'strokes' in cue ? 2 : 4}
            dir="auto"
            maxLength={LONGEST_LINE}
            value={draft.text}
            onInput={({ currentTarget }) => change({ text: currentTarget.value })}
          />
          <small>{LONGEST_LINE - draft.text.length} left</small>
        </label>
      )}
      {!cue && (
        <Button look="button mint" does={{ do: 'suggest' }}>
          {suggestion === null ? 'Give me a prompt' : 'Another prompt'}
        </Button>
      )}
      <footer class="actions desk">
        <Button look="button quiet" tap="pass" does={{ do: 'line' }}>
          Pass
        </Button>
        {may_draw && (
          <Button look="button quiet" does={() => change({ writes: draws })}>
            {draws ? 'Write' : 'Draw'}
          </Button>
        )}
        <Button
          look="button gold"
          tap="submit"
          disabled={isSending || (draws ? draft.strokes.length === 0 : draft.text.trim() === '')}
          does={send}
        >
          Send it on
        </Button>
      </footer>
    </>
  );
}

export function ChainTurn(screen: Screens['chain-turn']): JSX.Element {
  const { task, progress, mode } = screen;
  const { isStage, you, round } = useRoom();
  if (task) return <Desk {...task} mode={mode} />;
  const turn = (round?.number ?? 1) - 1;
  const work = mode === 'story' ? 'And then?' : turn % 2 === 1 ? 'Draw it!' : 'What is it?';
  const isIn = progress.eligible.includes(you ?? '');
  return (
    <>
      <div class="hero">
        <Art name="pencil" />
      </div>
      <Title tone="mint">
        {isStage ? (turn === 0 ? 'Start a chain' : work) : isIn ? 'Sent on!' : 'Hang tight'}
      </Title>
      <ol class="turns" aria-hidden="true">
        {Array.from({ length: round?.of ?? 0 }, (_, at) => (
          <li data-done={at < turn} data-now={at === turn} />
        ))}
      </ol>
      <p class="lede">{isStage ? 'No peeking, and no hurry.' : 'The others are still at it.'}</p>
      <Waiting progress={progress} close="Pass the chains on" word="Sent" />
    </>
  );
}
