import { signal } from '@preact/signals';
import type { Level } from 'fanfare';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { loadSource } from '../data/documents.js';
import { commit } from '../data/transactions.js';
import type { Op, Raw } from '../data/wire.js';
import { asTable, changed } from '../edit/slots.js';
import { title } from '../format.js';
import { nameOf, namesIn, stageLink, unused } from '../pack/files.js';
import { dialog } from '../state/layout.js';
import { LEVELS } from '../state/levels.js';
import { blankRecord } from '../state/script.js';
import { openPack } from '../state/session.js';
import { Row, Select } from '../ui/controls.js';
import { FormDialog, NameRow } from './form.js';

/** Within each level's usual budget, so that a new moment passes `check`. */
const FIRST_BEATS: Record<Level, Raw> = {
  decoration: { reveal: '100ms', settle: 'reveal + 400ms' },
  response: { reveal: '40ms', settle: 'reveal + 140ms' },
  result: { reveal: '100ms', settle: 'reveal + 400ms' },
  highlight: { reveal: '300ms', settle: 'reveal + 900ms' },
  signature: { reveal: '900ms', settle: 'reveal + 1200ms' },
};

/** The file of the moment that is being copied, if one is. */
const original = signal<string>();

export function askForMoment(copyOf?: string): void {
  original.value = copyOf;
  dialog.value = 'moment';
}

export function MomentDialog(): JSX.Element {
  const from = original.value;
  const { facts = [], moments = [] } = openPack.value?.info ?? {};
  const copied = moments.find(({ name }) => from && name === nameOf(from));
  const [name, setName] = useState(unused(copied?.name ?? 'win', namesIn('moments')));
  const [kind, setKind] = useState<string>();
  const [level, setLevel] = useState<Level>(copied?.level ?? 'result');
  const ownFact = unused(name, namesIn('facts'));
  const on = kind ?? ownFact;
  const rivals = moments.filter(({ fact }) => fact === on);

  const create = async (): Promise<void> => {
    const [file, factFile] = [`moments/${name}.toml`, `facts/${on}.toml`];
    const weights = rivals.filter((rival) => rival.level === level).map(({ weight }) => weight + 1);
    const rule = {
      on,
      level: level === 'result' ? undefined : level,
      weight: Math.max(0, ...weights) || undefined,
    };
    const ops: Op[] = [];
    if (from && copied) {
      const old = asTable((await loadSource(from))?.value.rule);
      if (!kind) ops.push({ op: 'copy_file', file: `facts/${copied.fact}.toml`, to: factFile });
      ops.push(
        { op: 'copy_file', file: from, to: file },
        { op: 'set', file, path: ['rule'], value: changed(old, rule) },
      );
    } else {
      const example = blankRecord(facts.find((fact) => fact.name === kind)?.fields ?? []) as Raw;
      const value = {
        rule: changed({}, rule),
        result: { headline: title(name) },
        beats: FIRST_BEATS[level],
        example,
      };
      if (!kind) ops.push({ op: 'create_file', file: factFile, value: { fields: {} } });
      ops.push({ op: 'create_file', file, value });
    }
    await commit(`Add ${name}`, ops);
    location.hash = stageLink(name);
  };
  const offered = facts.filter((fact) => !copied || fact.name === copied.fact);
  const choices = [
    { id: '', label: `A new one: ${ownFact}` },
    ...offered.map((fact) => ({ id: fact.name, label: fact.name })),
  ];
  return (
    <FormDialog
      heading={copied ? `Copy ${copied.name}` : 'New moment'}
      verb={copied ? 'Copy' : 'Create'}
      run={create}
    >
      <NameRow label="Name" name={name} onChange={setName} />
      <Row label="Fact" about="What the game sends to earn it.">
        <Select
          label="Fact"
          value={kind ?? ''}
          choices={choices}
          onChange={(id) => setKind(id || undefined)}
        />
      </Row>
      <Row label="Level">
        <Select
          label="Level"
          value={level}
          choices={LEVELS.map((one) => ({ id: one.level, label: title(one.level) }))}
          onChange={setLevel}
        />
      </Row>
      <p class="hint">
        {LEVELS.find((one) => one.level === level)?.role}.
        {rivals.length > 0 &&
          ' Other moments answer this fact too. It outranks those of its level, so give its rule a condition.'}
      </p>
    </FormDialog>
  );
}
