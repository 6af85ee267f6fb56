/** A face turned in perspective: drawn flat, then as upright strips on whole pixels. */

import { type Box, centered, type Matrix, multiply, rectangle, stretch, union } from './matrix.js';
import type { Flip } from './ops.js';
import type { Surface } from './surface.js';

const MOST_VIEWS = 12;
/** All views together are drawn in about this many strips, or fewer. */
const MOST_STRIPS = 1200;
/** In pixels: how far an edge may rise from one strip to the next, and how wide a strip may be. */
const STEEPEST_STEP = 0.25;
const WIDEST_STRIP = 16;
const LONGEST_SIDE = 4096;
/** Clear pixels around the face, which give it a smooth edge. */
const BORDER = 2;
const STEPS = Array.from({ length: 17 }, (_, step) => step / 16);

/** The angles that a face passes through in one frame. */
class Sweep {
  readonly distance: number;
  readonly #face: Box;
  readonly #from: number;
  readonly #to: number;

  constructor({ face, distance, angle, smear }: Flip) {
    const within = (turn: number): number => Math.min(Math.max(turn, -Math.PI / 2), Math.PI / 2);
    this.#face = face;
    // Any nearer, and an edge would pass through the viewer.
    this.distance = Math.min(Math.max(distance, face[2] * 1.2), 1e9);
    this.#from = within(angle - Math.abs(smear));
    this.#to = within(angle + Math.abs(smear));
  }

  angle(progress: number): number {
    return this.#from + (this.#to - this.#from) * progress;
  }

  /** Where the bottom of the face's column at `x` lands. */
  project(x: number, angle: number): [number, number] {
    const depth = 1 + (x * Math.sin(angle)) / this.distance;
    return [(x * Math.cos(angle)) / depth, this.#face[3] / depth];
  }

  bounds(): Box {
    const boxes = this.#corners().flat();
    return union(boxes.map(([x, y]) => centered(Math.abs(x), y)));
  }

  /** How far the corner that moves most goes. */
  travel(): number {
    const length = (places: [number, number][]): number =>
      places.slice(1).reduce((sum, [x, y], index) => {
        const [lastX, lastY] = places[index]!;
        return sum + Math.hypot(x - lastX, y - lastY);
      }, 0);
    return Math.max(...this.#corners().map(length));
  }

  /** The scale at which to draw the face: between that of its middle and of its near edge. */
  enlargement(): [number, number] {
    const flattest = Math.min(Math.max(0, this.#from), this.#to);
    const near = 1 / (1 - (this.#face[2] * Math.abs(Math.sin(flattest))) / this.distance);
    return [Math.max(Math.cos(flattest) * near, 0.02), near];
  }

  #corners(): [number, number][][] {
    const sides = [this.#face[0], this.#face[2]];
    return sides.map((x) => STEPS.map((step) => this.project(x, this.angle(step))));
  }
}

export function drawFlip(surface: Surface, flip: Flip): void {
  const { face, place } = flip;
  const sweep = new Sweep(flip);
  const bounds = sweep.bounds();
  const transform = surface.placed(place, bounds);
  if (!transform || !(face[2] * face[3] > 0)) return;

  const [across, down] = stretch(transform);
  const travel = sweep.travel() * across;
  // What is smeared over many pixels loses nothing on larger ones.
  const grain = travel > 12 ? 2 : 1;
  const views = Math.min(Math.max(Math.ceil(travel / grain / 1.5), 1), MOST_VIEWS);
  const [wider, taller] = sweep.enlargement();

  borrowAround(
    surface,
    face,
    [(across / grain) * wider, (down / grain) * taller],
    transform,
    (flat) => {
      flat.context.save();
      flat.context.setTransform(...flat.view);
      flat.context.beginPath();
      flat.context.rect(...rectangle(face));
      flat.context.clip();
      surface.scene.draw(flat, flip.inside);
      flat.context.restore();

      borrowAround(surface, bounds, [across / grain, down / grain], transform, (turned) => {
        turned.context.globalCompositeOperation = 'lighter';
        turned.context.imageSmoothingQuality = 'low';
        const narrowest = Math.ceil((turned.width * views) / MOST_STRIPS);
        for (let view = 0; view < views; view++) {
          // Whole 255ths that add up to 1, so that an opaque face stays opaque.
          const share = (end: number): number => Math.round((255 * end) / views) / 255;
          turned.context.globalAlpha = share(view + 1) - share(view);
          const angle = sweep.angle((view + 0.5) / views);
          // A face that is nearly flat has edges that hardly slope, and needs few strips.
          const slope = (face[3] * Math.abs(Math.tan(angle))) / sweep.distance;
          const strip = Math.max(
            narrowest,
            Math.min(Math.floor(STEEPEST_STEP / slope), WIDEST_STRIP),
          );
          drawStrips(turned, flat, angle, sweep.distance, strip);
        }
        const [scaleX, , , scaleY, originX, originY] = turned.view;
        const back: Matrix = [1 / scaleX, 0, 0, 1 / scaleY, -originX / scaleX, -originY / scaleY];
        const { width, height } = turned;
        surface.use({ ...place, transform: multiply(transform, back) });
        surface.context.imageSmoothingQuality = 'low';
        surface.context.drawImage(turned.context.canvas, 0, 0, width, height, 0, 0, width, height);
      });
    },
  );
}

/** Lends a canvas around a centred box. On the target's own grid, a face at rest stays sharp. */
function borrowAround(
  surface: Surface,
  box: Box,
  scale: [number, number],
  target: Matrix,
  use: (spare: Surface) => void,
): void {
  const scaleX = Math.min(scale[0], LONGEST_SIDE / 2 / box[2]);
  const scaleY = Math.min(scale[1], LONGEST_SIDE / 2 / box[3]);
  const [x, y] = [Math.ceil(box[2] * scaleX) + BORDER, Math.ceil(box[3] * scaleY) + BORDER];
  const phase = (offset: number): number => offset - Math.floor(offset);
  const view: Matrix = [scaleX, 0, 0, scaleY, x + phase(target[4]), y + phase(target[5])];
  surface.borrow(view, 2 * x + 1, 2 * y + 1, use);
}

function drawStrips(
  turned: Surface,
  flat: Surface,
  angle: number,
  distance: number,
  strip: number,
): void {
  const [cos, lean] = [Math.cos(angle), Math.sin(angle) / distance];
  const [scaleX, , , scaleY, originX, originY] = turned.view;
  const [flatX, , , flatY, flatOriginX, flatOriginY] = flat.view;
  /** The place on the face that a column of pixels shows. */
  const source = (column: number): number => {
    const x = (column - originX) / scaleX;
    return cos - x * lean > 0 ? x / (cos - x * lean) : NaN;
  };
  for (let column = 0; column < turned.width; column += strip) {
    const from = source(column) * flatX + flatOriginX;
    const to = source(column + strip) * flatX + flatOriginX;
    if (!(to > 0 && from < flat.width)) continue;
    const tall = scaleY / flatY / (1 + source(column + strip / 2) * lean);
    const top = originY - flatOriginY * tall;
    turned.context.drawImage(
      flat.context.canvas,
      from,
      0,
      to - from,
      flat.height,
      column,
      top,
      strip,
      flat.height * tall,
    );
  }
}
