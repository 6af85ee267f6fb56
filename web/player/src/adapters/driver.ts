/** What every adapter does: it runs a stage on a game's loop, and lays feedback over its objects. */

import { FanfareError } from '../error.js';
import type { MeshRenderer } from '../gl/renderer.js';
import { determinant, invert, type Matrix, multiply } from '../paint/matrix.js';
import type { Game } from '../stage/display.js';
import { openStage } from '../stage/open.js';
import type { LiveStage } from '../stage/stage.js';
import type { Feedback, Pack, PackUrl, Point, Source } from '../types.js';
import type { Target } from '../wire.js';
import type { GameStage, GameStageOptions } from './types.js';

export type AnyPack<Facts = never> = Pack<Facts> | PackUrl<Facts> | Source | readonly Source[];

export const RADIANS = Math.PI / 180;

/** Values that stand in for the game's own while it renders, so that its logic never sees them. */
export class Overrides {
  readonly #undo: (() => void)[] = [];

  set<Owner extends object>(owner: Owner, values: Partial<Owner>): void {
    for (const key of Object.keys(values) as (keyof Owner)[]) {
      const before = owner[key];
      owner[key] = values[key]!;
      this.#undo.push(() => (owner[key] = before));
    }
  }

  onRestore(undo: () => void): void {
    this.#undo.push(undo);
  }

  restore(): void {
    for (let undo; (undo = this.#undo.pop());) undo();
  }
}

export class Driver<Thing extends object> {
  readonly overrides = new Overrides();
  feedback: Feedback;
  /** The game's milliseconds in this frame, and their share of the real ones. */
  delta = 0;
  rate = 1;
  /** All that hit stops and slow motion have taken. */
  lost = 0;
  readonly #bound = new Set<readonly [string, Thing]>();
  #pixels = 0;
  #camera = '';

  static async open<Thing extends object>(
    game: Game,
    pack: AnyPack<unknown>,
    { unit, overlay, ...options }: GameStageOptions,
  ): Promise<Driver<Thing>> {
    if (unit !== undefined && !(unit > 0 && unit < Infinity)) {
      throw new FanfareError(`\`unit\` must be a number above 0, not ${unit}`);
    }
    const root = game.canvas.parentNode;
    const host = root instanceof ShadowRoot ? root.host : root;
    if (!(host instanceof HTMLElement)) {
      throw new FanfareError("the game's canvas is not on the page: add it, then create the stage");
    }
    if (overlay) game = { ...game, gl: undefined };
    return new Driver(
      await openStage(host, pack, { ...options, manual: true, game }),
      game.canvas,
      unit,
    );
  }

  private constructor(
    readonly stage: LiveStage,
    private readonly canvas: HTMLCanvasElement,
    private readonly worldUnit: number | undefined,
  ) {
    this.feedback = stage.feedback();
  }

  /** Nothing, while the stage draws on a canvas of its own. */
  get renderer(): MeshRenderer | undefined {
    return this.stage.display.inGame;
  }

  /** The stage, with what an adapter adds. `locate` gives an object's place in the unit square. */
  extend<Facts, More extends object>(
    locate: (thing: Thing) => Point,
    more: More,
  ): GameStage<Facts, Thing> & More {
    const bind = (name: string, thing: Thing): (() => void) => {
      if (typeof name !== 'string' || typeof thing !== 'object' || !thing) {
        throw new FanfareError("`bind` takes a target's name, and then one of the game's objects");
      }
      const binding = [name, thing] as const;
      this.#bound.add(binding);
      return () => void this.#bound.delete(binding);
    };
    const inStageUnits = (thing: Thing): Point => {
      const [{ x, y }, { width, height }] = [locate(thing), this.stage.viewport];
      return this.stage.toStage({ x: x * width, y: y * height });
    };
    Object.defineProperty(this.stage, 'delta', { get: () => this.delta });
    return Object.assign(this.stage, { bind, locate: inStageUnits }, more) as never;
  }

  /** Starts a frame, before the game's logic. */
  step(time: number): void {
    const [elapsed, before] = [this.stage.step(time), this.feedback.game_time];
    this.feedback = this.stage.feedback();
    this.delta = Math.min(Math.max(this.feedback.game_time - before, 0), elapsed);
    // The engine counts in microseconds, which must not slow a game that nothing slows.
    if (elapsed - this.delta < 0.01) this.delta = elapsed;
    this.rate = elapsed > 0 ? this.delta / elapsed : this.feedback.time_scale;
    this.lost += elapsed - this.delta;
  }

  /** Draws the frame, after the game's logic. `view` leads from its world to the unit square. */
  draw(view?: Matrix): void {
    const { stage, canvas } = this;
    // A new density need not change its size on the page.
    if (this.#pixels !== (this.#pixels = canvas.width * canvas.height)) stage.resize();
    const { width, height } = stage.viewport;
    if (view && width * height > 0) this.#look(multiply([width, 0, 0, height, 0, 0], view));
    stage.draw();
    this.feedback = stage.feedback();
  }

  /** The length of a stage unit, on a canvas that is `width` across. */
  unit(width: number): number {
    const [from, to] = [
      this.stage.toViewport({ x: 0, y: 0 }),
      this.stage.toViewport({ x: 1, y: 0 }),
    ];
    return ((to.x - from.x) * width) / (this.stage.viewport.width || width);
  }

  /** What the camera's feedback does to a picture about its middle. Nothing, at rest. */
  shake(unit: number, middle: Point): Matrix | undefined {
    const { x, y, rotate, zoom } = this.feedback.camera;
    if (x === 0 && y === 0 && rotate === 0 && zoom === 1) return undefined;
    const [cos, sin] = [Math.cos(rotate * RADIANS) * zoom, Math.sin(rotate * RADIANS) * zoom];
    const back: Matrix = [1, 0, 0, 1, -middle.x - x * unit, -middle.y - y * unit];
    return multiply([cos, -sin, sin, cos, middle.x, middle.y], back);
  }

  /** Each bound object that a play now drives. Those that are gone are let go. */
  *targets(isGone: (thing: Thing) => boolean): Iterable<[Thing, Target]> {
    const { targets } = this.feedback;
    for (const binding of this.#bound) {
      const [name, thing] = binding;
      if (isGone(thing)) this.#bound.delete(binding);
      else if (Object.hasOwn(targets, name)) yield [thing, targets[name]!];
    }
  }

  /** Sends the camera that gives this view, in CSS pixels, unless the engine has it. */
  #look(view: Matrix): void {
    const { width, height } = this.stage.viewport;
    const { x, y } = moved(invert(view), { x: width / 2, y: height / 2 });
    const scale = Math.hypot(view[0], view[1]) / this.unit(width);
    const unit = this.worldUnit ?? scale;
    const [zoom, rotate] = [scale / unit, -Math.atan2(view[1], view[0]) / RADIANS];
    const camera = { x, y, unit, zoom, rotate, y_up: determinant(view) < 0 };
    // A world that is scaled to nothing has no camera.
    if (!Number.isFinite(x + y + zoom)) return;
    if (this.#camera === (this.#camera = Object.values(camera).join())) return;
    this.stage.input({ do: 'camera', ...camera });
  }
}

export function moved(matrix: Matrix, { x, y }: Point): Point {
  [, , , , x, y] = multiply(matrix, [1, 0, 0, 1, x, y]);
  return { x, y };
}
