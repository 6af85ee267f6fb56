/** A layer's keys, under three headings, with the parameters of the part that it uses. */

import { RectangleVertical } from 'lucide';
import type { JSX } from 'preact';

import { grammar, keysOf, names } from '../data/declarations.js';
import type { KeyInfo, LayerEntry, ParamEntry, Shape } from '../data/wire.js';
import { isPortrait } from '../edit/context.js';
import { timeText } from '../edit/expression.js';
import { layerSlot, sectionOf } from '../edit/selection.js';
import { asTable, asText, keyOf, optional, read, type Slot, tableOf } from '../edit/slots.js';
import { title } from '../format.js';
import { Button } from '../ui/controls.js';
import { Form } from './keys/form.js';
import { write } from './keys/writing.js';

/** The tree and the switch of screens stand for these. */
const STRUCTURE = ['id', 'parent', 'portrait'];
const PLACE = /^(x|y|scale|rotate|opacity)$/;
const MOTION = /^(enter|leave|show|shake|along|fly)$/;
const PICTURE = /^(effects|isolate|mask|invert_mask|blend)$/;
const COPIES = /^(when|repeat|stagger|as|let|row|column|grid|columns|ring|ring_start|seed)$/;

const PARAM_SHAPES: Record<string, Shape> = {
  text: { is: 'template' },
  int: { is: 'whole' },
  number: { is: 'amount' },
  time: { is: 'instant' },
  bool: { is: 'condition' },
  color: { is: 'name', of: 'color' },
  image: { is: 'name', of: 'image' },
};

export function LayerForm({ file, layer }: { file: string; layer: LayerEntry }): JSX.Element {
  const slot = layerSlot(layer, file);
  const flow = keysOf(grammar.value?.kinds.group).map(({ name }) => name);
  const common = keysOf(grammar.value?.kinds.ground).filter(({ name }) => flow.includes(name));
  const groupOf = ({ name }: KeyInfo): string => {
    if (!common.some((key) => key.name === name))
      return layer.kind === 'use' ? 'Part' : title(layer.kind);
    return MOTION.test(name)
      ? 'Motion'
      : PICTURE.test(name)
        ? 'Effects'
        : COPIES.test(name)
          ? 'Copies and conditions'
          : 'Place';
  };
  const part = asText(asTable(read(slot)).use);
  const params = names.value?.parts.find(({ name }) => name === part)?.params ?? [];
  const showsParams = ({ name }: KeyInfo): boolean => name === 'with' && params.length > 0;
  return (
    <>
      {isPortrait.value && <p class="hint">Place and size change in portrait alone.</p>}
      <Form
        slot={slot}
        keys={keysOf(sectionOf(layer)).filter(({ name }) => !STRUCTURE.includes(name))}
        groupOf={groupOf}
        shows={(key) => (PLACE.test(key.name) && layer.kind !== 'ground') || showsParams(key)}
        instead={(key) =>
          showsParams(key) ? (
            <Form
              slot={optional(keyOf(slot, 'with'))}
              keys={params.map((param) => keyOfParam(param, part))}
              shows={() => true}
            />
          ) : undefined
        }
        actionsOf={(key) =>
          isPortrait.value && !key.same_in_portrait && <Apart slot={slot} info={key} />
        }
      />
    </>
  );
}

/** Gives portrait a value of its own, or takes it away. */
function Apart({ slot, info }: { slot: Slot; info: KeyInfo }): JSX.Element | null {
  const own = keyOf(optional(keyOf(tableOf(slot.owner), 'portrait')), info.name);
  const isApart = read(own) !== undefined;
  const value = asTable(read(slot))[info.name] ?? info.default;
  return value === null ? null : (
    <span class={isApart ? undefined : 'on-hover'}>
      <Button
        iconOnly
        icon={RectangleVertical}
        label={`Portrait has its own ${info.name}`}
        pressed={isApart}
        onClick={() => write(own, isApart ? undefined : value)}
      />
    </span>
  );
}

/** As the pack that uses the part would write it: an imported part's colours are its own pack's. */
function defaultOf({ type, default: usual }: ParamEntry, part: string): ParamEntry['default'] {
  if (type === 'time' && typeof usual === 'number') return timeText(usual);
  const isNamed =
    type === 'color' && typeof usual === 'string' && /^(?!white|black|clear)[a-z-]+$/.test(usual);
  return isNamed ? part.slice(0, part.indexOf('/') + 1) + usual : usual;
}

function keyOfParam(param: ParamEntry, part: string): KeyInfo {
  const { name, about, choices, min, max } = param;
  return {
    name,
    about,
    required: false,
    default: defaultOf(param, part),
    formula: null,
    range: min !== null && max !== null ? [min, max] : null,
    same_in_portrait: false,
    for_copies: false,
    shape:
      choices.length > 0
        ? { is: 'pick', choices }
        : (PARAM_SHAPES[param.type.replace('?', '')] ?? { is: 'anything' }),
  };
}
