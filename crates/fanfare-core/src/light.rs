//! Soft light, computed once as sprites that every painter shares.

use serde::{Deserialize, Serialize};

use crate::hash::Hash;
use crate::style::Stop;

/// All that decides a sprite's pixels. A sprite covers the square from (-1, -1) to (1, 1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LightSpec {
    pub form: LightForm,
    /// From the bright heart at 0 to the faint edge at 1. A single stop is a plain colour, which
    /// gets a smooth falloff of its own.
    pub ramp: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LightForm {
    /// The ramp runs along the radius.
    Glow,
    /// The ramp runs outward from a rounded rectangle, which is lit inside. `core` is its half
    /// size and `corner` its radius on each axis, in the sprite's units.
    Halo { core: [f32; 2], corner: [f32; 2] },
    /// Wedges of random angle, length, strength and `width` (in degrees). The ramp runs along the
    /// radius, and `softness`, from 0 to 1, feathers their sides.
    Rays {
        count: u32,
        width: [f32; 2],
        softness: f32,
        variant: u32,
    },
    /// Fractal noise that fades out toward the rim. The ramp runs from dense to thin, and `detail`
    /// is about how many lumps lie across it.
    Cloud { detail: f32, variant: u32 },
}

impl LightSpec {
    /// Equal for equal specs: painters keep their sprites under it.
    pub fn key(&self) -> u64 {
        let numbers = |hash: Hash, numbers: &[f32]| {
            numbers
                .iter()
                .fold(hash, |hash, number| hash.number(f64::from(*number)))
        };
        let form = match self.form {
            LightForm::Glow => Hash(1),
            LightForm::Halo { core, corner } => numbers(numbers(Hash(2), &core), &corner),
            LightForm::Rays {
                count,
                width,
                softness,
                variant,
            } => numbers(
                Hash(3).word(count.into()).word(variant.into()),
                &[width[0], width[1], softness],
            ),
            LightForm::Cloud { detail, variant } => {
                numbers(Hash(4).word(variant.into()), &[detail])
            }
        };
        let with_stop = |hash, Stop { offset, color }: &Stop| {
            numbers(hash, &[*offset, color.r, color.g, color.b, color.a])
        };
        self.ramp.iter().fold(form, with_stop).0
    }
}
