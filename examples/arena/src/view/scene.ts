/** Draws a game with Pixi. It has only what play needs: all the rest is Fanfare's. */

import { Application, Container, Graphics } from 'pixi.js';

import { bodiesOf } from '../rules/game.js';
import type { Body, Game } from '../rules/state.js';
import type { Vector } from '../rules/vector.js';
import { loadArt } from './art.js';
import { Figure } from './figure.js';
import { FOREST, groundOf } from './ground.js';
import { warnOf } from './signs.js';

/** The sizes of Fanfare's stage. The field fits the screen as that does, so places need no converting. */
const [WIDE, TALL] = [
  { x: 1920, y: 1080 },
  { x: 1080, y: 1920 },
];

/** A body stays in sight for a few frames after it is gone, so that its death can flash it. */
const LINGER_SECONDS = 0.05;

export class Scene {
  readonly world = new Container();
  field: Vector = WIDE;
  onSprite?: (name: string, sprite: Container) => void;

  readonly #ground = new Container();
  readonly #signs = new Graphics();
  readonly #shadows = new Container();
  readonly #cast = new Container({ sortableChildren: true });
  readonly #figures = new Map<Body, Figure>();

  static async open(host: HTMLElement): Promise<Scene> {
    const app = new Application();
    const resolution = Math.min(devicePixelRatio, 2);
    const options = { resizeTo: host, background: FOREST, resolution, autoDensity: true };
    await Promise.all([app.init(options), loadArt()]);
    host.append(app.canvas);
    return new Scene(app);
  }

  private constructor(readonly app: Application) {
    app.stage.addChild(this.world).addChild(this.#ground, this.#signs, this.#shadows, this.#cast);
    app.renderer.on('resize', () => this.#fit());
    this.#fit();
  }

  show(game: Game): void {
    const bodies = new Set(bodiesOf(game));
    this.#remove((body, { posedAt }) => !bodies.has(body) && game.time - posedAt > LINGER_SECONDS);
    for (const body of bodies) (this.#figures.get(body) ?? this.#add(body)).pose(game);
    this.#signs.clear();
    for (const foe of game.foes) warnOf(this.#signs, foe);
  }

  clear(): void {
    this.#remove(() => true);
  }

  #add(body: Body): Figure {
    const figure = new Figure(body);
    this.#figures.set(body, figure);
    this.#shadows.addChild(figure.shadow);
    this.onSprite?.(body.id, this.#cast.addChild(figure.root));
    return figure;
  }

  #remove(isGone: (body: Body, figure: Figure) => boolean): void {
    for (const [body, figure] of this.#figures) {
      if (!isGone(body, figure)) continue;
      figure.destroy();
      this.#figures.delete(body);
    }
  }

  #fit(): void {
    const { width, height } = this.app.screen;
    const field = height > width ? TALL : WIDE;
    if (field !== this.field || this.#ground.children.length === 0) {
      for (const old of this.#ground.removeChildren()) old.destroy({ children: true });
      this.#ground.addChild(groundOf((this.field = field)));
    }
    const scale = Math.min(width / field.x, height / field.y);
    this.#ground.cacheAsTexture(false);
    this.#ground.cacheAsTexture({
      resolution: Math.min(scale * this.app.renderer.resolution, 1.5),
    });
    this.world.scale.set(scale);
    this.world.position.set((width - field.x * scale) / 2, (height - field.y * scale) / 2);
  }
}
