/**
 * Fanfare inside a PixiJS 8 game: drawn in its scene and loop, and driving its camera and sprites.
 *
 * ```js
 * import { createPixiStage } from 'fanfare/pixi';
 *
 * const stage = await createPixiStage(app, pack, { world });
 * stage.bind('slime', slime);
 * ```
 */

import {
  type Application,
  ColorMatrixFilter,
  type Container,
  RenderContainer,
  type RenderOptions,
  type Ticker,
  UPDATE_PRIORITY,
  type WebGLRenderer,
} from 'pixi.js';

import { type AnyPack, Driver, moved, type Overrides, RADIANS } from './adapters/driver.js';
import type { GameStage, GameStageOptions } from './adapters/types.js';
import { FanfareError } from './error.js';
import type { Plane } from './gl/renderer.js';
import { type Matrix, multiply } from './paint/matrix.js';
import type { AnyFacts, Point } from './types.js';
import type { Target } from './wire.js';

export type * from './adapters/types.js';

export interface PixiStageOptions extends GameStageOptions {
  /** What the camera looks at. It shakes, and world layers follow it. By default, `app.stage`. */
  world?: Container;
}

export interface PixiStage<Facts = AnyFacts> extends GameStage<Facts, Container> {
  /** Draws the moments. It starts over all else in `app.stage`, and you may move it. */
  readonly front: Container;
  /** Draws the layers that belong behind your HUD. It starts just over `world`. */
  readonly behind: Container;
}

/** Puts a stage in an application. Hit stops slow its ticker's `deltaMS` and `deltaTime`. */
export async function createPixiStage<Facts = AnyFacts>(
  app: Application,
  pack: AnyPack<Facts>,
  { world: given, ...options }: PixiStageOptions = {},
): Promise<PixiStage<Facts>> {
  if (!app?.renderer) {
    throw new FanfareError('this is no running application: `await app.init()`, then give `app`');
  }
  const { renderer, ticker, screen, stage: root } = app;
  const [world, { gl }] = [given ?? root, renderer as Partial<WebGLRenderer>];
  const driver = await Driver.open<Container>({ canvas: app.canvas, gl }, pack, options);
  const { stage, overrides } = driver;
  const flashes = new WeakMap<Container, ColorMatrixFilter>();

  const draw = (plane: Plane): void => {
    if (!driver.renderer?.has(plane)) return;
    const { state, globalUniforms } = renderer as WebGLRenderer;
    state.setBlend(true);
    state.setBlendMode('normal');
    // Under a filter, the target is a part of the screen.
    const { projectionMatrix, offset } = globalUniforms.globalUniformData;
    const placed: Matrix = [screen.width, 0, 0, screen.height, -offset.x, -offset.y];
    driver.renderer.draw(plane, multiply(termsOf(projectionMatrix), placed));
  };
  const container = (plane: Plane): Container =>
    new RenderContainer({ label: `fanfare-${plane}`, render: () => draw(plane) });
  const [behind, front] = [container('behind'), container('front')];

  const step = (ticker: Ticker): void => {
    driver.step(ticker.lastTime + ticker.elapsedMS);
    ticker.deltaMS *= driver.rate;
    ticker.deltaTime *= driver.rate;
  };
  const hooks = {
    prerender({ container }: RenderOptions): void {
      if (container !== root) return;
      overrides.restore();
      const toUnit: Matrix = [1 / screen.width, 0, 0, 1 / screen.height, 0, 0];
      const isThere = !world.destroyed;
      driver.draw(isThere ? multiply(toUnit, termsOf(world.getGlobalTransform())) : undefined);
      const unit = driver.unit(screen.width);
      for (const [thing, target] of driver.targets(({ destroyed }) => destroyed)) {
        const shift: Matrix = [1, 0, 0, 1, target.x * unit, target.y * unit];
        pose(overrides, thing, shift, target.rotate, [target.scale_x, target.scale_y]);
        overrides.set(thing, { alpha: thing.alpha * target.opacity });
        if (target.flash > 0) flash(overrides, thing, target, flashes);
      }
      const shake = driver.shake(unit, { x: screen.width / 2, y: screen.height / 2 });
      const { rotate, zoom } = driver.feedback.camera;
      if (shake && isThere) pose(overrides, world, shake, -rotate, [zoom, zoom]);
      root.updateLocalTransform();
    },
    postrender({ container }: RenderOptions): void {
      if (container === root) overrides.restore();
    },
    destroy: () => stage.destroy(),
  };

  if (root.destroyed || !app.renderer) stage.destroy();
  else {
    front.zIndex = Number.MAX_SAFE_INTEGER;
    behind.zIndex = world.parent ? world.zIndex : front.zIndex;
    if (world.parent) world.parent.addChildAt(behind, world.parent.getChildIndex(world) + 1);
    else root.addChild(behind);
    root.addChild(front);
    const runners = [renderer.runners.prerender, renderer.runners.postrender];
    for (const runner of [...runners, renderer.runners.destroy]) runner.add(hooks);
    ticker.add(step, undefined, UPDATE_PRIORITY.INTERACTION + 1);
    stage.onDestroy(() => {
      overrides.restore();
      for (const runner of runners) runner.remove(hooks);
      // The application may have destroyed its ticker first.
      app.ticker?.remove(step);
      for (const plane of [behind, front]) plane.destroy();
    });
  }
  const locate = (thing: Container): Point => {
    const { x, y } = thing.getGlobalPosition();
    return { x: x / screen.width, y: y / screen.height };
  };
  return driver.extend(locate, { front, behind });
}

function termsOf({ a, b, c, d, tx, ty }: Container['localTransform']): Matrix {
  return [a, b, c, d, tx, ty];
}

/** Moves an object as `move` does the screen, and turns and scales it about its own pivot. */
function pose(
  overrides: Overrides,
  thing: Container,
  move: Matrix,
  degrees: number,
  [across, down]: [number, number],
): void {
  const { parent, position, scale, rotation } = thing;
  const onScreen = moved(move, parent?.toGlobal(position) ?? position);
  const { x, y } = parent?.toLocal(onScreen) ?? onScreen;
  // A parent of no size has no inverse.
  if (Number.isFinite(x + y)) overrides.set(position, { x, y });
  overrides.set(scale, { x: scale.x * across, y: scale.y * down });
  overrides.set(thing, { rotation: rotation + degrees * RADIANS });
}

/** A tint can only darken, so this takes a filter. */
function flash(
  overrides: Overrides,
  thing: Container,
  { flash: amount, color }: Target,
  flashes: WeakMap<Container, ColorMatrixFilter>,
): void {
  const filter = flashes.get(thing) ?? new ColorMatrixFilter({ resolution: 'inherit' });
  flashes.set(thing, filter);
  filter.reset();
  color.forEach((level, row) => {
    filter.matrix[6 * row] = 1 - amount;
    filter.matrix[5 * row + 4] = level * amount;
  });
  overrides.set(thing, { filters: [...(thing.filters ?? []), filter] });
}
