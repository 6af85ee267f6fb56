/** All that this game asks of Fanfare. */

import { loadPack } from 'fanfare';
import achievement from 'fanfare/packs/juice/achievement';
import bossIntro from 'fanfare/packs/juice/boss-intro';
import coins from 'fanfare/packs/juice/coins';
import combo from 'fanfare/packs/juice/combo';
import countdown from 'fanfare/packs/juice/countdown';
import crit from 'fanfare/packs/juice/crit';
import dash from 'fanfare/packs/juice/dash';
import death from 'fanfare/packs/juice/death';
import defeat from 'fanfare/packs/juice/defeat';
import explosion from 'fanfare/packs/juice/explosion';
import heal from 'fanfare/packs/juice/heal';
import hit from 'fanfare/packs/juice/hit';
import hurt from 'fanfare/packs/juice/hurt';
import land from 'fanfare/packs/juice/land';
import levelUp from 'fanfare/packs/juice/level-up';
import lowHealth from 'fanfare/packs/juice/low-health';
import pickup from 'fanfare/packs/juice/pickup';
import victory from 'fanfare/packs/juice/victory';
import { createPixiStage } from 'fanfare/pixi';

import type { Scene } from './view/scene.js';

// prettier-ignore
const presets = loadPack([
  hit, crit, death, explosion, hurt, heal, lowHealth, dash, land,
  pickup, coins, combo, levelUp, achievement, countdown, bossIntro, victory, defeat,
]);

/** The rules tell what happened in the presets' own words, which the compiler checks. */
type Facts = NonNullable<Awaited<typeof presets>['facts']>;
export type Tell = <Kind extends keyof Facts>(kind: Kind, data: Facts[Kind]) => void;

export async function addFeedback(
  scene: Scene,
  anchors: Record<string, Element>,
  toggle: HTMLInputElement,
): Promise<{ tell: Tell; clear: () => void }> {
  const { app, world } = scene;
  const stage = await createPixiStage(app, await presets, { world, longPress: false });
  // Hits flash and squash these, and loot flies to those.
  scene.onSprite = (name, sprite) => stage.bind(name, sprite);
  new ResizeObserver(() => {
    for (const [name, place] of Object.entries(anchors)) stage.move(name, stage.toStage(place));
  }).observe(app.canvas);

  toggle.onchange = () => stage.cancel();
  return {
    tell: (kind, data) => toggle.checked && stage.send(kind, data),
    clear: () => stage.cancel(),
  };
}
