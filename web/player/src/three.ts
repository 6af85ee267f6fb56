/**
 * Fanfare inside a three.js game: drawn by its renderer, and driving its camera and objects.
 *
 * ```js
 * import { createThreeStage } from 'fanfare/three';
 *
 * const stage = await createThreeStage(renderer, pack);
 * renderer.setAnimationLoop((time) => {
 *   update(stage.tick(time));
 *   stage.render(scene, camera);
 * });
 * ```
 */

import {
  type Camera,
  Color,
  type Material,
  Matrix4,
  type Mesh,
  NormalBlending,
  type Object3D,
  Quaternion,
  SRGBColorSpace,
  Vector3,
  type WebGLRenderer,
} from 'three';

import { type AnyPack, Driver, type Overrides, RADIANS } from './adapters/driver.js';
import type { GameStage, GameStageOptions } from './adapters/types.js';
import { FanfareError } from './error.js';
import { type Plane, WHOLE } from './gl/renderer.js';
import { invert, type Matrix, multiply } from './paint/matrix.js';
import type { AnyFacts, Point } from './types.js';
import type { Target } from './wire.js';

export type * from './adapters/types.js';

/** A `WebGLRenderer`. With any other, the stage draws on a canvas of its own, over the game's. */
export interface ThreeRenderer {
  readonly domElement: HTMLCanvasElement;
  render(scene: Object3D, camera: Camera): unknown;
}

export interface RenderSteps {
  /** Draws the game in place of `renderer.render`, as an `EffectComposer` does. */
  world?: () => void;
  /** Draws your HUD: over the layers that belong behind it, and under the rest. */
  hud?: () => void;
}

export interface ThreeStage<Facts = AnyFacts> extends GameStage<Facts, Object3D> {
  /** Starts a frame at this time, and returns its `delta`. Call it before the game's logic. */
  tick(now: number): number;
  /** Renders the scene with the feedback laid over it, and then the moments. */
  render(scene: Object3D, camera: Camera, steps?: RenderSteps): void;
}

/** Puts a stage on a renderer. Moments are drawn after tone mapping, so their colours stay exact. */
export async function createThreeStage<Facts = AnyFacts>(
  renderer: ThreeRenderer,
  pack: AnyPack<Facts>,
  options: GameStageOptions = {},
): Promise<ThreeStage<Facts>> {
  if (!(renderer?.domElement instanceof HTMLCanvasElement)) {
    throw new FanfareError("this is no renderer: give three.js's `WebGLRenderer`");
  }
  const webGl = 'isWebGLRenderer' in renderer ? (renderer as unknown as WebGLRenderer) : undefined;
  const game = { canvas: renderer.domElement, gl: webGl?.getContext() };
  const driver = await Driver.open<Object3D>(game, pack, options);
  const { stage, overrides } = driver;
  const copies = new WeakMap<Object3D, Material[]>();
  let lastCamera: Camera | undefined;

  const draw = (plane: Plane): void => {
    // A frame that goes to a texture is not the screen's.
    if (!webGl || !driver.renderer?.has(plane) || webGl.getRenderTarget()) return;
    const { state } = webGl;
    const setBlending = state.setBlending.bind(state) as (...terms: unknown[]) => void;
    setBlending(NormalBlending, ...Array<undefined>(8), true);
    state.buffers.color.setMask(true);
    state.buffers.stencil.setTest(false);
    state.disable(driver.renderer.gl.SAMPLE_ALPHA_TO_COVERAGE);
    driver.renderer.draw(plane);
  };

  const render = (scene: Object3D, camera: Camera, { world, hud }: RenderSteps = {}): void => {
    lastCamera = camera;
    camera.updateWorldMatrix(true, false);
    driver.draw(viewOf(camera));
    const { width, height } = stage.viewport;
    const unit = driver.unit(width);
    try {
      // Nothing tells that an object is gone, so its binding is the game's to end.
      for (const [thing, target] of width * height > 0 ? driver.targets(() => false) : []) {
        const shift = new Vector3((2 * target.x) / width, (-2 * target.y) / height);
        pose(overrides, thing, target, shift.multiplyScalar(unit), camera);
        if (target.flash > 0 || target.opacity !== 1) repaint(overrides, thing, target, copies);
      }
      const shake = driver.shake(unit, { x: width / 2, y: height / 2 });
      const toClip = multiply(WHOLE, [1 / width, 0, 0, 1 / height, 0, 0]);
      if (shake && width * height > 0) {
        project(overrides, camera, multiply(toClip, multiply(shake, invert(toClip))));
      }
      if (world) world();
      else renderer.render(scene, camera);
    } finally {
      overrides.restore();
    }
    draw('behind');
    hud?.();
    draw('front');
  };

  const tick = (now: number): number => {
    driver.step(now);
    return driver.delta;
  };
  const locate = (thing: Object3D): Point => {
    if (!lastCamera) throw new FanfareError('`locate` needs a camera: call `render` once first');
    return inUnitSquare(thing.getWorldPosition(new Vector3()), lastCamera);
  };
  return driver.extend(locate, { tick, render });
}

function inUnitSquare(point: Vector3, camera: Camera): Point {
  const { x, y } = point.project(camera);
  return { x: (1 + x) / 2, y: (1 - y) / 2 };
}

/** The plane z = 0, as it looks in the middle of the screen. Nothing, if that misses it. */
function viewOf(camera: Camera): Matrix | undefined {
  const [near, far] = [-1, 1].map((z) => new Vector3(0, 0, z).unproject(camera)) as [
    Vector3,
    Vector3,
  ];
  const share = near.z / (near.z - far.z);
  if (!(share >= 0 && share <= 1)) return undefined;
  const { x, y } = near.lerp(far, share);
  const step = 1e-3;
  const across = inUnitSquare(new Vector3(x + step, y), camera);
  const up = inUnitSquare(new Vector3(x, y + step), camera);
  const slopes = [across.x, across.y, up.x, up.y].map((term) => (term - 0.5) / step);
  return multiply([...slopes, 0.5, 0.5] as unknown as Matrix, [1, 0, 0, 1, -x, -y]);
}

/** Moving the projection moves the picture, and shows more of the scene where it leaves an edge. */
function project(overrides: Overrides, camera: Camera, [a, b, c, d, e, f]: Matrix): void {
  const move = new Matrix4().set(a, c, 0, e, b, d, 0, f, 0, 0, 1, 0, 0, 0, 0, 1);
  const { projectionMatrix, projectionMatrixInverse } = camera;
  overrides.set(projectionMatrix, { elements: move.multiply(projectionMatrix).elements });
  overrides.set(projectionMatrixInverse, { elements: move.clone().invert().elements });
}

/** It moves and turns in the plane of the screen. `shift` is in clip space. */
function pose(
  overrides: Overrides,
  thing: Object3D,
  target: Target,
  shift: Vector3,
  camera: Camera,
): void {
  const { parent, position, scale, quaternion, rotation } = thing;
  const place = thing.getWorldPosition(new Vector3()).project(camera).add(shift).unproject(camera);
  const { x, y, z } = parent?.worldToLocal(place) ?? place;
  if (shift.lengthSq() > 0 && Number.isFinite(x + y + z)) overrides.set(position, { x, y, z });
  const { scale_x: wide, scale_y: tall } = target;
  overrides.set(scale, { x: scale.x * wide, y: scale.y * tall, z: scale.z * wide });
  if (target.rotate === 0) return;
  const [turned, angles] = [quaternion.clone(), rotation.clone()];
  const axis = camera.getWorldDirection(new Vector3());
  if (parent) axis.applyQuaternion(parent.getWorldQuaternion(new Quaternion()).invert());
  quaternion.premultiply(new Quaternion().setFromAxisAngle(axis, target.rotate * RADIANS));
  overrides.onRestore(() => {
    quaternion.copy(turned);
    // A turn has many sets of angles, and the game may be counting on its own.
    if (!rotation.equals(angles)) rotation.copy(angles);
  });
}

/** Objects share materials, so each is drawn with copies. */
function repaint(
  overrides: Overrides,
  thing: Object3D,
  { flash, opacity, color }: Target,
  copies: WeakMap<Object3D, Material[]>,
): void {
  const light = new Color().setRGB(...color, SRGBColorSpace);
  thing.traverse((part) => {
    const { material } = part as Partial<Mesh>;
    if (!material) return;
    const old = copies.get(part);
    const made = [material].flat().map((own, index) => {
      const copy = old?.[index]?.type === own.type ? old[index].copy(own) : own.clone();
      // A copy leaves out the game's changes to the shader.
      const { onBeforeCompile, customProgramCacheKey } = own as unknown as Record<string, unknown>;
      Object.assign(copy, { onBeforeCompile, customProgramCacheKey });
      const lit = copy as { color?: Color; emissive?: Color; emissiveIntensity?: number };
      if (lit.emissive) {
        lit.emissive.multiplyScalar(lit.emissiveIntensity ?? 1).lerp(light, flash);
        lit.emissiveIntensity = 1;
        lit.color?.multiplyScalar(1 - flash);
      } else lit.color?.lerp(light, flash);
      copy.opacity *= opacity;
      copy.transparent ||= opacity < 1;
      copy.needsUpdate = true;
      return copy;
    });
    copies.set(part, made);
    overrides.set(part as Mesh, { material: Array.isArray(material) ? made : made[0] });
  });
}
