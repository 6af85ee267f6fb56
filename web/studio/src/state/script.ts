/** Scripts as lists of lines, and facts to start from. */

import type { FieldInfo, FieldType } from 'fanfare/internal';
import type { Line } from 'fanfare/preview';

import { title } from '../format.js';

export type FactLine = Extract<Line, { do: 'fact' }>;

/** @throws SyntaxError for a line that is not JSON. */
export function parseScript(script: string): Line[] {
  const rows = script.split('\n').filter((row) => row.trim());
  return rows.map((row) => ({ at: 0, ...(JSON.parse(row) as object) }) as Line);
}

export function writeScript(lines: readonly Line[]): string {
  return lines.map((line) => JSON.stringify(line)).join('\n');
}

/** The script with a line after all others of its time. */
export function withLine(lines: readonly Line[], line: Line): Line[] {
  return [...lines, line].sort((one, other) => one.at - other.at);
}

export function isFact(line: Line): line is FactLine {
  return line.do === 'fact';
}

/** The Studio chooses the screen, so a script's opening one only suggests it. */
export function isOpeningViewport(line: Line): line is Extract<Line, { do: 'viewport' }> {
  return line.do === 'viewport' && line.at === 0;
}

/** A few words for an input. */
export function nameOf(line: Line): string {
  if (isFact(line)) return line.replay ? `Replay of ${line.kind}` : title(line.kind);
  if (line.do === 'activate') return title(line.action);
  return line.do === 'interrupt' ? 'Pause' : title(line.do);
}

/** The least that a record of these fields must hold. */
export function blankRecord(fields: FieldInfo[]): Record<string, unknown> {
  const required = fields.filter((field) => !field.optional && field.default === undefined);
  return Object.fromEntries(required.map((field) => [field.name, blank(field.type, field)]));
}

export function blank(type: FieldType, { name, min }: Pick<FieldInfo, 'name' | 'min'>): unknown {
  switch (type.is) {
    case 'bool':
      return false;
    case 'int':
    case 'number':
      return min ?? 0;
    case 'enum':
      return type.values[0];
    case 'color':
      return '#ffffff';
    case 'list':
      return Array.from({ length: min ?? 0 }, () => blank(type.of, { name }));
    case 'record':
      return blankRecord(type.fields);
    default:
      return title(name);
  }
}
