//! What can be done to an isolated group's picture. Lengths are in the group's own units.

use kurbo::Vec2;

use crate::hash::Hash;
use crate::style::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Gaussian, of this sigma.
    Blur(f64),
    /// Multiplies by the colour, as strongly as its alpha says.
    Tint(Color),
    /// Mixes toward the colour, as far as its alpha says. The picture keeps its own alpha.
    Flash(Color),
    Outline {
        width: f64,
        color: Color,
    },
    Dissolve(Dissolve),
    /// 0 is grey, and 1 unchanged.
    Saturate(f64),
    Shadow {
        offset: Vec2,
        sigma: f64,
        color: Color,
    },
    /// What is brighter than `threshold`, from 0 to 1, spills its light.
    Bloom {
        sigma: f64,
        strength: f64,
        threshold: f64,
    },
    /// Squares of this side, with a corner on the origin.
    Pixelate(f64),
    /// Red moves by this, and blue the other way.
    Split(Vec2),
    /// Waves that push by `height`, lie `length` apart, and have travelled `phase` lengths.
    Ripple {
        height: f64,
        length: f64,
        phase: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dissolve {
    /// How much has gone, from 0 to 1.
    pub share: f64,
    /// About how far apart the holes start.
    pub size: f64,
    pub seed: Hash,
    /// The share that is about to go, and burns in `color`.
    pub edge: f64,
    pub color: Color,
}

impl Effect {
    /// The most that a sigma, a width, an offset or a side can be.
    pub const LONGEST: f64 = 500.0;
    /// The most that saturation and a bloom's strength can be.
    pub const STRONGEST: f64 = 4.0;
    /// The least that a dissolve's size and a ripple's length can be.
    pub const FINEST: f64 = 4.0;

    /// With every number inside its limits. `None` if it changes nothing.
    pub fn limited(self) -> Option<Self> {
        // Unlike `clamp`, these turn NaN into the lower limit.
        let within = |number: f64, least: f64, most: f64| number.max(least).min(most);
        let length = |number| within(number, 0.0, Self::LONGEST);
        let share = |number| within(number, 0.0, 1.0);
        let strength = |number| within(number, 0.0, Self::STRONGEST);
        let spacing = |number| within(number, Self::FINEST, 10.0 * Self::LONGEST);
        let signed = |number: f64| length(number.abs()).copysign(number);
        let shift = |by: Vec2| Vec2::new(signed(by.x), signed(by.y));
        let (limited, amount) = match self {
            Self::Blur(sigma) => (Self::Blur(length(sigma)), sigma),
            Self::Tint(color) if color == Color::WHITE => return None,
            Self::Tint(color) | Self::Flash(color) => (self, color.a.into()),
            Self::Outline { width, color } => {
                let width = length(width);
                (Self::Outline { width, color }, width * f64::from(color.a))
            }
            Self::Dissolve(dissolve) => {
                let limited = Dissolve {
                    share: share(dissolve.share),
                    size: spacing(dissolve.size),
                    edge: share(dissolve.edge),
                    ..dissolve
                };
                (Self::Dissolve(limited), dissolve.share)
            }
            Self::Saturate(amount) => (Self::Saturate(strength(amount)), (amount - 1.0).abs()),
            Self::Shadow {
                offset,
                sigma,
                color,
            } => {
                let limited = Self::Shadow {
                    offset: shift(offset),
                    sigma: length(sigma),
                    color,
                };
                (limited, color.a.into())
            }
            Self::Bloom {
                sigma,
                strength: amount,
                threshold,
            } => {
                let limited = Self::Bloom {
                    sigma: length(sigma),
                    strength: strength(amount),
                    threshold: share(threshold),
                };
                (limited, amount)
            }
            Self::Pixelate(side) => (Self::Pixelate(length(side)), side),
            Self::Split(by) => (Self::Split(shift(by)), shift(by).length_squared()),
            Self::Ripple {
                height,
                length,
                phase,
            } => {
                let limited = Self::Ripple {
                    height: signed(height),
                    length: spacing(length),
                    phase: share(phase - libm::floor(phase)),
                };
                (limited, height.abs())
            }
        };
        (amount > 1e-4).then_some(limited)
    }

    /// How far it can carry a pixel's colour.
    pub fn reach(self) -> f64 {
        const SIGMAS: f64 = 3.0;
        let longer = |by: Vec2| by.x.abs().max(by.y.abs());
        match self {
            Self::Tint(_) | Self::Flash(_) | Self::Dissolve(_) | Self::Saturate(_) => 0.0,
            Self::Blur(sigma) | Self::Bloom { sigma, .. } => SIGMAS * sigma,
            Self::Outline { width: side, .. } | Self::Pixelate(side) => side,
            Self::Shadow { offset, sigma, .. } => SIGMAS * sigma + longer(offset),
            Self::Split(by) => longer(by),
            Self::Ripple { height, .. } => height.abs(),
        }
    }
}
