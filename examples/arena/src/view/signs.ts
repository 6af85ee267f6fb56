/** Marks on the ground, where danger is about to be. */

import type { Graphics } from 'pixi.js';

import { BLAST } from '../rules/combat.js';
import { CHARGE, SLAM } from '../rules/foes.js';
import type { Foe } from '../rules/state.js';
import { plus, polar, type Vector } from '../rules/vector.js';

const DANGER = '#ff5470';
const CHEVRONS = 8;

export function warnOf(pen: Graphics, foe: Foe): void {
  const { kind, mode, radius } = foe;
  const progress = Math.min(foe.spent / foe.span, 1);
  const zone = ({ x, y }: Vector, reach: number): void => {
    pen.circle(x, y, reach * progress).fill({ color: DANGER, alpha: 0.45 });
    pen.circle(x, y, reach).stroke({ width: 8, color: DANGER });
  };
  if (mode === 'falling') {
    pen.ellipse(foe.x, foe.y + radius - 6, radius * 1.1, radius * 0.42);
    pen.stroke({ width: 6, color: DANGER, alpha: Math.min(progress * 3, 0.8) });
  }
  if (kind === 'bomb' && mode === 'attacking') zone(foe, BLAST.fox);
  if (kind === 'king' && mode === 'attacking') zone(foe.aim, SLAM);
  if (kind === 'beetle' && mode === 'aiming') {
    const way = Math.atan2(foe.aim.y, foe.aim.x);
    for (let index = 1; index <= Math.min(2 * progress, 1) * CHEVRONS; index++) {
      const tip = plus(foe, foe.aim, (CHARGE.seconds * (index + 0.5)) / CHEVRONS);
      pen.poly([plus(tip, polar(way + 2.3, 56)), tip, plus(tip, polar(way - 2.3, 56))], false);
      pen.stroke({ width: 16, color: DANGER, cap: 'round', join: 'round' });
    }
  }
}
