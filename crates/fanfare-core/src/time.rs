//! The host's clock, as the engine sees it.

use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A time on the host's clock, in whole microseconds from any start that the host likes.
///
/// In JSON it is a number of milliseconds, and is written whole.
///
/// ```
/// use std::time::Duration;
/// use fanfare::Time;
///
/// let start = Time::from(Duration::from_secs(2));
/// let later = start + Duration::from_millis(16);
/// assert_eq!(later, Time::from_millis(2016));
/// assert_eq!(start - later, Duration::ZERO);
/// assert_eq!(Time::from_secs_f64(f64::NAN), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// The start of the clock.
    pub const ZERO: Self = Self(0);
    /// The latest time that a host can give: about 140 years. Later ones clamp to it.
    pub const MAX: Self = Self(4_500_000_000_000_000);

    /// A time in microseconds.
    pub const fn from_micros(micros: u64) -> Self {
        if micros < Self::MAX.0 {
            Self(micros)
        } else {
            Self::MAX
        }
    }

    /// A time in milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self::from_micros(millis.saturating_mul(1000))
    }

    /// A time in milliseconds. Negative and infinite times clamp; NaN gives `None`.
    pub fn from_millis_f64(millis: f64) -> Option<Self> {
        (!millis.is_nan()).then(|| Self::from_micros(libm::round(millis * 1000.0) as u64))
    }

    /// A time in seconds. Negative and infinite times clamp; NaN gives `None`.
    pub fn from_secs_f64(seconds: f64) -> Option<Self> {
        Self::from_millis_f64(seconds * 1000.0)
    }

    /// This time in microseconds.
    pub const fn as_micros(self) -> u64 {
        self.0
    }

    /// This time in milliseconds, rounded down.
    pub const fn as_millis(self) -> u64 {
        self.0 / 1000
    }

    /// This time in milliseconds.
    pub fn as_millis_f64(self) -> f64 {
        self.0 as f64 / 1e3
    }

    /// This time in seconds.
    pub fn as_secs_f64(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// The time that many milliseconds later.
    pub(crate) fn after(self, millis: f64) -> Self {
        Self::from_micros(self.0 + Self::from_millis_f64(millis).unwrap_or_default().0)
    }

    /// The milliseconds since an earlier time.
    pub(crate) fn since(self, earlier: Self) -> f64 {
        Self(self.0.saturating_sub(earlier.0)).as_millis_f64()
    }
}

impl From<Duration> for Time {
    fn from(elapsed: Duration) -> Self {
        Self::from_micros(u64::try_from(elapsed.as_micros()).unwrap_or(u64::MAX))
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self::from_micros(self.0 + Self::from(span).0)
    }
}

impl Sub for Time {
    type Output = Duration;

    /// Zero, if the other time is the later.
    fn sub(self, earlier: Self) -> Duration {
        Duration::from_micros(self.0.saturating_sub(earlier.0))
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.as_millis())
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_millis_f64(f64::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("a time must be a number, not NaN"))
    }
}
