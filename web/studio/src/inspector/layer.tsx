import { Layers } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import type { Field, Plain, FileOutline, Track } from '../data/wire.js';
import { title } from '../format.js';
import { save, useSource } from '../state/editing.js';
import { dialog } from '../state/layout.js';
import { isEditable, summary } from '../state/session.js';
import { selected } from '../state/tracks.js';
import { lookOf } from '../timeline/kinds.js';
import { Button, Empty, Icon, Row, Select } from '../ui/controls.js';
import { Property, type Write } from './property.js';

/** These name a layer and its place in the tree, which the timeline shows. */
const STRUCTURE = ['id', 'parent'];

export function LayerPanel(): JSX.Element {
  const row = selected.value;
  const isBundle = summary.value?.origin === 'bundle';
  const source = useSource(isBundle ? undefined : row?.track.file);
  if (!row || isBundle) {
    return (
      <Empty icon={Layers} heading={isBundle ? 'A bundle has no source' : 'No layer is selected'}>
        {isBundle
          ? 'Open the pack’s folder to change its layers.'
          : 'Choose one in the timeline to change its numbers, colours and easings.'}
      </Empty>
    );
  }
  const { track } = row;
  const { icon, family } = lookOf(track.kind);
  return (
    <>
      <section>
        <div class="panel-heading" data-family={family}>
          <Icon of={icon} />
          <h2>{track.name}</h2>
          {track.kind !== track.name && <span class="tag">{track.kind}</span>}
        </div>
        <code class="place">
          {track.file}:{track.line}
        </code>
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
        {isEditable.value && source?.inherited && (
          <p class="callout">
            This file comes from {title(source.inherited)}. A change copies it into your pack.
          </p>
        )}
      </section>
      <section>{source && <Contents key={row.key} track={track} source={source} />}</section>
    </>
  );
}

function Contents({ track, source }: { track: Track; source: FileOutline }): JSX.Element | null {
  const write: Write = (field: Field, value: Plain) =>
    save(track.file, source, { path: field.path, value });
  if (track.kind === 'moment') return <Table name="" field={source.times} write={write} />;
  const layer = source.layers.find(({ identity }) => identity === track.identity);
  return layer ? <Table name="" field={layer.table} write={write} /> : null;
}

function Table({ name, field, write }: { name: string; field: Field; write: Write }): JSX.Element {
  const [added, setAdded] = useState<string[]>([]);
  const isPlain = ({ label }: Field): boolean => name !== '' || !STRUCTURE.includes(label);
  const absent = (field.absent ?? []).filter(isPlain);
  // An easing is always on offer, as it is what one most often comes to change.
  const isOffered = ({ label, control }: Field): boolean =>
    control === 'ease' || added.includes(label);
  const shown = [...(field.fields ?? []).filter(isPlain), ...absent.filter(isOffered)];
  /** In a list of tweens, a plain value is where it starts. */
  const isTrack = shown.some(({ control }) => control === 'group');
  const others = absent.filter((other) => !isOffered(other));
  return (
    <div class="form">
      {shown.map((inner) => {
        const whole = `${name} ${inner.label}`.trim();
        if (inner.control !== 'group')
          return (
            <Property
              key={inner.label}
              name={whole}
              field={
                isTrack && typeof inner.path.at(-1) === 'number'
                  ? { ...inner, label: 'at rest' }
                  : inner
              }
              write={write}
            />
          );
        return (
          <div key={inner.label} class="nested" role="group" aria-label={whole}>
            <Row label={headingOf(inner)} about={inner.about}>
              {null}
            </Row>
            <div class="item">
              <Table name={whole} field={inner} write={write} />
            </div>
          </div>
        );
      })}
      {isEditable.value && others.length > 0 && (
        <div class="add-key">
          <Select
            label={`Add a key to ${name || 'the layer'}`}
            value=""
            choices={[
              { id: '', label: '+ Add' },
              ...others.map(({ label }) => ({ id: label, label })),
            ]}
            onChange={(label) => setAdded([...added, label])}
          />
        </div>
      )}
    </div>
  );
}

/** A step of a list is called by what it does. */
function headingOf({ label, path, fields = [] }: Field): string {
  if (typeof path.at(-1) !== 'number') return label;
  const keys = fields.map((field) => field.label);
  const does =
    keys.find((key) => ['punch', 'wobble', 'sine', 'rate'].includes(key)) ??
    (keys.includes('to') || keys.includes('from') ? 'tween' : '');
  return does ? `${label} · ${does}` : label;
}
