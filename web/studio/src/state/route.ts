/** The address, `#/PACK/EXAMPLE?t=700&view=portrait`, which holds all that a link should bring back. */

import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';

/** Browsers limit how often an address may be replaced. */
const WRITE_MS = 200;
/** These stay as they are from one moment to the next. */
const LASTING = [
  'motion',
  'sound',
  'haptics',
  'contrast',
  'shake',
  'ground',
  'locale',
  'edit',
] as const;

type LibraryOption = 'group' | 'find' | 'game' | 'open';
type PackOption = 'page' | 'file';
export type Option =
  | (typeof LASTING)[number]
  | LibraryOption
  | PackOption
  | 't'
  | 'view'
  | 'viewer'
  | 'compare'
  | 'script';
export type Options = Partial<Record<Option, string>>;

export interface Route {
  pack?: string;
  example?: string;
  options: Options;
}

export const route = signal(read());
/** Counts the times that a link or the history has led somewhere. */
export const navigations = signal(0);

let timer: number | undefined;
let known = location.hash;

addEventListener('hashchange', () => {
  clearTimeout(timer);
  known = location.hash;
  batch(() => {
    route.value = read();
    navigations.value += 1;
  });
});

export function option(name: Option): ReadonlySignal<string | undefined> {
  return computed(() => route.value.options[name]);
}

/** Changes the address in place. `undefined` restores a default. */
export function setOptions(changes: Options): void {
  const now = route.peek();
  route.value = { ...now, options: { ...now.options, ...changes } };
  clearTimeout(timer);
  timer = setTimeout(write, WRITE_MS);
}

function write(): void {
  // A link may have been followed whose event has yet to arrive.
  if (location.hash !== known) return;
  history.replaceState(null, '', addressOf(route.peek()));
  known = location.hash;
}

const lasting = computed(() => JSON.stringify(route.value.options, [...LASTING]));

/** The address of a pack or an example, with the present switches. */
export function linkTo(pack?: string, example?: string, options: Options = {}): string {
  return addressOf({
    pack,
    example,
    options: { ...(JSON.parse(lasting.value) as Options), ...options },
  });
}

export function addressOf({ pack, example, options }: Route): string {
  const names = [pack, example].filter((name) => name !== undefined).map(encodeURIComponent);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given).toString();
  return `#/${names.join('/')}${query && `?${query}`}`;
}

function read(): Route {
  const [path = '', ...query] = location.hash.replace(/^#\/?/, '').split('?');
  const [pack, example] = path.split('/').filter(Boolean).map(decoded);
  return { pack, example, options: Object.fromEntries(new URLSearchParams(query.join('?'))) };
}

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
