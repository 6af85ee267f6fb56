import { Pencil, Plus } from 'lucide';
import type { JSX } from 'preact';

import { sourceOf } from '../data/documents.js';
import type { KeyInfo } from '../data/wire.js';
import { save } from '../edit/changes.js';
import { asTable, keyOf, optional, tableOf } from '../edit/slots.js';
import { Form } from '../inspector/keys/form.js';
import { Section } from '../pack/controls.js';
import { unused } from '../pack/files.js';
import { openPack } from '../state/session.js';
import { Button } from '../ui/controls.js';
import { askName } from '../ui/prompt.js';

const file = 'pack.toml';

export function PalettePage(): JSX.Element {
  const own = Object.keys(asTable(sourceOf(file)?.value.palette));
  const inherited = (openPack.value?.palette ?? []).filter(({ name }) => !own.includes(name));
  const all = [...own, ...inherited.map(({ name }) => name)];
  const whole = tableOf({ file, path: [] });
  const palette = { ...optional(keyOf(whole, 'palette')), name: '' };

  const set = (name: string, value: string): unknown =>
    save(`Add ${name}`, () => [{ op: 'set', file, path: ['palette', name], value }]);
  const add = (button: HTMLElement): void =>
    askName(button, {
      label: 'Name',
      suggestion: unused('color', all),
      taken: all,
      answer: (name) => set(name, '#ffffff'),
    });
  const renamer = ({ name }: KeyInfo): JSX.Element => {
    const answer = (to: string): unknown =>
      save(`Rename ${name}`, () => [{ op: 'rename', file, path: ['palette', name], to }]);
    const question = {
      label: 'New name',
      suggestion: name,
      taken: all,
      about: 'Whatever names it follows.',
      answer,
    };
    return (
      <Button
        iconOnly
        icon={Pencil}
        label={`Rename ${name}`}
        onClick={(button) => askName(button, question)}
      />
    );
  };
  return (
    <article class="pack-page">
      <div class="page-heading">
        <h2>Palette</h2>
        <Button look="outlined" icon={Plus} label="Add a colour" onClick={add} />
      </div>
      <p class="hint">Change a colour here, and every layer that names it follows.</p>
      <Form slot={palette} keys={own.map(colorKey)} actionsOf={renamer} />
      <Section heading="Inherited and imported" about="Choose one to give it a value of your own.">
        <ul class="inherited-colors">
          {inherited.map(({ name, swatch }) => (
            <li key={name}>
              <button
                type="button"
                class="button"
                onClick={() =>
                  set(name, swatch.replace('-gradient', '').replace(/(#\w{6})ff/g, '$1'))
                }
              >
                <i style={{ background: swatch }} />
                {name}
              </button>
            </li>
          ))}
        </ul>
      </Section>
      <Section heading="High contrast" about="Laid over the palette for viewers who ask for it.">
        <Form
          slot={{ ...optional(keyOf(whole, 'high_contrast')), name: 'high contrast' }}
          keys={all.map(colorKey)}
        />
      </Section>
    </article>
  );
}

function colorKey(name: string): KeyInfo {
  const shape = { is: 'name', of: 'color' } as const;
  return {
    name,
    shape,
    about: '',
    required: false,
    default: null,
    formula: null,
    range: null,
    same_in_portrait: false,
    for_copies: false,
  };
}
