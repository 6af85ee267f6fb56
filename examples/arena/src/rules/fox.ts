/** The player: it runs, dashes, slashes at what is near, and grows. */

import { isInReach, strike } from './combat.js';
import { at, award, type Fox, type Game, type Intent, newBody } from './state.js';
import {
  angleBetween,
  bearing,
  degrees,
  distance,
  nearest,
  plus,
  polar,
  type Vector,
} from './vector.js';

export const HEARTS = 5;
export const DASH = { seconds: 0.17, speed: 2700, wait: 1, grace: 0.15, assist: 0.45 };
/** After a wound, nothing hurts for this long. */
export const MERCY_SECONDS = 1.7;

const RUN = 540;
const GRIP = 16;

/** Each level needs this many more gems, and keeps the gifts before it. */
const LEVELS = [
  { gems: 8, gift: '', wait: 0.42, reach: 150, arc: 1.2, stars: 0 },
  { gems: 16, gift: 'Quick paws', wait: 0.3, reach: 160, arc: 1.2, stars: 0 },
  { gems: 26, gift: 'Whirlwind', wait: 0.3, reach: 185, arc: Math.PI, stars: 0 },
  { gems: Infinity, gift: 'Shooting stars', wait: 0.3, reach: 185, arc: Math.PI, stars: 2 },
];

export function powersOf({ level }: Fox): (typeof LEVELS)[number] {
  return LEVELS[level - 1]!;
}

export function newFox(place: Vector): Fox {
  return {
    ...newBody({ bodies: 0 }, 'fox', place, 34),
    hearts: HEARTS,
    level: 1,
    gems: 0,
    heading: 0,
    slashedAt: -Infinity,
    dashedAt: -Infinity,
    hurtAt: -Infinity,
    slashAngle: 0,
    slashes: 0,
    dashReadyAt: 0,
    cut: new Set(),
  };
}

export function isDashing({ fox, time }: Game): boolean {
  return time - fox.dashedAt < DASH.seconds;
}

export function stepFox(game: Game, { move, dash }: Intent, seconds: number): void {
  const { fox, time } = game;
  if (isDashing(game)) return cutThrough(game);
  if (move.x || move.y) fox.heading = Math.atan2(move.y, move.x);
  if (dash && time >= fox.dashReadyAt) return startDash(game);
  const lack = { x: move.x * RUN - fox.speed.x, y: move.y * RUN - fox.speed.y };
  fox.speed = plus(fox.speed, lack, GRIP * seconds);
  if (time - fox.slashedAt >= powersOf(fox).wait) slash(game);
}

function startDash(game: Game): void {
  const { fox, time } = game;
  // A dash that is aimed nearly at a foe is aimed at it.
  const ahead = game.foes.filter(
    (foe) =>
      isInReach(foe, fox, DASH.speed * DASH.seconds) &&
      angleBetween(bearing(fox, foe), fox.heading) < DASH.assist,
  );
  const mark = nearest(fox, ahead);
  if (mark) fox.heading = bearing(fox, mark);
  fox.speed = polar(fox.heading, DASH.speed);
  [fox.dashedAt, fox.dashReadyAt] = [time, time + DASH.wait];
  fox.cut.clear();
  game.tell('dash', {
    ...at(fox),
    direction: degrees(fox.heading),
    amount: DASH.speed * DASH.seconds,
  });
}

function cutThrough(game: Game): void {
  const { fox } = game;
  for (const foe of game.foes) {
    if (fox.cut.has(foe) || !isInReach(foe, fox, fox.radius + 30)) continue;
    fox.cut.add(foe);
    strike(game, foe, 'crit', 30 + Math.floor(game.random() * 16), fox.heading);
    if (foe.isGone) fox.dashReadyAt = fox.dashedAt + DASH.seconds + DASH.grace;
  }
  if ([...fox.cut].filter(({ isGone }) => isGone).length >= 3) award(game, 'Three in a row');
}

function slash(game: Game): void {
  const { fox } = game;
  const { reach, arc, stars } = powersOf(fox);
  const near = game.foes.filter((foe) => isInReach(foe, fox, reach));
  const mark = nearest(fox, near);
  if (!mark) return;
  [fox.slashedAt, fox.slashAngle] = [game.time, bearing(fox, mark)];
  fox.slashes++;
  for (const foe of near) {
    const angle = bearing(fox, foe);
    if (angleBetween(angle, fox.slashAngle) > arc) continue;
    strike(game, foe, 'hit', 10 + Math.floor(game.random() * 6), angle);
  }
  for (let index = 0; index < stars; index++) {
    const angle = fox.slashAngle + (index % 2 ? 0.9 : -0.9);
    const star = newBody(game, 'star', plus(fox, polar(angle, reach)), 26);
    game.shots.push({ ...star, speed: polar(angle, 1200) });
  }
}

export function grow(game: Game): void {
  const { fox } = game;
  if (++fox.gems < powersOf(fox).gems) return;
  [fox.gems, fox.level] = [0, fox.level + 1];
  fox.hearts = Math.min(fox.hearts + 1, HEARTS);
  // Room to enjoy it in.
  for (const foe of game.foes) {
    foe.shove = polar(bearing(fox, foe), Math.max(700 - distance(fox, foe), 0) * 7);
  }
  game.tell('level-up', { ...at(fox), amount: fox.level, text: powersOf(fox).gift });
}
