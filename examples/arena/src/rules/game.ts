/** The rules. They draw nothing and read no clock, so one seed and one player make one game. */

import type { Tell } from '../feedback.js';
import { COMBO_SECONDS, stepShot } from './combat.js';
import { separate, stepFoe } from './foes.js';
import { newFox, stepFox } from './fox.js';
import { stepLoot } from './loot.js';
import { type Body, type Game, type Intent, later, withinField } from './state.js';
import { plus, type Vector } from './vector.js';
import { stepWaves } from './waves.js';

/** Short enough that slow motion stays smooth. */
export const STEP = 1 / 240;

const COUNTDOWN = 3;
const DRAG = 8;

export function newGame(seed: number, field: Vector, tell: Tell): Game {
  const game: Game = {
    fox: newFox({ x: field.x / 2, y: field.y * 0.7 }),
    field,
    phase: 'countdown',
    time: 0,
    foes: [],
    loot: [],
    shots: [],
    score: 0,
    coins: 0,
    combo: 0,
    bestCombo: 0,
    killedAt: -Infinity,
    wave: 1,
    squads: 0,
    squadAt: -Infinity,
    awards: new Set(),
    plans: [],
    bodies: 0,
    random: () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32,
    tell,
  };
  later(game, 0, () => game.tell('countdown', { amount: COUNTDOWN }));
  later(game, COUNTDOWN - 1, () => (game.phase = 'fight'));
  return game;
}

export function step(game: Game, intent: Intent): void {
  game.time += STEP;
  const due = game.plans.filter(({ at }) => at <= game.time);
  game.plans = game.plans.filter(({ at }) => at > game.time);
  for (const { run } of due) run();

  if (game.phase === 'fight') stepWaves(game);
  if (!game.fox.isGone) stepFox(game, intent, STEP);
  for (const foe of game.foes) if (!foe.isGone) stepFoe(game, foe, STEP);
  for (const shot of game.shots) stepShot(game, shot);
  for (const loot of game.loot) stepLoot(game, loot);
  separate(game.foes, STEP);
  for (const body of bodiesOf(game)) move(game, body);
  if (game.time - game.killedAt > COMBO_SECONDS) game.combo = 0;

  const stays = ({ isGone }: Body): boolean => !isGone;
  game.foes = game.foes.filter(stays);
  game.loot = game.loot.filter(stays);
  game.shots = game.shots.filter(stays);
}

export function bodiesOf({ fox, foes, loot, shots }: Game): Body[] {
  return [...(fox.isGone ? [] : [fox]), ...foes, ...loot, ...shots];
}

function move(game: Game, body: Body): void {
  const free = plus(plus(body, body.speed, STEP), body.shove, STEP);
  const held = withinField(game, free);
  const isShot = body.kind === 'glob' || body.kind === 'star';
  Object.assign(body, isShot ? free : held);
  if (isShot && Math.hypot(free.x - held.x, free.y - held.y) > 60) body.isGone = true;
  body.shove = plus(body.shove, body.shove, -DRAG * STEP);
  body.age += STEP;
}
