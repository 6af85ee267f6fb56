/** The outline or the extrusion of some letters, as one bitmap, so that overlaps do not show. */

import { bounding, type Box, inflate, multiply, scaling, union } from '../paint/matrix.js';
import { newContext } from '../paint/canvas.js';
import type { Piece } from './letters.js';
import { EM, type Font, useFont } from './measure.js';

const LONGEST_SIDE = 4096;

export interface Backing {
  canvas: HTMLCanvasElement;
  /** Where it lies, at the size `EM`. */
  box: Box;
}

export interface Swell {
  color: string;
  /** How far it reaches outside the letters, and how far it is dragged down, at the size `EM`. */
  reach: number;
  depth: number;
}

/** All that the glyphs of a piece may cover. */
export function inkBox({ box }: Piece): Box {
  return inflate(box, EM * 0.3, EM * 0.5);
}

export function makeBacking(
  pieces: readonly Piece[],
  font: Font,
  swell: Swell,
  density: number,
): Backing {
  const { color, reach, depth } = swell;
  const covered = union(pieces.map((piece) => bounding(piece.arch, inkBox(piece))));
  const [left, top, right, bottom] = inflate(covered, reach, reach + Math.abs(depth));
  const scale = Math.min(density, LONGEST_SIDE / Math.max(right - left, bottom - top));
  const [width, height] = [Math.ceil((right - left) * scale), Math.ceil((bottom - top) * scale)];
  const context = newContext(width, height);
  context.lineWidth = 2 * reach;
  context.lineJoin = 'round';
  for (const { text, direction, box, arch } of pieces) {
    useFont(context, font, direction);
    context.setTransform(...multiply(scaling(scale, -left * scale, -top * scale), arch));
    context.fillText(text, box[0], box[3]);
    if (reach > 0) context.strokeText(text, box[0], box[3]);
  }

  // Each copy doubles how far it has been dragged.
  context.resetTransform();
  const distance = Math.abs(depth) * scale;
  for (let dragged = 0; distance - dragged > 0.1;) {
    const step = Math.min(dragged + 1, distance - dragged);
    context.drawImage(context.canvas, 0, step * Math.sign(depth));
    dragged += step;
  }
  context.globalCompositeOperation = 'source-in';
  context.fillStyle = color;
  context.fillRect(0, 0, width, height);
  return { canvas: context.canvas, box: [left, top, left + width / scale, top + height / scale] };
}
