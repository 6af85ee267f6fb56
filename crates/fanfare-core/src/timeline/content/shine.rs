//! A band of light that sweeps across a layer, masked to it.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use crate::display::{Blend, Gradient, Paint};
use crate::pack::Key;
use crate::style::{Color, Ease, Ink, Stop};
use crate::timeline::clock::{Clock, Span};
use crate::timeline::fit;
use crate::timeline::stage::Reader;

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
    pub blend: Option<Blend>,
}

impl Shine {
    pub fn read_all(layer: &Reader<'_>) -> Vec<Self> {
        layer
            .tables(Key::Shine)
            .filter_map(|shine| Self::read(&shine))
            .collect()
    }

    fn read(shine: &Reader<'_>) -> Option<Self> {
        let span = shine.span(None, 700.0)?;
        let every = shine
            .maybe_number(Key::Every)
            .map(|every| every.max(span.length()).max(1.0));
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
            ease: shine.ease("in-out-sine"),
            width: shine.number(Key::Width, 0.3).max(0.01),
            degrees: shine.number(Key::Angle, 115.0),
            stops: band(
                shine
                    .ink(Key::Color)
                    .unwrap_or(Ink::Solid(Color::WHITE.faded(0.6))),
            ),
            blend: shine.blend(),
        })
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
