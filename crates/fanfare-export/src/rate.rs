//! Frame rates, kept as fractions so that a long video does not drift.

use std::fmt;
use std::str::FromStr;

/// So many frames in so many seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRate {
    frames: u32,
    seconds: u32,
}

impl FrameRate {
    const FASTEST: f64 = 240.0;

    pub const fn whole(frames: u32) -> Self {
        Self { frames, seconds: 1 }
    }

    /// 29.97 and its kin are short for television's rates, such as 30000/1001.
    pub fn new(per_second: f64) -> Result<Self, String> {
        if !(1.0..=Self::FASTEST).contains(&per_second) {
            return Err(format!("use 1 to {} frames a second", Self::FASTEST));
        }
        if per_second.fract() == 0.0 {
            return Ok(Self::whole(per_second as u32));
        }
        let television = Self {
            frames: per_second.round() as u32 * 1000,
            seconds: 1001,
        };
        if (television.per_second() - per_second).abs() < 0.005 {
            return Ok(television);
        }
        Ok(Self {
            frames: (per_second * 1000.0).round() as u32,
            seconds: 1000,
        })
    }

    pub fn per_second(self) -> f64 {
        f64::from(self.frames) / f64::from(self.seconds)
    }

    /// The millisecond at which a frame begins.
    pub fn time_of(self, frame: usize) -> f64 {
        frame as f64 * 1000.0 * f64::from(self.seconds) / f64::from(self.frames)
    }

    /// How many frames last that many milliseconds.
    pub fn frames_in(self, millis: f64) -> f64 {
        millis * f64::from(self.frames) / (1000.0 * f64::from(self.seconds))
    }
}

/// Reads a number or a fraction.
pub fn parse_rate(text: &str) -> Result<f64, String> {
    let (over, under) = text.split_once('/').unwrap_or((text, "1"));
    let number = |part: &str| part.trim().parse::<f64>().ok();
    (number(over).zip(number(under)))
        .map(|(over, under)| over / under)
        .filter(|rate| rate.is_finite() && *rate > 0.0)
        .ok_or_else(|| "write a rate above 0, such as 60, 29.97 or 30000/1001".to_owned())
}

impl FromStr for FrameRate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(parse_rate(text)?)
    }
}

/// As ffmpeg reads it.
impl fmt::Display for FrameRate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.frames, self.seconds)
    }
}
