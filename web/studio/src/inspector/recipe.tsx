/** The sound that a cue plays: heard as it is tuned, and with its recipe if it has one. */

import { Play } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

import { grammar, names } from '../data/declarations.js';
import { sourceOf } from '../data/documents.js';
import { audition } from '../edit/audition.js';
import { setting } from '../edit/context.js';
import { numberOf } from '../edit/expression.js';
import { asTable, asText, read, type Slot, tableOf } from '../edit/slots.js';
import { title } from '../format.js';
import { isPlaying } from '../state/clock.js';
import { openPack } from '../state/session.js';
import { Button } from '../ui/controls.js';
import { Form } from './keys/form.js';

/** While a slider moves, the sound starts again no more often than this. */
const REPEAT_MS = 220;

export function Recipe({ cue }: { cue: Slot }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const table = asTable(read(cue));
  const name = asText(table.play);
  const file = names.value?.files.find((entry) => entry.file === `sounds/${name}.toml`)?.file;
  const recipe = isOpen ? sourceOf(file) : undefined;
  const [gain, pitch, pan] = [table.gain, table.pitch, table.pan].map((value) =>
    numberOf(value, setting.value.values),
  );
  const listen = (): void => audition(name, { gain, pitch, pan });

  // A recipe is saved before its pack has loaded, so this waits for the pack.
  const sounding = JSON.stringify([name, gain, pitch, pan, recipe?.value]);
  const heard = useRef({ sounding, at: 0 });
  useEffect(() => {
    if (sounding === heard.current.sounding || isPlaying.peek()) return;
    const timer = setTimeout(
      () => {
        heard.current = { sounding, at: performance.now() };
        listen();
      },
      heard.current.at + REPEAT_MS - performance.now(),
    );
    return () => clearTimeout(timer);
  }, [openPack.value?.pack]);

  return (
    <>
      <div class="recipe-actions">
        <Button look="outlined" icon={Play} label="Listen" onClick={listen} />
        {file && (
          <Button
            look="outlined"
            label="Recipe"
            pressed={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        )}
      </div>
      {recipe && (
        <div role="group" aria-label="Recipe" class="form">
          <code class="place">{recipe.file}</code>
          {recipe.inherited && (
            <p class="hint">
              It comes from {title(recipe.inherited)}. A change copies it into your pack.
            </p>
          )}
          <Form
            slot={{ ...tableOf({ file: recipe.file, path: [] }), name: 'recipe' }}
            keys={grammar.value?.files.sound ?? ''}
          />
        </div>
      )}
    </>
  );
}
