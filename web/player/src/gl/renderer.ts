/** Draws the engine's meshes in a WebGL context, which may be the game's. */

import type { Screen } from '../../wasm/bindings.js';
import { engine } from '../engine.js';
import type { LoadedPack } from '../pack/pack.js';
import { clearSheet, type Context, newContext } from '../paint/canvas.js';
import { type DrawCall, type Mesh, readMesh, type Upload } from '../paint/commands.js';
import type { Matrix, Pair } from '../paint/matrix.js';
import { Rasteriser } from '../paint/rasteriser.js';
import type { Slots } from '../pictures.js';
import {
  allocate,
  borrowState,
  type GL,
  isWebGl2,
  link,
  setFilter,
  type VertexArrays,
  vertexArraysOf,
} from './program.js';

const VERTEX = `attribute vec2 position, uv; attribute vec4 color; uniform mat3 toClip;
varying vec2 at; varying vec4 tint;
void main() { gl_Position = vec4((toClip * vec3(position, 1)).xy, 0, 1); at = uv; tint = color; }`;
const FRAGMENT = `precision highp float; uniform sampler2D atlas; varying vec2 at; varying vec4 tint;
void main() { gl_FragColor = texture2D(atlas, at) * tint; }`;
const VERTEX_BYTES = 20;

/** From the unit square, whose origin is at the top left, to the whole of a viewport. */
export const WHOLE: Matrix = [2, 0, 0, -2, -1, 1];

export type Plane = 'behind' | 'front';

/** It is of no use once its context has been lost: make another. */
export class MeshRenderer {
  readonly #rasteriser: Rasteriser;
  readonly #arrays: VertexArrays;
  readonly #program: WebGLProgram;
  readonly #array: WebGLVertexArrayObject;
  readonly #vertices: WebGLBuffer;
  readonly #indices: WebGLBuffer;
  #toClip: WebGLUniformLocation | null = null;
  #atlas: WebGLTexture | undefined;
  /** What the commands outside any surface are given. A mesh has none. */
  readonly #nowhere = clearSheet(undefined, 1, 1);
  #cropper: Context | undefined;
  #calls: DrawCall[] = [];
  #size: Pair = [1, 1];

  constructor(
    readonly gl: GL,
    slots: Slots,
  ) {
    this.#rasteriser = new Rasteriser(slots);
    this.#arrays = vertexArraysOf(gl);
    this.#program = link(gl, VERTEX, FRAGMENT, ['position', 'uv', 'color']);
    this.#array = this.#arrays.createVertexArray();
    [this.#vertices, this.#indices] = [gl.createBuffer(), gl.createBuffer()];
    this.#bound(() => {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
      gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX_BYTES, 8);
      gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 16);
      for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    });
  }

  /** Whether the last frame has anything to draw, on one plane or on either. */
  has(plane?: Plane): boolean {
    return this.#on(plane).length > 0;
  }

  /**
   * Sends the GPU the screen's present frame, for so many pixels.
   *
   * @throws DOMException if a slot holds a picture that another origin has not shared.
   */
  prepare(screen: Screen, pack: LoadedPack, width: number, height: number): void {
    [this.#calls, this.#size] = [[], [width, height]];
    this.#rasteriser.frame(screen, pack, [width, height], true, (from, run) => {
      const mesh = readMesh(from);
      run(this.#nowhere);
      if (mesh.calls.length + mesh.uploads.length > 0) this.#bound(() => this.#send(mesh));
      this.#calls = mesh.calls;
    });
  }

  /**
   * Draws that frame on the bound framebuffer. `toClip` places the unit square, which it fills.
   * Blending must be on, as `ONE, ONE_MINUS_SRC_ALPHA`, and is left so.
   */
  draw(plane?: Plane, [a, b, c, d, e, f]: Matrix = WHOLE): void {
    const [{ gl }, calls, [width, height]] = [this, this.#on(plane), this.#size];
    if (calls.length === 0) return;
    const over = gl.ONE_MINUS_SRC_ALPHA;
    this.#bound(() => {
      gl.useProgram(this.#program);
      this.#toClip ??= gl.getUniformLocation(this.#program, 'toClip');
      const toClip = [a / width, b / width, 0, c / height, d / height, 0, e, f, 1];
      gl.uniformMatrix3fv(this.#toClip, false, toClip);
      for (const { first, count, isScreen, isSmooth } of calls) {
        if (isScreen) gl.blendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_COLOR, gl.ONE, over);
        if (!isSmooth) setFilter(gl, gl.NEAREST);
        gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * first);
        if (!isSmooth) setFilter(gl, gl.LINEAR);
        if (isScreen) gl.blendFunc(gl.ONE, over);
      }
    });
  }

  destroy(): void {
    const { gl } = this;
    this.#calls = [];
    gl.deleteProgram(this.#program);
    gl.deleteTexture(this.#atlas ?? null);
    gl.deleteBuffer(this.#vertices);
    gl.deleteBuffer(this.#indices);
    this.#arrays.deleteVertexArray(this.#array);
  }

  #on(plane: Plane | undefined): DrawCall[] {
    return this.#calls.filter(({ isBehind }) => !plane || isBehind === (plane === 'behind'));
  }

  #bound(use: () => void): void {
    const { gl } = this;
    if (gl.isContextLost()) return;
    borrowState(gl, this.#arrays, () => {
      this.#arrays.bindVertexArray(this.#array);
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
      gl.bindTexture(gl.TEXTURE_2D, this.#atlas ?? null);
      use();
    });
  }

  #send({ atlasSize, uploads, vertices, indices }: Mesh): void {
    const { gl } = this;
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    if (!this.#atlas) {
      gl.bindTexture(gl.TEXTURE_2D, (this.#atlas = gl.createTexture()));
      allocate(gl, ...atlasSize);
    }
    for (const upload of uploads) this.#upload(upload);
    const { buffer } = engine.memory;
    gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array(buffer, ...vertices), gl.STREAM_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint8Array(buffer, ...indices), gl.STREAM_DRAW);
  }

  #upload({ surface: { id, width, height }, x, y }: Upload): void {
    const { gl } = this;
    const { canvas } = this.#rasteriser.surfaces[id]!.context;
    if (isWebGl2(gl)) {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
      return;
    }
    // WebGL 1 takes only a whole canvas, and a surface's may be larger than it.
    const cropper = (this.#cropper ??= newContext(1, 1));
    Object.assign(cropper.canvas, { width, height });
    cropper.drawImage(canvas, 0, 0);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, cropper.canvas);
  }
}
