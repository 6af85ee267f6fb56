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
import type { Letters, Placement, Plate, Text } from '../paint/commands.js';
import { outline, stroke } from '../paint/shape.js';
import type { Target } from '../paint/target.js';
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

export function drawText(target: Target, text: Text): void {
  const { style, letters: stagger } = text;
  const font = target.scene.pack.fonts.get(style.font);
  const key = JSON.stringify([text.range, style]);
  const fitted = target.scene.pack.caches.texts.get(key, () => arrange(text.range, style, font));
  const { letters, scale } = fitted;
  if (letters.length === 0) return;
  if (style.plate)
    drawPlate(target, style.plate, bounding(scaling(scale), fitted.bounds), text.place);

  const place = { ...text.place, transform: multiply(text.place.transform, scaling(scale)) };
  const groups: Group[] = stagger
    ? letters.map((letter, index) => ({
        name: `${key} ${index}`,
        place: arriving(place, letter, pose(stagger, index, letters.length), scale),
        pieces: [letter],
      }))
    : [{ name: key, place, pieces: fitted.pieces }];

  // In half octaves, so that a pulse reuses a few bitmaps.
  const pixels = Math.max(...stretch(multiply(target.view, place.transform)));
  const density = 2 ** (Math.ceil(2 * Math.log2(Math.max(pixels, 0.1))) / 2);
  const [reach, depth] = [style.outline?.[1] ?? 0, style.extrusion?.[1] ?? 0].map(
    (length) => (length * EM) / style.size,
  ) as [number, number];
  const swells: Swell[] = [];
  if (reach > 0) swells.push({ color: style.outline![0], reach, depth });
  if (depth !== 0) swells.push({ color: style.extrusion![0], reach: 0, depth });
  for (const swell of swells) {
    for (const group of groups) drawBacking(target, text, group, swell, density);
  }
  for (const group of groups) {
    for (const piece of group.pieces) drawFill(target, text, piece, group.place);
  }
}

function drawPlate(target: Target, plate: Plate, letters: Box, place: Placement): void {
  const { context } = target;
  const bounds = inflate(letters, ...plate.padding);
  if (!target.begin(place, inflate(bounds, plate.stroke?.[1] ?? 0))) return;
  const path = outline({ is: 'Rect', rect: bounds, corner: plate.corner });
  context.fillStyle = ink(context, plate.fill, bounds, onto(bounds));
  context.fill(path);
  if (plate.stroke?.[1]) {
    context.strokeStyle = plate.stroke[0];
    stroke(context, path, {
      width: plate.stroke[1],
      roundCaps: false,
      roundJoins: false,
      dash: undefined,
    });
  }
}

function drawBacking(
  target: Target,
  text: Text,
  group: Group,
  swell: Swell,
  density: number,
): void {
  if (group.place.opacity <= 0 || !Number.isFinite(density)) return;
  const { canvas, box } = target.scene.pack.caches.backings.get(
    `${group.name} ${swell.reach} ${density}`,
    () => makeBacking(group.pieces, target.scene.pack.fonts.get(text.style.font), swell, density),
  );
  if (!target.begin(group.place, box)) return;
  target.context.imageSmoothingQuality = 'low';
  target.context.drawImage(canvas, ...rectangle(box));
}

function drawFill(target: Target, text: Text, piece: Piece, place: Placement): void {
  const { context } = target;
  const bounds = inkBox(piece);
  if (!target.begin({ ...place, transform: multiply(place.transform, piece.arch) }, bounds)) return;
  useFont(context, target.scene.pack.fonts.get(text.style.font), piece.direction);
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
function pose(stagger: Letters, index: number, count: number): Pose {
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
