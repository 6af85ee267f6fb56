/** Blows, and what comes of them. */

import { enter, FOES } from './foes.js';
import { DASH, MERCY_SECONDS } from './fox.js';
import { dropLoot } from './loot.js';
import { at, award, type Body, type Foe, type Game, later } from './state.js';
import { bearing, degrees, distance, plus, polar, type Vector } from './vector.js';

/** A kill within this long of the last adds to the combo. */
export const COMBO_SECONDS = 2.2;
/** How far a bomb reaches. It is kinder to the fox. */
export const BLAST = { foes: 290, fox: 170 };

const KNOCK = { hit: 620, crit: 1000 };
/** A preset's `power` of 1 suits a foe about twice the size of these. */
const POWER = { hit: 0.7, crit: 0.6 };
const FUSE_SECONDS = 0.55;
const HEARTBEAT_SECONDS = 1.8;

export function isInReach(foe: Foe, of: Vector, reach: number): boolean {
  return !foe.isGone && foe.z < 90 && distance(foe, of) < reach + foe.radius;
}

export function strike(
  game: Game,
  foe: Foe,
  kind: 'hit' | 'crit',
  amount: number,
  angle: number,
): void {
  const isCharging = foe.kind === 'beetle' && foe.mode === 'attacking';
  if (!isCharging) foe.shove = polar(angle, KNOCK[kind] / FOES[foe.kind].weight);
  // A jelly's hop ends where it is struck.
  if (foe.kind === 'jelly') foe.speed = { x: 0, y: 0 };
  if (foe.kind === 'bomb') light(foe, FUSE_SECONDS);
  else wound(game, foe, amount);
  // After any death, so that the number lies over its cloud.
  game.tell(kind, { ...at(foe), amount, direction: degrees(angle), power: POWER[kind] });
}

function light(bomb: Foe, seconds: number): void {
  if (bomb.mode !== 'attacking') enter(bomb, 'attacking', seconds);
}

function wound(game: Game, foe: Foe, amount: number): void {
  foe.health -= amount;
  if (foe.health > 0) return;
  const { color, points } = FOES[foe.kind];
  foe.isGone = true;
  game.killedAt = game.time;
  game.bestCombo = Math.max(game.bestCombo, ++game.combo);
  game.score += points * game.combo;
  game.tell('death', { ...at(foe), color, power: foe.radius / 70 });
  if (game.combo >= 3) game.tell('combo', { ...comboPlace(game), amount: game.combo });
  dropLoot(game, foe);
  if (foe.kind === 'king') win(game, foe);
}

/** Over the hedge, where the HUD leaves room. */
function comboPlace({ field }: Game): Vector {
  return field.x > field.y ? { x: field.x - 500, y: 120 } : { x: 220, y: field.y - 130 };
}

export function explode(game: Game, bomb: Foe): void {
  bomb.isGone = true;
  game.tell('explosion', { x: bomb.x, y: bomb.y, power: 0.85 });
  const caught = game.foes.filter((foe) => isInReach(foe, bomb, BLAST.foes));
  for (const foe of caught) {
    foe.shove = polar(bearing(bomb, foe), KNOCK.crit / FOES[foe.kind].weight);
    if (foe.kind === 'bomb') light(foe, 0.25);
    else wound(game, foe, 90);
  }
  if (caught.filter(({ isGone }) => isGone).length >= 4) award(game, 'Demolition');
  if (distance(bomb, game.fox) < BLAST.fox) hurtFox(game, bomb);
}

export function stepShot(game: Game, shot: Body): void {
  if (shot.kind === 'glob') {
    shot.isGone ||= distance(shot, game.fox) < shot.radius + game.fox.radius && hurtFox(game, shot);
    return;
  }
  const foe = game.foes.find((one) => isInReach(one, shot, shot.radius));
  if (!foe) return;
  shot.isGone = true;
  strike(game, foe, 'hit', 8, Math.atan2(shot.speed.y, shot.speed.x));
}

/** Says whether it did. */
export function hurtFox(game: Game, by: Vector): boolean {
  const { fox, time } = game;
  const isSafe =
    time - fox.hurtAt < MERCY_SECONDS || time - fox.dashedAt < DASH.seconds + DASH.grace;
  if (isSafe || game.phase !== 'fight') return false;
  const angle = bearing(by, fox);
  [fox.hurtAt, fox.shove, game.combo] = [time, polar(angle, 1300), 0];
  game.tell('hurt', { ...at(fox), direction: degrees(angle) });
  if (--fox.hearts === 1) later(game, 0.5, () => beat(game, time));
  if (fox.hearts === 0) lose(game);
  return true;
}

/** Goes on until the fox is healed or hurt again. */
function beat(game: Game, hurtAt: number): void {
  if (game.fox.hearts !== 1 || game.fox.hurtAt !== hurtAt || game.phase !== 'fight') return;
  game.tell('low-health', at(game.fox));
  later(game, HEARTBEAT_SECONDS, () => beat(game, hurtAt));
}

function lose(game: Game): void {
  [game.phase, game.fox.isGone] = ['lost', true];
  game.tell('death', { ...at(game.fox), color: '#ff8a2b' });
  later(game, 0.5, () => game.tell('defeat', { ...at(game.fox), amount: game.score }));
}

function win(game: Game, king: Foe): void {
  [game.phase, game.shots] = ['won', []];
  game.score += 2000 * game.fox.hearts;
  for (let index = 0; index < 3; index++) {
    later(game, index * 0.35, () => game.tell('explosion', plus(king, polar(index * 2.1, 110))));
  }
  game.foes.forEach((foe, index) =>
    later(game, 0.2 + index * 0.1, () => foe.isGone || wound(game, foe, Infinity)),
  );
  later(game, 2, () => game.tell('victory', { amount: game.score }));
}
