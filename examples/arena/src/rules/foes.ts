/** What each kind of foe is, and does. */

import { explode, hurtFox, isInReach } from './combat.js';
import { at, type Foe, type FoeKind, type Game, newBody, withinField } from './state.js';
import { bearing, distance, plus, polar, type Vector } from './vector.js';

export const FOES = {
  jelly: { health: 30, radius: 46, weight: 1, points: 10, color: '#ff6fb0' },
  bat: { health: 10, radius: 36, weight: 0.8, points: 10, color: '#a07bff' },
  bomb: { health: 1, radius: 42, weight: 0.24, points: 10, color: '#4a4458' },
  beetle: { health: 85, radius: 58, weight: 2, points: 40, color: '#49b6ff' },
  king: { health: 1500, radius: 125, weight: 12, points: 500, color: '#ff6fb0' },
};
export const CHARGE = { speed: 1300, seconds: 0.6 };
/** How far the king's landing reaches. */
export const SLAM = 220;

const FALL = { seconds: 0.9, height: 1500 };
const STILL = { x: 0, y: 0 };

export function spawn(game: Game, kind: FoeKind, place: Vector, seconds = FALL.seconds): Foe {
  const { health, radius } = FOES[kind];
  const body = newBody(game, kind, withinField(game, place), radius);
  const falling = { mode: 'falling', spent: 0, span: seconds, z: FALL.height } as const;
  const foe = { ...body, ...falling, health, aim: place };
  game.foes.push(foe);
  return foe;
}

export function enter(foe: Foe, mode: Foe['mode'], span: number, speed = STILL): void {
  Object.assign(foe, { mode, span, speed, spent: 0 });
}

export function stepFoe(game: Game, foe: Foe, seconds: number): void {
  foe.spent += seconds;
  const progress = Math.min(foe.spent / foe.span, 1);
  if (foe.mode === 'falling') {
    foe.z = FALL.height * (1 - progress ** 3);
    if (progress < 1) return;
    if (FOES[foe.kind].weight > 1) land(game, foe);
    return enter(foe, 'resting', 0.35);
  }
  BEHAVIOURS[foe.kind](game, foe, progress);
  const isHarmless = foe.kind === 'bomb' || foe.age < FALL.seconds + 0.25;
  if (!isHarmless && isInReach(foe, game.fox, game.fox.radius * 0.6)) hurtFox(game, foe);
}

function land(game: Game, foe: Foe): void {
  game.tell('land', { ...at(foe), y: foe.y + foe.radius * 0.8, power: foe.radius / 55 });
}

/** Each is given how much of its mode has passed, from 0 to 1. */
const BEHAVIOURS: Record<FoeKind, (game: Game, foe: Foe, progress: number) => void> = {
  jelly({ fox, random }, foe, progress) {
    foe.z = foe.mode === 'moving' ? 56 * Math.sin(Math.PI * progress) : 0;
    if (progress < 1) return;
    if (foe.mode === 'moving') enter(foe, 'resting', 0.2 + random() * 0.35);
    else enter(foe, 'moving', 0.42, polar(bearing(foe, fox) + random() * 0.6 - 0.3, 470));
  },

  bat({ fox }, foe) {
    foe.z = 26;
    foe.speed = polar(bearing(foe, fox) + Math.sin(foe.age * 4 + foe.aim.x) * 0.9, 400);
  },

  bomb(game, foe, progress) {
    if (foe.mode !== 'attacking') foe.speed = polar(bearing(foe, game.fox), 190);
    else if (progress === 1) explode(game, foe);
  },

  beetle({ fox, random }, foe, progress) {
    if (foe.mode === 'moving') foe.speed = polar(bearing(foe, fox), 150);
    if (progress < 1) return;
    if (foe.mode === 'resting') enter(foe, 'moving', 0.5 + random());
    else if (foe.mode === 'moving') {
      foe.aim = polar(bearing(foe, fox), CHARGE.speed);
      enter(foe, 'aiming', 0.7);
    } else if (foe.mode === 'aiming') enter(foe, 'attacking', CHARGE.seconds, foe.aim);
    else enter(foe, 'resting', 0.9);
  },

  king(game, foe, progress) {
    const isAngry = foe.health < FOES.king.health / 2;
    if (foe.mode === 'moving') foe.speed = polar(bearing(foe, game.fox), isAngry ? 210 : 150);
    foe.z = foe.mode === 'attacking' ? 420 * Math.sin(Math.PI * progress) ** 0.6 : 0;
    if (progress < 1) return;
    if (foe.mode === 'resting') enter(foe, 'moving', isAngry ? 0.9 : 1.7);
    else if (foe.mode === 'moving') enter(foe, 'aiming', 0.4);
    else if (foe.mode === 'aiming') {
      foe.aim = { x: game.fox.x, y: game.fox.y };
      enter(foe, 'attacking', 1, plus(foe.aim, foe, -1));
    } else slam(game, foe, isAngry);
  },
};

function slam(game: Game, king: Foe, isAngry: boolean): void {
  king.z = 0;
  enter(king, 'resting', 1.1);
  land(game, king);
  if (distance(king, game.fox) < SLAM) hurtFox(game, king);
  const [globs, turn] = [isAngry ? 12 : 8, game.random() * Math.PI];
  for (let index = 0; index < globs; index++) {
    const angle = turn + (2 * Math.PI * index) / globs;
    const glob = newBody(game, 'glob', plus(king, polar(angle, king.radius)), 16);
    game.shots.push({ ...glob, speed: polar(angle, 430) });
  }
  if (game.foes.length > 8) return;
  const court: FoeKind[] = isAngry ? ['bat', 'bomb', 'bat', 'jelly'] : ['jelly', 'bomb', 'jelly'];
  court.forEach((kind, index) => spawn(game, kind, plus(king, polar(turn + index * 1.7, 480))));
}

/** Foes that overlap push each other apart, and the lighter gives way. */
export function separate(foes: Foe[], seconds: number): void {
  for (const foe of foes) {
    for (const other of foes) {
      const overlap = foe.radius + other.radius - distance(foe, other);
      if (other === foe || overlap <= 0 || Math.abs(foe.z - other.z) > 90) continue;
      const share = Math.min(FOES[other.kind].weight / FOES[foe.kind].weight, 1);
      Object.assign(foe, plus(foe, polar(bearing(other, foe), overlap * share), 10 * seconds));
    }
  }
}
