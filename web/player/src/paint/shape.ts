/** Filled and stroked shapes, and grounds. */

import type { Context } from './canvas.js';
import type { Geometry, Gradient, Paint, Placement, Shape, Stroke } from './commands.js';
import { ink, isOval, rounded } from './ink.js';
import { bounding, type Box, centered, inflate, invert, rectangle } from './matrix.js';
import type { Target } from './target.js';

export function drawShape(target: Target, { place, geometry, style, paint }: Shape): void {
  const { context } = target;
  target.use(place);
  if (style.is === 'Stroke') {
    context.strokeStyle = ink(context, paint, inflate(boundsOf(geometry), style.stroke.width * 2));
    stroke(context, outline(geometry), style.stroke);
  } else {
    fill(context, geometry, style.is === 'Fill' ? 'nonzero' : 'evenodd', paint);
  }
}

/** It reaches past the canvas, so that no pixel at the edge is left half bare. */
export function flood(target: Target, place: Placement, paint: Paint): void {
  const rect = bounding(invert(target.use(place)), [-1, -1, target.width + 1, target.height + 1]);
  fill(target.context, { is: 'Rect', rect, corner: 0 }, 'nonzero', paint);
}

function fill(context: Context, geometry: Geometry, rule: CanvasFillRule, paint: Paint): void {
  if (paint.is === 'Gradient' && isOval(paint.gradient, paint.gradient.transform))
    return fillOval(context, outline(geometry), rule, paint.gradient);
  context.fillStyle = ink(context, paint, boundsOf(geometry));
  context.fill(outline(geometry), rule);
}

export function stroke(context: Context, path: Path2D, pen: Stroke): void {
  context.lineWidth = pen.width;
  context.lineCap = pen.roundCaps ? 'round' : 'butt';
  context.lineJoin = pen.roundJoins ? 'round' : 'miter';
  if (pen.dash) {
    context.setLineDash(pen.dash.slice(0, 2));
    context.lineDashOffset = pen.dash[2];
  }
  context.stroke(path);
  if (pen.dash) context.setLineDash([]);
}

function boundsOf(geometry: Geometry): Box {
  if (geometry.is === 'Circle') return centered(geometry.radius, geometry.radius);
  return geometry.is === 'Rect' ? geometry.rect : geometry.path.bounds;
}

export function outline(geometry: Geometry): Path2D {
  if (geometry.is === 'Path') return geometry.path.curve;
  const path = new Path2D();
  const [left, top, right, bottom] = boundsOf(geometry);
  if (geometry.is === 'Circle') {
    // In halves: Chromium takes one whole arc for an oval, whose dashes start elsewhere.
    path.arc(0, 0, Math.abs(right), -Math.PI / 2, Math.PI / 2);
    path.arc(0, 0, Math.abs(right), Math.PI / 2, Math.PI * 1.5);
  } else {
    // Not `roundRect`, which starts elsewhere, and so would move every dash.
    const corner = Math.max(Math.min(geometry.corner, (right - left) / 2, (bottom - top) / 2), 0);
    if (corner === 0) path.rect(...rectangle(geometry.rect));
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

function fillOval(context: Context, path: Path2D, rule: CanvasFillRule, gradient: Gradient): void {
  const [a, b, c, d, e, f] = invert(gradient.transform);
  const moved = new Path2D();
  moved.addPath(path, { a, b, c, d, e, f });
  context.transform(...gradient.transform);
  context.fillStyle = rounded(context, gradient);
  context.fill(moved, rule);
}
