/** The game's one scene: a fire, an anvil, a hammer and a gauge. It knows nothing of Fanfare. */

import Phaser from 'phaser';

import glow from './art/glow.svg';
import hammer from './art/hammer.svg';
import ingot from './art/ingot.svg';
import room from './art/room.svg';
import { BANDS, type Result, resultAt } from './bands.js';

const ADD = Phaser.BlendModes.ADD;
/** Half the gauge's width, and the milliseconds of one sweep there and back. */
const REACH = 330;
const SWEEP = 2200;
const RAISED = 52;
const ANVIL = { x: -10, y: 22 };

export class Smithy extends Phaser.Scene {
  #start!: () => void;
  readonly ready = new Promise<void>((resolve) => (this.#start = resolve));

  #fire!: Phaser.GameObjects.Image;
  #hammer!: Phaser.GameObjects.Image;
  #needle!: Phaser.GameObjects.Graphics;
  #gauge!: Phaser.GameObjects.Graphics;
  #sparks!: Phaser.GameObjects.Particles.ParticleEmitter;
  #heatedAt: number | undefined;

  preload(): void {
    for (const [key, url] of Object.entries({ glow, hammer, ingot, room })) this.load.svg(key, url);
  }

  create(): void {
    this.add.image(0, 0, 'room');
    this.#fire = this.#light(0, -110, 0xff6a1c).setScale(8, 6);
    this.add.particles(0, -48, 'glow', {
      x: { min: -130, max: 130 },
      speedY: { min: -170, max: -60 },
      speedX: { min: -18, max: 18 },
      scaleX: { start: 0.9, end: 0.1 },
      scaleY: { start: 0.7, end: 1.1 },
      alpha: { start: 0.55, end: 0 },
      color: [0xffd98a, 0xff8a24, 0xc02810],
      lifespan: 1100,
      frequency: 28,
      blendMode: ADD,
      advance: 1100,
    });
    this.add.image(ANVIL.x, ANVIL.y + 20, 'ingot');
    this.#light(ANVIL.x, ANVIL.y + 18, 0xff8a2a)
      .setScale(3.6, 1.1)
      .setAlpha(0.7);
    this.#hammer = this.add.image(370, -62, 'hammer').setOrigin(0.96, 0.5).setAngle(RAISED);
    this.#sparks = this.add.particles(ANVIL.x, ANVIL.y, 'glow', {
      angle: { min: 190, max: 350 },
      speed: { min: 300, max: 1000 },
      gravityY: 1500,
      scale: { start: 0.2, end: 0.03 },
      color: [0xffffff, 0xffd45e, 0xff5a14],
      lifespan: { min: 350, max: 900 },
      blendMode: ADD,
      emitting: false,
    });
    this.#drawGauge(296);
    this.#frame();
    this.scale.on(Phaser.Scale.Events.RESIZE, () => this.#frame());
    this.#start();
  }

  override update(time: number): void {
    this.#fire.setAlpha(0.3 + 0.03 * Math.sin(time / 230) + 0.02 * Math.sin(time / 97));
    if (this.#heatedAt === undefined) return;
    this.#needle.x = -REACH * Math.cos((2 * Math.PI * (time - this.#heatedAt)) / SWEEP);
  }

  /** Raises the hammer, and sets the needle going. */
  heat(): void {
    this.#heatedAt = this.game.getTime();
    this.#show(true);
    this.tweens.add({ targets: this.#hammer, angle: RAISED, duration: 400, ease: 'Back.Out' });
  }

  /** Stops the needle, and resolves once the blow has landed. */
  strike(): Promise<Result> {
    this.#heatedAt = undefined;
    const result = resultAt(this.#needle.x / REACH);
    this.tweens.killTweensOf(this.#hammer);
    this.#show(false);
    return new Promise((resolve) => {
      this.tweens.chain({
        targets: this.#hammer,
        tweens: [
          { angle: 0, duration: 90, ease: 'Quad.In', onComplete: () => this.#sparks.explode(60) },
          { angle: 14, duration: 260, ease: 'Cubic.Out', onComplete: () => resolve(result) },
        ],
      });
    });
  }

  flare(): void {
    this.tweens.add({ targets: this.#fire, scaleX: { from: 16, to: 8 }, duration: 900 });
  }

  /** The gauge makes way for the reveal, once the player has seen where the needle stopped. */
  #show(isShown: boolean): void {
    const targets = [this.#gauge, this.#needle];
    this.tweens.killTweensOf(targets);
    this.tweens.add({ targets, alpha: Number(isShown), duration: 200, delay: isShown ? 0 : 450 });
  }

  #light(x: number, y: number, color: number): Phaser.GameObjects.Image {
    return this.add.image(x, y, 'glow').setTint(color).setBlendMode(ADD);
  }

  #drawGauge(y: number): void {
    const gauge = (this.#gauge = this.add.graphics({ y }));
    gauge.fillStyle(0x120a0b).fillRoundedRect(-REACH - 12, -24, 2 * REACH + 24, 48, 12);
    gauge.lineStyle(3, 0xa9793f).strokeRoundedRect(-REACH - 12, -24, 2 * REACH + 24, 48, 12);
    for (const { within, color } of BANDS.toReversed()) {
      const half = within * REACH;
      gauge.fillStyle(0x120a0b).fillRect(-half - 3, -13, 2 * half + 6, 26);
      gauge.fillStyle(color).fillRect(-half, -13, 2 * half, 26);
    }
    gauge.fillStyle(0xffffff, 0.16).fillRect(-REACH, -13, 2 * REACH, 9);
    this.#needle = this.add.graphics({ x: -REACH, y });
    this.#needle
      .fillStyle(0x120a0b)
      .fillRect(-6, -26, 12, 54)
      .fillTriangle(-19, -45, 19, -45, 0, -16);
    this.#needle
      .fillStyle(0xfff6e0)
      .fillRect(-3, -26, 6, 51)
      .fillTriangle(-13, -42, 13, -42, 0, -22);
  }

  #frame(): void {
    const { width, height } = this.scale;
    this.cameras.main.setZoom(Math.min(width / 780, height / 900)).centerOn(0, 0);
  }
}
