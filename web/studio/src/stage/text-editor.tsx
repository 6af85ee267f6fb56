/** A text layer's words, typed where they are drawn. */

import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import type { LayerEntry } from '../data/wire.js';
import { save } from '../edit/changes.js';
import { fieldsOnOffer, insertField } from '../edit/fields.js';
import { focusStage, typedLayer } from '../edit/layers.js';
import { layerSlot } from '../edit/selection.js';
import { asText, keyOf, read, updated } from '../edit/slots.js';
import { clamp } from '../format.js';
import { boxOf, extentOf } from './boxes.js';

const LEAST_WIDTH_PX = 280;

export function TextEditor(props: {
  layer: LayerEntry;
  view: DOMRect;
  pixel: number;
}): JSX.Element {
  const { layer, view, pixel } = props;
  const input = useRef<HTMLTextAreaElement>(null);
  const isDone = useRef(false);
  const slot = keyOf(layerSlot(layer), 'text');
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);

  const close = (): void => {
    typedLayer.value = undefined;
    if (document.activeElement?.closest('.text-editor')) focusStage();
  };
  const finish = async (): Promise<void> => {
    const text = input.current?.value;
    if (isDone.current) return;
    isDone.current = true;
    if (!text || text === read(slot)) return close();
    // Words that are refused stay, to be mended.
    if (await save('Change text', () => updated(slot, () => text))) close();
    else isDone.current = false;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.isComposing) return;
    if (event.key === 'Escape') {
      isDone.current = true;
      close();
    } else if (event.key === 'Enter' && !event.shiftKey && event.target === input.current) {
      event.preventDefault();
      void finish();
    }
  };
  const onFocusOut = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    if (!(currentTarget as Element).contains(relatedTarget as Node | null)) void finish();
  };

  const box = boxOf(layer);
  const area = box ? extentOf(box) : new DOMRect(view.x + view.width / 2, view.y + view.height / 2);
  const [width, height] = [
    Math.max(area.width / pixel + 24, LEAST_WIDTH_PX),
    Math.max(area.height / pixel + 12, 40),
  ];
  const middle = (start: number, length: number, whole: number): number =>
    clamp(start + length / 2, 0, whole) / pixel;
  return (
    <div
      class="text-editor"
      style={{
        left: `${middle(area.x - view.x, area.width, view.width) - width / 2}px`,
        top: `${middle(area.y - view.y, area.height, view.height) - height / 2}px`,
        width: `${width}px`,
      }}
      onKeyDown={onKeyDown}
      onFocusOut={onFocusOut}
    >
      <textarea
        ref={input}
        aria-label="Words"
        rows={1}
        spellcheck={false}
        style={{ minHeight: `${height}px`, fontSize: `${clamp(height / 2.4, 15, 26)}px` }}
        defaultValue={asText(read(slot))}
      />
      <div role="group" aria-label="Insert a field">
        {fieldsOnOffer(layer).map(({ name, about }) => (
          <button
            key={name}
            type="button"
            class="tag"
            title={about}
            onPointerDown={(press) => press.preventDefault()}
            onClick={() => insertField(input.current, name)}
          >
            {name}
          </button>
        ))}
      </div>
    </div>
  );
}
