/** Values on one line, as each language writes them. */

interface Syntax {
  text: (text: string) => string;
  /** A key, with what parts it from its value. */
  key: (name: string) => string;
  list: [open: string, close: string];
}

const NAME = /^[a-z_]\w*$/i;

/** In double quotes, which all the hosts read alike. */
export function quoted(text: string): string {
  return JSON.stringify(text);
}

function singleQuoted(text: string): string {
  return `'${quoted(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

export const JSON_DATA: Syntax = {
  text: quoted,
  key: (name) => `${quoted(name)}: `,
  list: ['[', ']'],
};
export const JAVASCRIPT: Syntax = {
  text: singleQuoted,
  key: (name) => `${NAME.test(name) ? name : singleQuoted(name)}: `,
  list: ['[', ']'],
};
export const TOML: Syntax = {
  text: quoted,
  key: (name) => `${NAME.test(name) ? name : quoted(name)} = `,
  list: ['[', ']'],
};
export const LUA: Syntax = {
  text: quoted,
  key: (name) => `${NAME.test(name) ? name : `[${quoted(name)}]`} = `,
  list: ['{', '}'],
};

export function inline(value: unknown, syntax: Syntax): string {
  if (typeof value === 'string') return syntax.text(value);
  if (Array.isArray(value)) {
    return syntax.list.join(value.map((each) => inline(each, syntax)).join(', '));
  }
  if (typeof value !== 'object' || !value) return String(value);
  const given = Object.entries(value).filter(([, each]) => each != null);
  const pairs = given.map(([name, each]) => syntax.key(name) + inline(each, syntax));
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}
