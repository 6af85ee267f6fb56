import { explain, type RuleOutcome } from 'fanfare/internal';
import { Check, FileJson, Minus, RotateCcw } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { duration, messageOf, title } from '../format.js';
import { leader, setupChanges, seek } from '../state/clock.js';
import { setOptions } from '../state/route.js';
import { type FactLine, isFact } from '../state/script.js';
import { isRewritten, lines, setLines, openPack } from '../state/session.js';
import { Button, Empty, Icon, Prose, Select } from '../ui/controls.js';
import { RecordForm } from './form.js';

export function FactPanel(): JSX.Element {
  const [chosen, setChosen] = useState(0);
  const facts = lines.value.filter(isFact);
  const fact = facts[chosen] ?? facts[0];
  const kind = openPack.value?.info.facts.find(({ name }) => name === fact?.kind.toLowerCase());
  if (!fact || !kind) {
    return (
      <Empty icon={FileJson} heading="No fact">
        This script sends none of the pack’s facts.
      </Empty>
    );
  }
  const choose = (id: string): void => {
    setChosen(Number(id));
    seek(facts[Number(id)]?.at ?? 0);
  };
  const change = (data: unknown): void =>
    setLines(lines.value.map((line) => (line === fact ? { ...fact, data } : line)));
  const verdict = verdictOn(fact);
  return (
    <>
      <section>
        <div class="panel-heading">
          <h2>{title(kind.name)}</h2>
          {facts.length > 1 && (
            <Select
              label="Which fact"
              value={String(facts.indexOf(fact))}
              choices={facts.map(({ at }, index) => ({
                id: String(index),
                label: `${index + 1} of ${facts.length} · ${duration(at)}`,
              }))}
              onChange={choose}
            />
          )}
          <StartOver />
        </div>
        {kind.about && (
          <p class="hint">
            <Prose text={kind.about} />
          </p>
        )}
        <RecordForm
          key={facts.indexOf(fact)}
          fields={kind.fields}
          value={fact.data}
          onChange={change}
        />
      </section>
      {typeof verdict === 'string' ? (
        <p class="callout fault pinned-callout" role="alert">
          <Prose text={verdict} />
        </p>
      ) : (
        <Rules outcomes={verdict} />
      )}
    </>
  );
}

/** Brings back the example's own script. */
export function StartOver(): JSX.Element | null {
  if (!isRewritten.value) return null;
  return (
    <Button
      icon={RotateCcw}
      label="Reset"
      tip="Go back to the example as it is written"
      onClick={() => setOptions({ script: undefined })}
    />
  );
}

function Rules({ outcomes }: { outcomes: RuleOutcome[] }): JSX.Element {
  return (
    <section>
      <div class="panel-heading">
        <h2>Rules</h2>
      </div>
      <ul class="rules">
        {outcomes.map(({ moment, level, failed }) => (
          <li key={moment} data-matches={failed === null}>
            <Icon of={failed === null ? Check : Minus} />
            <span>{title(moment)}</span>
            <span class="quiet">
              {failed === null ? (
                `matches, as a ${level}`
              ) : (
                <code title={`It needs ${failed}`}>{failed}</code>
              )}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** How each rule meets the fact, or why the fact is rejected. */
function verdictOn({ kind, data, id, set }: FactLine): RuleOutcome[] | string {
  void setupChanges.value;
  try {
    return leader.value ? explain(leader.value, { kind, data, id, set }) : [];
  } catch (fault) {
    return messageOf(fault);
  }
}
