/** A form for any table of the format, made from its declaration. */

import { Diamond, Plus, Unlink2 } from 'lucide';
import { type ComponentChildren, Fragment, type JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

import { grammar, keysOf } from '../../data/declarations.js';
import type { KeyInfo, Raw, Shape } from '../../data/wire.js';
import { save } from '../../edit/changes.js';
import { startingNow } from '../../edit/context.js';
import { pickTerm } from '../../edit/menus.js';
import {
  asList,
  asTable,
  isSame,
  isTable,
  itemOf,
  keyOf,
  optional,
  partOf,
  read,
  type Slot,
  timed,
  updated,
} from '../../edit/slots.js';
import { ledBy, sectionOfTerm } from '../../edit/spans.js';
import { blankTable, blankValue } from '../../edit/starters.js';
import { Button } from '../../ui/controls.js';
import { type Choice, pick } from '../../ui/picker.js';
import type { Beside } from '../../ui/popup.js';
import { askName } from '../../ui/prompt.js';
import { Control } from './control.js';
import { helpOf, Line, type LineProps } from './line.js';

/** These are on show before they are written. */
const USUAL =
  /^(at|for|ease|to|fill|stroke|color|font|size|corner|gain|pitch|shape|life|speed|spread|gravity|headline|detail|hold|notes|decay|reverb)$/;

function isUsual({ name, default: standard }: KeyInfo): boolean {
  return USUAL.test(name) && (standard !== null || !/^(for|corner)$/.test(name));
}

/** What it is comes first, then when, and its easing last. */
function rankOf({ name, required }: KeyInfo): number {
  if (required || name === 'from' || name === 'to') return 0;
  return name === 'at' || name === 'during'
    ? 1
    : name === 'for' || name === 'until'
      ? 2
      : name === 'ease'
        ? 4
        : 3;
}

export interface FormProps {
  slot: Slot;
  /** The name of its section, or its keys. */
  keys: string | KeyInfo[];
  /** Keys to show before they are written, beside the usual ones. */
  shows?: (key: KeyInfo) => boolean;
  /** The heading that a key goes under. */
  groupOf?: (key: KeyInfo) => string;
  actionsOf?: (key: KeyInfo) => ComponentChildren;
  /** Draws a key in a way of its own. */
  instead?: (key: KeyInfo) => JSX.Element | undefined;
  /** The key whose units its numbers have. */
  unit?: string;
  /** Gives it a heading of its own, which then has the button that adds a key. */
  heading?: LineProps;
}

export function Form(props: FormProps): JSX.Element {
  const { slot, shows, groupOf = () => '', actionsOf, instead, unit, heading } = props;
  const element = useRef<HTMLDivElement>(null);
  const [added, setAdded] = useState<string[]>([]);
  useEffect(() => {
    const name = CSS.escape(`${slot.name} ${added.at(-1)}`.trim());
    const line = element.current?.querySelector(`[data-slot="${name}"]`);
    line?.querySelector<HTMLElement>('input:not([type=range]), select')?.focus();
  }, [added]);

  const table = asTable(read(slot));
  const all = typeof props.keys === 'string' ? keysOf(props.keys) : props.keys;
  const keys = all
    .filter((key) => !key.for_copies || 'repeat' in table || key.name in table)
    .sort((one, other) => rankOf(one) - rankOf(other));
  const isOverruled = ({ name }: KeyInfo): boolean =>
    ('during' in table && (name === 'at' || name === 'for')) ||
    ('until' in table && name === 'for');
  const isShown = (key: KeyInfo): boolean =>
    key.name in table ||
    key.required ||
    (key.name === 'stroke_width' && 'stroke' in table) ||
    added.includes(key.name) ||
    ((isUsual(key) || !!shows?.(key)) && !isOverruled(key));
  const absent = keys.filter((key) => !isShown(key));
  const groups = [...new Set(keys.map(groupOf))];

  const add = (key: KeyInfo, beside: Beside): void => {
    const inner = keyOf(slot, key.name);
    if (holdsTables(key.shape)) addItem(inner, key.shape, beside);
    else setAdded([...added, key.name]);
  };
  const offer = (button: HTMLElement): void => {
    const choice = (key: KeyInfo, group: string): Choice => ({
      label: key.name,
      group: group || undefined,
      about: helpOf(key),
      choose: () => add(key, button),
    });
    pick('Add a key', button, () => [
      ...groups.flatMap((group) =>
        absent.filter((key) => groupOf(key) === group).map((key) => choice(key, group)),
      ),
      // One who searches for a key that has a line is taken to it.
      ...keys
        .filter((key) => isShown(key) && !holdsTables(key.shape))
        .map((key) => choice(key, 'Already here')),
    ]);
  };
  const adder = absent.length > 0 && (
    <Button
      iconOnly={!!heading}
      look={heading ? undefined : 'outlined'}
      icon={Plus}
      label={slot.name ? `Add a key to ${slot.name}` : 'Add a key'}
      onClick={offer}
    />
  );
  const lines = groups.map((group) => {
    const shown = keys.filter((key) => groupOf(key) === group && isShown(key));
    return (
      <Fragment key={group}>
        {group && shown.length > 0 && <h3>{group}</h3>}
        {shown.map((key) => (
          <Fragment key={key.name}>
            {instead?.(key) ?? (
              <Field
                slot={keyOf(slot, key.name)}
                info={key}
                unit={unit}
                actions={actionsOf?.(key)}
              />
            )}
          </Fragment>
        ))}
      </Fragment>
    );
  });
  return (
    <div class="form keys" ref={element}>
      {heading && <Line {...heading} isHeading actions={[heading.actions, adder]} />}
      {heading ? <div class="form inner">{lines}</div> : lines}
      {!heading && adder}
    </div>
  );
}

type FieldProps = LineProps & { unit?: string };

/** One key, with the controls that its shape calls for. */
function Field(props: FieldProps): JSX.Element {
  const { slot, info, unit } = props;
  const { shape } = info;
  const value = read(slot);
  const as = (other: Shape): JSX.Element => <Field {...props} info={{ ...info, shape: other }} />;
  switch (shape.is) {
    case 'moving':
    case 'moving_color':
      return <Moving {...props} />;
    case 'table':
      return <Form slot={slot} keys={shape.section} heading={props} />;
    case 'any_table': {
      const section = ledBy(shape.sections, asTable(value)) ?? '';
      return (
        <Form slot={slot} keys={section} heading={{ ...props, label: keysOf(section)[0]?.name }} />
      );
    }
    case 'timed':
      if (Array.isArray(value)) return <Items {...props} of={shape} />;
      return <Form slot={timed(slot)} keys={shape.section} heading={props} />;
    case 'list':
      return <Items {...props} of={shape.of} />;
    case 'pair':
      return <Several {...props} of={shape.of} count={2} />;
    case 'tuple':
      return <Several {...props} of={shape.of} count={shape.length} />;
    case 'map':
      return <Named {...props} of={shape.of} />;
    case 'one_of':
      return as(
        shape.shapes.find((one) => holdsTables(one) === isTable(value)) ?? { is: 'anything' },
      );
    default:
      return (
        <Line {...props}>
          <Control
            slot={slot}
            info={info}
            unit={/^(from|to|punch|wobble|sine|rate)$/.test(info.name) ? unit : undefined}
          />
        </Line>
      );
  }
}

/** A value at rest, and the tweens and waves that move it. */
function Moving(props: FieldProps): JSX.Element {
  const { slot, info } = props;
  const value = read(slot);
  const items = asList(value);
  const animate = (
    <span class={items.some(isTable) ? 'animates on' : 'animates'}>
      <Button
        iconOnly
        icon={Diamond}
        label={`Animate ${slot.name}`}
        onClick={(button) => pickTerm(button, slot, info)}
      />
    </span>
  );
  const actions = [props.actions, animate];
  if (!Array.isArray(value) && !isTable(value)) {
    return (
      <Line {...props} actions={actions}>
        <Control slot={slot} info={info} />
      </Line>
    );
  }
  const step = { ...info, required: info.required && items.length === 1 };
  return (
    <div class="form keys">
      <Line {...props} isHeading actions={actions} />
      <div class="form inner">
        {items.map((item, index) => {
          const inner = itemOf(slot, index, Array.isArray(value) ? undefined : '');
          if (!isTable(item)) {
            return (
              <Line key={index} slot={inner} info={step} label="at rest">
                <Control slot={inner} info={info} />
              </Line>
            );
          }
          const section = sectionOfTerm(item, info.shape.is === 'moving_color');
          const isWave = grammar.value?.waves.includes(section);
          const heading = {
            slot: inner,
            info: step,
            label: isWave ? keysOf(section)[0]?.name : 'tween',
          };
          return (
            <Form key={index} slot={inner} keys={section} unit={info.name} heading={heading} />
          );
        })}
      </div>
    </div>
  );
}

/** A pair, which one value can stand for, or a list of a fixed length. */
function Several(props: FieldProps & { of: Shape; count: number }): JSX.Element {
  const { slot, info, of, count } = props;
  const value = read(slot);
  const usual = info.default ?? undefined;
  const shown = value ?? usual;
  if (count === 2 && !Array.isArray(shown)) {
    const both = shown ?? blankValue(of);
    const split = (): unknown =>
      save(`Change ${slot.name}`, () => updated(slot, () => [both, both]));
    const button = (
      <span class="on-hover">
        <Button iconOnly icon={Unlink2} label={`Give ${slot.name} two values`} onClick={split} />
      </span>
    );
    return <Field {...props} info={{ ...info, shape: of }} actions={[props.actions, button]} />;
  }
  const parts = Array.from({ length: count }, (_, index) => ({
    slot: partOf(slot, index, count, usual),
    info: { ...info, shape: of, required: true, default: asList(usual)[index] ?? null },
  }));
  const isMoving = asList(value).some((part) => typeof part === 'object');
  const animate = of.is === 'moving' && parts[0] && (
    <span class="animates">
      <Button
        iconOnly
        icon={Diamond}
        label={`Animate ${slot.name}`}
        onClick={(button) => parts[0] && pickTerm(button, parts[0].slot, parts[0].info)}
      />
    </span>
  );
  return isMoving ? (
    <div class="form keys">
      <Line {...props} isHeading />
      <div class="form inner">
        {parts.map((part, index) => (
          <Field key={index} {...part} label={index ? 'height' : 'width'} />
        ))}
      </div>
    </div>
  ) : (
    <Line {...props} actions={[props.actions, animate]}>
      {parts.map((part, index) => (
        <Control key={index} {...part} isNarrow />
      ))}
    </Line>
  );
}

function Items(props: FieldProps & { of: Shape }): JSX.Element {
  const { slot, info, of } = props;
  const value = read(slot);
  const more = (
    <Button
      iconOnly
      icon={Plus}
      label={`Add to ${slot.name}`}
      onClick={(button) => addItem(slot, { is: 'list', of }, button)}
    />
  );
  const item = { ...info, shape: of, required: false, default: null };
  // A lone value stands for a list of one.
  if (!Array.isArray(value) && !holdsTables(of)) {
    return (
      <Field
        {...props}
        info={{ ...item, required: info.required }}
        actions={[props.actions, more]}
      />
    );
  }
  return (
    <div class="form keys">
      <Line {...props} isHeading actions={[props.actions, more]} />
      <div class="form inner">
        {asList(value).map((_, index) => (
          <Field
            key={index}
            slot={itemOf(slot, index, Array.isArray(value) ? undefined : '')}
            info={item}
            label={String(index + 1)}
          />
        ))}
      </div>
    </div>
  );
}

/** A table whose keys are its author's to name. */
function Named(props: FieldProps & { of: Shape }): JSX.Element {
  const { info, of } = props;
  const slot = optional(props.slot);
  const names = Object.keys(asTable(read(slot)));
  const answer = (name: string): unknown =>
    save(`Add ${name}`, () => updated(keyOf(slot, name), (old) => old ?? blankValue(of)));
  const ask = (button: HTMLElement): void =>
    askName(button, { label: 'Name', suggestion: '', taken: names, answer });
  return (
    <div class="form keys">
      <Line
        {...props}
        isHeading
        actions={[
          props.actions,
          <Button iconOnly icon={Plus} label={`Add to ${slot.name}`} onClick={ask} />,
        ]}
      />
      <div class="form inner">
        {names.map((name) => (
          <Field
            key={name}
            slot={keyOf(slot, name)}
            info={{ ...info, name, shape: of, required: false }}
            label={name}
          />
        ))}
      </div>
    </div>
  );
}

function holdsTables(shape: Shape): boolean {
  return shape.is === 'list' ? holdsTables(shape.of) : /^(table|timed|any_table)$/.test(shape.is);
}

/** Writes a new table, or one more item of a list. Where there are several kinds, it asks which. */
function addItem(slot: Slot, shape: Shape, beside: Beside): void {
  const of = shape.is === 'list' ? shape.of : shape;
  const add = (item: Raw | undefined): unknown =>
    save(`Add ${slot.name}`, () =>
      updated(slot, (old) => {
        const fresh = item ?? asList(old).at(-1) ?? blankValue(of);
        const staysAlone = shape.is !== 'list' || (old === undefined && of.is === 'table');
        return staysAlone ? fresh : [...asList(old), fresh];
      }),
    );
  if (of.is === 'any_table') {
    return pick(`Add to ${slot.name}`, beside, () =>
      of.sections.map((section) => ({
        label: keysOf(section)[0]?.name ?? section,
        about: grammar.value?.sections[section]?.about || keysOf(section)[0]?.about,
        choose: () => add(blankTable(section)),
      })),
    );
  }
  if (!('section' in of)) return void add(undefined);
  const start = keysOf(of.section).some(({ name }) => name === 'at') ? startingNow() : {};
  const table = blankTable(of.section);
  add(of.is === 'timed' && isSame(table, {}) ? (start.at ?? '0ms') : { ...table, ...start });
}
