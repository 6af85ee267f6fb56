import { Clapperboard, Play, Plus, X } from 'lucide';
import type { JSX } from 'preact';

import { idsOf, sourceOf } from '../data/documents.js';
import type { Raw } from '../data/wire.js';
import { save } from '../edit/changes.js';
import { asList, asTable, asText, type Table, tableOf } from '../edit/slots.js';
import { title } from '../format.js';
import { Form } from '../inspector/keys/form.js';
import { linkTo } from '../state/route.js';
import { blankRecord } from '../state/script.js';
import { openPack, packId } from '../state/session.js';
import { Button, Icon, Row } from '../ui/controls.js';
import { pick } from '../ui/picker.js';
import { askFileName, DataForm, keysIn, Section, TextField } from './controls.js';
import { nameOf } from './files.js';
import { Shelf } from './shelf.js';

export function ExamplesPage(): JSX.Element {
  const create = (button: HTMLElement): void =>
    pickFact(button, (line) =>
      askFileName(button, 'examples', `${asText(line.kind)}-example`, () => ({ input: [line] })),
    );
  return (
    <Shelf
      folder="examples"
      heading="Examples"
      icon={Clapperboard}
      about="Each moment has an example of its own. Add one here for other values, or for several facts in a row."
      adders={
        <Button
          iconOnly
          icon={Plus}
          label="New example"
          disabled={!openPack.value?.info.facts.length}
          onClick={create}
        />
      }
      action={(file) => (
        <a class="button primary" href={linkTo(packId.value, nameOf(file))}>
          <Icon of={Play} />
          Open on the stage
        </a>
      )}
    >
      {(file) => <Example file={file} />}
    </Shelf>
  );
}

function Example({ file }: { file: string }): JSX.Element | null {
  const source = sourceOf(file);
  if (!file.endsWith('.toml'))
    return <p class="hint">This is a recorded script, which plays as it is.</p>;
  if (!source) return null;
  const lines = asList(source.value.input).map(asTable);
  const ids = idsOf(source, ['input']);
  const add = (line: Table): unknown => {
    const value = { at: `${lines.length}s`, ...line };
    return save('Add a fact', () => [{ op: 'insert', file, path: ['input'], value }]);
  };
  return (
    <>
      <Form
        slot={tableOf({ file, path: [] })}
        keys={keysIn('example', ['about', 'viewer', 'length', 'backdrop', 'before'])}
        shows={({ name }) => name === 'about'}
      />
      {lines.map((line, index) => {
        const path = ['input', index];
        const fact = openPack.value?.info.facts.find(({ name }) => name === line.kind);
        const name = `${index + 1}. ${title(asText(line.kind ?? line.do))}`;
        const remove = (): unknown => save(`Remove ${name}`, () => [{ op: 'remove', file, path }]);
        const move = (value: string): Promise<unknown> =>
          save(`Move ${name}`, () => [{ op: 'set', file, path: [...path, 'at'], value }]);
        return (
          <Section
            key={ids[index]}
            heading={name}
            action={
              <Button
                iconOnly
                icon={X}
                label={`Remove ${name}`}
                disabled={lines.length < 2}
                onClick={remove}
              />
            }
          >
            <Row label="At">
              <TextField
                label={`Time of ${name}`}
                value={asText(line.at)}
                placeholder="0ms"
                onSave={move}
              />
            </Row>
            {fact && <DataForm file={file} path={[...path, 'data']} fields={fact.fields} />}
          </Section>
        );
      })}
      <Button
        look="outlined"
        icon={Plus}
        label="Add a fact"
        onClick={(button) => pickFact(button, add)}
      />
    </>
  );
}

function pickFact(button: HTMLElement, take: (line: Table) => unknown): void {
  pick('Fact', button, () =>
    (openPack.value?.info.facts ?? []).map(({ name, about, fields }) => ({
      label: name,
      about,
      choose: () => take({ do: 'fact', kind: name, data: blankRecord(fields) as Raw }),
    })),
  );
}
