/** The names that a text can print. */

import type { FieldInfo } from 'fanfare/internal';

import type { LayerEntry } from '../data/wire.js';
import { factKind, source } from './context.js';
import { writtenOf } from './layers.js';
import { ancestorsOf } from './selection.js';
import { asTable, asText } from './slots.js';

interface Offer {
  name: string;
  about: string;
}

export function fieldsOnOffer(layer?: LayerEntry): Offer[] {
  const body = source.value?.value ?? {};
  const named = (table: unknown, about: string): Offer[] =>
    Object.keys(asTable(table)).map((name) => ({ name, about }));
  const own = layer ? [layer, ...ancestorsOf(layer)].map(writtenOf) : [];
  const result = ['headline', 'detail'].filter((key) => layer && key in asTable(body.result));
  return [
    ...(body.rule ? printed(factKind.value?.fields ?? []) : named(body.params, 'A parameter.')),
    ...result.map((key) => ({ name: `result.${key}`, about: asText(asTable(body.result)[key]) })),
    ...(own[0]?.counter ? [{ name: 'counter', about: 'The number as it counts.' }] : []),
    ...own
      .filter(({ repeat }) => repeat !== undefined)
      .slice(0, 1)
      .map(({ as = 'it' }) => ({ name: asText(as), about: 'This copy’s item.' })),
    ...named(body.let, 'A named value.'),
  ];
}

function printed(fields: FieldInfo[], prefix = ''): Offer[] {
  return fields.flatMap(({ name, about, type }) => {
    if (type.is === 'record') return printed(type.fields, `${prefix}${name}.`);
    return type.is === 'list'
      ? []
      : [{ name: prefix + name, about: about || 'A field of the fact.' }];
  });
}

/** Puts `{name}` where the caret is. */
export function insertField(
  input: HTMLInputElement | HTMLTextAreaElement | null,
  name: string,
): void {
  input?.setRangeText(`{${name}}`, input.selectionStart ?? 0, input.selectionEnd ?? 0, 'end');
  input?.focus();
}
