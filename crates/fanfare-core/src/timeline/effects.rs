//! The effects of a layer: their keys, and their values over time.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use kurbo::Vec2;

use super::clock::Clock;
use super::declare::{Conditional, any_table, table};
use super::fit::heading;
use super::track::{InkTrack, Track};
use crate::display::{self, Effect};
use crate::hash::Hash;
use crate::style::Color;

table! {
    /// Gaussian.
    pub struct Blur as "a blur" {
        /// Its sigma.
        #[is(required)]
        blur: Track = 0.0,
        ..Conditional,
    }
}

table! {
    pub struct Tint as "a tint" {
        /// Multiplies by this, as strongly as its alpha says.
        #[is(required)]
        tint: InkTrack = "clear",
        ..Conditional,
    }
}

table! {
    /// The picture keeps its own alpha.
    pub struct Flash as "a flash" {
        /// The colour that it mixes toward.
        #[is(required)]
        flash: InkTrack = "clear",
        /// How far, from 0 to 1.
        amount: Track = 1.0,
        ..Conditional,
    }
}

table! {
    /// Around the picture's alpha, and beneath it.
    pub struct Outline as "an outline" {
        /// Its width.
        #[is(required)]
        outline: Track = 0.0,
        /// Its colour.
        color: InkTrack = "#ffffff",
        ..Conditional,
    }
}

table! {
    /// Eats the picture away, by noise that the layer's seed decides.
    pub struct Dissolve as "a dissolve" {
        /// The share that has gone, from 0 to 1.
        #[is(required)]
        dissolve: Track = 0.0,
        /// About how far apart the holes start.
        size: Track = 60.0,
        /// Gives it a burning edge of this colour.
        burn: Option<InkTrack>,
        /// The share that is about to go, and so burns.
        edge: Track = 0.12,
        ..Conditional,
    }
}

table! {
    pub struct Saturate as "a saturate" {
        /// 0 is grey, 1 unchanged, and more is more vivid.
        #[is(required)]
        saturate: Track = 1.0,
        ..Conditional,
    }
}

table! {
    /// Of the picture's alpha, and beneath it.
    pub struct Shadow as "a shadow" {
        /// The sigma of its blur: 0 is hard.
        #[is(required)]
        shadow: Track = 0.0,
        /// An offset.
        x: Track = 0.0,
        /// An offset.
        y: Track = 12.0,
        /// Its colour.
        color: InkTrack = "#000000/50%",
        ..Conditional,
    }
}

table! {
    /// What is bright spills its light.
    pub struct Bloom as "a bloom" {
        /// How far, as the sigma of a blur.
        #[is(required)]
        bloom: Track = 0.0,
        /// A factor on that light.
        strength: Track = 1.0,
        /// Only what is brighter than this spills, from 0 to 1.
        threshold: Track = 0.6,
        ..Conditional,
    }
}

table! {
    pub struct Pixelate as "a pixelate" {
        /// The side of each square.
        #[is(required)]
        pixelate: Track = 0.0,
        ..Conditional,
    }
}

table! {
    /// Pulls red one way and blue the other.
    pub struct Split as "a colour split" {
        /// How far each moves.
        #[is(required)]
        split: Track = 0.0,
        /// The way that red goes, in degrees clockwise from the right.
        angle: Track = 0.0,
        ..Conditional,
    }
}

table! {
    pub struct Ripple as "a ripple" {
        /// How far its waves push the picture.
        #[is(required)]
        ripple: Track = 0.0,
        /// From one wave to the next.
        length: Track = 120.0,
        /// How many lengths they have travelled. `{ rate = 1 }` keeps them going.
        phase: Track = 0.0,
        ..Conditional,
    }
}

any_table! {
    pub enum AnyEffect {
        Blur,
        Tint,
        Flash,
        Outline,
        Dissolve,
        Saturate,
        Shadow,
        Bloom,
        Pixelate,
        Split,
        Ripple,
    }
}

type EffectAt = dyn Fn(&Clock<'_>) -> Effect + Send + Sync + RefUnwindSafe;

/// An effect whose numbers and colours may move.
#[derive(Clone)]
pub struct MovingEffect(Arc<EffectAt>);

impl MovingEffect {
    pub fn new(effect: AnyEffect<'_>, seed: Hash) -> Self {
        Self(match effect {
            AnyEffect::Blur(keys) => of_number(keys.blur(), Effect::Blur),
            AnyEffect::Saturate(keys) => of_number(keys.saturate(), Effect::Saturate),
            AnyEffect::Pixelate(keys) => of_number(keys.pixelate(), Effect::Pixelate),
            AnyEffect::Tint(keys) => {
                let color = keys.tint();
                Arc::new(move |now| Effect::Tint(color.at(now).middle()))
            }
            AnyEffect::Flash(keys) => {
                let (color, amount) = (keys.flash(), keys.amount());
                Arc::new(move |now| {
                    let amount = amount.at(now).clamp(0.0, 1.0);
                    Effect::Flash(color.at(now).middle().faded(amount as f32))
                })
            }
            AnyEffect::Outline(keys) => {
                let (width, color) = (keys.outline(), keys.color());
                Arc::new(move |now| Effect::Outline {
                    width: width.at(now),
                    color: color.at(now).middle(),
                })
            }
            AnyEffect::Dissolve(keys) => {
                let (share, size) = (keys.dissolve(), keys.size());
                let burning = keys.burn().map(|color| (keys.edge(), color));
                Arc::new(move |now| {
                    let (edge, color) = burning
                        .as_ref()
                        .map_or((0.0, Color::CLEAR), |(edge, color)| {
                            (edge.at(now), color.at(now).middle())
                        });
                    Effect::Dissolve(display::Dissolve {
                        share: share.at(now),
                        size: size.at(now),
                        seed,
                        edge,
                        color,
                    })
                })
            }
            AnyEffect::Shadow(keys) => {
                let (sigma, x, y, color) = (keys.shadow(), keys.x(), keys.y(), keys.color());
                Arc::new(move |now| Effect::Shadow {
                    offset: Vec2::new(x.at(now), y.at(now)),
                    sigma: sigma.at(now),
                    color: color.at(now).middle(),
                })
            }
            AnyEffect::Bloom(keys) => {
                let (sigma, strength) = (keys.bloom(), keys.strength());
                let threshold = keys.threshold();
                Arc::new(move |now| Effect::Bloom {
                    sigma: sigma.at(now),
                    strength: strength.at(now),
                    threshold: threshold.at(now),
                })
            }
            AnyEffect::Split(keys) => {
                let (distance, angle) = (keys.split(), keys.angle());
                Arc::new(move |now| Effect::Split(heading(angle.at(now)) * distance.at(now)))
            }
            AnyEffect::Ripple(keys) => {
                let (height, length, phase) = (keys.ripple(), keys.length(), keys.phase());
                Arc::new(move |now| Effect::Ripple {
                    height: height.at(now),
                    length: length.at(now),
                    phase: phase.at(now),
                })
            }
        })
    }

    /// Within its limits. `None` while it changes nothing.
    pub fn at(&self, clock: &Clock<'_>) -> Option<Effect> {
        self.0(clock).limited()
    }
}

fn of_number(number: Track, effect: fn(f64) -> Effect) -> Arc<EffectAt> {
    Arc::new(move |now| effect(number.at(now)))
}

impl fmt::Debug for MovingEffect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("MovingEffect")
    }
}
