/** Totals, as the game shows them once their moment has gone. */

import type { ComponentChildren, JSX } from 'preact';

import { Avatar } from '../parts/avatar.js';
import { Ask, Onward, Title } from '../parts/controls.js';
import type { Score, Screens } from '../view.js';

type BarProps = { share: number; leads: boolean; value: string; children: ComponentChildren };

export function Bar({ share, leads, value, children }: BarProps): JSX.Element {
  return (
    <li class="bar" data-leads={leads && share > 0} style={{ '--share': `${share * 100}%` }}>
      {children}
      <span class="tag">{value}</span>
    </li>
  );
}

function Ladder({ scores }: { scores: Score[] }): JSX.Element {
  const best = Math.max(1, ...scores.map(({ score }) => score));
  return (
    <ol class="bars" data-packed={scores.length > 5}>
      {scores
        .toSorted((one, other) => other.score - one.score)
        .map(({ name, score }) => (
          <Bar share={score / best} leads={score === best} value={String(score)}>
            <Avatar name={name} mood={score === best ? 'joy' : 'calm'} />
            <bdi>{name}</bdi>
          </Bar>
        ))}
    </ol>
  );
}

export function Standings({ is, scores }: Screens['standings' | 'quiet-result']): JSX.Element {
  return (
    <>
      <Title>{is === 'standings' ? 'Standings' : 'Final scores'}</Title>
      <Ladder scores={scores} />
      <Onward />
    </>
  );
}

export function Encore({ consent }: Screens['encore']): JSX.Element {
  return (
    <>
      <Title>Encore?</Title>
      <p class="lede">
        One more prediction, only if everyone agrees.
        <small>The scores carry on as they are.</small>
      </p>
      <Ask consent={consent} yes="Play on" no="No thanks" />
    </>
  );
}
