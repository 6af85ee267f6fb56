/** The keys of whatever is selected: a layer, a cue, a beat, or else the moment itself. */

import { Ellipsis, Layers, Spline } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';

import { grammar, keysOf } from '../data/declarations.js';
import { sourceOf } from '../data/documents.js';
import type { KeyInfo, LayerEntry, SourceDocument } from '../data/wire.js';
import { source } from '../edit/context.js';
import { cuesOf, nameOfCue } from '../edit/cues.js';
import { pickAction, pickMotion } from '../edit/menus.js';
import {
  focusedSlot,
  ownerOf,
  selectedLayers,
  selection,
  type Subject,
} from '../edit/selection.js';
import { keyOf, tableOf, timed } from '../edit/slots.js';
import { counted, title } from '../format.js';
import { dialog } from '../state/layout.js';
import { isEditable, isEditing, summary } from '../state/session.js';
import { selected } from '../state/tracks.js';
import { lookOf } from '../timeline/kinds.js';
import { Button, Empty, Icon } from '../ui/controls.js';
import { Form } from './keys/form.js';
import { Help } from './keys/line.js';
import { LayerForm } from './layer.js';
import { Recipe } from './recipe.js';

/** What a moment has beside its layers, beats and cues. Its rule and example have a page of their own. */
const BODY_KEYS = ['about', 'result', 'timing', 'let', 'curves'];

export function DesignPanel(): JSX.Element {
  const slot = focusedSlot.value;
  useEffect(() => {
    const line = slot && document.querySelector(`.design-panel [data-slot="${CSS.escape(slot)}"]`);
    if (line) line.parentElement?.scrollIntoView({ block: 'nearest' });
  }, [slot, selection.value[0]?.id]);

  if (summary.value?.origin === 'bundle') {
    return (
      <Empty icon={Layers} heading="A bundle has no source">
        Open the pack’s folder to change its layers.
      </Empty>
    );
  }
  return isEditing.value ? <Edited /> : <LookedAt />;
}

function LookedAt(): JSX.Element | null {
  const track = selected.value?.track;
  const body = sourceOf(track?.file);
  if (!track) {
    return (
      <Empty icon={Layers} heading="No layer is selected">
        Choose one in the timeline to see its values.
      </Empty>
    );
  }
  const layer = body?.layers.find(({ identity }) => identity === track.identity);
  return body ? layer ? <OfLayer body={body} layer={layer} /> : <OfBody body={body} /> : null;
}

function Edited(): JSX.Element | null {
  const body = source.value;
  const [subject] = selection.value;
  const [layer, ...others] = selectedLayers.value;
  if (!body) return null;
  if (others.length > 0) {
    return (
      <Sheet body={body} kind="group" name={counted(others.length + 1, 'layer')}>
        <p class="hint">
          Move them together on the stage. Actions can group them, or make them a part.
        </p>
      </Sheet>
    );
  }
  if (layer) return <OfLayer body={body} layer={layer} />;
  if (!subject) return <OfBody body={body} />;
  return subject.list === 'beats' ? (
    <OfBeat body={body} name={String(subject.id)} />
  ) : (
    <OfCue body={body} subject={subject} />
  );
}

function OfLayer({ body, layer }: { body: SourceDocument; layer: LayerEntry }): JSX.Element {
  return (
    <Sheet key={layer.id} body={body} kind={layer.kind} name={layer.name}>
      <LayerForm file={body.file} layer={layer} />
    </Sheet>
  );
}

function bodyKeys(body: SourceDocument): KeyInfo[] {
  return keysOf(grammar.value?.files[body.value.rule ? 'moment' : 'part']);
}

function OfBody({ body }: { body: SourceDocument }): JSX.Element {
  const keys = BODY_KEYS.flatMap((name) => bodyKeys(body).filter((key) => key.name === name));
  return (
    <Sheet
      key={body.file}
      body={body}
      kind="moment"
      name={title(/([^/]*)\.toml$/.exec(body.file)?.[1] ?? '')}
    >
      <Form
        slot={tableOf({ file: body.file, path: [] })}
        keys={keys}
        shows={({ name }) => name === 'about' || name === 'timing'}
      />
    </Sheet>
  );
}

function OfBeat({ body, name }: { body: SourceDocument; name: string }): JSX.Element {
  const beats = keyOf(tableOf({ file: body.file, path: [] }), 'beats');
  const declared = bodyKeys(body).find((key) => key.name === 'beats')?.shape;
  const shapes = declared?.is === 'map' && declared.of.is === 'one_of' ? declared.of.shapes : [];
  const section = shapes.find((shape) => 'section' in shape)?.section ?? '';
  return (
    <Sheet key={name} body={body} kind="beats" name={name}>
      <Form slot={{ ...timed(keyOf(beats, name)), name: '' }} keys={section} />
    </Sheet>
  );
}

function OfCue({ body, subject }: { body: SourceDocument; subject: Subject }): JSX.Element {
  const slot = tableOf(ownerOf(subject));
  const section = cuesOf().find(({ id }) => id === subject.id)?.section ?? '';
  return (
    <Sheet key={subject.id} body={body} kind={subject.list} name={nameOfCue(subject)}>
      <Form slot={slot} keys={section} shows={({ name }) => name === 'rate'} />
      {subject.list === 'sound' && <Recipe cue={slot} />}
    </Sheet>
  );
}

function Sheet(props: {
  body: SourceDocument;
  kind: string;
  name: string;
  children: ComponentChildren;
}): JSX.Element {
  const { body, kind, name } = props;
  const { icon, family } = lookOf(kind);
  return (
    <>
      <section>
        <div class="panel-heading" data-family={family}>
          <Icon of={icon} />
          <h2>{name}</h2>
          {isEditing.value && selectedLayers.value.length > 0 && (
            <Button icon={Spline} label="Animate…" onClick={pickMotion} />
          )}
          {isEditing.value && selection.value.length > 0 && (
            <Button iconOnly icon={Ellipsis} label={`Actions on ${name}`} onClick={pickAction} />
          )}
        </div>
        <code class="place">{body.file}</code>
        {!isEditable.value && (
          <div class="callout">
            <p>A built-in pack is read-only.</p>
            <Button
              look="outlined"
              label="Make a copy to edit"
              onClick={() => (dialog.value = 'copy')}
            />
          </div>
        )}
        {isEditable.value && body.inherited && (
          <p class="callout">
            This file comes from {title(body.inherited)}. A change copies it into your pack.
          </p>
        )}
        <fieldset disabled={!isEditable.value}>{props.children}</fieldset>
      </section>
      <Help />
    </>
  );
}
