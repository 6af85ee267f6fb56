/** Filled and stroked shapes, and clips. */

import { ink, isOval, rounded } from './ink.js';
import { bounding, inflate, invert, type Matrix, multiply, rectangle } from './matrix.js';
import type { Clip, Geometry, Gradient, Shape, Stroke } from './ops.js';
import type { Context, Surface } from './surface.js';

/** A pattern finer than this cannot be seen, and would take long: it is drawn solid. */
const FINEST_DASH = 0.01;

export function drawShape(surface: Surface, { place, geometry, style, paint }: Shape): void {
  const { context } = surface;
  const isFill = typeof style === 'string';
  if (!isFill && !(style.width > 0)) return;
  const bounds = isFill ? geometry.bounds : inflate(geometry.bounds, style.width * 2);
  const transform = surface.begin(place, bounds);
  if (!transform) return;
  const path = outline(isFill ? overreach(surface, geometry, transform) : geometry);
  if (!isFill) {
    context.strokeStyle = ink(context, paint, bounds);
    stroke(context, path, style);
  } else if (typeof paint !== 'string' && isOval(paint, paint.transform)) {
    fillOval(context, path, style, paint);
  } else {
    context.fillStyle = ink(context, paint, bounds);
    context.fill(path, style);
  }
}

export function drawClip(surface: Surface, { transform, geometry, inside }: Clip): void {
  const { context, scene } = surface;
  if (covers(surface, geometry, multiply(surface.view, transform)))
    return scene.draw(surface, inside);
  if (!surface.begin({ transform, opacity: 1, blend: 'source-over' }, geometry.bounds)) return;
  context.save();
  context.clip(outline(geometry));
  scene.draw(surface, inside);
  context.restore();
}

export function stroke(context: Context, path: Path2D, { width, cap, join, dash }: Stroke): void {
  const [on, off, offset] = dash;
  const isDashed = on + off > FINEST_DASH;
  context.lineWidth = width;
  context.lineCap = cap;
  context.lineJoin = join;
  if (isDashed) {
    context.setLineDash([on, off]);
    context.lineDashOffset = offset;
  }
  context.stroke(path);
  if (isDashed) context.setLineDash([]);
}

export function outline(geometry: Geometry): Path2D {
  if (geometry.form === 'path') return geometry.path;
  const path = new Path2D();
  const [left, top, right, bottom] = geometry.bounds;
  if (geometry.form === 'circle') {
    // In halves: Chromium takes one whole arc for an oval, whose dashes start elsewhere.
    path.arc(0, 0, right, -Math.PI / 2, Math.PI / 2);
    path.arc(0, 0, right, Math.PI / 2, Math.PI * 1.5);
  } else {
    // Not `roundRect`, which starts elsewhere, and so would move every dash.
    const corner = Math.max(Math.min(geometry.corner, (right - left) / 2, (bottom - top) / 2), 0);
    if (corner === 0) path.rect(...rectangle(geometry.bounds));
    else {
      path.arc(left + corner, top + corner, corner, -Math.PI, -Math.PI / 2);
      path.arc(right - corner, top + corner, corner, -Math.PI / 2, 0);
      path.arc(right - corner, bottom - corner, corner, 0, Math.PI / 2);
      path.arc(left + corner, bottom - corner, corner, Math.PI / 2, Math.PI);
    }
  }
  path.closePath();
  return path;
}

/** Whether it hides the whole canvas, give or take the rounding of its size. */
export function covers(surface: Surface, geometry: Geometry, transform: Matrix): boolean {
  if (geometry.form !== 'rect') return false;
  const inside = inflate(geometry.bounds, -Math.max(geometry.corner, 0));
  const needed = bounding(invert(transform), [1, 1, surface.width - 1, surface.height - 1]);
  return (
    inside[0] <= needed[0] &&
    inside[1] <= needed[1] &&
    inside[2] >= needed[2] &&
    inside[3] >= needed[3]
  );
}

/** A ground reaches past the canvas, so that no pixel at the edge is left half bare. */
function overreach(surface: Surface, geometry: Geometry, transform: Matrix): Geometry {
  if (!covers(surface, geometry, transform)) return geometry;
  const bounds = bounding(invert(transform), [-1, -1, surface.width + 1, surface.height + 1]);
  return { form: 'rect', corner: 0, bounds };
}

function fillOval(context: Context, path: Path2D, rule: CanvasFillRule, gradient: Gradient): void {
  const [a, b, c, d, e, f] = invert(gradient.transform);
  const moved = new Path2D();
  moved.addPath(path, { a, b, c, d, e, f });
  context.transform(...gradient.transform);
  context.fillStyle = rounded(context, gradient);
  context.fill(moved, rule);
}
