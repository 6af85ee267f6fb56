/** The player behind the title. It keeps its distance, gathers loot, and dashes through crowds. */

import { isInReach } from './combat.js';
import { SLAM } from './foes.js';
import type { Game, Intent } from './state.js';
import { bearing, distance, nearest, plus, polar, type Vector } from './vector.js';

/** It waits this long between dashes, as a person would. */
const REFLEX_SECONDS = 0.75;

export function autopilot({ fox, foes, loot, shots, field, time }: Game): Intent {
  const prey = nearest(
    fox,
    foes.filter((foe) => isInReach(foe, fox, Infinity)),
  );
  const mayDash = time >= fox.dashReadyAt && time - fox.dashedAt > REFLEX_SECONDS;
  if (prey && mayDash && prey.kind !== 'bomb' && distance(fox, prey) < 260) {
    return { move: polar(bearing(fox, prey), 1), dash: true };
  }
  let move = { x: 0, y: 0 };
  const seek = (place: Vector, pull: number): void =>
    void (move = plus(move, polar(bearing(fox, place), pull)));
  const shun = (place: Vector, within: number): void =>
    seek(place, -4 * Math.max(1 - distance(fox, place) / within, 0));

  const middle = { x: field.x / 2, y: field.y / 2 };
  seek(middle, distance(fox, middle) / 1000);
  const prize = nearest(fox, loot);
  if (prize) seek(prize, 0.7);
  if (prey) seek(prey, 0.9);
  for (const foe of foes) {
    if (foe.kind === 'king' && foe.mode === 'attacking') shun(foe.aim, SLAM * 2);
    else shun(foe, foe.radius + (foe.mode === 'attacking' ? 260 : 170));
  }
  for (const shot of shots) if (shot.kind === 'glob') shun(shot, 170);
  const length = Math.hypot(move.x, move.y);
  return {
    move: polar(Math.atan2(move.y, move.x), length < 0.15 ? 0 : Math.min(length, 1)),
    dash: false,
  };
}
