/** Read the Room, and the rounds of the quieter finale. */

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { Button, LockIn, Onward, Sent, useIsAsked, Waiting } from '../parts/controls.js';
import { listed, useRoom } from '../room.js';
import type { Screens } from '../view.js';
import { Bar } from './scores.js';

function Ballot({ choices, progress }: Screens['poll']): JSX.Element {
  const [choice, setChoice] = useState<number>();
  const [prediction, setPrediction] = useState<number>();
  const mustPredict = useRoom().playing === 'quieter-finale';
  const isComplete = choice !== undefined && !(mustPredict && prediction === undefined);
  return (
    <>
      <div class="choices">
        {choices.map((words, side) => (
          <Button
            look={`choice side-${side}`}
            pressed={choice === side}
            tap="select"
            does={() => setChoice(side)}
          >
            {words}
          </Button>
        ))}
      </div>
      <div class="predict" role="group" aria-labelledby="predict">
        <p id="predict">
          How many will pick “{choices[0]}”?
          <small>{mustPredict ? 'Guess exactly' : 'Optional. Guess exactly'} for a point.</small>
        </p>
        {Array.from({ length: progress.eligible.length + 1 }, (_, votes) => (
          <Button
            look="toggle"
            pressed={prediction === votes}
            does={() => setPrediction(prediction === votes ? undefined : votes)}
          >
            {votes}
          </Button>
        ))}
      </div>
      <LockIn pass={{ do: 'vote' }} answer={isComplete && { do: 'vote', choice, prediction }}>
        Lock it in
      </LockIn>
    </>
  );
}

export function Poll(screen: Screens['poll']): JSX.Element {
  const { prompt, choices, progress, mine } = screen;
  const { isStage } = useRoom();
  const isAsked = useIsAsked(progress);
  return (
    <>
      <h1 class="prompt">{prompt}</h1>
      {isAsked && <Ballot {...screen} />}
      {isStage && (
        <>
          <div class="choices">
            <p class="choice side-0">{choices[0]}</p>
            <b class="or">or</b>
            <p class="choice side-1">{choices[1]}</p>
          </div>
          <p class="lede">Vote on your phone. Call the split for a point.</p>
        </>
      )}
      {!isStage && !isAsked && <Sent progress={progress} words={mine && choices[mine.choice]!} />}
      {!isAsked && <Waiting progress={progress} close="Reveal now" />}
    </>
  );
}

export function PollResult({ count, predictors }: Screens['poll-result']): JSX.Element {
  const { prompt, tally, eligible, passes, away } = count;
  const most = Math.max(...tally.map(({ votes }) => votes));
  return (
    <>
      <h1 class="prompt">{prompt}</h1>
      <ol class="bars">
        {tally.map(({ choice, votes }) => (
          <Bar share={votes / eligible} leads={votes === most} value={`${votes} of ${eligible}`}>
            {choice}
          </Bar>
        ))}
      </ol>
      <p class="lede">
        {predictors.length > 0 ? `A point for ${listed(predictors)}!` : 'Nobody called it.'}
        {passes + away > 0 && (
          <small>
            {passes} passed · {away} away
          </small>
        )}
      </p>
      <Onward />
    </>
  );
}
