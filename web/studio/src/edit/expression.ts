/**
 * What a drag needs of expressions: to know where one stands, and to move it and keep it. Only the
 * arithmetic that times are made of is worked out here. The rest is unknown, and left to the engine.
 */

import { clamp } from '../format.js';
import { type Node, parse } from './syntax.js';

/** Gives `undefined` for a name that is not known. */
export type Scope = (name: string) => unknown;
export type Amount = number | string;

const NO_NAMES: Scope = () => undefined;

const NUMERIC: Record<string, (...of: number[]) => unknown> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b ? a / b : null),
  '%': (a, b) => (b ? a % b : null),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  negate: (a) => -a,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  clamp,
};

const fieldOf = (record: unknown, key: unknown): unknown =>
  record && typeof record === 'object' ? (record as Record<string, unknown>)[String(key)] : null;
const isSame = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a).toLowerCase() === JSON.stringify(b).toLowerCase();

const GENERAL: Record<string, (...of: unknown[]) => unknown> = {
  '(': (a) => a,
  '!': (a) => !a,
  '&&': (a, b) => !!a && !!b,
  '||': (a, b) => !!a || !!b,
  '??': (a, b) => a ?? b,
  '==': isSame,
  '!=': (a, b) => !isSame(a, b),
  '.': fieldOf,
  '[': fieldOf,
  list: (...items) => items,
  has: (a) => a !== null,
  size: (a) => (Array.isArray(a) ? a.length : undefined),
};

function valueOf(node: Node, scope: Scope): unknown {
  if (node.is === 'name') return scope(node.name);
  if (node.is === 'choice') {
    const holds = valueOf(node.condition, scope);
    return holds === undefined ? undefined : valueOf(holds ? node.yes : node.no, scope);
  }
  if (node.is !== 'call') return node.value;
  const of = node.of.map((inner) => valueOf(inner, scope));
  if (of.includes(undefined)) return undefined;
  if (Object.hasOwn(GENERAL, node.name)) return GENERAL[node.name]?.(...of);
  if (!Object.hasOwn(NUMERIC, node.name)) return undefined;
  if (of.includes(null)) return null;
  return of.every((each) => typeof each === 'number') ? NUMERIC[node.name]?.(...of) : undefined;
}

function treeOf(text: string, scope: Scope): Node | undefined {
  return parse(text, (name) => scope(name) !== undefined);
}

/** A string is an expression, and anything else stands for itself. */
export function evaluate(written: unknown, scope: Scope = NO_NAMES): unknown {
  if (typeof written !== 'string') return written;
  const tree = treeOf(written, scope);
  return tree && valueOf(tree, scope);
}

export function numberOf(written: unknown, scope?: Scope): number | undefined {
  const value = evaluate(written, scope);
  return typeof value === 'number' ? value : undefined;
}

/** The value of a number or a time that is no more than that. */
export function literalOf(written: unknown): number | undefined {
  const tree = typeof written === 'string' ? treeOf(written, NO_NAMES) : undefined;
  return typeof written === 'number' ? written : tree?.is === 'number' ? tree.value : undefined;
}

/** The name that a time counts from: `reveal` in `reveal + 300ms`. */
export function leadingName(written: unknown, scope: Scope): string | undefined {
  let node = typeof written === 'string' ? treeOf(written, scope) : undefined;
  while (node && isSum(node)) node = node.of[0];
  return node?.is === 'name' ? node.name : undefined;
}

export function rounded(value: number, places = 3): number {
  return Number(value.toFixed(places)) + 0;
}

/** `350ms`, or `1.4s`. */
export function timeText(millis: number): string {
  const whole = Math.round(millis);
  return Math.abs(whole) >= 1000 && whole % 10 === 0 ? `${whole / 1000}s` : `${whole}ms`;
}

/**
 * The amount with so much added, in as few changes as can be: `index * 120 + 40` has its 40 changed,
 * and of `critical ? 3s : 2s` only the side that this fact takes.
 */
export function shifted(written: Amount, by: number, isTime: boolean, scope = NO_NAMES): Amount {
  if (by === 0) return written;
  if (typeof written === 'number') return isTime ? timeText(written + by) : rounded(written + by);
  const print = (value: number): string => (isTime ? timeText(value) : String(rounded(value)));
  const term = (value: number): string =>
    rounded(value) === 0 ? '' : ` ${value < 0 ? '-' : '+'} ${print(Math.abs(value))}`;
  const textOf = (node: Node): string => written.slice(node.from, node.to);
  const withChanged = (node: Node, ...inners: Node[]): string =>
    inners.reduceRight(
      (text, inner) =>
        text.slice(0, inner.from - node.from) + shift(inner) + text.slice(inner.to - node.from),
      textOf(node),
    );

  function shift(node: Node): string {
    if (node.is === 'number') return print(node.value + by);
    if (node.is === 'choice') {
      const holds = valueOf(node.condition, scope);
      const sides = holds === undefined ? [node.yes, node.no] : [holds ? node.yes : node.no];
      return withChanged(node, ...sides);
    }
    const [left, right] = node.is === 'call' ? node.of : [];
    if (node.is !== 'call' || !left || !right) return textOf(node) + term(by);
    if (node.name === '??') {
      const isAbsent = valueOf(left, scope) === null;
      return isAbsent ? withChanged(node, right) : `(${textOf(node)})${term(by)}`;
    }
    if (isSum(node) && right.is === 'number') {
      return textOf(left) + term((node.name === '-' ? -right.value : right.value) + by);
    }
    return isSum(node) && hasLiteralTerm(left) ? withChanged(node, left) : textOf(node) + term(by);
  }

  const tree = treeOf(written, scope);
  if (tree) return shift(tree);
  // Brackets go round what cannot be read, once.
  const [, inner = `(${written})`, sign, amount = '0'] =
    /^(\(.*\)) ([+-]) ([\d.]+(?:ms|s)?)$/.exec(written) ?? [];
  return inner + term((sign === '-' ? -1 : 1) * (literalOf(amount) ?? 0) + by);
}

/** The amount times a factor: `size * 1.2` has its 1.2 changed. */
export function multiplied(written: Amount, factor: number, places: number): Amount {
  if (typeof written === 'number') return rounded(written * factor, places);
  const tree = treeOf(written, NO_NAMES);
  if (tree?.is === 'number') return rounded(tree.value * factor, places);
  const [left, right] = tree?.is === 'call' && tree.name === '*' ? tree.of : [];
  const isLoose = !tree || tree.is === 'choice' || isSum(tree) || isCall(tree, '??');
  const [base, old] =
    left && right?.is === 'number'
      ? [written.slice(left.from, left.to), right.value]
      : [isLoose ? `(${written})` : written, 1];
  const product = rounded(old * factor);
  return product === old ? written : product === 1 ? base : `${base} * ${product}`;
}

function isCall(node: Node, ...names: string[]): boolean {
  return node.is === 'call' && names.includes(node.name);
}

function isSum(node: Node): node is Node & { is: 'call'; name: '+' | '-' } {
  return isCall(node, '+', '-');
}

function hasLiteralTerm(node: Node): boolean {
  if (!isSum(node)) return node.is === 'number';
  const [left, right] = node.of;
  return right?.is === 'number' || (!!left && hasLiteralTerm(left));
}
