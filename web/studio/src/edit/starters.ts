/** What a new layer, motion or cue starts as: something that can be seen at once, and then tuned. */

import { keysOf, names } from '../data/declarations.js';
import type { KeyInfo, Raw, Shape } from '../data/wire.js';
import { openPack } from '../state/session.js';
import type { Table } from './slots.js';

export const NEW_LAYERS: Record<string, Table> = {
  text: { text: 'Text', font: 'display', size: 120, stroke: 'ink' },
  rect: { rect: [480, 240], corner: 32, fill: 'accent' },
  circle: { circle: 160, fill: 'accent' },
  star: { star: 200, fill: 'accent' },
  ground: { ground: 'ink' },
  path: { path: 'M-120 0 L-30 90 L130 -100', stroke: 'accent', stroke_width: 28 },
  ribbon: { ribbon: 'M-300 120 Q0 -220 300 -60', width: [0, 48, 0], color: 'accent' },
  trail: { trail: '300ms', color: 'accent' },
  strokes: { strokes: '[{points: [-200, 60, -60, -80, 60, 80, 200, -60]}]' },
  glow: { glow: 480, color: 'firelight' },
  halo: { halo: [480, 240], color: 'accent' },
  rays: { rays: 800, color: 'firelight' },
  cloud: { cloud: 480, color: 'accent' },
  particles: { particles: 40, color: 'ember', size: [16, 36], speed: [300, 900], drag: 2 },
  stream: { stream: 30, color: 'ember', size: [16, 36], spread: 40 },
};

/** Each is laid on a layer at the playhead: a whole key, or one more step of a value that moves. */
export const MOTIONS: { group: string; label: string; key: string; table: Table }[] = [
  { group: 'Enter', label: 'Fade in', key: 'enter', table: {} },
  { group: 'Enter', label: 'Pop in', key: 'enter', table: { scale: 0.4, ease: 'out-back' } },
  { group: 'Enter', label: 'Rise in', key: 'enter', table: { y: 80, for: '400ms' } },
  { group: 'Enter', label: 'Slide in', key: 'enter', table: { x: -400, for: '400ms' } },
  {
    group: 'Enter',
    label: 'Slam in',
    key: 'enter',
    table: { scale: 3, for: '160ms', ease: 'in-quad' },
  },
  { group: 'Enter', label: 'Letter by letter', key: 'letters', table: {} },
  { group: 'Enter', label: 'Typewriter', key: 'typewriter', table: {} },
  {
    group: 'Enter',
    label: 'Draw the stroke',
    key: 'trim',
    table: { from: 0, to: 1, for: '500ms' },
  },
  { group: 'Stress', label: 'Punch', key: 'scale', table: { punch: 0.2 } },
  { group: 'Stress', label: 'Wobble', key: 'rotate', table: { wobble: 12 } },
  { group: 'Stress', label: 'Shake', key: 'shake', table: {} },
  { group: 'Stress', label: 'Shine', key: 'shine', table: {} },
  { group: 'Idle', label: 'Breathe', key: 'scale', table: { sine: 0.03 } },
  { group: 'Idle', label: 'Float', key: 'y', table: { sine: 12 } },
  { group: 'Idle', label: 'Spin', key: 'rotate', table: { rate: 10 } },
  { group: 'Leave', label: 'Fade out', key: 'leave', table: {} },
  { group: 'Leave', label: 'Shrink out', key: 'leave', table: { scale: 0, ease: 'in-back' } },
  { group: 'Leave', label: 'Float away', key: 'leave', table: { y: -120, for: '400ms' } },
];

export const NEW_CUES: { group: string; label: string; list: string; table: Table }[] = [
  { group: 'Feedback', label: 'Camera shake', list: 'camera', table: { x: { wobble: 16 } } },
  { group: 'Feedback', label: 'Camera punch', list: 'camera', table: { zoom: { punch: 0.06 } } },
  { group: 'Feedback', label: 'Hit stop', list: 'time', table: { for: '80ms' } },
  {
    group: 'Feedback',
    label: 'Flash a game object',
    list: 'target',
    table: { name: 'player', flash: { from: 1, to: 0 } },
  },
  { group: 'Other', label: 'Duck the music', list: 'duck', table: {} },
  { group: 'Other', label: 'Slow motion', list: 'slow', table: {} },
  { group: 'Other', label: 'Marker', list: 'marker', table: { name: 'marker' } },
];

/** For a key that a table must have, where its shape says too little. */
const FIRST_VALUES: Record<string, Raw> = {
  blur: 8,
  outline: 10,
  dissolve: 0.4,
  saturate: 0,
  shadow: 12,
  bloom: 24,
  pixelate: 16,
  split: 6,
  ripple: 8,
  particles: 8,
  to: 100,
  path: 'M0 0 Q200 -240 400 0',
};

/** A table with the keys that it must have. */
export function blankTable(section: string): Table {
  const needed = keysOf(section).filter(({ required }) => required);
  return Object.fromEntries(needed.map((key) => [key.name, firstValue(key)]));
}

function firstValue({ name, shape }: KeyInfo): Raw {
  return FIRST_VALUES[name] ?? blankValue(shape);
}

export function blankValue(shape: Shape): Raw {
  switch (shape.is) {
    case 'flag':
    case 'condition':
      return true;
    case 'time':
    case 'instant':
      return '100ms';
    case 'text':
    case 'template':
      return 'Text';
    case 'choice':
    case 'pick':
      return shape.choices[0] ?? '';
    case 'moving_color':
      return 'accent';
    case 'name':
      return shape.of === 'color' ? 'accent' : (namesOf(shape.of)[0] ?? '');
    case 'table':
    case 'timed':
      return blankTable(shape.section);
    case 'list':
    case 'pair':
      return blankValue(shape.of);
    case 'one_of':
      return shape.shapes[0] ? blankValue(shape.shapes[0]) : 1;
    default:
      return 1;
  }
}

/** What the pack has of a kind. */
export function namesOf(kind: string): string[] {
  const { fonts, images, sounds, haptics, parts } = names.value ?? {};
  const all: Record<string, string[] | undefined> = {
    font: fonts,
    image: images,
    sound: sounds,
    haptic: haptics,
    part: parts?.map(({ name }) => name),
    moment: openPack.value?.info.moments.map(({ name }) => name),
  };
  return all[kind] ?? [];
}

/** `name`, or `name-2` if that is taken. */
export function freeName(name: string, taken: readonly string[]): string {
  let count = 1;
  const numbered = (): string => (count === 1 ? name : `${name}-${count}`);
  while (taken.includes(numbered())) count += 1;
  return numbered();
}
