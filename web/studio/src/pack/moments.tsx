import { Play, Plus, Sparkles } from 'lucide';
import type { JSX } from 'preact';

import { keysOf } from '../data/declarations.js';
import { sourceOf } from '../data/documents.js';
import type { KeyInfo, Raw } from '../data/wire.js';
import { askForMoment } from '../dialogs/moment.js';
import { save } from '../edit/changes.js';
import { asTable, asText, keyOf, tableOf } from '../edit/slots.js';
import { Form } from '../inspector/keys/form.js';
import { Help, Line } from '../inspector/keys/line.js';
import { blankRecord } from '../state/script.js';
import { openPack } from '../state/session.js';
import { Button, Icon, Select } from '../ui/controls.js';
import { DataForm, keysIn, Section } from './controls.js';
import { nameOf, stageLink } from './files.js';
import { Shelf } from './shelf.js';

export function MomentsPage(): JSX.Element {
  return (
    <Shelf
      folder="moments"
      heading="Moments"
      icon={Sparkles}
      about="A moment presents one thing that happened in the game. Add one, and draw it on the stage."
      adders={<Button iconOnly icon={Plus} label="New moment" onClick={() => askForMoment()} />}
      action={(file) => (
        <a class="button primary" href={stageLink(nameOf(file))}>
          <Icon of={Play} />
          Open on the stage
        </a>
      )}
      onCopy={askForMoment}
    >
      {(file) => <Moment file={file} />}
    </Shelf>
  );
}

function Moment({ file }: { file: string }): JSX.Element | null {
  const moment = sourceOf(file)?.value;
  if (!moment) return null;
  const whole = tableOf({ file, path: [] });
  const facts = openPack.value?.info.facts ?? [];
  const on = asText(asTable(moment.rule).on);
  const fact = facts.find(({ name }) => name === on);
  const inner = (name: string): KeyInfo[] =>
    keysIn('moment', [name]).flatMap(({ shape }) =>
      'section' in shape ? keysOf(shape.section) : [],
    );

  const answer = (name: string): unknown =>
    save('Change the fact', () => {
      const fields = facts.find((other) => other.name === name)?.fields ?? [];
      return [
        { op: 'set', file, path: ['rule', 'on'], value: name },
        { op: 'set', file, path: ['example'], value: blankRecord(fields) as Raw },
      ];
    });
  const chooser = (info: KeyInfo): JSX.Element | undefined =>
    info.name === 'on' && fact ? (
      <Line slot={keyOf(keyOf(whole, 'rule'), 'on')} info={info} label="fact">
        <Select
          label="Fact"
          value={on}
          choices={facts.map(({ name }) => ({ id: name, label: name }))}
          onChange={answer}
        />
      </Line>
    ) : undefined;
  return (
    <>
      <Form slot={whole} keys={keysIn('moment', ['about'])} shows={() => true} />
      <Section
        heading="Rule"
        about="When it is earned. Where several moments are, the highest level and weight plays."
      >
        <Form
          slot={keyOf(whole, 'rule')}
          keys={inner('rule')}
          instead={chooser}
          shows={({ name }) => /^(when|level|weight)$/.test(name)}
        />
      </Section>
      <Section
        heading="Result"
        about="What happened, in words: for its badge, and for screen readers."
      >
        <Form slot={keyOf(whole, 'result')} keys={inner('result')} />
      </Section>
      {fact && (
        <Section heading="Example" about="The fact that shows it on the stage and in the gallery.">
          <DataForm key={on} file={file} path={['example']} fields={fact.fields} />
        </Section>
      )}
      <Help />
    </>
  );
}
