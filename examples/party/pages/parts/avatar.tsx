/** A player as a creature. A name gets the same colour, shape and hat as in the pack's moments. */

import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

import { drawing } from './art.js';

export type Mood = 'calm' | 'happy' | 'joy' | 'fierce' | 'sly' | 'cool';

const HATS = 'bow horns sprout flower bunny top-hat propeller headphones beanie cone ears antennae';
const BODIES = [
  'M0-70C42-70 71-40 71 2C71 46 42 70 0 70C-42 70-71 46-71 2C-71-40-42-70 0-70Z',
  'M0-70C46-70 66-36 73 22C78 62 44 70 0 70C-44 70-78 62-73 22C-66-36-46-70 0-70Z',
  'M0-68C52-68 70-52 70 0C70 54 56 70 0 70C-56 70-70 54-70 0C-70-52-52-68 0-68Z',
];
const SKINS = [
  ['#ffc27d', '#ff8a30'],
  ['#d6f77c', '#7cc733'],
  ['#cdb6ff', '#9068f7'],
  ['#8ff7dd', '#22bfa8'],
  ['#fff09a', '#ffc42e'],
  ['#ff9d8a', '#f54b4b'],
  ['#ffa5c4', '#f74f90'],
  ['#98d0ff', '#3f8cf5'],
  ['#f7b0ff', '#d257e8'],
  ['#c9f6ff', '#55cdf0'],
];

let drawn = 0;

export function Avatar({ name, mood = 'calm' }: { name: string; mood?: Mood }): JSX.Element {
  const [id] = useState(() => `skin-${drawn++}`);
  const look = Math.abs((name.toUpperCase().codePointAt(0) ?? 0) - 'A'.charCodeAt(0));
  const [light, dark] = SKINS[(look + [...name].length) % SKINS.length]!;
  const arms = ['happy', 'joy', 'cool'].includes(mood) ? -136 : -34;
  return (
    <svg class="avatar" viewBox="-110 -140 220 230" aria-hidden="true">
      <radialGradient id={id} cx="35%" cy="25%" r="80%">
        <stop stop-color={light} />
        <stop offset="1" stop-color={dark} />
      </radialGradient>
      <g fill={`url(#${id})`} stroke="#1c0b3f" stroke-width="7">
        {[-1, 1].map((side) => (
          <g transform={`scale(${side} 1)`}>
            <rect x="9" y="53" width="46" height="30" rx="15" />
            <rect x="42" width="28" height="74" rx="14" transform={`rotate(${arms} 56 10)`} />
          </g>
        ))}
        <path d={BODIES[look % BODIES.length]} />
      </g>
      <image href={drawing(`faces/${mood}`)} x="-80" y="-80" width="160" height="160" />
      <image
        href={drawing(`hats/${HATS.split(' ')[look % 12]}`)}
        x="-100"
        y="-150"
        width="200"
        height="190"
      />
    </svg>
  );
}

type FigureProps = { name: string; mood?: Mood; isDim?: boolean; children?: ComponentChildren };

/** An avatar with its name, and a word beneath. */
export function Figure({ name, mood, isDim, children }: FigureProps): JSX.Element {
  return (
    <li class="figure" data-dim={isDim} data-mood={mood}>
      <Avatar name={name} mood={mood} />
      <bdi>{name}</bdi>
      {children}
    </li>
  );
}
