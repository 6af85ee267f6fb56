//! A band of light that sweeps across a layer, masked to it.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use crate::display::{Blend, Gradient, Paint};
use crate::style::{Color, Ease, Ink, Stop};
use crate::timeline::clock::{Clock, Span};
use crate::timeline::declare::{Conditional, Table, Time, Timed, Written, table};
use crate::timeline::fit;
use crate::timeline::node::Inherited;

table! {
    pub struct Shines {
        /// Sweeps light across it.
        shine: Written<Timed<ShineKeys>>,
    }
}

table! {
    /// A band of light that crosses a layer and its children, masked to its shape.
    pub struct ShineKeys as "a shine" lasting 700.0 {
        /// A gradient runs across the band, for foil.
        color: Ink = "#ffffff/60%",
        /// As a fraction of the way across.
        width: f64 = 0.3,
        /// The way it travels, as in `linear()`.
        angle: f64 = 115.0,
        /// Repeats it for ever, this far apart.
        every: Option<Time>,
        /// How it speeds up and slows down.
        ease: Ease = "in-out-sine",
        /// Text ignores it.
        blend: Option<Blend>,
        ..Conditional,
    }
}

#[derive(Clone, Debug)]
pub struct Shine {
    span: Span,
    /// From the start of one sweep to the start of the next.
    every: Option<f64>,
    ease: Ease,
    /// In fractions of the way across.
    width: f64,
    degrees: f64,
    stops: Arc<[Stop]>,
    blend: Option<Blend>,
}

impl Shine {
    pub fn read_all(layer: Table<'_, Shines>) -> Vec<Self> {
        let shines = layer.shine().into_iter().flatten();
        shines.filter_map(Self::read).collect()
    }

    fn read(shine: Table<'_, ShineKeys>) -> Option<Self> {
        let span = shine.span(None)?;
        let every = shine.every().map(|every| every.max(span.length()).max(1.0));
        shine.moves(Span {
            end: if every.is_some() {
                f64::INFINITY
            } else {
                span.end
            },
            ..span
        });
        Some(Self {
            span,
            every,
            ease: shine.ease(),
            width: shine.width().max(0.01),
            degrees: shine.angle(),
            stops: band(shine.color()),
            blend: shine.blend(),
        })
    }

    /// Its paint, and its layer's pose with its own blend. `None` between sweeps.
    pub fn at(
        &self,
        bounds: Rect,
        own: &Inherited,
        clock: &Clock<'_>,
    ) -> Option<(Inherited, Paint)> {
        let blend = self.blend.or(own.blend);
        Some((Inherited { blend, ..*own }, self.paint(bounds, clock)?))
    }

    /// `None` between sweeps.
    pub fn paint(&self, bounds: Rect, clock: &Clock<'_>) -> Option<Paint> {
        let laps = clock.laps(self.span);
        let progress = self
            .every
            .map_or(laps, |every| laps % (every / self.span.length()));
        (progress > 0.0 && progress < 1.0).then(|| {
            let start = self.ease.at(progress) * (1.0 + self.width) - self.width;
            let band = Affine::scale(self.width).then_translate((start, 0.0).into());
            let transform = fit::across(bounds, self.degrees) * band;
            Paint::Gradient(Gradient {
                focus: None,
                transform,
                stops: self.stops.clone(),
            })
        })
    }
}

/// The ink, fading to nothing on both sides.
fn band(ink: Ink) -> Arc<[Stop]> {
    const STEPS: u8 = 16;
    let stop = |step: u8| {
        let offset = f32::from(step) / f32::from(STEPS);
        let nearness = 1.0 - (2.0 * offset - 1.0).abs();
        let color = match &ink {
            Ink::Solid(color) => color.faded(nearness * nearness * (3.0 - 2.0 * nearness)),
            Ink::Linear { stops, .. } | Ink::Radial { stops, .. } => {
                Color::along(stops, offset).faded((nearness * 2.5).min(1.0))
            }
        };
        Stop { offset, color }
    };
    (0..=STEPS).map(stop).collect()
}
