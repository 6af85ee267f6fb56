//! Convex polygons to triangles, cut by a gradient's stops and by clips on their way.

use std::ops::Range;

use kurbo::{Affine, Point};

use crate::display::{self, Placement, Plane};
use crate::mesh::{Batch, Blend, Triangles, Vertex};
use crate::style::{Color, Stop};

/// Premultiplied red, green, blue and alpha, from 0 to 1.
pub type Levels = [f32; 4];

pub const FULL: Levels = [1.0; 4];

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub at: [f32; 2],
    pub uv: [f32; 2],
    pub color: Levels,
}

/// A value that changes evenly over the pixels: `x` and `y` times the first two, plus the third.
#[derive(Clone, Copy, Debug)]
pub struct Slope(pub [f32; 3]);

/// What a polygon's colours are multiplied by.
#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub color: Levels,
    pub blend: Blend,
    pub is_smooth: bool,
    /// Where each pixel lies among the stops.
    pub gradient: Option<(Slope, &'a [Stop])>,
}

#[derive(Default)]
pub struct Pen {
    pub sheet: Sheet,
    pub is_behind: bool,
    /// It draws nothing.
    pub is_lifted: bool,
    /// A stack of the polygons that are being cut.
    corners: Vec<Corner>,
}

/// Triangles, and what applies to those that join them.
#[derive(Default)]
pub struct Sheet {
    pub triangles: Triangles,
    /// No triangle crosses a multiple of this `x`, so that perspective can bend between them.
    pub strip_width: Option<f32>,
    /// The distances inside the edges of each convex clip, and where each clip's edges start.
    edges: Vec<Slope>,
    clips: Vec<usize>,
}

impl Slope {
    fn at(self, [x, y]: [f32; 2]) -> f32 {
        self.0[0] * x + self.0[1] * y + self.0[2]
    }

    fn plus(self, amount: f32) -> Self {
        Self([self.0[0], self.0[1], self.0[2] + amount])
    }

    fn minus(self, other: Self) -> Self {
        Self([0, 1, 2].map(|term| self.0[term] - other.0[term]))
    }

    fn negated(self) -> Self {
        Self(self.0.map(|term| -term))
    }

    /// The `x` of each pixel in the space that a transform leads from.
    pub fn x_before(transform: Affine) -> Self {
        let [a, _, c, _, e, _] = transform.inverse().as_coeffs();
        Self([a as f32, c as f32, e as f32])
    }
}

impl Corner {
    pub fn new(at: Point, uv: [f32; 2], color: Levels) -> Self {
        let at = [at.x as f32, at.y as f32];
        Self { at, uv, color }
    }

    fn toward(self, other: Self, share: f32) -> Self {
        Self {
            at: mixed(self.at, other.at, share),
            uv: mixed(self.uv, other.uv, share),
            color: mixed(self.color, other.color, share),
        }
    }
}

impl Brush<'_> {
    pub fn of(place: &Placement) -> Self {
        let opacity = place.opacity;
        let (alpha, blend) = match place.blend {
            display::Blend::Normal => (opacity, Blend::Over),
            display::Blend::Add => (0.0, Blend::Over),
            display::Blend::Screen => (opacity, Blend::Screen),
        };
        Self {
            color: [opacity, opacity, opacity, alpha],
            blend,
            is_smooth: true,
            gradient: None,
        }
    }

    pub fn times(self, color: Levels) -> Self {
        let color = product(self.color, color);
        Self { color, ..self }
    }
}

impl Sheet {
    pub fn clear(&mut self) {
        self.triangles.clear();
        self.edges.clear();
        self.clips.clear();
    }
}

impl Pen {
    pub fn push_clip(&mut self, edges: impl Iterator<Item = Slope>) {
        self.sheet.clips.push(self.sheet.edges.len());
        self.sheet.edges.extend(edges);
    }

    pub fn pop_clip(&mut self) {
        let start = self.sheet.clips.pop();
        self.sheet.edges.truncate(start.unwrap_or(0));
    }

    pub fn polygon(&mut self, corners: &[Corner], brush: &Brush<'_>) {
        if self.is_lifted {
            return;
        }
        self.corners.clear();
        self.corners.extend(corners.iter().map(|corner| Corner {
            color: product(corner.color, brush.color),
            ..*corner
        }));
        match brush.gradient {
            Some((slope, stops)) => self.shaded(0..corners.len(), slope, stops, brush),
            None => self.clipped(0..corners.len(), 0, brush),
        }
    }

    /// As [`Self::polygon`] for each, and quicker. Their colours already hold the brush's.
    pub fn quads(&mut self, quads: &[[Vertex; 4]], brush: &Brush<'_>) {
        if self.is_lifted || !self.sheet.clips.is_empty() || self.sheet.strip_width.is_some() {
            let corner = |vertex: Vertex| Corner {
                at: vertex.position,
                uv: vertex.uv,
                color: vertex.color.map(|level| f32::from(level) / 255.0),
            };
            let (color, brush) = (FULL, *brush);
            for quad in quads {
                self.polygon(&quad.map(corner), &Brush { color, ..brush });
            }
        } else if !quads.is_empty() {
            let Triangles {
                vertices, indices, ..
            } = &mut self.sheet.triangles;
            let (mut first, start) = (vertices.len() as u32, indices.len());
            vertices.extend_from_slice(quads.as_flattened());
            indices.resize(start + 6 * quads.len(), 0);
            for six in indices[start..].as_chunks_mut().0 {
                *six = [first, first + 1, first + 2, first, first + 2, first + 3];
                first += 4;
            }
            self.close_batch(brush);
        }
    }

    /// Between two stops the colour changes evenly, as it does across a triangle.
    fn shaded(&mut self, polygon: Range<usize>, slope: Slope, stops: &[Stop], brush: &Brush<'_>) {
        let [least, most] = self.extent(polygon.clone(), slope);
        for band in 0..=stops.len() {
            let (before, after) = (stops.get(band.wrapping_sub(1)), stops.get(band));
            let Some((from, to)) = before.or(after).zip(after.or(before)) else {
                return;
            };
            let start = before.map_or(f32::MIN, |stop| stop.offset);
            let end = after.map_or(f32::MAX, |stop| stop.offset);
            let is_clear = from.color.a <= 0.0 && to.color.a <= 0.0;
            if is_clear || start >= end || start > most || end <= least {
                continue;
            }
            self.corners.truncate(polygon.end);
            let whole = self.copy(polygon.clone());
            let part = self.between(whole, slope, start, end);
            let (first, last) = (premultiplied(from.color), premultiplied(to.color));
            for corner in &mut self.corners[part.clone()] {
                let share = (slope.at(corner.at) - start) / (end - start);
                corner.color = product(corner.color, mixed(first, last, share));
            }
            self.clipped(part, 0, brush);
        }
    }

    /// A clip's coverage runs from none to all over the pixel that its nearest edge halves.
    fn clipped(&mut self, polygon: Range<usize>, clip: usize, brush: &Brush<'_>) {
        if polygon.len() < 3 {
            return;
        }
        let Some(&first) = self.sheet.clips.get(clip) else {
            return self.in_strips(polygon, brush);
        };
        let end = self.sheet.clips.get(clip + 1).copied();
        let end = end.unwrap_or(self.sheet.edges.len());
        let mut inside = polygon.clone();
        for index in first..end {
            let edges = &self.sheet.edges;
            let edge = edges[index];
            let before = edges[if index == first { end } else { index } - 1];
            let after = edges[if index + 1 == end { first } else { index + 1 }];
            if self.extent(polygon.clone(), edge)[0] >= 0.5 {
                continue;
            }
            let height = self.corners.len();
            let rim = self.copy(polygon.clone());
            let rim = self.between(rim, edge, -0.5, 0.5);
            let rim = self.cut(rim, before.minus(edge));
            let rim = self.cut(rim, after.minus(edge));
            for corner in &mut self.corners[rim.clone()] {
                let coverage = edge.at(corner.at) + 0.5;
                corner.color = corner.color.map(|level| level * coverage);
            }
            self.clipped(rim, clip + 1, brush);
            self.corners.truncate(height);
            inside = self.cut(inside, edge.plus(-0.5));
        }
        self.clipped(inside, clip + 1, brush);
    }

    fn in_strips(&mut self, polygon: Range<usize>, brush: &Brush<'_>) {
        const MOST: i32 = 1024;
        let Some(width) = self.sheet.strip_width else {
            return self.fan(polygon, brush);
        };
        let across = Slope([1.0 / width, 0.0, 0.0]);
        let [first, last] = self.extent(polygon.clone(), across).map(|x| x as i32);
        let height = self.corners.len();
        for strip in first.max(0)..=last.min(MOST) {
            let part = self.between(polygon.clone(), across, strip as f32, (strip + 1) as f32);
            self.fan(part, brush);
            self.corners.truncate(height);
        }
    }

    fn fan(&mut self, polygon: Range<usize>, brush: &Brush<'_>) {
        let corners = &self.corners[polygon];
        if corners.len() < 3 {
            return;
        }
        let triangles = &mut self.sheet.triangles;
        let first = triangles.vertices.len() as u32;
        (triangles.vertices).extend(corners.iter().map(|corner| Vertex {
            position: corner.at,
            uv: corner.uv,
            color: bytes(corner.color),
        }));
        for next in first + 2..first + corners.len() as u32 {
            (triangles.indices).extend_from_slice(&[first, next - 1, next]);
        }
        self.close_batch(brush);
    }

    /// Gives the newest indices to a batch.
    fn close_batch(&mut self, brush: &Brush<'_>) {
        let Triangles {
            batches, indices, ..
        } = &mut self.sheet.triangles;
        let (blend, is_smooth) = (brush.blend, brush.is_smooth);
        let plane = if self.is_behind {
            Plane::Behind
        } else {
            Plane::Front
        };
        let end = indices.len() as u32;
        match batches.last_mut() {
            Some(last) if (last.blend, last.is_smooth, last.plane) == (blend, is_smooth, plane) => {
                last.indices.end = end;
            }
            last => {
                let start = last.map_or(0, |last| last.indices.end);
                batches.push(Batch {
                    indices: start..end,
                    blend,
                    is_smooth,
                    plane,
                });
            }
        }
    }

    fn extent(&self, polygon: Range<usize>, slope: Slope) -> [f32; 2] {
        let values = self.corners[polygon].iter().map(|one| slope.at(one.at));
        values.fold([f32::MAX, f32::MIN], |[least, most], value| {
            [least.min(value), most.max(value)]
        })
    }

    fn copy(&mut self, polygon: Range<usize>) -> Range<usize> {
        let start = self.corners.len();
        self.corners.extend_from_within(polygon);
        start..self.corners.len()
    }

    fn between(&mut self, polygon: Range<usize>, slope: Slope, from: f32, to: f32) -> Range<usize> {
        let above = self.cut(polygon, slope.plus(-from));
        self.cut(above, slope.negated().plus(to))
    }

    /// The part where a slope is not negative. That is the same corners, if it is all of it.
    fn cut(&mut self, polygon: Range<usize>, slope: Slope) -> Range<usize> {
        if self.extent(polygon.clone(), slope)[0] >= 0.0 {
            return polygon;
        }
        let start = self.corners.len();
        let mut last = self.corners[polygon.end - 1];
        for index in polygon {
            let next = self.corners[index];
            let (from, to) = (slope.at(last.at), slope.at(next.at));
            if (from < 0.0) != (to < 0.0) {
                self.corners.push(last.toward(next, from / (from - to)));
            }
            if to >= 0.0 {
                self.corners.push(next);
            }
            last = next;
        }
        start..self.corners.len()
    }
}

#[inline]
pub fn premultiplied(Color { r, g, b, a }: Color) -> Levels {
    [r * a, g * a, b * a, a]
}

#[inline(always)]
pub fn product(one: Levels, other: Levels) -> Levels {
    let level = |channel: usize| one[channel] * other[channel];
    [level(0), level(1), level(2), level(3)]
}

fn mixed<const N: usize>(mut from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    for (from, to) in from.iter_mut().zip(to) {
        *from += (to - *from) * share;
    }
    from
}

#[inline(always)]
pub fn bytes([red, green, blue, alpha]: Levels) -> [u8; 4] {
    [byte(red), byte(green), byte(blue), byte(alpha)]
}

/// Adding 1.5 × 2²³ rounds to a whole number in the low bits, for much less than a cast costs.
#[inline(always)]
fn byte(level: f32) -> u8 {
    let whole = (level * 255.0 + 12_582_912.0)
        .to_bits()
        .wrapping_sub(0x4b40_0000) as i32;
    whole.clamp(0, 255) as u8
}
