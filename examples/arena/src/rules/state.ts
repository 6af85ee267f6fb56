/** What a game consists of. Places are in Fanfare's stage units, and times are in seconds. */

import type { Tell } from '../feedback.js';
import type { Vector } from './vector.js';

export type FoeKind = 'jelly' | 'bat' | 'bomb' | 'beetle' | 'king';
export type LootKind = 'coin' | 'gem' | 'heart';

export interface Body extends Vector {
  /** Its target's name too. */
  id: string;
  kind: 'fox' | FoeKind | LootKind | 'glob' | 'star';
  radius: number;
  /** Its height above the ground. */
  z: number;
  /** Its own pace, and what is left of the blows that it took. */
  speed: Vector;
  shove: Vector;
  age: number;
  isGone: boolean;
}

export interface Fox extends Body {
  kind: 'fox';
  hearts: number;
  level: number;
  gems: number;
  heading: number;
  /** The times of its last slash, dash and wound. */
  slashedAt: number;
  dashedAt: number;
  hurtAt: number;
  slashAngle: number;
  slashes: number;
  dashReadyAt: number;
  /** The foes that this dash has cut. */
  cut: Set<Foe>;
}

export interface Foe extends Body {
  kind: FoeKind;
  health: number;
  mode: 'falling' | 'resting' | 'moving' | 'aiming' | 'attacking';
  /** How long the mode has lasted, and is to last. */
  spent: number;
  span: number;
  /** Where its attack goes. */
  aim: Vector;
}

export interface Game {
  readonly fox: Fox;
  /** The size of the stage, which turns with the screen. */
  field: Vector;
  phase: 'countdown' | 'fight' | 'won' | 'lost';
  time: number;
  foes: Foe[];
  loot: Body[];
  shots: Body[];
  score: number;
  coins: number;
  combo: number;
  bestCombo: number;
  killedAt: number;
  /** The wave's number, from 1, how many of its squads have come, and when the last one did. */
  wave: number;
  squads: number;
  squadAt: number;
  awards: Set<string>;
  /** Things to do at a later time. */
  plans: { at: number; run: () => void }[];
  bodies: number;
  random: () => number;
  tell: Tell;
}

/** What the player wants in one step. */
export interface Intent {
  /** No longer than 1. */
  move: Vector;
  dash: boolean;
}

/** The hedge, and more at the top, under the HUD. */
export const MARGIN = { side: 110, top: 190, bottom: 110 };

export function newBody<Kind extends Body['kind']>(
  game: Pick<Game, 'bodies'>,
  kind: Kind,
  { x, y }: Vector,
  radius: number,
): Body & { kind: Kind } {
  const [speed, shove] = [
    { x: 0, y: 0 },
    { x: 0, y: 0 },
  ];
  return {
    id: `${kind}-${++game.bodies}`,
    kind,
    x,
    y,
    z: 0,
    radius,
    speed,
    shove,
    age: 0,
    isGone: false,
  };
}

export function withinField({ field }: Game, { x, y }: Vector): Vector {
  return {
    x: Math.min(Math.max(x, MARGIN.side), field.x - MARGIN.side),
    y: Math.min(Math.max(y, MARGIN.top), field.y - MARGIN.bottom),
  };
}

export function later(game: Game, seconds: number, run: () => void): void {
  game.plans.push({ at: game.time + seconds, run });
}

/** The fields by which a preset finds a body. */
export function at({ id, x, y, z }: Body): { target: string; x: number; y: number } {
  return { target: id, x, y: y - z };
}

/** Each is given once in a game. */
export function award(game: Game, title: string): void {
  if (game.awards.has(title)) return;
  game.awards.add(title);
  game.score += 1000;
  game.tell('achievement', { title });
}
