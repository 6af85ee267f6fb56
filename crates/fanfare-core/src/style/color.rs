//! Colours and their mixing.

use serde::{Deserialize, Serialize};

/// sRGB with straight alpha, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Color {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

/// A colour at a place along a gradient, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub offset: f32,
    pub color: Color,
}

impl Color {
    pub const WHITE: Self = Self {
        r: 1.0,
        g: 1.0,
        b: 1.0,
        a: 1.0,
    };
    pub const CLEAR: Self = Self {
        r: 0.0,
        g: 0.0,
        b: 0.0,
        a: 0.0,
    };

    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        Self {
            a: self.a * opacity,
            ..self
        }
    }

    /// Mixes premultiplied, so that a clear colour lends no hue.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        let a = self.a + (other.a - self.a) * amount;
        let share = if a > 0.0 {
            other.a * amount / a
        } else {
            amount
        };
        let channel = |from: f32, to: f32| from + (to - from) * share;
        Self {
            r: channel(self.r, other.r),
            g: channel(self.g, other.g),
            b: channel(self.b, other.b),
            a,
        }
    }

    /// The colour of a gradient at `offset`.
    pub fn along(stops: &[Stop], offset: f32) -> Self {
        let next = stops.partition_point(|stop| stop.offset <= offset);
        match (
            next.checked_sub(1).map(|index| stops[index]),
            stops.get(next),
        ) {
            (Some(from), Some(to)) => from
                .color
                .mix(to.color, (offset - from.offset) / (to.offset - from.offset)),
            (Some(only), None) | (None, Some(&only)) => only.color,
            (None, None) => Self::CLEAR,
        }
    }
}
