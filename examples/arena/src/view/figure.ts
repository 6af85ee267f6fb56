/** One body on the screen: its picture, its shadow, and its gait. */

import { Container, type Sprite } from 'pixi.js';

import { DASH, isDashing, MERCY_SECONDS, powersOf } from '../rules/fox.js';
import { LOOT_SECONDS } from '../rules/loot.js';
import type { Body, Foe, Game } from '../rules/state.js';
import { sprite } from './art.js';

const SWING_SECONDS = 0.13;

/** The fox's sword, the arc that it cuts, and the ring that fills until it can dash. */
type Gear = Record<'sword' | 'swing' | 'ring', Sprite>;

export class Figure {
  /** Feedback moves this, and the gait moves what is in it. */
  readonly root = new Container();
  readonly shadow = sprite('shadow');
  posedAt = 0;
  readonly #picture: Sprite;
  readonly #gear?: Gear;
  readonly #wings: Sprite[] = [];
  #facing = 1;

  constructor(private readonly body: Body) {
    if (body.kind === 'bat') {
      this.#wings = [sprite('wing'), sprite('wing')];
      for (const wing of this.#wings) this.root.addChild(wing).anchor.set(-0.15, 0.6);
    }
    this.#picture = this.root.addChild(sprite(body.kind));
    // It stands on the lower edge of its body.
    this.#picture.anchor.y = 1;
    if (body.kind !== 'fox') return;
    const [sword, swing, ring] = [sprite('sword'), sprite('swing'), sprite('ring')];
    this.#gear = { sword, swing, ring };
    this.root.addChildAt(ring, 0).y = 46;
    this.root.addChild(swing, sword);
    sword.anchor.x = -0.1;
  }

  pose(game: Game): void {
    const { body, root, shadow } = this;
    const { x, y, z, radius, speed, age } = body;
    const feet = body.kind === 'fox' ? radius * 1.5 : radius;
    this.posedAt = game.time;
    root.position.set(x, y - z);
    root.zIndex = y + feet;
    shadow.position.set(x, y + feet - 6);
    shadow.scale.set((feet / 46) * Math.max(1 - z / 2200, 0));
    if (Math.abs(speed.x) > 40) this.#facing = Math.sign(speed.x);

    const pace = Math.min(Math.hypot(speed.x, speed.y) / 300, 1);
    const { stretch = 0, tilt = 0, hop = 0, width = 1 } = gaitOf(body, pace);
    this.#picture.scale.set((this.#facing * width) / (1 + stretch), 1 + stretch);
    this.#picture.rotation = tilt;
    this.#picture.y = feet - hop;
    this.#wings.forEach((wing, index) => {
      const side = index ? -1 : 1;
      wing.scale.x = side;
      wing.rotation = side * (Math.sin(age * 20) * 0.55 - 0.15);
    });
    if (this.#gear) this.#poseFox(game, this.#gear);
    else if (!('mode' in body)) root.alpha = Math.min((LOOT_SECONDS - age) / 2, 1);
  }

  destroy(): void {
    this.root.destroy({ children: true });
    this.shadow.destroy();
  }

  #poseFox(game: Game, { sword, swing, ring }: Gear): void {
    const { fox, time } = game;
    const swung = (time - fox.slashedAt) / SWING_SECONDS;
    const side = fox.slashes % 2 ? 1 : -1;
    this.root.alpha = time - fox.hurtAt < MERCY_SECONDS ? 0.65 : 1;
    const { reach, arc } = powersOf(fox);
    const charge = 1 - Math.max(fox.dashReadyAt - time, 0) / DASH.wait;
    ring.scale.set(charge);
    ring.tint = charge < 1 ? '#8fb8b0' : '#ffe27a';
    swing.visible = swung < 1.3;
    swing.rotation = fox.slashAngle + side * arc * (2 * Math.min(swung, 1) - 1);
    swing.scale.set(reach / 150, (side * reach) / 150);
    sword.position.set(this.#facing * 16, 26);
    if (isDashing(game)) {
      sword.rotation = fox.heading;
      this.#picture.rotation = this.#facing * 0.4;
    } else if (swung < 2) {
      sword.rotation = swing.rotation;
    } else sword.rotation = -Math.PI / 2 + this.#facing * (0.85 + Math.sin(time * 3) * 0.06);
  }
}

interface Gait {
  stretch?: number;
  tilt?: number;
  hop?: number;
  width?: number;
}

function gaitOf(body: Body, pace: number): Gait {
  const { age, kind } = body;
  const { mode, spent, span } = body as Foe;
  const waddle = (rate: number, hop: number): Gait => ({
    tilt: Math.sin(age * rate) * 0.09 * pace,
    hop: Math.abs(Math.sin(age * rate)) * hop * pace,
    stretch: Math.sin(age * 4) * 0.02,
  });
  switch (kind) {
    case 'fox':
      return waddle(15, 11);
    case 'jelly':
      return { stretch: mode === 'resting' ? -0.16 * Math.sin((Math.PI * spent) / span) : 0.1 };
    case 'king':
      return { stretch: mode === 'aiming' ? (-0.22 * spent) / span : Math.sin(age * 5) * 0.035 };
    case 'bomb':
      return mode === 'attacking'
        ? { width: 1 + (0.6 * spent) / span, stretch: (0.26 * spent) / span }
        : waddle(12, 7);
    case 'beetle':
      return mode === 'aiming' ? { tilt: Math.sin(age * 50) * 0.05 } : waddle(18, 4);
    case 'coin':
      return { width: 0.25 + 0.75 * Math.abs(Math.cos(age * 4)), hop: 6 };
    default:
      return { hop: 6 + Math.sin(age * 5) * 5 };
  }
}
