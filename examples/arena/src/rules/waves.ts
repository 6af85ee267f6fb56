/** Who comes, and when. */

import { enter, spawn } from './foes.js';
import { at, award, type FoeKind, type Game, later, MARGIN } from './state.js';
import { distance, plus, polar, type Vector } from './vector.js';

/** A row is made to be dashed through, a huddle to be bombed, and a ring to be broken out of. */
type Shape = 'row' | 'huddle' | 'ring';
type Squad = [Shape, Partial<Record<FoeKind, number>>];

// prettier-ignore
const WAVES: Squad[][] = [
  [['huddle', { jelly: 2 }], ['row', { jelly: 3 }], ['ring', { jelly: 5 }], ['row', { jelly: 4 }], ['huddle', { bomb: 1, jelly: 5 }]],
  [['row', { bat: 5 }], ['huddle', { bomb: 1, jelly: 6 }], ['ring', { bat: 7 }], ['huddle', { beetle: 1 }], ['ring', { jelly: 7, bomb: 1 }], ['row', { beetle: 1, jelly: 3 }]],
  [['ring', { beetle: 2, bat: 4 }], ['huddle', { bomb: 2, jelly: 7 }], ['row', { bat: 6 }], ['ring', { jelly: 10 }], ['huddle', { bomb: 1, beetle: 2, jelly: 3 }], ['row', { jelly: 6 }]],
  [['ring', { bat: 10 }], ['huddle', { bomb: 3, jelly: 8 }], ['ring', { beetle: 3, jelly: 6 }], ['row', { bomb: 2, bat: 5 }], ['ring', { jelly: 9, bomb: 2, beetle: 2 }]],
];

export const LAST_WAVE = WAVES.length;

/** A squad comes when the last is nearly beaten, but within these times of it. */
const [SOONEST, LATEST] = [2.2, 6];
const BREATH_SECONDS = 1;
const ENTRANCE_SECONDS = 3;

export function stepWaves(game: Game): void {
  const [wave, waited] = [WAVES[game.wave - 1], game.time - game.squadAt];
  if (!wave || waited < SOONEST) return;
  const squad = wave[game.squads];
  if (squad && (game.foes.length <= 2 || waited > LATEST)) send(game, squad);
  else if (!squad && game.foes.length === 0) endWave(game);
}

function endWave(game: Game): void {
  if (game.wave === 2 && game.fox.hurtAt < 0) award(game, 'Not a scratch');
  [game.wave, game.squads, game.squadAt] = [game.wave + 1, 0, game.time - SOONEST + BREATH_SECONDS];
  if (game.wave <= LAST_WAVE) return;
  later(game, BREATH_SECONDS, () => {
    const king = spawn(game, 'king', { x: game.field.x / 2, y: game.field.y * 0.38 }, 1.5);
    later(game, king.span + 0.1, () => {
      enter(king, 'resting', ENTRANCE_SECONDS);
      game.tell('boss-intro', {
        ...at(king),
        title: 'The Jelly King',
        text: 'His Royal Wobbliness',
      });
    });
  });
}

function send(game: Game, [shape, members]: Squad): void {
  const { fox, random } = game;
  const kinds = Object.entries(members).flatMap(([kind, count]) =>
    Array<FoeKind>(count).fill(kind as FoeKind),
  );
  const middle = placeApart(game);
  const turn = random() * 2 * Math.PI;
  const along = Math.atan2(middle.y - fox.y, middle.x - fox.x);
  const places: Record<Shape, (index: number) => Vector> = {
    row: (index) => plus(middle, polar(along, (index - kinds.length / 3) * 105)),
    huddle: (index) => plus(middle, polar(turn + index * 2.4, 68 * Math.sqrt(index))),
    ring: (index) => plus(fox, polar(turn + (2 * Math.PI * index) / kinds.length, 480)),
  };
  kinds.forEach((kind, index) => spawn(game, kind, places[shape](index), 0.9 + index * 0.04));
  [game.squads, game.squadAt] = [game.squads + 1, game.time];
}

/** Somewhere well inside the field, about a dash and a half from the fox. */
function placeApart({ field, fox, random }: Game): Vector {
  const inset = MARGIN.top + 90;
  const places = Array.from({ length: 8 }, () => ({
    x: inset + random() * (field.x - 2 * inset),
    y: inset + random() * (field.y - 2 * inset),
  }));
  const error = (place: Vector): number => Math.abs(distance(place, fox) - 620);
  return places.sort((one, other) => error(one) - error(other))[0]!;
}
