//! Saves work on a small target, by painting images once and then reusing the result.

use kurbo::Affine;

use super::effects::Plan;
use super::isolate::{LONGEST_SIDE, Picture};
use super::{Pass, bounds, drawing, stretch};
use crate::digest::Digest;
use crate::display::{Op, Placement};
use crate::hash::Hash;
use crate::light::LightForm;

/// From here to √2 times as fine, sampling a picture blurs it no more than a pixel's own width does.
const FINENESS: f64 = 1.6;
/// A drawing with more pixels than this on its own grid is not moved as a picture.
const MOST_PIXELS: f64 = 5e5;

/// How closely a frame must match what any painter makes of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fidelity {
    #[default]
    Exact,
    /// Drawings move as pictures, like a mesh's tiles, since a path costs much the same at any size.
    Draft,
}

impl<'a> Pass<'a> {
    /// Returns false, and draws nothing, for an op that has no quicker way.
    pub(super) fn drafted(&mut self, op: &Op) -> bool {
        let bounds = match op {
            Op::Drawing(vector, how) if vector.ops.len() > 1 => drawing::bounds(vector, how),
            Op::Raster(raster) => Some(bounds::of_raster(raster)),
            Op::Light(light) if matches!(light.spec.form, LightForm::Halo { .. }) => {
                Some(bounds::OF_LIGHT)
            }
            _ => return false,
        };
        let (mut at_rest, origin) = (op.clone(), Placement::at(Affine::IDENTITY));
        let (Some(bounds), Some(place)) = (bounds, at_rest.place_mut()) else {
            return false;
        };
        let place = std::mem::replace(place, origin);
        let mut digest = Digest::exact(Hash::default());
        digest.op(&at_rest, self.list);
        let version = (op.image()).map_or(Some(0), |name| self.host.image_version(name));
        let picture = Picture {
            place,
            bounds,
            key: version.map(|version| digest.hash.word(version)),
            effects: &[],
            masks: &(0..0),
            contents: &|pass| {
                pass.target.fidelity = Fidelity::Exact;
                match &at_rest {
                    Op::Drawing(vector, how) => pass.drawing(vector, how),
                    Op::Raster(raster) => pass.raster(raster),
                    Op::Light(light) => pass.light(light),
                    _ => {}
                }
            },
        };
        let [_, shear, lean, ..] = (self.target.view * place.transform).as_coeffs();
        match op {
            // What is upright often stands still, and is then only copied.
            Op::Drawing(..) if shear == 0.0 && lean == 0.0 => self.as_one(&Picture {
                key: picture.key.map(|key| key.word(1)),
                contents: &|pass| {
                    pass.as_movable(&Picture {
                        place: origin,
                        ..picture
                    })
                },
                ..picture
            }),
            Op::Drawing(..) => self.as_movable(&picture),
            _ => self.as_one(&picture),
        }
        true
    }

    /// Draws a picture on a grid of its own, which serves wherever it moves.
    fn as_movable(&mut self, picture: &Picture<'_, 'a>) {
        let Some(place) = self.placed(&picture.place, picture.bounds) else {
            return;
        };
        let step = |scale: f64| libm::exp2(libm::ceil(2.0 * libm::log2(scale * FINENESS)) / 2.0);
        let [across, down] = stretch(place.transform).map(step);
        let grid = Affine::scale_non_uniform(across, down);
        let seen = grid.transform_rect_bbox(picture.bounds).expand();
        if seen.area() <= MOST_PIXELS && seen.size().max_side() <= LONGEST_SIDE {
            self.as_planned(picture, &place, &Plan { grid, seen });
        } else {
            self.as_one(picture);
        }
    }
}
