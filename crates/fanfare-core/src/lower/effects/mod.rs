//! A picture's effects and masks, as passes that every backend has.

mod blur;
mod contour;
mod dissolve;
mod sheet;
mod warp;

pub use dissolve::Noise;
use kurbo::{Affine, Rect, Vec2};
use sheet::Sheet;

use super::isolate::Picture;
use super::surfaces::Placed;
use super::{Filter, Pass, bounds, stretch};
use crate::display::{Blend, Effect, Group, Op};
use crate::style::Color;

/// An outline wider than so many pixels is found on larger ones.
const WIDEST_SPREAD: f64 = 40.0;

/// Where a picture is drawn.
pub struct Plan {
    /// From the picture's units to a grid of pixels. With effects, it scales both axes alike.
    pub grid: Affine,
    /// The part of the grid that the finished picture must cover.
    pub seen: Rect,
}

/// Whether a blur leaves the picture on large pixels.
pub fn end_blurred(effects: &[Effect], scale: f64) -> bool {
    matches!(effects.last(), Some(Effect::Blur(sigma)) if blur::level_for(sigma * scale) > 0)
}

impl<'a> Pass<'a> {
    pub(super) fn render(&mut self, picture: &Picture<'_, 'a>, plan: &Plan) -> Option<Placed> {
        let is_gone = |effect: &Effect| matches!(effect, Effect::Dissolve(it) if it.share >= 1.0);
        if picture.effects.iter().any(is_gone) {
            return None;
        }
        let scale = stretch(plan.grid)[0];
        let grown = |area: Rect, effects: &[Effect]| {
            let reach = scale * effects.iter().map(|effect| effect.reach()).sum::<f64>();
            area.inflate(reach, reach)
        };
        // What the first so many effects can have drawn on, as far as later ones can bring it to sight.
        let bounds = plan.grid.transform_rect_bbox(picture.bounds);
        let area = |done: usize, to_do: usize| {
            let drawn = grown(bounds, &picture.effects[..done]);
            bounds::overlap(drawn, grown(plan.seen, &picture.effects[to_do..]))
        };

        // What is about to be blurred is drawn on large pixels from the start.
        let (first, level) = match picture.effects.first() {
            Some(Effect::Blur(sigma)) => (area(1, 0)?, blur::level_for(sigma * scale).min(2)),
            _ => (area(0, 0)?, 0),
        };
        let mut sheet = self.sheet(first, level, plan.grid, picture.contents);
        for (index, effect) in picture.effects.iter().enumerate() {
            let area = area(index + 1, index).unwrap_or(first);
            sheet = self.effect(sheet, *effect, area, plan.grid);
        }
        for child in self.list.children(picture.masks.clone()) {
            if let Op::Group(Group::Mask { is_inverted }, _) = child.op {
                let filter = if *is_inverted {
                    Filter::Erase
                } else {
                    Filter::Keep
                };
                sheet = self.fitted(sheet, sheet.area().intersect(plan.seen), 0);
                self.combine(sheet, filter, plan.grid, &|pass| {
                    pass.ops(child.inside.clone())
                });
            }
        }
        Some((sheet.surface, sheet.to_grid()))
    }

    /// Uses the sheet up. `area` is the part of the grid that the result must cover.
    fn effect(&mut self, sheet: Sheet, effect: Effect, area: Rect, grid: Affine) -> Sheet {
        let scale = stretch(grid)[0];
        match effect {
            Effect::Blur(sigma) => self.blur(sheet, sigma * scale, area),
            Effect::Tint(color) => {
                let color = Color::WHITE.mix(opaque(color), color.a);
                self.filtered(sheet, Filter::Multiply(color))
            }
            Effect::Flash(color) => self.filtered(sheet, Filter::Mix(color)),
            Effect::Saturate(amount) => self.filtered(sheet, Filter::Saturate(amount)),
            Effect::Outline { width, color } => {
                let halvings = libm::ceil(libm::log2(width * scale / WIDEST_SPREAD));
                let rim = self.copy(sheet, area, sheet.level.max(halvings as u32));
                let radius = width * scale / rim.pixel();
                self.filtered(rim, Filter::Spread(opaque(color), radius));
                self.over_backing(sheet, rim, Vec2::ZERO, color.a, area)
            }
            Effect::Shadow {
                offset,
                sigma,
                color,
            } => {
                let shadow = self.blurred_copy(sheet, sigma * scale, Filter::Mix(opaque(color)));
                self.over_backing(sheet, shadow, offset * scale, color.a, area)
            }
            Effect::Bloom {
                sigma,
                strength,
                threshold,
            } => {
                let light = self.blurred_copy(sheet, sigma * scale, Filter::Highlights(threshold));
                self.merged([sheet, light], area, &|pass| {
                    pass.lay(sheet, Vec2::ZERO, 1.0, Blend::Normal);
                    for done in 0..libm::ceil(strength) as u32 {
                        let opacity = (strength - f64::from(done)).min(1.0) as f32;
                        pass.lay(light, Vec2::ZERO, opacity, Blend::Screen);
                    }
                })
            }
            Effect::Dissolve(dissolve) => self.dissolve(sheet, &dissolve, grid),
            Effect::Pixelate(side) => self.pixelate(sheet, side, area, grid),
            Effect::Split(by) => {
                let sheet = self.fitted(sheet, area, 0);
                self.filtered(sheet, Filter::Split((by * scale).round()))
            }
            Effect::Ripple {
                height,
                length,
                phase,
            } => self.ripple(
                sheet,
                [height, length].map(|side| side * scale),
                phase,
                area,
                grid,
            ),
        }
    }

    fn over_backing(
        &mut self,
        sheet: Sheet,
        backing: Sheet,
        offset: Vec2,
        opacity: f32,
        area: Rect,
    ) -> Sheet {
        self.merged([sheet, backing], area, &|pass| {
            pass.lay(backing, offset, opacity, Blend::Normal);
            pass.lay(sheet, Vec2::ZERO, 1.0, Blend::Normal);
        })
    }
}

fn opaque(color: Color) -> Color {
    Color { a: 1.0, ..color }
}
