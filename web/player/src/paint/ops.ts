/** The display list as this painter holds it. `display.rs` in the engine says what each part means. */

import type { Font } from '../text/measure.js';
import type { Box, Matrix } from './matrix.js';

export interface Placement {
  transform: Matrix;
  opacity: number;
  blend: GlobalCompositeOperation;
}

export type Geometry = { bounds: Box } & (
  { form: 'rect'; corner: number } | { form: 'circle' } | { form: 'path'; path: Path2D }
);

/** A CSS colour, or a gradient. */
export type Paint = string | Gradient;

export interface Gradient {
  focus: [number, number] | undefined;
  transform: Matrix;
  stops: [offset: number, color: string][];
  /** The canvas's own form of it, made when first drawn. */
  native?: CanvasGradient;
}

export interface Stroke {
  width: number;
  cap: CanvasLineCap;
  join: CanvasLineJoin;
  dash: [on: number, off: number, offset: number];
}

/** A colour, and how far it reaches. */
export interface Edge {
  color: string;
  reach: number;
}

export interface TextStyle {
  font: Font;
  size: number;
  minSize: number;
  width: number;
  lines: number;
  align: [number, number];
  tracking: number;
  lineHeight: number;
  arch: number;
  outline: Edge;
  extrusion: Edge;
}

export interface Plate {
  fill: Paint;
  padding: [number, number];
  corner: number;
  stroke: Edge;
}

export interface Stagger {
  elapsed: number;
  each: number;
  duration: number;
  fromY: number;
  fromScale: number;
}

export interface Shape {
  op: 'shape';
  place: Placement;
  geometry: Geometry;
  style: CanvasFillRule | Stroke;
  paint: Paint;
}

export interface Text {
  op: 'text';
  place: Placement;
  /** Equal for equal strings in equal styles. */
  key: string;
  string: string;
  style: TextStyle;
  fill: Paint;
  shine: Paint | undefined;
  plate: Plate | undefined;
  stagger: Stagger | undefined;
}

export interface Raster {
  op: 'raster';
  place: Placement;
  name: string;
  crop: Box;
  frame: Box;
  fit: 'contain' | 'cover' | 'stretch';
}

export interface Light {
  op: 'light';
  place: Placement;
  sprite: ImageBitmap | HTMLCanvasElement;
}

/** Centre, length, width, angle, colour and alpha. */
export const SPECK_NUMBERS = 7;

export interface Specks {
  op: 'specks';
  place: Placement;
  shape: 'capsule' | 'ellipse' | 'soft' | 'rectangle' | 'glint';
  numbers: Float64Array;
}

export interface Flip {
  op: 'flip';
  place: Placement;
  face: Box;
  angle: number;
  smear: number;
  distance: number;
  inside: Op[];
}

export interface Clip {
  op: 'clip';
  transform: Matrix;
  geometry: Geometry;
  inside: Op[];
}

export type Op = Shape | Text | Raster | Light | Specks | Flip | Clip;

export interface DisplayList {
  /** The whole viewport in stage units. */
  view: Box;
  ops: Op[];
}
