//! The boxes that ops can draw in.

use std::ops::Range;

use kurbo::{Affine, Point, Rect, Vec2};

use super::flip::Sweep;
use super::{DEEPEST, Pass, drawing};
use crate::display::{Child, Group, Op, Particle, Particles, Raster, Shape, Sprites, Style};

pub const OF_LIGHT: Rect = Rect::new(-1.0, -1.0, 1.0, 1.0);
const EVERYWHERE: Rect = Rect::new(-1e12, -1e12, 1e12, 1e12);

pub fn of_shape(shape: &Shape) -> Rect {
    // A mitre's tip is at most twice the width from its corner.
    let reach = match shape.style {
        Style::Stroke(stroke) if stroke.round_joins => stroke.width / 2.0,
        Style::Stroke(stroke) => stroke.width * 2.0,
        Style::Fill | Style::FillEvenOdd => 0.0,
    };
    shape.geometry.bounds().abs().inflate(reach, reach)
}

pub fn of_raster(raster: &Raster) -> Rect {
    Rect::from_center_size(Point::ZERO, raster.size).abs()
}

fn of_particle(particle: &Particle) -> Rect {
    let reach = Vec2::new(particle.length.into(), particle.width.into()).length_squared();
    let center = particle.center.map(f64::from);
    Rect::from_center_size((center[0], center[1]), (reach.sqrt(), reach.sqrt()))
}

pub fn union(boxes: impl Iterator<Item = Rect>) -> Option<Rect> {
    let drawn = boxes.filter(Rect::is_finite);
    drawn.reduce(|all, one| all.union(one))
}

pub fn overlap(one: Rect, other: Rect) -> Option<Rect> {
    Some(one.intersect(other)).filter(|shared| shared.area() > 0.0)
}

impl Pass<'_> {
    /// In the space of those ops. `None` if they draw nothing.
    pub(super) fn bounds(&mut self, range: Range<usize>, depth: usize) -> Option<Rect> {
        let children = self.list.children(range).filter(|_| depth <= DEEPEST);
        union(children.filter_map(|child| self.bounds_of(child, depth + 1)))
    }

    fn bounds_of(&mut self, child: Child<'_>, depth: usize) -> Option<Rect> {
        let own = match child.op {
            Op::Shape(shape) => of_shape(shape),
            Op::Ground(..) => return Some(EVERYWHERE),
            Op::Text(text) => self.text_bounds(text)?,
            Op::Raster(raster) => of_raster(raster),
            Op::Drawing(vector, how) => drawing::bounds(vector, how)?,
            Op::Light(_) => OF_LIGHT,
            Op::Particles(Particles { range, .. }) | Op::Sprites(Sprites { range, .. }) => union(
                self.list
                    .particles
                    .get(range.clone())?
                    .iter()
                    .map(of_particle),
            )?,
            Op::Ribbon(ribbon) => self.ribbon_bounds(ribbon)?,
            Op::Group(Group::Sliced(_) | Group::Behind, _) => self.bounds(child.inside, depth)?,
            Op::Group(Group::Clip(transform, geometry), _) => {
                let inside = self.bounds(child.inside, depth)?;
                overlap(inside, transform.transform_rect_bbox(geometry.bounds()))?
            }
            Op::Group(Group::Flip(flip), _) => Sweep::new(flip).bounds(),
            Op::Group(Group::Isolated(group), _) => {
                let reach = self.effects(group).map(|effect| effect.reach()).sum();
                let inside = self.bounds(child.inside.clone(), depth)?;
                self.through_masks(inside.inflate(reach, reach), child.inside, depth)?
            }
            Op::Group(Group::Mask { .. }, _) => return None,
        };
        let transform = (child.op.place()).map_or(Affine::IDENTITY, |place| place.transform);
        Some(transform.transform_rect_bbox(own))
    }

    /// The part of an area that the masks among these ops can show.
    pub(super) fn through_masks(
        &mut self,
        area: Rect,
        range: Range<usize>,
        depth: usize,
    ) -> Option<Rect> {
        let mut children = self.list.children(range);
        children.try_fold(area, |area, child| match child.op {
            Op::Group(Group::Mask { is_inverted: false }, _) => {
                overlap(area, self.bounds(child.inside, depth)?)
            }
            _ => Some(area),
        })
    }
}
