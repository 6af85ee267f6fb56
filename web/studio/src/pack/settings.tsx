import type { JSX } from 'preact';

import { sourceOf } from '../data/documents.js';
import { tableOf } from '../edit/slots.js';
import { Form } from '../inspector/keys/form.js';
import { Help } from '../inspector/keys/line.js';
import { summary } from '../state/session.js';
import { keysIn } from './controls.js';

const USUAL = ['about', 'locale', 'imports'];
const OTHERS = [
  'extends',
  'include',
  'remove',
  'pixel',
  'policy',
  'haptics',
  'channels',
  'ladders',
  'allow',
];

export function SettingsPage(): JSX.Element {
  const file = 'pack.toml';
  return (
    <article class="pack-page">
      <div class="page-heading">
        <h2>Settings</h2>
      </div>
      <p class="hint">
        <code>{summary.value?.path}</code>
      </p>
      {sourceOf(file) && (
        <Form
          slot={tableOf({ file, path: [] })}
          keys={keysIn('pack', [...USUAL, ...OTHERS])}
          shows={({ name }) => USUAL.includes(name)}
        />
      )}
      <Help />
    </article>
  );
}
