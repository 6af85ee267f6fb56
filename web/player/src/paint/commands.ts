// Written by `cargo xtask generate`. The engine's `lower/command.rs` says what each part means.

import type { Decoder } from './decoder.js';
import type { Box, Matrix, Pair } from './matrix.js';

export type Backing = { runs: Array<PlacedRun>; key: number | undefined; place: Placement; bounds: Box; color: string; reach: number; depth: number };

export function readBacking(from: Decoder): Backing {
  return { runs: from.list(() => readPlacedRun(from)), key: from.boolean() ? from.number() : undefined, place: readPlacement(from), bounds: from.box(), color: from.color(), reach: from.number(), depth: from.number() };
}

export type Blend =
  | 'Normal'
  | 'Add'
  | 'Screen';

export function readBlend(from: Decoder): Blend {
  switch (from.number()) {
    case 0: return 'Normal';
    case 1: return 'Add';
    default: return 'Screen';
  }
}

export type Cell = { name: string; crop: Box };

export function readCell(from: Decoder): Cell {
  return { name: from.string(), crop: from.box() };
}

export type Command =
  | { is: 'Shape'; shape: Shape }
  | { is: 'Flood'; place: Placement; paint: Paint }
  | { is: 'FillRun'; fill: FillRun }
  | { is: 'Backing'; backing: Backing }
  | { is: 'Raster'; raster: Raster }
  | { is: 'Light'; light: Light }
  | { is: 'Particles'; particles: Particles }
  | { is: 'Sprites'; batch: SpriteBatch }
  | { is: 'Ribbon'; ribbon: Ribbon }
  | { is: 'PushClip'; transform: Matrix; geometry: Geometry }
  | { is: 'PopClip' }
  | { is: 'Begin'; surface: Surface }
  | { is: 'Finish' }
  | { is: 'Filter'; surface: Surface; filter: Filter }
  | { is: 'Composite'; composite: Composite }
  | { is: 'Turn'; turn: Turn };

export function readCommand(from: Decoder): Command {
  switch (from.number()) {
    case 0: return { is: 'Shape', shape: readShape(from) };
    case 1: return { is: 'Flood', place: readPlacement(from), paint: readPaint(from) };
    case 2: return { is: 'FillRun', fill: readFillRun(from) };
    case 3: return { is: 'Backing', backing: readBacking(from) };
    case 4: return { is: 'Raster', raster: readRaster(from) };
    case 5: return { is: 'Light', light: readLight(from) };
    case 6: return { is: 'Particles', particles: readParticles(from) };
    case 7: return { is: 'Sprites', batch: readSpriteBatch(from) };
    case 8: return { is: 'Ribbon', ribbon: readRibbon(from) };
    case 9: return { is: 'PushClip', transform: from.matrix(), geometry: readGeometry(from) };
    case 10: return { is: 'PopClip' };
    case 11: return { is: 'Begin', surface: readSurface(from) };
    case 12: return { is: 'Finish' };
    case 13: return { is: 'Filter', surface: readSurface(from), filter: readFilter(from) };
    case 14: return { is: 'Composite', composite: readComposite(from) };
    default: return { is: 'Turn', turn: readTurn(from) };
  }
}

export type Composite = { surface: Surface; part: Box; place: Placement; isSmooth: boolean };

export function readComposite(from: Decoder): Composite {
  return { surface: readSurface(from), part: from.box(), place: readPlacement(from), isSmooth: from.boolean() };
}

export type DrawCall = { first: number; count: number; isScreen: boolean; isSmooth: boolean; isBehind: boolean };

export function readDrawCall(from: Decoder): DrawCall {
  return { first: from.number(), count: from.number(), isScreen: from.boolean(), isSmooth: from.boolean(), isBehind: from.boolean() };
}

export type DrawnSprite = { surface: Surface; key: number };

export function readDrawnSprite(from: Decoder): DrawnSprite {
  return { surface: readSurface(from), key: from.number() };
}

export type FillRun = { run: Run; place: Placement; fill: Paint; shine: Paint | undefined; paintSpace: Matrix };

export function readFillRun(from: Decoder): FillRun {
  return { run: from.kept(() => readRun(from)), place: readPlacement(from), fill: readPaint(from), shine: from.boolean() ? readPaint(from) : undefined, paintSpace: from.matrix() };
}

export type Filter =
  | { is: 'Blur'; weights: Array<number> }
  | { is: 'Multiply'; color: string }
  | { is: 'Mix'; color: string }
  | { is: 'Saturate'; amount: number }
  | { is: 'Highlights'; threshold: number }
  | { is: 'Spread'; color: string; radius: number }
  | { is: 'Split'; by: Pair }
  | { is: 'Keep'; other: Surface }
  | { is: 'Erase'; other: Surface }
  | { is: 'Cover'; other: Surface };

export function readFilter(from: Decoder): Filter {
  switch (from.number()) {
    case 0: return { is: 'Blur', weights: from.list(() => from.number()) };
    case 1: return { is: 'Multiply', color: from.color() };
    case 2: return { is: 'Mix', color: from.color() };
    case 3: return { is: 'Saturate', amount: from.number() };
    case 4: return { is: 'Highlights', threshold: from.number() };
    case 5: return { is: 'Spread', color: from.color(), radius: from.number() };
    case 6: return { is: 'Split', by: from.pair() };
    case 7: return { is: 'Keep', other: readSurface(from) };
    case 8: return { is: 'Erase', other: readSurface(from) };
    default: return { is: 'Cover', other: readSurface(from) };
  }
}

export type Fit =
  | 'Contain'
  | 'Cover'
  | 'Stretch';

export function readFit(from: Decoder): Fit {
  switch (from.number()) {
    case 0: return 'Contain';
    case 1: return 'Cover';
    default: return 'Stretch';
  }
}

export type Geometry =
  | { is: 'Rect'; rect: Box; corner: number }
  | { is: 'Circle'; radius: number }
  | { is: 'Path'; path: Path };

export function readGeometry(from: Decoder): Geometry {
  switch (from.number()) {
    case 0: return { is: 'Rect', rect: from.box(), corner: from.number() };
    case 1: return { is: 'Circle', radius: from.number() };
    default: return { is: 'Path', path: from.kept(() => readPath(from)) };
  }
}

export type Gradient = { focus: Pair | undefined; transform: Matrix; stops: Array<Stop> };

export function readGradient(from: Decoder): Gradient {
  return { focus: from.boolean() ? from.pair() : undefined, transform: from.matrix(), stops: from.list(() => readStop(from)) };
}

export type Light = { place: Placement; key: number; spec: number };

export function readLight(from: Decoder): Light {
  return { place: readPlacement(from), key: from.number(), spec: from.number() };
}

export type Mesh = { atlasSize: [number, number]; uploads: Array<Upload>; calls: Array<DrawCall>; vertices: [number, number]; indices: [number, number] };

export function readMesh(from: Decoder): Mesh {
  return { atlasSize: [from.number(), from.number()], uploads: from.list(() => readUpload(from)), calls: from.list(() => readDrawCall(from)), vertices: [from.number(), from.number()], indices: [from.number(), from.number()] };
}

export type Paint =
  | { is: 'Solid'; color: string }
  | { is: 'Gradient'; gradient: Gradient };

export function readPaint(from: Decoder): Paint {
  switch (from.number()) {
    case 0: return { is: 'Solid', color: from.color() };
    default: return { is: 'Gradient', gradient: from.kept(() => readGradient(from)) };
  }
}

export type Particle = { center: [number, number]; length: number; width: number; angle: number; color: Pair; frame: number };

export function readParticle(from: Decoder): Particle {
  return { center: [from.number(), from.number()], length: from.number(), width: from.number(), angle: from.number(), color: from.pair(), frame: from.number() };
}

export type ParticleShape =
  | 'Capsule'
  | 'Ellipse'
  | 'Soft'
  | 'Rectangle'
  | 'Glint';

export function readParticleShape(from: Decoder): ParticleShape {
  switch (from.number()) {
    case 0: return 'Capsule';
    case 1: return 'Ellipse';
    case 2: return 'Soft';
    case 3: return 'Rectangle';
    default: return 'Glint';
  }
}

export type Particles = { place: Placement; shape: ParticleShape; range: Array<Particle> };

export function readParticles(from: Decoder): Particles {
  return { place: readPlacement(from), shape: readParticleShape(from), range: from.list(() => readParticle(from)) };
}

export type Path = { curve: Path2D; bounds: Box; length: number; key: number };

export function readPath(from: Decoder): Path {
  return { curve: from.path(), bounds: from.box(), length: from.number(), key: from.number() };
}

export type PlacedRun = { run: Run; transform: Matrix };

export function readPlacedRun(from: Decoder): PlacedRun {
  return { run: from.kept(() => readRun(from)), transform: from.matrix() };
}

export type Placement = { transform: Matrix; opacity: number; blend: Blend };

export function readPlacement(from: Decoder): Placement {
  return { transform: from.matrix(), opacity: from.number(), blend: readBlend(from) };
}

export type Raster = { place: Placement; name: string; crop: Box; size: Pair; fit: Fit; isSmooth: boolean };

export function readRaster(from: Decoder): Raster {
  return { place: readPlacement(from), name: from.kept(() => from.string()), crop: from.box(), size: from.pair(), fit: readFit(from), isSmooth: from.boolean() };
}

export type Ribbon = { place: Placement; range: Array<RibbonPoint> };

export function readRibbon(from: Decoder): Ribbon {
  return { place: readPlacement(from), range: from.list(() => readRibbonPoint(from)) };
}

export type RibbonPoint = { center: [number, number]; across: [number, number]; color: Pair };

export function readRibbonPoint(from: Decoder): RibbonPoint {
  return { center: [from.number(), from.number()], across: [from.number(), from.number()], color: from.pair() };
}

export type Run = { key: number; text: string; font: string; language: string; isRightToLeft: boolean; advance: number; ink: Box };

export function readRun(from: Decoder): Run {
  return { key: from.number(), text: from.string(), font: from.string(), language: from.string(), isRightToLeft: from.boolean(), advance: from.number(), ink: from.box() };
}

export type Shape = { place: Placement; geometry: Geometry; style: Style; paint: Paint };

export function readShape(from: Decoder): Shape {
  return { place: readPlacement(from), geometry: readGeometry(from), style: readStyle(from), paint: readPaint(from) };
}

export type SpriteBatch = { place: Placement; cells: Array<Cell>; drawn: DrawnSprite | undefined; isSmooth: boolean; range: Array<Particle> };

export function readSpriteBatch(from: Decoder): SpriteBatch {
  return { place: readPlacement(from), cells: from.kept(() => from.list(() => readCell(from))), drawn: from.boolean() ? readDrawnSprite(from) : undefined, isSmooth: from.boolean(), range: from.list(() => readParticle(from)) };
}

export type Stop = { offset: number; color: string };

export function readStop(from: Decoder): Stop {
  return { offset: from.number(), color: from.color() };
}

export type Stroke = { width: number; roundCaps: boolean; roundJoins: boolean; dash: [number, number, number] | undefined };

export function readStroke(from: Decoder): Stroke {
  return { width: from.number(), roundCaps: from.boolean(), roundJoins: from.boolean(), dash: from.boolean() ? [from.number(), from.number(), from.number()] : undefined };
}

export type Style =
  | { is: 'Fill' }
  | { is: 'FillEvenOdd' }
  | { is: 'Stroke'; stroke: Stroke };

export function readStyle(from: Decoder): Style {
  switch (from.number()) {
    case 0: return { is: 'Fill' };
    case 1: return { is: 'FillEvenOdd' };
    default: return { is: 'Stroke', stroke: readStroke(from) };
  }
}

export type Surface = { id: number; width: number; height: number };

export function readSurface(from: Decoder): Surface {
  return { id: from.number(), width: from.number(), height: from.number() };
}

export type Turn = { face: Surface; scale: Pair; origin: Pair; place: Placement; bounds: Box; grain: number; views: Array<Pair> };

export function readTurn(from: Decoder): Turn {
  return { face: readSurface(from), scale: from.pair(), origin: from.pair(), place: readPlacement(from), bounds: from.box(), grain: from.number(), views: from.list(() => from.pair()) };
}

export type Upload = { surface: Surface; x: number; y: number };

export function readUpload(from: Decoder): Upload {
  return { surface: readSurface(from), x: from.number(), y: from.number() };
}
