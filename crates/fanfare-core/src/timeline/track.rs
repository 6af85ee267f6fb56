//! Values over time: a chain of tweens, with waves added on top.

use std::f64::consts::{PI, TAU};

use super::clock::{Clock, Span};
use crate::style::{Color, Ease, Ink};

#[derive(Clone, Debug)]
pub struct Track<T = f64> {
    /// The value until the first tween starts.
    pub rest: T,
    /// The tweens in the order of their starts, then the waves. One list with no room to spare, so
    /// that more of a scene stays in the processor's cache.
    pub drivers: Box<[Driver<T>]>,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Driver<T> {
    Tween(Tween<T>),
    /// A tween that starts while another runs, and goes on from wherever the value then is.
    Takeover(Tween<T>),
    Wave(Wave),
    /// Adds another track, times a factor.
    Curve(Box<Track>, f64),
}

#[derive(Clone, Debug)]
pub struct Tween<T> {
    pub from: T,
    pub to: T,
    pub span: Span,
    pub ease: Ease,
    /// How often it runs, back to back. May be infinite.
    pub times: f64,
    pub yoyo: bool,
}

#[derive(Clone, Debug)]
pub struct Wave {
    pub form: WaveForm,
    pub amount: f64,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum WaveForm {
    /// Out quickly, and back slowly.
    Punch,
    /// Swings that die away.
    Wobble {
        hz: f64,
    },
    Sine {
        period: f64,
        phase: f64,
    },
    /// So much a second.
    Rate,
}

/// A fixed colour or gradient, or a colour that changes.
#[derive(Clone, Debug)]
pub enum InkTrack {
    Fixed(Ink),
    Moving(Track<Color>),
}

pub trait Mix: Copy {
    fn mixed(self, other: Self, amount: f64) -> Self;
}

impl Mix for f64 {
    fn mixed(self, other: Self, amount: f64) -> Self {
        // This form lands exactly on both ends.
        self * (1.0 - amount) + other * amount
    }
}

impl Mix for Color {
    fn mixed(self, other: Self, amount: f64) -> Self {
        self.mix(other, amount as f32)
    }
}

impl<T: Mix> Track<T> {
    pub fn fixed(rest: T) -> Self {
        Self {
            rest,
            drivers: Box::default(),
        }
    }

    fn tweened(&self, clock: &Clock<'_>) -> T {
        /// Past so many takeovers in a row, the `from` worked out in advance is close enough.
        const DEEPEST: usize = 8;
        tweened(&self.drivers, clock, DEEPEST).unwrap_or(self.rest)
    }
}

/// The last tween that has started decides.
fn tweened<T: Mix>(drivers: &[Driver<T>], clock: &Clock<'_>, depth: usize) -> Option<T> {
    let mut latest_first = drivers.iter().enumerate().rev();
    latest_first.find_map(|(index, driver)| match driver {
        // Worked out here, as only now are the slowed spans and the time of the exit known.
        Driver::Takeover(tween) if depth > 0 && clock.reached(tween.span.start) => {
            let then = clock.back_at(tween.span.start);
            let from = tweened(&drivers[..index], &then, depth - 1).unwrap_or(tween.from);
            Some(from.mixed(tween.to, tween.ease.at(tween.progress(clock))))
        }
        Driver::Tween(tween) | Driver::Takeover(tween) if clock.reached(tween.span.start) => {
            Some(tween.at(clock))
        }
        _ => None,
    })
}

impl Track {
    /// Most tracks rest or have one tween, so those cases are kept short.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn at(&self, clock: &Clock<'_>) -> f64 {
        match &*self.drivers {
            [] => self.rest,
            [Driver::Tween(only)] if let Some(progress) = clock.plain_progress(only.span) => {
                only.from.mixed(only.to, only.ease.midway(progress))
            }
            _ => self.moved(clock),
        }
    }

    #[inline(never)]
    fn moved(&self, clock: &Clock<'_>) -> f64 {
        let add_wave = |sum, driver: &Driver<f64>| match driver {
            Driver::Wave(wave) => sum + wave.at(clock),
            Driver::Curve(curve, factor) => sum + curve.at(clock) * factor,
            Driver::Tween(_) | Driver::Takeover(_) => sum,
        };
        self.drivers.iter().fold(self.tweened(clock), add_wave)
    }
}

impl<T: Mix> Tween<T> {
    /// All its runs.
    pub fn whole_span(&self) -> Span {
        let length = self.span.length();
        let end = if length > 0.0 {
            self.span.start + length * self.times
        } else {
            self.span.start
        };
        Span { end, ..self.span }
    }

    pub fn at(&self, clock: &Clock<'_>) -> T {
        self.from.mixed(self.to, self.ease.at(self.progress(clock)))
    }

    fn progress(&self, clock: &Clock<'_>) -> f64 {
        let laps = clock.laps(self.span).min(self.times);
        let is_over = laps >= self.times || self.span.length() <= 0.0;
        let lap = if is_over {
            libm::ceil(laps) - 1.0
        } else {
            libm::floor(laps)
        };
        let forward = laps - lap;
        if self.yoyo && lap as u64 % 2 == 1 {
            1.0 - forward
        } else {
            forward
        }
    }
}

impl Wave {
    fn at(&self, clock: &Clock<'_>) -> f64 {
        if !clock.reached(self.span.start) {
            return 0.0;
        }
        let elapsed = clock.since(self.span.start);
        let progress = if self.span.end.is_finite() {
            clock.progress(self.span)
        } else {
            0.0
        };
        let share = match self.form {
            WaveForm::Rate if self.span.end.is_finite() => progress * self.span.length() / 1000.0,
            WaveForm::Rate => elapsed / 1000.0,
            _ if progress >= 1.0 => 0.0,
            WaveForm::Punch => punch(progress),
            WaveForm::Wobble { hz } => {
                libm::sin(TAU * hz * elapsed / 1000.0) * (1.0 - progress) * (1.0 - progress)
            }
            WaveForm::Sine { period, phase } => {
                // Fades out over its last half period, so that it ends without a jump.
                let left = (1.0 - progress) * self.span.length();
                libm::sin(TAU * (elapsed / period + phase)) * (2.0 * left / period).min(1.0)
            }
        };
        self.amount * share
    }
}

fn punch(progress: f64) -> f64 {
    const PEAK: f64 = 0.2;
    if progress < PEAK {
        libm::sin(progress / PEAK * PI / 2.0)
    } else {
        0.5 + 0.5 * libm::cos((progress - PEAK) / (1.0 - PEAK) * PI)
    }
}

impl InkTrack {
    pub fn at(&self, clock: &Clock<'_>) -> Ink {
        match self {
            Self::Fixed(ink) => ink.clone(),
            Self::Moving(track) => Ink::Solid(track.tweened(clock)),
        }
    }
}
