/** What foes leave behind: gems to grow by, coins to score by, and now and then a heart. */

import { grow, HEARTS } from './fox.js';
import { at, type Body, type Foe, type Game, type LootKind, newBody } from './state.js';
import { bearing, distance, polar } from './vector.js';

export const LOOT_SECONDS = 12;

const BOUNCE_SECONDS = 0.45;
const MAGNET = 210;
const COINS_IN_A_DROP = 5;

export function dropLoot(game: Game, foe: Foe): void {
  const { fox, random } = game;
  const drop = (kind: LootKind): void => {
    const shove = polar(random() * 2 * Math.PI, 500 + random() * foe.radius * 12);
    game.loot.push({ ...newBody(game, kind, foe, 26), shove });
  };
  const coins = { jelly: 0.25, bat: 0.15, bomb: 0, beetle: 2, king: 8 }[foe.kind];
  for (let left = coins; left > random(); left--) drop('coin');
  if (random() < 0.6) drop('gem');
  const isNeeded = !game.loot.some(({ kind }) => kind === 'heart');
  if (isNeeded && random() < (HEARTS - fox.hearts) * 0.04) drop('heart');
}

export function stepLoot(game: Game, loot: Body): void {
  const { fox } = game;
  loot.z = 70 * Math.sin(Math.PI * Math.min(loot.age / BOUNCE_SECONDS, 1));
  loot.isGone = loot.age > LOOT_SECONDS;
  if (loot.age < BOUNCE_SECONDS || fox.isGone) return;
  const away = distance(loot, fox);
  const isDrawn = away < MAGNET || game.phase === 'won';
  loot.speed = polar(bearing(loot, fox), isDrawn ? 1000 : 0);
  if (away < fox.radius + loot.radius) collect(game, loot);
}

function collect(game: Game, loot: Body): void {
  const { fox, tell } = game;
  const { x, y } = loot;
  loot.isGone = true;
  if (loot.kind === 'coin') {
    game.coins += COINS_IN_A_DROP;
    game.score += 20 * COINS_IN_A_DROP;
    tell('coins', { x, y, amount: COINS_IN_A_DROP });
  } else if (loot.kind === 'heart') {
    fox.hearts = Math.min(fox.hearts + 1, HEARTS);
    tell('heal', { ...at(fox), amount: 1 });
  } else {
    game.score += 25;
    tell('pickup', { x, y, color: 'frost', to: 'growth' });
    if (game.phase === 'fight') grow(game);
  }
}
