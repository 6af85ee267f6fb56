/** The strip of tools beside the stage, and the way back out of a part. */

import { ChevronLeft, CircleDot, Ellipsis, Plus, Spline } from 'lucide';
import type { JSX } from 'preact';

import { editedFile, isRecording, trail } from '../edit/context.js';
import { closePart } from '../edit/layers.js';
import { layerChoice, pickAction, pickLayer, pickMotion } from '../edit/menus.js';
import { selectedLayers, selection } from '../edit/selection.js';
import { NEW_LAYERS } from '../edit/starters.js';
import { lookOf } from '../timeline/kinds.js';
import { Button } from '../ui/controls.js';

const AT_HAND = ['text', 'rect', 'circle', 'glow', 'particles'];

export function Tools(): JSX.Element {
  return (
    <>
      <div class="tools" role="group" aria-label="Tools">
        <Button
          iconOnly
          look="primary"
          icon={Plus}
          label="Add a layer or an effect"
          shortcut="A"
          onClick={pickLayer}
        />
        {AT_HAND.map((kind) => {
          const { label, choose, onDragStart } = layerChoice(`Add ${kind}`, NEW_LAYERS[kind] ?? {});
          return (
            <span key={kind} draggable onDragStart={onDragStart}>
              <Button
                iconOnly
                icon={lookOf(kind).icon}
                label={label}
                shortcut={kind === 'text' ? 'T' : undefined}
                onClick={choose}
              />
            </span>
          );
        })}
        <hr />
        <Button
          iconOnly
          icon={Spline}
          label="Animate"
          shortcut="N"
          disabled={selectedLayers.value.length === 0}
          onClick={pickMotion}
        />
        <Button
          iconOnly
          icon={CircleDot}
          label="Record"
          tip="Record: a change on the stage becomes a tween that ends at the playhead"
          shortcut="R"
          pressed={isRecording.value}
          onClick={() => (isRecording.value = !isRecording.value)}
        />
        <Button
          iconOnly
          icon={Ellipsis}
          label="Actions"
          shortcut="X"
          disabled={selection.value.length === 0}
          onClick={pickAction}
        />
      </div>
      {trail.value.length > 0 && (
        <div class="way-back">
          <Button icon={ChevronLeft} label={`Close ${editedFile.value}`} onClick={closePart} />
        </div>
      )}
    </>
  );
}
