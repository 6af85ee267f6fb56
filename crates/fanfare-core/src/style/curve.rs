//! The mathematics of easings. Progress runs from 0 to 1 throughout.

use std::f64::consts::{FRAC_PI_2, TAU};

/// One of Penner's curves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Power(u8),
    Sine,
    Expo,
    Circ,
    Back { overshoot: f64 },
    Elastic,
    Bounce,
}

impl Shape {
    /// The `in` form, from which the others are mirrored.
    #[inline]
    pub fn rising(self, t: f64) -> f64 {
        const ELASTIC_PERIOD: f64 = 0.3;
        match self {
            Self::Power(2) => t * t,
            Self::Power(3) => t * t * t,
            Self::Power(power) => (0..power).map(|_| t).product(),
            Self::Sine => 1.0 - libm::cos(t * FRAC_PI_2),
            Self::Expo => doubling(t),
            Self::Circ => 1.0 - libm::sqrt(1.0 - t * t),
            Self::Back { overshoot } => t * t * (t + overshoot * (t - 1.0)),
            Self::Elastic => doubling(t) * libm::cos((1.0 - t) * TAU / ELASTIC_PERIOD),
            Self::Bounce => ball_height(1.0 - t),
        }
    }
}

/// Ten doublings, shifted to start at exactly 0.
fn doubling(t: f64) -> f64 {
    (libm::exp2(10.0 * t) - 1.0) / 1023.0
}

/// A ball dropped from a height of 1, which keeps half its speed at each of three bounces.
fn ball_height(t: f64) -> f64 {
    // In units of the first fall.
    let time = t * 2.75;
    let (apex, half_width) = match time {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.5),
        ..2.5 => (2.25, 0.25),
        _ => (2.625, 0.125),
    };
    half_width * half_width - (time - apex) * (time - apex)
}

/// Newton's method on x, which falls back on bisection where the curve is too steep for it.
pub fn bezier([x1, y1, x2, y2]: [f64; 4], x: f64) -> f64 {
    let along = |first: f64, second: f64, t: f64| {
        3.0 * t * (1.0 - t) * ((1.0 - t) * first + t * second) + t * t * t
    };
    let (mut low, mut high, mut t) = (0.0, 1.0, x);
    for _ in 0..48 {
        let miss = along(x1, x2, t) - x;
        if miss.abs() < 1e-12 {
            break;
        }
        if miss < 0.0 {
            low = t;
        } else {
            high = t;
        }
        let rest = 1.0 - t;
        let slope = 3.0 * (rest * rest * x1 + 2.0 * rest * t * (x2 - x1) + t * t * (1.0 - x2));
        t -= miss / slope;
        if !(t > low && t < high) {
            t = (low + high) / 2.0;
        }
    }
    along(y1, y2, t)
}

/// Straight lines between `[progress, value]` points, carried on past the first and last.
pub fn polyline(points: &[[f64; 2]], x: f64) -> f64 {
    let passed = points.partition_point(|point| point[0] <= x);
    let first = passed.saturating_sub(1).min(points.len().saturating_sub(2));
    match points[first..] {
        [[x0, y0], [x1, y1], ..] if x0 < x1 && x != x1 => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
        [_, [_, y1], ..] => y1,
        _ => x,
    }
}

/// A damped spring, released from rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    decay: f64,
    frequency: f64,
    /// What a free spring would have left to go at the end.
    shortfall: f64,
}

impl Spring {
    /// From 0, which is critically damped, to 1, which rings six times.
    pub fn new(bounce: f64) -> Self {
        let damping = 1.0 - 0.85 * bounce;
        // Chosen so that the motion fills the span, and is too small to see at its end.
        let decay = 9.0 - 3.0 * bounce;
        let free = Self {
            decay,
            frequency: (decay * libm::sqrt(1.0 - damping * damping) / damping).max(1e-6),
            shortfall: 0.0,
        };
        Self {
            shortfall: 1.0 - free.at(1.0),
            ..free
        }
    }

    pub fn at(self, t: f64) -> f64 {
        let (sin, cos) = libm::sincos(self.frequency * t);
        let left = libm::exp(-self.decay * t) * (cos + self.decay * sin / self.frequency);
        1.0 - left + self.shortfall * t * t
    }
}
