/** Fitted text: its plate, then all outlines, all extrusions and all fills. */

import { ink } from '../paint/ink.js';
import {
  bounding,
  type Box,
  inflate,
  multiply,
  onto,
  rectangle,
  scaling,
  stretch,
} from '../paint/matrix.js';
import type { Placement, Plate, Stagger, Text } from '../paint/ops.js';
import { outline, stroke } from '../paint/shape.js';
import type { Surface } from '../paint/surface.js';
import { inkBox, makeBacking, type Swell } from './backing.js';
import { arrange, type Piece } from './letters.js';
import { EM, useFont } from './measure.js';

/** However long the text, its last letter starts within this many milliseconds. */
const LONGEST_STAGGER = 500;

/** Pieces that move as one. */
interface Group {
  name: string;
  place: Placement;
  pieces: readonly Piece[];
}

export function drawText(surface: Surface, text: Text): void {
  const { style, stagger } = text;
  const fitted = surface.scene.caches.texts.get(text.key, () => arrange(text.string, style));
  const { letters, scale } = fitted;
  if (letters.length === 0) return;
  if (text.plate)
    drawPlate(surface, text.plate, bounding(scaling(scale), fitted.bounds), text.place);

  const place = { ...text.place, transform: multiply(text.place.transform, scaling(scale)) };
  const groups: Group[] = stagger
    ? letters.map((letter, index) => ({
        name: `${text.key} ${index}`,
        place: arriving(place, letter, pose(stagger, index, letters.length), scale),
        pieces: [letter],
      }))
    : [{ name: text.key, place, pieces: fitted.pieces }];

  // In half octaves, so that a pulse reuses a few bitmaps.
  const pixels = Math.max(...stretch(multiply(surface.view, place.transform)));
  const density = 2 ** (Math.ceil(2 * Math.log2(Math.max(pixels, 0.1))) / 2);
  const [reach, depth] = [style.outline.reach, style.extrusion.reach].map(
    (length) => (length * EM) / style.size,
  ) as [number, number];
  const swells: Swell[] = [];
  if (reach > 0) swells.push({ color: style.outline.color, reach, depth });
  if (depth !== 0) swells.push({ color: style.extrusion.color, reach: 0, depth });
  for (const swell of swells) {
    for (const group of groups) drawBacking(surface, text, group, swell, density);
  }
  for (const group of groups) {
    for (const piece of group.pieces) drawFill(surface, text, piece, group.place);
  }
}

function drawPlate(surface: Surface, plate: Plate, letters: Box, place: Placement): void {
  const { context } = surface;
  const bounds = inflate(letters, ...plate.padding);
  if (!surface.begin(place, inflate(bounds, plate.stroke.reach))) return;
  const path = outline({ form: 'rect', bounds, corner: plate.corner });
  context.fillStyle = ink(context, plate.fill, bounds, onto(bounds));
  context.fill(path);
  if (plate.stroke.reach > 0) {
    context.strokeStyle = plate.stroke.color;
    stroke(context, path, {
      width: plate.stroke.reach,
      cap: 'butt',
      join: 'miter',
      dash: [0, 0, 0],
    });
  }
}

function drawBacking(
  surface: Surface,
  text: Text,
  group: Group,
  swell: Swell,
  density: number,
): void {
  if (group.place.opacity <= 0 || !Number.isFinite(density)) return;
  const { canvas, box } = surface.scene.caches.backings.get(
    `${group.name} ${swell.reach} ${density}`,
    () => makeBacking(group.pieces, text.style.font, swell, density),
  );
  if (!surface.begin(group.place, box)) return;
  surface.context.imageSmoothingQuality = 'low';
  surface.context.drawImage(canvas, ...rectangle(box));
}

function drawFill(surface: Surface, text: Text, piece: Piece, place: Placement): void {
  const { context } = surface;
  const bounds = inkBox(piece);
  if (!surface.begin({ ...place, transform: multiply(place.transform, piece.arch) }, bounds))
    return;
  useFont(context, text.style.font, piece.direction);
  for (const paint of text.shine ? [text.fill, text.shine] : [text.fill]) {
    context.fillStyle = ink(context, paint, bounds, onto(piece.line));
    context.fillText(piece.text, piece.box[0], piece.box[3]);
  }
}

interface Pose {
  opacity: number;
  drop: number;
  scale: number;
}

/** As `Letters::pose` in the engine, which cannot know how many letters a painter finds. */
function pose(stagger: Stagger, index: number, count: number): Pose {
  const each = Math.min(stagger.each, LONGEST_STAGGER / count);
  const progress = (stagger.elapsed - each * index) / Math.max(stagger.duration, 1);
  const left = 1 - Math.min(Math.max(progress, 0), 1);
  const away = left * left * (2.70158 * left - 1.70158);
  return {
    opacity: Math.min(Math.max(progress * 3, 0), 1),
    drop: stagger.fromY * away,
    scale: 1 + (stagger.fromScale - 1) * away,
  };
}

/** A letter scales about its middle, and drops along its own upright, wherever the arch put it. */
function arriving(
  place: Placement,
  letter: Piece,
  { opacity, drop, scale }: Pose,
  size: number,
): Placement {
  const [left, top, right, bottom] = bounding(letter.arch, letter.box);
  const x = ((left + right) / 2) * (1 - scale) + (letter.arch[2] * drop) / size;
  const y = ((top + bottom) / 2) * (1 - scale) + (letter.arch[3] * drop) / size;
  const transform = multiply(place.transform, scaling(scale, x, y));
  return { transform, opacity: place.opacity * opacity, blend: place.blend };
}
