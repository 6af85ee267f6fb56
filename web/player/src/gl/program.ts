/** What WebGL 1 and 2 have in common. Phaser's context is WebGL 1. */

export type GL = WebGLRenderingContext | WebGL2RenderingContext;

export type VertexArrays = Pick<
  WebGL2RenderingContext,
  'createVertexArray' | 'bindVertexArray' | 'deleteVertexArray'
>;

export function isWebGl2(gl: GL): gl is WebGL2RenderingContext {
  return 'texStorage2D' in gl;
}

/** Also turns on what else a mesh needs of WebGL 1. */
export function vertexArraysOf(gl: GL): VertexArrays {
  if (isWebGl2(gl)) return gl;
  gl.getExtension('OES_element_index_uint');
  const extension = gl.getExtension('OES_vertex_array_object');
  return {
    createVertexArray: () => extension?.createVertexArrayOES() as WebGLVertexArrayObject,
    bindVertexArray: (array) => extension?.bindVertexArrayOES(array),
    deleteVertexArray: (array) => extension?.deleteVertexArrayOES(array),
  };
}

/** Asks nothing back, so the page does not wait for the compiler. */
export function link(gl: GL, vertex: string, fragment: string, attributes: string[]): WebGLProgram {
  const program = gl.createProgram();
  const sources = [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const;
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    // The context is lost.
    if (!shader) return program;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  attributes.forEach((name, index) => gl.bindAttribLocation(program, index, name));
  gl.linkProgram(program);
  return program;
}

/** Gives the bound texture room for so many pixels. */
export function allocate(gl: GL, width: number, height: number): void {
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  setFilter(gl, gl.LINEAR);
}

export function setFilter(gl: GL, filter: number): void {
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
}

const VERTEX_ARRAY_BINDING = 0x85b5;

/**
 * Lets `use` bind what it likes, on texture unit 0, and then puts the game's own back. A browser
 * knows all these without waiting for the GPU, which is not so for the blend function.
 */
export function borrowState(gl: GL, arrays: VertexArrays, use: () => void): void {
  const get = <Value>(name: number): Value => gl.getParameter(name) as Value;
  const unit = get<number>(gl.ACTIVE_TEXTURE);
  gl.activeTexture(gl.TEXTURE0);
  const texture = get<WebGLTexture>(gl.TEXTURE_BINDING_2D);
  const program = get<WebGLProgram>(gl.CURRENT_PROGRAM);
  const array = get<WebGLVertexArrayObject>(VERTEX_ARRAY_BINDING);
  const buffer = get<WebGLBuffer>(gl.ARRAY_BUFFER_BINDING);
  const isFlipped = get<boolean>(gl.UNPACK_FLIP_Y_WEBGL);
  const isPremultiplied = get<boolean>(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL);
  const tests = [gl.DEPTH_TEST, gl.CULL_FACE].filter((test) => gl.isEnabled(test));
  tests.forEach((test) => gl.disable(test));
  try {
    use();
  } finally {
    tests.forEach((test) => gl.enable(test));
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, isPremultiplied);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, isFlipped);
    arrays.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.useProgram(program);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.activeTexture(unit);
  }
}
