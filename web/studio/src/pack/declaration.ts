/** A field's declaration, out of the format's many short forms and back into the shortest. */

import type { Raw } from '../data/wire.js';
import { asTable, asText, changed, isTable, type Table } from '../edit/slots.js';

export const TYPES = ['text', 'int', 'number', 'bool', 'time', 'color', 'image', 'enum', 'record'];

export interface Declaration {
  /** One of `TYPES`, or a type that the pack names. */
  type: string;
  isList: boolean;
  /** An enum's values, or a record's fields. */
  of?: Raw;
  isOptional: boolean;
  default?: Raw;
  /** Its other keys, such as `min` and `about`. */
  rest: Table;
}

/** `wholeType` is what a whole number alone declares: facts count things, and parts measure them. */
export function readDeclaration(written: Raw, wholeType: string): Declaration {
  const plain = { isList: false, isOptional: false, rest: {} };
  if (typeof written === 'boolean') return { ...plain, type: 'bool', default: written };
  if (typeof written === 'number') {
    return { ...plain, type: Number.isInteger(written) ? wholeType : 'number', default: written };
  }
  if (Array.isArray(written)) return { ...plain, type: 'enum', of: written };
  if (typeof written === 'string') {
    const [, type = '', list, optional] = /^(.*?)(\[\])?(\?)?$/.exec(written) ?? [];
    return { ...plain, type, isList: !!list, isOptional: !!optional };
  }
  const { type, of, optional, default: usual, ...rest } = written;
  const inner =
    type !== 'list'
      ? { ...readDeclaration(asText(type), wholeType), of }
      : isTable(of)
        ? { ...plain, type: 'record', of, isList: true }
        : { ...readDeclaration(of ?? 'text', wholeType), isList: true };
  return { ...inner, isOptional: inner.isOptional || optional === true, default: usual, rest };
}

export function writeDeclaration(field: Declaration, wholeType: string): Raw {
  const { type, isList, of, isOptional, rest } = field;
  const name = `${type}${isList ? '[]' : ''}`;
  if (Object.keys(rest).length === 0) {
    if (field.default === undefined) {
      if (of === undefined) return isOptional ? `${name}?` : name;
      if (type === 'enum' && !isList && !isOptional) return of;
    } else if (typeof field.default === 'boolean' || typeof field.default === 'number') {
      if (readDeclaration(field.default, wholeType).type === name) return field.default;
    }
  }
  const kind = of === undefined ? name : isList ? 'list' : type;
  return changed(
    { type: kind },
    { of, default: field.default, optional: isOptional || undefined, ...rest },
  );
}

/** The same field with another type, and with whatever that needs. */
export function retyped(field: Declaration, type: string, isList: boolean): Declaration {
  const starters: Table = { enum: ['one', 'two'], record: { name: 'text' } };
  const of = type === field.type ? field.of : starters[type];
  const rest = changed(field.rest, { min: undefined, max: undefined });
  const other = { ...field, type, isList, of, rest };
  return field.default === undefined ? other : { ...other, default: blankOf(other) };
}

/** The least value that it accepts. */
export function blankOf({ type, isList, of, rest }: Declaration): Raw {
  if (isList) return [];
  if (type === 'enum') return (of as Raw[])[0] ?? '';
  if (type === 'record') {
    const fields = Object.entries(asTable(of)).map(
      ([name, one]) => [name, readDeclaration(one, 'int')] as const,
    );
    return Object.fromEntries(
      fields.filter(([, one]) => isRequired(one)).map(([name, one]) => [name, blankOf(one)]),
    );
  }
  const blanks: Table = { text: '', image: '', color: 'white', bool: false };
  return blanks[type] ?? rest.min ?? 0;
}

export function isRequired(field: Declaration): boolean {
  return !field.isOptional && field.default === undefined;
}

/** A value as it is typed into one line, with commas between the items of a list. */
export function parseValue(text: string, field: Declaration): Raw {
  if (field.isList)
    return itemsOf(text).map((item) => parseValue(item, { ...field, isList: false }));
  if (field.type === 'bool') return text === 'true';
  const isNumber =
    /^(int|number|time)$/.test(field.type) && text.trim() !== '' && Number.isFinite(Number(text));
  return isNumber ? Number(text) : text;
}

export function printValue(value: Raw | undefined): string {
  return Array.isArray(value) ? value.map(asText).join(', ') : asText(value);
}

export function itemsOf(text: string): string[] {
  // A comma between brackets belongs to a colour.
  return text
    .split(/,(?![^(]*\))/)
    .map((item) => item.trim())
    .filter(Boolean);
}
