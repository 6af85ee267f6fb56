import { CircleAlert } from 'lucide';
import type { JSX } from 'preact';

import type { PackSummary, ShownProblem } from '../data/wire.js';
import { counted, sentence } from '../format.js';
import { Icon, Prose } from '../ui/controls.js';

/** Why a pack does not compile, with the lines at fault. */
export function Problems({ pack }: { pack: PackSummary }): JSX.Element | null {
  if (pack.problems.length === 0) return null;
  return (
    <div class="problems" role="alert" tabIndex={0}>
      <p class="problems-heading">
        <Icon of={CircleAlert} />
        <strong>{counted(pack.problems.length, 'error')}</strong>
        <span>
          {pack.revision
            ? 'This is the last version that worked.'
            : 'The pack will open once it compiles.'}
        </span>
      </p>
      {pack.problems.map((problem, index) => (
        <Fault key={index} problem={problem} />
      ))}
    </div>
  );
}

function Fault({ problem }: { problem: ShownProblem }): JSX.Element {
  const { file, line, column, message, remedy, excerpt } = problem;
  return (
    <div class="problem">
      <p>
        <Prose text={sentence(message)} />{' '}
        <span class="quiet">
          <Prose text={sentence(remedy)} />
        </span>
      </p>
      {file && (
        <div class="excerpt">
          <div class="excerpt-place">{line > 0 ? `${file}:${line}:${column}` : file}</div>
          {excerpt.map(([number, text]) => (
            <div key={number} class={number === line ? 'excerpt-line at-fault' : 'excerpt-line'}>
              <span>{number}</span>
              <span>{number === line ? marked(text, column) : text}</span>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

/** Underlines the word that starts at a column. */
function marked(text: string, column: number): JSX.Element {
  const before = [...text].slice(0, column - 1).join('');
  const [word = ''] = /^"?[\w-]+"?|^./u.exec(text.slice(before.length)) ?? [];
  return (
    <>
      {before}
      <mark>{word}</mark>
      {text.slice(before.length + word.length)}
    </>
  );
}
