/** The clearing: grass, a ring of paving, flowers, and a hedge that goes on past any screen. */

import { Container, Graphics } from 'pixi.js';

import { MARGIN } from '../rules/state.js';
import type { Vector } from '../rules/vector.js';
import { sprite } from './art.js';

export const FOREST = '#142f3a';

export function groundOf(field: Vector): Container {
  let seed = 7;
  const random = (): number => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const [left, top] = [MARGIN.side - 90, MARGIN.top - 90];
  const [width, height] = [field.x - 2 * left, field.y - top - MARGIN.bottom + 110];
  const ground = new Container();
  const put = (name: string, x: number, y: number, size: number): void => {
    const piece = ground.addChild(sprite(name));
    piece.position.set(x, y);
    piece.scale.set(random() < 0.5 ? -size : size, size);
  };

  ground.addChild(new Graphics().roundRect(left, top, width, height, 120).fill('#2c6660'));
  const scatter = (name: string, count: number, size: number): void => {
    for (let index = 0; index < count; index++) {
      const [x, y] = [left + 60 + random() * (width - 120), top + 60 + random() * (height - 120)];
      put(name, x, y, size * (0.7 + random() * 0.5));
    }
  };
  scatter('moss', 14, 1.5);
  scatter('tuft', 46, 1);
  scatter('flowers', 13, 1);
  put('paving', field.x / 2, top + height / 2, 1);

  const hedge: Vector[] = [];
  for (const out of [25, 150]) {
    for (let x = left - out; x < left + width + out + 60; x += 135) {
      hedge.push({ x, y: top - out - 10 }, { x, y: top + height + out + 10 });
    }
    for (let y = top; y < top + height + 60; y += 115) {
      hedge.push({ x: left - out - 20, y }, { x: left + width + out + 20, y });
    }
  }
  for (const { x, y } of hedge.sort((one, other) => one.y - other.y)) {
    put('bush', x + random() * 36 - 18, y + random() * 30 - 15, 0.9 + random() * 0.35);
  }
  for (const share of [0.07, 0.3, 0.72, 0.9]) {
    put('toadstools', left + width * share, top + 34, 1);
    put('toadstools', left + width * (1 - share) + 50, top + height - 36, 0.85);
  }
  return ground;
}
