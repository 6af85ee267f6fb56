/**
 * Fanfare inside a Phaser 3 or 4 scene: drawn by its renderer, and driving its camera, clock and sprites.
 *
 * ```js
 * import { createPhaserStage } from 'fanfare/phaser';
 *
 * const stage = await createPhaserStage(scene, pack);
 * stage.bind('slime', slime);
 * ```
 */

import type Phaser from 'phaser';

import { type AnyPack, Driver, moved, type Overrides } from './adapters/driver.js';
import { flash, pose, type Thing } from './adapters/phaser-objects.js';
import type { GameStage, GameStageOptions } from './adapters/types.js';
import { FanfareError } from './error.js';
import { WHOLE } from './gl/renderer.js';
import { type Matrix, multiply } from './paint/matrix.js';
import type { AnyFacts, Point } from './types.js';

export type * from './adapters/types.js';

type Camera = Phaser.Cameras.Scene2D.Camera;
type Transform = Phaser.GameObjects.Components.TransformMatrix;
type WebGLRenderer = Phaser.Renderer.WebGL.WebGLRenderer;
type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;
/** Phaser 3 has the first alone, and leaves the scroll out of it. */
type Matrices = { matrix: Transform; matrixCombined?: Transform };

export interface PhaserStageOptions extends GameStageOptions {
  /** The camera that looks at the world. It shakes, and world layers follow it. By default, the main one. */
  camera?: Camera;
}

export interface PhaserStage<Facts = AnyFacts> extends GameStage<
  Facts,
  Phaser.GameObjects.GameObject
> {
  /** Draws the layers that belong behind your HUD. It starts over all else that `camera` sees. */
  readonly behind: Phaser.GameObjects.Extern;
}

/**
 * Puts a stage in a scene, until that shuts down. Moments draw over every scene, and play through
 * the game's audio. Hit stops slow the scene's `update`, physics, timers, tweens and animations.
 */
export async function createPhaserStage<Facts = AnyFacts>(
  scene: Phaser.Scene,
  pack: AnyPack<Facts>,
  { camera = scene?.cameras?.main, ...options }: PhaserStageOptions = {},
): Promise<PhaserStage<Facts>> {
  if (!scene?.sys?.game || !camera) {
    throw new FanfareError("this is no running scene: give `this`, in a scene's `create`");
  }
  const { sys } = scene;
  const { game, events } = sys;
  const renderer = game.renderer as WebGLRenderer;
  const audio = (game.sound as Partial<Phaser.Sound.WebAudioSoundManager>).destination;

  // A scene destroys its objects as it ends, which may be while the pack loads.
  let isOver = false;
  let end = (): void => {};
  const ended = (): void => {
    isOver = true;
    end();
  };
  const behind = sys.add.extern().setDepth(Number.MAX_SAFE_INTEGER).setScrollFactor(0);
  behind.once('destroy', ended);
  const driver = await Driver.open<Thing>({ canvas: game.canvas, gl: renderer.gl }, pack, {
    audio,
    ...options,
  }).catch((fault: unknown) => {
    behind.destroy();
    throw fault;
  });
  const { stage, overrides } = driver;
  end = () => stage.destroy();
  const toUnit = (): Matrix => [1 / game.scale.width, 0, 0, 1 / game.scale.height, 0, 0];
  const locate = (thing: Thing): Point => {
    const { tx: x, ty: y } = thing.getWorldTransformMatrix();
    return moved(multiply(toUnit(), viewOf(camera, thing)), { x, y });
  };
  const extended = driver.extend(locate, { behind }) as unknown as PhaserStage<Facts>;
  if (isOver) {
    stage.destroy();
    return extended;
  }

  const listen = (
    on: Phaser.Events.EventEmitter,
    name: string,
    run: (time: number) => void,
  ): void => {
    on.on(name, run);
    stage.onDestroy(() => on.off(name, run));
  };
  const wrap = <Owner, Key extends keyof Owner>(
    owner: Owner,
    key: Key,
    by: Wrapper<Owner[Key]>,
  ): void => {
    const inner = (owner[key] as () => unknown).bind(owner) as Owner[Key];
    let outer = by(inner);
    // Another stage may since have wrapped this one.
    owner[key] = ((...given: []) => (outer as () => unknown)(...given)) as Owner[Key];
    stage.onDestroy(() => (outer = inner));
  };

  // On the game's loop, so that a moment plays on over a paused scene.
  let isDrawn = false;
  listen(game.events, 'prestep', (time) => {
    driver.step(time);
    isDrawn = false;
  });
  wrap(sys, 'step', (step) => (time, delta) => step(time - driver.lost, delta * driver.rate));
  // Tweens keep a clock of their own.
  wrap(scene.tweens, 'getDelta', (getDelta) => (tick) => getDelta(tick) * driver.rate);

  // Only now has the camera followed its target.
  wrap(camera as Camera & { preRender: () => void }, 'preRender', (preRender) => () => {
    overrides.restore();
    preRender();
    driver.draw(multiply(toUnit(), viewOf(camera)));
    isDrawn = true;
    const unit = driver.unit(game.scale.width);
    for (const [thing, target] of driver.targets(({ scene }) => !scene)) {
      pose(overrides, thing, target, unit, viewOf(camera));
      if (target.flash > 0) flash(overrides, thing, target);
    }
    shake(overrides, driver, camera, unit);
  });

  behind.render = (_: WebGLRenderer, on: DrawingContext | Camera): void => {
    const context = 'beginDraw' in on ? on : undefined;
    if ((context?.camera ?? on) !== camera || !driver.renderer?.has('behind')) return;
    ready(renderer, context);
    if (!context || context.useCanvas) return driver.renderer.draw('behind');
    // A camera with filters draws on a texture of its own size.
    const [{ width, height }, whole] = [context, game.scale];
    const [left, top] = [camera.x / width, camera.y / height];
    const part: Matrix = [whole.width / width, 0, 0, whole.height / height, -left, -top];
    driver.renderer.draw('behind', multiply(WHOLE, part));
  };

  listen(renderer, 'postrender', () => {
    overrides.restore();
    if (!isDrawn) driver.draw();
    if (!sys.isVisible() || !driver.renderer?.has('front')) return;
    ready(renderer, renderer.baseDrawingContext);
    driver.renderer.draw('front');
  });
  listen(events, 'sleep', () => stage.interrupt('scene'));
  listen(events, 'wake', () => stage.resume('scene'));
  stage.onDestroy(() => {
    overrides.restore();
    if (!isOver) behind.destroy();
  });
  return extended;
}

type Wrapper<Method> = (inner: Method) => Method;

/** Binds what is being drawn on, with plain blending. Phaser 3 has no drawing contexts. */
function ready(renderer: WebGLRenderer, context: DrawingContext | undefined): void {
  if (!context) return (renderer as unknown as { setBlendMode(mode: 0): void }).setBlendMode(0);
  context.beginDraw();
  renderer.glWrapper.update({ blend: renderer.blendModes[0] as never });
}

/** From the world to the game's pixels, as the camera is now. */
function viewOf(camera: Camera, { scrollFactorX = 1, scrollFactorY = 1 } = {}): Matrix {
  const { x, y, width, height, originX, originY, zoomX, zoomY, scrollX, scrollY } = camera;
  const { rotation } = camera as unknown as { rotation: number };
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const [across, down] = [width * originX, height * originY];
  return multiply(
    [cos * zoomX, sin * zoomX, -sin * zoomY, cos * zoomY, x + across, y + down],
    [1, 0, 0, 1, -scrollX * scrollFactorX - across, -scrollY * scrollFactorY - down],
  );
}

function shake(overrides: Overrides, driver: Driver<Thing>, camera: Camera, unit: number): void {
  const { matrix, matrixCombined } = camera as unknown as Matrices;
  const lay = (on: Transform, left: number, top: number): void => {
    const move = driver.shake(unit, { x: left + camera.width / 2, y: top + camera.height / 2 });
    if (!move) return;
    const [a, b, c, d, e, f] = multiply(move, [on.a, on.b, on.c, on.d, on.e, on.f]);
    overrides.set(on, { a, b, c, d, e, f });
  };
  if (matrixCombined) lay(matrix, 0, 0);
  lay(matrixCombined ?? matrix, camera.x, camera.y);
}
