/** Reads an expression into a tree that knows where each piece is written. */

export type Node = { from: number; to: number } & (
  | { is: 'number'; value: number; unit: string }
  | { is: 'constant'; value: string | boolean | null }
  | { is: 'name'; name: string }
  | { is: 'choice'; condition: Node; yes: Node; no: Node }
  /** An operator, a function, `.`, `[`, a `list`, or `(` for what is in brackets. */
  | { is: 'call'; name: string; of: Node[] }
);

/** From the loosest to the tightest. */
const OPERATORS = [
  ['||'],
  ['&&'],
  ['==', '!=', '<=', '>=', '<', '>', 'in '],
  ['??'],
  ['+', '-'],
  ['*', '/', '%'],
];
const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const LONGEST = 2000;

/** `isKnown` tells the name `star-1` from a subtraction. Gives nothing for what it cannot read. */
export function parse(text: string, isKnown: (name: string) => boolean): Node | undefined {
  let at = 0;
  const skip = (): number => (at += /^\s*/.exec(text.slice(at))?.[0].length ?? 0);
  const match = (pattern: RegExp): RegExpExecArray | null => {
    const found = pattern.exec(text.slice(at).trimStart());
    if (found) at = skip() + found[0].length;
    return found;
  };
  const eat = (token: string): boolean => {
    const isNext = text.slice(at).trimStart().startsWith(token);
    if (isNext) at = skip() + token.length;
    return isNext;
  };
  const expect = (token: string): void => {
    if (!eat(token)) throw new SyntaxError(token);
  };
  const call = (name: string, of: Node[], from: number): Node => ({
    is: 'call',
    name,
    of,
    from,
    to: at,
  });
  const listed = (end: string): Node[] => {
    const items = [];
    while (!eat(end)) {
      items.push(whole());
      eat(',');
    }
    return items;
  };

  function whole(): Node {
    const condition = binary(0);
    if (!eat('?')) return condition;
    const yes = whole();
    expect(':');
    const no = whole();
    return { is: 'choice', condition, yes, no, from: condition.from, to: at };
  }

  function binary(level: number): Node {
    const operators = OPERATORS[level];
    if (!operators) return unary();
    let left = binary(level + 1);
    for (let name; (name = operators.find(eat));) {
      left = call(name, [left, binary(level + 1)], left.from);
    }
    return left;
  }

  function unary(): Node {
    const from = skip();
    if (eat('!')) return call('!', [unary()], from);
    if (eat('-')) {
      const inner = unary();
      return inner.is === 'number'
        ? { ...inner, value: -inner.value, from }
        : call('negate', [inner], from);
    }
    let node = atom(from);
    for (;;) {
      const field = match(/^\.(\w+)/)?.[1];
      if (field && eat('(')) node = call(field, [node, ...listed(')')], from);
      else if (field)
        node = call('.', [node, { is: 'constant', value: field, from, to: at }], from);
      else if (eat('[')) node = call('[', [node, ...listed(']')], from);
      else return node;
    }
  }

  function atom(from: number): Node {
    if (eat('(')) return call('(', listed(')'), from);
    if (eat('[')) return call('list', listed(']'), from);
    const [, digits, unit = ''] = match(/^(\d*\.?\d+(?:e-?\d+)?)(?:\s*(ms|s)\b)?/) ?? [];
    if (digits) {
      return {
        is: 'number',
        value: Number(digits) * (unit === 's' ? 1000 : 1),
        unit,
        from,
        to: at,
      };
    }
    const quoted = match(/^'[^'\\]*'|^"[^"\\]*"/)?.[0];
    if (quoted) return { is: 'constant', value: quoted.slice(1, -1), from, to: at };

    let name = /^[a-z_]\w*(-\w+)*/i.exec(text.slice(at))?.[0];
    if (!name) throw new SyntaxError('a value');
    while (name.includes('-') && !isKnown(name)) name = name.slice(0, name.lastIndexOf('-'));
    at += name.length;
    if (eat('(')) return call(name, listed(')'), from);
    const value = CONSTANTS.get(name);
    return value === undefined
      ? { is: 'name', name, from, to: at }
      : { is: 'constant', value, from, to: at };
  }

  try {
    const tree = text.length <= LONGEST ? whole() : undefined;
    return skip() === text.length ? tree : undefined;
  } catch {
    return undefined;
  }
}
