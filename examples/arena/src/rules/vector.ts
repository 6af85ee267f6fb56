export interface Vector {
  x: number;
  y: number;
}

export function distance(from: Vector, to: Vector): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** In radians, clockwise from the right. */
export function bearing(from: Vector, to: Vector): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function polar(angle: number, length: number): Vector {
  return { x: Math.cos(angle) * length, y: Math.sin(angle) * length };
}

export function plus(one: Vector, other: Vector, times = 1): Vector {
  return { x: one.x + other.x * times, y: one.y + other.y * times };
}

/** How far apart two angles are, the short way round. */
export function angleBetween(one: number, other: number): number {
  return Math.acos(Math.cos(one - other));
}

export function degrees(angle: number): number {
  return Math.round(((angle * 180) / Math.PI + 720) % 360);
}

export function nearest<T extends Vector>(to: Vector, among: T[]): T | undefined {
  return among.toSorted((one, other) => distance(to, one) - distance(to, other))[0];
}
