//! Soft light, computed once as sprites that every painter shares.

mod cloud;
mod ramp;
mod rays;

use serde::{Deserialize, Serialize};

use crate::hash::Hash;
use crate::style::Stop;
use ramp::Ramp;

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

/// A square of premultiplied RGBA, a byte a channel. Its outermost pixels are clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub size: usize,
    pub rgba: Vec<u8>,
}

/// The side of a sprite that has no fine detail.
const SOFT_SIZE: usize = 256;

/// Premultiplied red, green, blue and alpha, from 0 to 255.
type Levels = [f32; 4];

impl LightSpec {
    /// The same bytes on every host.
    pub fn render(&self) -> Sprite {
        match self.form {
            LightForm::Glow => glow(&Ramp::new(&self.ramp, ramp::bell), [0.0; 2], [0.0; 2]),
            LightForm::Halo { core, corner } => {
                glow(&Ramp::new(&self.ramp, ramp::bell), core, corner)
            }
            LightForm::Rays {
                count,
                width,
                softness,
                variant,
            } => {
                let ramp = Ramp::new(&self.ramp, ramp::slope);
                rays::render(&ramp, self.size(), count, width, softness, variant)
            }
            LightForm::Cloud { detail, variant } => {
                cloud::render(&Ramp::new(&self.ramp, ramp::slope), detail, variant)
            }
        }
    }

    /// The side of its sprite, in pixels.
    pub fn size(&self) -> usize {
        match self.form {
            LightForm::Rays { softness, .. } if softness < 0.6 => 768,
            LightForm::Rays { .. } => 512,
            _ => SOFT_SIZE,
        }
    }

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

fn glow(ramp: &Ramp, core: [f32; 2], corner: [f32; 2]) -> Sprite {
    let reach = core.map(|half| (1.0 - half).max(1e-3));
    let radius = (corner[0] / reach[0]).min(corner[1] / reach[1]).max(0.0);
    Sprite::by_quarters(SOFT_SIZE, |x, y| {
        let x = ((x - core[0]) / reach[0] + radius).max(0.0);
        let y = ((y - core[1]) / reach[1] + radius).max(0.0);
        [ramp.at(libm::sqrtf(x * x + y * y) - radius); 4]
    })
}

impl Sprite {
    /// Asks for the pixels at (x, y), (-x, y), (-x, -y) and (x, -y) together, so that they can
    /// share work. The outermost pixels lie at 1.
    fn by_quarters(size: usize, shade: impl Fn(f32, f32) -> [Levels; 4]) -> Self {
        let half = size / 2;
        let place = |index: usize| (index as f32 + 0.5) / (half as f32 - 0.5);
        let mut rgba = vec![0; size * size * 4];
        let (pixels, _) = rgba.as_chunks_mut::<4>();
        for y in 0..half - 1 {
            let (below, above) = ((half + y) * size, (half - 1 - y) * size);
            for x in 0..half - 1 {
                let (right, left) = (half + x, half - 1 - x);
                let [a, b, c, d] = shade(place(x), place(y));
                pixels[below + right] = rounded(a);
                pixels[below + left] = rounded(b);
                pixels[above + left] = rounded(c);
                pixels[above + right] = rounded(d);
            }
        }
        Self { size, rgba }
    }
}

#[inline]
fn rounded([r, g, b, a]: Levels) -> [u8; 4] {
    // Adding 2²³ leaves the nearest whole number in the low bits, far quicker than a cast.
    let byte = |level: f32| (level + 8_388_608.0).to_bits() as u8;
    [byte(r), byte(g), byte(b), byte(a)]
}

#[inline]
fn scaled([r, g, b, a]: Levels, factor: f32) -> Levels {
    [r * factor, g * factor, b * factor, a * factor]
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may lie either way round.
#[inline]
fn smooth_step(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
