import { ShieldCheck } from 'lucide';
import type { JSX } from 'preact';

import type { ShownFinding } from '../data/wire.js';
import { counted, duration, sentence, title } from '../format.js';
import { checksWholePack, outcome, progress } from '../state/findings.js';
import { linkTo, type Options } from '../state/route.js';
import { packId } from '../state/session.js';
import { rows, select } from '../state/tracks.js';
import { Empty, Meter, Prose, Segments } from '../ui/controls.js';

const SCOPES = [
  { id: 'example', label: 'This example' },
  { id: 'pack', label: 'Whole pack' },
] as const;

export function CheckPanel(): JSX.Element {
  const found = outcome.value;
  return (
    <section>
      <Segments
        label="What to check"
        value={checksWholePack.value ? 'pack' : 'example'}
        choices={SCOPES}
        onChange={(id) => (checksWholePack.value = id === 'pack')}
      />
      {!found && <Meter label="Checking" progress={progress.value} />}
      {found && 'fault' in found && <p class="callout fault">{found.fault}</p>}
      {found && 'findings' in found && (
        <>
          {found.findings.every(({ allowed }) => allowed !== null) && (
            <Empty icon={ShieldCheck} heading="No faults">
              {counted(found.examples.length, 'example')} checked for flashes, length, shake, text,
              loudness and haptics.
            </Empty>
          )}
          <ul class="findings">
            {found.findings.map((finding, index) => (
              <FindingCard key={index} finding={finding} />
            ))}
          </ul>
        </>
      )}
    </section>
  );
}

function FindingCard({ finding }: { finding: ShownFinding }): JSX.Element {
  const { name, message, remedy, file, line, example, at, view, allowed } = finding;
  const seenAs: Options = {
    t: String(at ?? 0),
    ...(view.includes('portrait') && { view: 'portrait' }),
  };
  const selectLayer = (): void => {
    const row = rows.value.find(({ track }) => track.file === file && track.line === line);
    if (row) select(row);
  };
  return (
    <li data-allowed={allowed !== null}>
      <span class="tag">{allowed === null ? name : `${name}, allowed`}</span>
      <p>
        <Prose text={sentence(message)} />
      </p>
      <p class="quiet">
        <Prose text={sentence(allowed ?? remedy)} />
      </p>
      <code>
        {file}:{line}
      </code>
      {example !== null && (
        <a href={linkTo(packId.value, example, seenAs)} onClick={selectLayer}>
          {[`${title(example)} at ${duration(at ?? 0)}`, ...view].join(', ')}
        </a>
      )}
    </li>
  );
}
