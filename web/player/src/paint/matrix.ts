/** Affine transforms and boxes. */

export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];
export type Pair = readonly [x: number, y: number];
export type Box = readonly [left: number, top: number, right: number, bottom: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** The transform that does `inner`, and then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

export function determinant(m: Matrix): number {
  return m[0] * m[3] - m[1] * m[2];
}

export function invert(m: Matrix): Matrix {
  const [a, b, c, d, e, f] = m;
  const k = 1 / determinant(m);
  return [d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k];
}

export function scaling(factor: number, x = 0, y = 0): Matrix {
  return [factor, 0, 0, factor, x, y];
}

/** How much it lengthens each axis. */
export function stretch(m: Matrix): [across: number, down: number] {
  return [Math.hypot(m[0], m[1]), Math.hypot(m[2], m[3])];
}

/** From the unit square to a box. */
export function onto(box: Box): Matrix {
  return [box[2] - box[0], 0, 0, box[3] - box[1], box[0], box[1]];
}

export function centered(halfWidth: number, halfHeight: number): Box {
  return [-halfWidth, -halfHeight, halfWidth, halfHeight];
}

export function inflate(box: Box, x: number, y = x): Box {
  return [box[0] - x, box[1] - y, box[2] + x, box[3] + y];
}

export function union(boxes: readonly Box[]): Box {
  const edges = (side: 0 | 1 | 2 | 3): number[] => boxes.map((box) => box[side]);
  return [
    Math.min(...edges(0)),
    Math.min(...edges(1)),
    Math.max(...edges(2)),
    Math.max(...edges(3)),
  ];
}

/** The box around a transformed box. */
export function bounding(m: Matrix, box: Box): Box {
  const middleX = (box[0] + box[2]) / 2;
  const middleY = (box[1] + box[3]) / 2;
  const x = m[0] * middleX + m[2] * middleY + m[4];
  const y = m[1] * middleX + m[3] * middleY + m[5];
  const across = Math.abs(m[0] * (box[2] - middleX)) + Math.abs(m[2] * (box[3] - middleY));
  const down = Math.abs(m[1] * (box[2] - middleX)) + Math.abs(m[3] * (box[3] - middleY));
  return [x - across, y - down, x + across, y + down];
}

/** As the canvas's methods take it. */
export function rectangle(box: Box): [x: number, y: number, width: number, height: number] {
  return [box[0], box[1], box[2] - box[0], box[3] - box[1]];
}
