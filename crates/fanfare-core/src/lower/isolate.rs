//! Several ops as one picture, which is kept while they stay the same.

use std::ops::Range;

use kurbo::{Affine, Rect, Vec2};

use super::effects::{self, Plan};
use super::surfaces::Placed;
use super::{Command, Composite, Contents, Pass, bounds, stretch};
use crate::digest::Digest;
use crate::display::{Effect, Isolated, Op, Placement};
use crate::hash::Hash;

/// A picture that would be larger is drawn on larger pixels.
pub const LONGEST_SIDE: f64 = 8000.0;
const MOST_PIXELS: f64 = 16e6;

#[derive(Clone, Copy)]
pub struct Picture<'p, 'a> {
    pub place: Placement,
    /// Of its contents, in their own units.
    pub bounds: Rect,
    /// Equal for equal contents and masks. `None` if they may change unseen.
    pub key: Option<Hash>,
    pub effects: &'p [Effect],
    /// The ops among which its masks are.
    pub masks: &'p Range<usize>,
    pub contents: Contents<'p, 'a>,
}

impl Picture<'_, '_> {
    pub fn key_with_effects(&self) -> Option<Hash> {
        let mut digest = Digest::exact(self.key?);
        Some(self.effects.iter().fold(&mut digest, Digest::effect).hash)
    }

    fn reach(&self) -> f64 {
        self.effects.iter().map(|effect| effect.reach()).sum()
    }
}

impl<'a> Pass<'a> {
    /// Equal for ops that make the same picture. `None` if that may change unseen.
    pub(super) fn key_of(&self, ops: Range<usize>) -> Option<Hash> {
        let mut digest = Digest::exact(Hash::default());
        for op in &self.list.ops[ops] {
            // A backend finds their numbers in the present list alone.
            let is_many = matches!(op, Op::Particles(_) | Op::Sprites(_) | Op::Ribbon(_));
            if is_many && self.mesher.is_looking_ahead() {
                return None;
            }
            digest.op(op, self.list);
            if let Some(name) = op.image() {
                digest.word(self.host.image_version(name)?);
            }
        }
        Some(digest.hash)
    }

    /// What its effects can reach and its masks can show, in its own units.
    pub(super) fn shown_of(&mut self, picture: &Picture<'_, 'a>) -> Option<Rect> {
        let reach = picture.reach();
        self.through_masks(
            picture.bounds.inflate(reach, reach),
            picture.masks.clone(),
            0,
        )
    }

    pub(super) fn isolated(&mut self, group: &Isolated, inside: Range<usize>) {
        let is_seen = self.placed_anywhere(&group.place).is_some();
        let Some(bounds) = is_seen.then(|| self.bounds(inside.clone(), 0)).flatten() else {
            return;
        };
        let key = self.key_of(inside.clone());
        self.as_one(&Picture {
            place: group.place,
            bounds,
            key,
            effects: &self.effects(group).collect::<Vec<_>>(),
            masks: &inside,
            contents: &|pass| pass.ops(inside.clone()),
        });
    }

    pub(super) fn effects(&self, group: &Isolated) -> impl Iterator<Item = Effect> + use<'a> {
        let effects = self.list.effects.get(group.effects.clone());
        (effects.unwrap_or_default().iter()).filter_map(|effect| effect.limited())
    }

    pub(super) fn as_one(&mut self, picture: &Picture<'_, 'a>) {
        let Some(place) = self.placed_anywhere(&picture.place) else {
            return;
        };
        if self.target.is_mesh {
            return self.mesh_picture(picture, &place);
        }
        if let Some(plan) = self.plan(picture, place.transform) {
            self.as_planned(picture, &place, &plan);
        }
    }

    /// `place` is on the target's pixels.
    pub(super) fn as_planned(&mut self, picture: &Picture<'_, 'a>, place: &Placement, plan: &Plan) {
        let numbers = plan.grid.as_coeffs().into_iter();
        let numbers = numbers.chain([plan.seen.x0, plan.seen.y0, plan.seen.x1, plan.seen.y1]);
        let key = picture
            .key_with_effects()
            .map(|key| numbers.fold(key.word(self.target.fidelity as u64), Hash::exact));
        let kept = key.and_then(|key| self.surfaces.find(key));
        let Some(drawn) = kept.or_else(|| self.render(picture, plan)) else {
            return;
        };
        self.composite(drawn, place, plan.grid);
        match (kept, key) {
            (Some(_), _) => {}
            (None, Some(key)) => self.surfaces.keep(key, drawn),
            (None, None) => self.surfaces.free(drawn.0),
        }
    }

    /// `None` if nothing of the picture can be seen.
    fn plan(&mut self, picture: &Picture<'_, 'a>, to_target: Affine) -> Option<Plan> {
        let reach = picture.reach();
        let whole = picture.bounds.inflate(reach, reach);
        let shown = self.shown_of(picture)?;
        let mut grid = grid(to_target, picture.effects);
        let on_grid = |grid: Affine| {
            let target = (grid * to_target.inverse()).transform_rect_bbox(self.target.bounds);
            let seen = bounds::overlap(grid.transform_rect_bbox(shown), target)?.expand();
            let margin = reach * stretch(grid)[0];
            let largest = grid.transform_rect_bbox(whole);
            Some((
                seen,
                bounds::overlap(seen.inflate(margin, margin), largest)?,
            ))
        };
        let (mut seen, largest) = on_grid(grid)?;
        let excess =
            (largest.size().max_side() / LONGEST_SIDE).max((largest.area() / MOST_PIXELS).sqrt());
        if excess > 1.0 {
            grid = grid.then_scale(1.0 / excess);
            seen = on_grid(grid)?.0;
        }
        // Beyond this, a pixel's index would not be exact.
        let is_near = seen.abs().union(Rect::ZERO).size().max_side() < 1e9;
        (is_near && grid.is_finite()).then_some(Plan { grid, seen })
    }

    fn composite(&mut self, (surface, to_grid): Placed, place: &Placement, grid: Affine) {
        let transform = place.transform * grid.inverse() * to_grid;
        // Rounding errors would cost a backend its quick way of copying whole pixels.
        let snap = |number: f64| match libm::round(number) {
            whole if (number - whole).abs() < 1e-6 => whole,
            _ => number,
        };
        self.commands.push(Command::Composite(Composite {
            surface,
            part: surface.bounds(),
            place: Placement {
                transform: Affine::new(transform.as_coeffs().map(snap)),
                ..*place
            },
            is_smooth: true,
        }));
    }
}

/// From a picture's units to the pixels that it is drawn on. Where it can, this lays them on the
/// target's own, which keeps the picture sharp. It leaves out whole pixels of travel, and for a
/// blurred picture all of it, so that moving does not mean drawing again.
fn grid(to_target: Affine, effects: &[Effect]) -> Affine {
    let travel = to_target.translation();
    let phase = travel - travel.floor();
    if effects.is_empty() {
        return to_target.with_translation(phase);
    }
    // Effects work along the picture's own axes.
    let [a, b, c, d, ..] = to_target.as_coeffs();
    let [across, down] = stretch(to_target);
    let scale = across.max(down);
    let is_upright = b == 0.0 && c == 0.0 && !effects::end_blurred(effects, scale);
    let phase = Vec2::new(phase.x * a.signum(), phase.y * d.signum());
    Affine::scale(scale).then_translate(if is_upright { phase } else { Vec2::ZERO })
}
