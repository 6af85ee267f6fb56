/** A WebGL 2 canvas of the player's own. */

import { allocate, link } from './program.js';
import type { MeshRenderer } from './renderer.js';

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;
let isReal: boolean | undefined;

/** Without a GPU, a browser's Canvas2D is the quicker of the two. */
export function hasGpu(): boolean {
  if (isReal !== undefined) return isReal;
  const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  const gl = canvas.getContext('webgl2', { failIfMajorPerformanceCaveat: true });
  if (!gl) return (isReal = false);
  const plain = gl.getParameter(gl.RENDERER) as string;
  // Firefox gives the true name at once, and warns of the extension.
  const unmasked = plain === 'WebKit WebGL' && gl.getExtension('WEBGL_debug_renderer_info');
  const name = unmasked ? (gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL) as string) : plain;
  release(gl);
  return (isReal = !SOFTWARE.test(name));
}

export function openContext(
  canvas: HTMLCanvasElement,
  preserveDrawingBuffer = false,
): WebGL2RenderingContext | null {
  return canvas.getContext('webgl2', { antialias: false, depth: false, preserveDrawingBuffer });
}

/** A page has few contexts, and past them the browser takes the oldest, which is the game's. */
export function release(gl: WebGL2RenderingContext): void {
  gl.getExtension('WEBGL_lose_context')?.loseContext();
}

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
const FRAGMENT = `#version 300 es
precision mediump float; uniform sampler2D frame; out vec4 color;
void main() {
  color = texelFetch(frame, ivec2(gl_FragCoord.xy), 0);
  color.a = max(max(color.r, color.g), max(color.b, color.a));
}`;

/**
 * Shows frames on the canvas. Added light has colour and no alpha, which WebGL leaves undefined on a
 * page and a wide-gamut screen may drop. So a frame is drawn aside, and given the least alpha it can have.
 */
export class Presenter {
  readonly #program: WebGLProgram;
  readonly #frame: WebGLTexture;
  readonly #framebuffer: WebGLFramebuffer;
  #size = '';
  #isBlank = true;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#program = link(gl, VERTEX, FRAGMENT, []);
    this.#frame = gl.createTexture();
    this.#framebuffer = gl.createFramebuffer();
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  show(renderer: MeshRenderer, width: number, height: number): void {
    const { gl } = this;
    const wasBlank = this.#isBlank;
    this.#isBlank = !renderer.has();
    if (wasBlank && this.#isBlank && this.#size) return;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    if (this.#size !== (this.#size = `${width} ${height}`)) {
      Object.assign(gl.canvas, { width, height });
      gl.bindTexture(gl.TEXTURE_2D, this.#frame);
      allocate(gl, width, height);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#frame, 0);
      gl.viewport(0, 0, width, height);
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    renderer.draw();
    gl.disable(gl.BLEND);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.useProgram(this.#program);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
