//! The viewer's preferences.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) const SPEEDS: RangeInclusive<f64> = 0.25..=4.0;

/// The viewer's preferences, as they now stand. Send a [`SettingsChange`] to change them.
///
/// ```
/// use fanfare::{Engine, Settings, SettingsChange, Time};
///
/// let pack = fanfare::load("craft")?;
/// let saved: Settings = serde_json::from_str(r#"{ "muted": true }"#)?;
/// let mut engine = Engine::new(&pack);
/// engine.input(Time::ZERO, SettingsChange::from(&saved));
/// assert_eq!(engine.settings(), &saved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Settings {
    /// No sound plays, and the game's music is not ducked. Haptics go on.
    pub muted: bool,
    /// From 0 to 1. The mixer applies it, so the gain of a sound event does not include it.
    pub volume: f64,
    /// Whether haptic events are sent.
    pub haptics: bool,
    /// Moments open on their settled frame, and nothing moves.
    pub reduced_motion: bool,
    /// From 0, for no shake, to 1. It scales the camera's feedback too.
    pub shake: f64,
    /// How fast moments on a stage play, from 0.25 to 4. Responses, holds and exits keep their time.
    pub speed: f64,
    /// Draws with the theme's high-contrast palette.
    pub high_contrast: bool,
    /// Lets the viewer skip a moment at its first sight too.
    pub always_skippable: bool,
    /// A language tag, such as `pt-BR`. The pack's own language, when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locale: Option<Arc<str>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            muted: false,
            volume: 1.0,
            haptics: true,
            reduced_motion: false,
            shake: 1.0,
            speed: 1.0,
            high_contrast: false,
            always_skippable: false,
            locale: None,
        }
    }
}

/// New values for some [`Settings`]; the rest stay as they are.
///
/// ```
/// use fanfare::{Engine, SettingsChange, Time};
///
/// let pack = fanfare::load("craft")?;
/// let mut engine = Engine::new(&pack);
/// engine.input(Time::ZERO, SettingsChange::new().volume(0.5));
/// engine.input(Time::ZERO, SettingsChange::new().reduced_motion(true));
/// assert!(engine.settings().reduced_motion);
/// assert_eq!(engine.settings().volume, 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[must_use]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct SettingsChange {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) muted: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) volume: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) haptics: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reduced_motion: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shake: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) high_contrast: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) always_skippable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) locale: Option<Arc<str>>,
}

impl SettingsChange {
    /// Changes nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`Settings::muted`].
    pub fn muted(mut self, muted: bool) -> Self {
        self.muted = Some(muted);
        self
    }

    /// Sets [`Settings::volume`], clamped to its range. NaN changes nothing.
    pub fn volume(mut self, volume: f64) -> Self {
        self.volume = fraction(volume);
        self
    }

    /// Sets [`Settings::haptics`].
    pub fn haptics(mut self, haptics: bool) -> Self {
        self.haptics = Some(haptics);
        self
    }

    /// Sets [`Settings::reduced_motion`].
    pub fn reduced_motion(mut self, reduced_motion: bool) -> Self {
        self.reduced_motion = Some(reduced_motion);
        self
    }

    /// Sets [`Settings::shake`], clamped to its range. NaN changes nothing.
    pub fn shake(mut self, shake: f64) -> Self {
        self.shake = fraction(shake);
        self
    }

    /// Sets [`Settings::speed`], clamped to its range. NaN changes nothing.
    pub fn speed(mut self, speed: f64) -> Self {
        self.speed = within(speed, SPEEDS);
        self
    }

    /// Sets [`Settings::high_contrast`].
    pub fn high_contrast(mut self, high_contrast: bool) -> Self {
        self.high_contrast = Some(high_contrast);
        self
    }

    /// Sets [`Settings::always_skippable`].
    pub fn always_skippable(mut self, always_skippable: bool) -> Self {
        self.always_skippable = Some(always_skippable);
        self
    }

    /// Sets [`Settings::locale`]. An empty tag returns to the pack's own language.
    pub fn locale(mut self, tag: &str) -> Self {
        self.locale = Some(tag.into());
        self
    }

    pub(crate) fn applied_to(self, old: &Settings) -> Settings {
        let locale = self.locale.or_else(|| old.locale.clone());
        Settings {
            muted: self.muted.unwrap_or(old.muted),
            volume: self.volume.unwrap_or(old.volume),
            haptics: self.haptics.unwrap_or(old.haptics),
            reduced_motion: self.reduced_motion.unwrap_or(old.reduced_motion),
            shake: self.shake.unwrap_or(old.shake),
            speed: self.speed.unwrap_or(old.speed),
            high_contrast: self.high_contrast.unwrap_or(old.high_contrast),
            always_skippable: self.always_skippable.unwrap_or(old.always_skippable),
            locale: locale.filter(|tag| !tag.is_empty()),
        }
    }
}

impl From<&Settings> for SettingsChange {
    /// Sets them all, as when saved settings are restored.
    fn from(settings: &Settings) -> Self {
        Self {
            muted: Some(settings.muted),
            volume: fraction(settings.volume),
            haptics: Some(settings.haptics),
            reduced_motion: Some(settings.reduced_motion),
            shake: fraction(settings.shake),
            speed: within(settings.speed, SPEEDS),
            high_contrast: Some(settings.high_contrast),
            always_skippable: Some(settings.always_skippable),
            locale: Some(settings.locale.clone().unwrap_or_default()),
        }
    }
}

fn fraction(number: f64) -> Option<f64> {
    within(number, 0.0..=1.0)
}

fn within(number: f64, range: RangeInclusive<f64>) -> Option<f64> {
    (!number.is_nan()).then(|| number.clamp(*range.start(), *range.end()))
}
