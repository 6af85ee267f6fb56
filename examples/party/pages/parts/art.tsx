/** The pack's own drawings, so that the game and its moments are one world. */

import type { JSX } from 'preact';

const FILES = import.meta.glob<string>('../../../../packs/party/images/**/*.svg', {
  eager: true,
  import: 'default',
});

export const drawing = (name: string): string | undefined =>
  FILES[`../../../../packs/party/images/${name}.svg`];

export function Art({ name }: { name: string }): JSX.Element {
  return <img class="art" src={drawing(name)} alt="" />;
}
