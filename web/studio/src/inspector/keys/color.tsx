/** A colour's swatch, and the sheet that it opens. */

import type { JSX } from 'preact';

import type { KeyInfo } from '../../data/wire.js';
import { asText, type Slot } from '../../edit/slots.js';
import { openPack } from '../../state/session.js';
import { Row, Segments } from '../../ui/controls.js';
import { showPopup } from '../../ui/popup.js';
import { Range } from './entry.js';
import { swatchOf } from './samples.js';
import { useWriter, type Writer } from './writing.js';

/** The gradients that the sheet can take apart: two colours, neither of them a function. */
const GRADIENT = /^(linear|radial)\(([^(),]+), *([^(),]+)\)$/;
const FORMS = [
  { id: 'flat', label: 'Flat' },
  { id: 'linear', label: 'Linear' },
  { id: 'radial', label: 'Radial' },
];

export function Swatch({
  slot,
  info,
  color,
}: {
  slot: Slot;
  info: KeyInfo;
  color: string;
}): JSX.Element {
  const render = (): JSX.Element => (
    <ColorSheet slot={slot} usual={asText(info.default ?? 'white')} />
  );
  return (
    <button
      type="button"
      class="swatch"
      aria-label={`Pick ${slot.name}`}
      onClick={({ currentTarget }) =>
        showPopup({ label: slot.name, beside: currentTarget, render })
      }
    >
      <i style={{ background: swatchOf(color) }} />
    </button>
  );
}

function ColorSheet({ slot, usual }: { slot: Slot; usual: string }): JSX.Element {
  const writer = useWriter(slot);
  const written = asText(writer.value ?? usual);
  const [, form = 'flat', ...stops] = GRADIENT.exec(written) ?? [written, 'flat', written];
  const joined = (shape: string, [first = '', last = 'ink']: string[]): string =>
    shape === 'flat' ? first : `${shape}(${first}, ${last})`;
  const writerOf = (index: number): Writer => {
    const through = (send: Writer['save']) => (color: Parameters<Writer['save']>[0]) =>
      send(joined(form, stops.with(index, asText(color))));
    return {
      ...writer,
      value: stops[index],
      draft: through(writer.draft),
      save: through(writer.save),
      step: through(writer.step),
    };
  };
  return (
    <div class="color-sheet">
      <Segments
        label="Kind of paint"
        value={form}
        choices={FORMS}
        onChange={(id) => writer.save(joined(id, stops))}
      />
      {stops.map((_, index) => (
        <Stop
          key={index}
          label={form === 'flat' ? 'Colour' : index ? 'To' : 'From'}
          writer={writerOf(index)}
        />
      ))}
    </div>
  );
}

function Stop({ label, writer }: { label: string; writer: Writer }): JSX.Element {
  const [, color = '', share, percent] =
    /^(.*?)(?:\/([\d.]+)(%)?)?$/s.exec(asText(writer.value)) ?? [];
  const alpha = share === undefined ? 100 : Math.round(Number(share) * (percent ? 1 : 100));
  const paint = (name: string, opacity = alpha): string =>
    opacity < 100 ? `${name}/${opacity}%` : name;
  const palette = [...(openPack.value?.palette.map(({ name }) => name) ?? []), 'white', 'black'];
  return (
    <div role="group" aria-label={label}>
      <div class="swatches">
        {[...new Set(palette)].map((name) => (
          <button
            key={name}
            type="button"
            class="swatch"
            aria-label={name}
            aria-pressed={name === color}
            title={name}
            onClick={() => writer.save(paint(name))}
          >
            <i style={{ background: swatchOf(name) }} />
          </button>
        ))}
      </div>
      <Row label={label}>
        <input
          type="color"
          onBlur={writer.cancel}
          aria-label="Any other colour"
          value={/#[\da-f]{6}/i.exec(swatchOf(color) ?? '')?.[0] ?? '#ffffff'}
          onInput={(event) => writer.draft(paint(event.currentTarget.value))}
          onChange={(event) => writer.save(paint(event.currentTarget.value))}
        />
        <Range
          label="Alpha"
          least={0}
          most={100}
          step={1}
          value={alpha}
          writer={writer}
          written={(opacity) => paint(color, opacity)}
        />
        <span class="figure">{alpha}%</span>
      </Row>
    </div>
  );
}
