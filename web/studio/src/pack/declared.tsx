/** The pages of the two kinds of file that declare values: facts and parts. */

import { Component, FileJson } from 'lucide';
import type { JSX } from 'preact';

import { sourceOf } from '../data/documents.js';
import { tableOf } from '../edit/slots.js';
import { Form } from '../inspector/keys/form.js';
import { Help } from '../inspector/keys/line.js';
import { openPack } from '../state/session.js';
import { AddToMoment } from './adding.js';
import { keysIn, NewFile, Section } from './controls.js';
import { Fields } from './fields.js';
import { nameOf, pageLink } from './files.js';
import { Shelf } from './shelf.js';

export function FactsPage(): JSX.Element {
  return (
    <Shelf
      folder="facts"
      heading="Facts"
      icon={FileJson}
      about="A fact is what the game sends: that something happened, and its details."
      adders={<NewFile folder="facts" noun="fact" value={() => ({ fields: {} })} />}
    >
      {(file) => sourceOf(file) && <Fact file={file} />}
    </Shelf>
  );
}

function Fact({ file }: { file: string }): JSX.Element {
  const whole = tableOf({ file, path: [] });
  const moments = openPack.value?.info.moments.filter(({ fact }) => fact === nameOf(file)) ?? [];
  return (
    <>
      <Form slot={whole} keys={keysIn('fact', ['about'])} shows={() => true} />
      <Section heading="Fields" about="What the game sends. A text shows one as {name}.">
        <Fields file={file} path={['fields']} noun="field" />
      </Section>
      <Section
        heading="More"
        about="Values worked out from the fields, conditions that must hold, and whose secret it is."
      >
        <Form
          slot={whole}
          keys={keysIn('fact', ['derived', 'require', 'private_to', 'ignore_extra'])}
        />
      </Section>
      <Section heading="Moments" about={moments.length > 0 ? undefined : 'None answers it yet.'}>
        <ul class="links">
          {moments.map(({ name, conditions }) => (
            <li key={name}>
              <a href={pageLink('moments', `moments/${name}.toml`)}>{name}</a>
              <code class="quiet">{conditions.join(' && ')}</code>
            </li>
          ))}
        </ul>
      </Section>
      <Help />
    </>
  );
}

export function PartsPage(): JSX.Element {
  return (
    <Shelf
      folder="parts"
      heading="Parts"
      icon={Component}
      about="A part is layers and sounds that moments share."
      adders={
        <NewFile
          folder="parts"
          noun="part"
          value={() => ({ layer: [{ circle: 120, fill: 'accent' }] })}
        />
      }
      action={(file) => <AddToMoment layer={{ use: nameOf(file) }} />}
    >
      {(file) => sourceOf(file) && <Part file={file} />}
    </Shelf>
  );
}

function Part({ file }: { file: string }): JSX.Element {
  const whole = tableOf({ file, path: [] });
  return (
    <>
      <Form
        slot={whole}
        keys={keysIn('part', ['about', 'group', 'example'])}
        shows={({ name }) => name === 'about'}
      />
      <Section
        heading="Parameters"
        about="One with no default takes the value of the same name where the part is used."
      >
        <Fields file={file} path={['params']} noun="parameter" />
      </Section>
      <Help />
    </>
  );
}
