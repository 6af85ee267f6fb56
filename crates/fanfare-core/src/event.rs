//! What the engine tells its host.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::fact::Id;
use crate::feedback::Feedback;
use crate::pack::{Level, Pulse};
use crate::settings::Settings;
use crate::time::Time;

/// Something that happened. The same inputs give the same events, however often the host polls.
///
/// ```
/// use fanfare::{Engine, EventKind, Form, Level, Reason, Time};
///
/// let pack = fanfare::load("craft")?;
/// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
/// let mut engine = Engine::new(&pack);
/// engine.send(Time::from_millis(40), cup)?;
///
/// let event = engine.poll().ok_or("every fact gets a decision")?;
/// assert_eq!(event.at, Time::from_millis(40));
/// let EventKind::Decision { level, form, reason, .. } = event.kind else {
///     panic!("the decision comes first");
/// };
/// assert_eq!((level, form, reason), (Some(Level::Result), Form::Live, Reason::Earned));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Event {
    /// When it was due, which may be before the host polled.
    #[cfg_attr(feature = "typescript", ts(type = "number"))]
    pub at: Time,
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
    /// The id of the outcome that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// The number that sending the outcome's fact returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play: Option<u64>,
}

/// The kinds of [`Event`]. In JSON the kind is the field `event`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum EventKind {
    /// What the arbiter made of a fact. Every accepted fact gets at least one, at once.
    #[non_exhaustive]
    Decision {
        /// Absent when the fact was dropped before any rule matched.
        moment: Option<Arc<str>>,
        /// The moment's level.
        level: Option<Level>,
        /// How it is shown. In JSON this is `as`.
        #[serde(rename = "as")]
        form: Form,
        /// Why.
        reason: Reason,
        /// Milliseconds, when it plays live.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional))]
        duration: Option<u64>,
    },
    /// A beat or a `[[marker]]` was passed.
    #[non_exhaustive]
    Marker {
        /// Its name.
        name: Arc<str>,
        /// Which copy of a `[[marker]]` this is, from 0. A beat has none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional))]
        index: Option<u32>,
    },
    /// Play one of the pack's sounds.
    #[non_exhaustive]
    Sound {
        /// The sound's name.
        name: Arc<str>,
        /// A factor, apart from [`Settings::volume`].
        gain: f64,
        /// Semitones.
        pitch: f64,
        /// From left at -1 to right at 1.
        pan: f64,
        /// Milliseconds by which the sound, with its reverb, has faded to silence.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional))]
        length: Option<f64>,
    },
    /// Play a pattern of vibration.
    #[non_exhaustive]
    Haptic {
        /// The pattern's name.
        name: Arc<str>,
        /// The pattern itself.
        pulses: Arc<[Pulse]>,
    },
    /// A hint to lower the game's music.
    #[non_exhaustive]
    Duck {
        /// A factor for the music's volume.
        gain: f64,
        /// Milliseconds.
        duration: u64,
    },
    /// Stop the sounds, haptics and duck of the event's play; with no play, stop all sound.
    Silence,
    /// The player chose an action.
    #[non_exhaustive]
    Action {
        /// The action's id.
        action: Arc<str>,
    },
    /// A live moment is over. Each live decision gets exactly one.
    #[non_exhaustive]
    Ended {
        /// The moment's name.
        moment: Arc<str>,
        /// What ended it.
        how: Ending,
    },
    /// A play has left the stage: its exit is over, or it was replaced or cancelled. Each play that
    /// was shown, live or still, gets exactly one.
    #[non_exhaustive]
    Left {
        /// The moment's name.
        moment: Arc<str>,
    },
    /// Tell a screen reader this, even if it was told the same words last.
    #[non_exhaustive]
    Announce {
        /// The words, whole.
        text: Arc<str>,
    },
    /// The settings changed: apply the volume, and stop the motors if haptics are now off.
    Settings(Settings),
    /// A fact was not valid, or an input named an unknown channel. Nothing changed, and a fact's id
    /// stays unused.
    #[non_exhaustive]
    Rejected {
        /// Names the field and the fault.
        message: String,
    },
    /// The answer to [`Input::Look`](crate::input::Input::Look).
    #[non_exhaustive]
    Frame {
        /// Each string now visible, whole, badges included.
        text: Vec<String>,
        /// The ids of the actions now on offer.
        actions: Vec<Arc<str>>,
        /// What a screen reader was last told.
        announce: Option<Arc<str>>,
        /// A hash of all that is drawn, in hexadecimal.
        digest: String,
        /// What the game's camera, clock and objects do.
        #[serde(default)]
        feedback: Box<Feedback>,
    },
}

/// How a moment is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Form {
    /// It plays in full.
    Live,
    /// Its settled frame appears, in silence.
    Still,
    /// Its result appears in a few words, for a few seconds.
    Badge,
    /// It is kept until the interruption ends.
    Held,
    /// Nothing is shown.
    Dropped,
    /// It waits for room in its channel, and gets another decision in its turn.
    Queued,
    /// It is only counted, or a newer one with its key has its turn. Its markers fire at once.
    Merged,
}

/// Why the arbiter decided as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Reason {
    /// Its rule matched, and nothing stopped it.
    Earned,
    /// Its round was cancelled.
    Cancelled,
    /// Its id has been seen before.
    Duplicate,
    /// It is meant for another player's phone, or for the stage.
    Viewer,
    /// No moment's rule matched.
    NoRule,
    /// It arrived during an interruption.
    Interrupted,
    /// The interruption that held it is over.
    Resumed,
    /// The game sent it again after a reconnect.
    Replay,
    /// Its set has had its signature.
    SetLimit,
    /// The last highlight or signature was too recent.
    Cooldown,
    /// The same moment began less than its `min_gap` ago.
    TooSoon,
    /// A moment that ranks higher, or is protected, has the stage.
    Outranked,
    /// Another moment of the same outcome won, or a newer fact took its turn in a queue.
    Coalesced,
    /// Its channel shows as many as it can.
    Full,
    /// Its channel has as many waiting as it can.
    Overflow,
}

/// What ended a live moment.
///
/// ```
/// use fanfare::{Ending, Engine, EventKind, Input, Time};
///
/// let pack = fanfare::load("craft")?;
/// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
/// let mut engine = Engine::new(&pack);
/// engine.send(Time::ZERO, cup)?;
/// engine.input(Time::from_millis(100), Input::Cancel);
///
/// let how = std::iter::from_fn(|| engine.poll()).find_map(|event| match event.kind {
///     EventKind::Ended { how, .. } => Some(how),
///     _ => None,
/// });
/// assert_eq!(how, Some(Ending::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Ending {
    /// It reached its duration.
    Finished,
    /// The player skipped it, or chose one of its actions.
    Skipped,
    /// Another moment took its place.
    Superseded,
    /// The game cancelled or interrupted it.
    Cancelled,
}

impl Event {
    /// How late a sound or a haptic may still start.
    pub const STALE_AFTER: Duration = Duration::from_millis(100);

    /// Whether this is a sound or a haptic that was due too long ago to play, as after a stall or
    /// in a hidden tab, or a duck that is already over. Other events never go stale.
    ///
    /// ```
    /// use fanfare::{Engine, EventKind, Time};
    ///
    /// let pack = fanfare::load("craft")?;
    /// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
    /// let mut engine = Engine::new(&pack);
    /// engine.send(Time::ZERO, cup)?;
    /// let after_a_stall = Time::from_millis(60_000);
    /// engine.tick(after_a_stall);
    ///
    /// let events: Vec<_> = std::iter::from_fn(|| engine.poll()).collect();
    /// let sound = events.iter().find(|event| matches!(event.kind, EventKind::Sound { .. }));
    /// assert!(sound.is_some_and(|sound| sound.is_stale(after_a_stall)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_stale(&self, now: Time) -> bool {
        match self.kind {
            EventKind::Sound { .. } | EventKind::Haptic { .. } => now - self.at > Self::STALE_AFTER,
            EventKind::Duck { duration, .. } => now - self.at > Duration::from_millis(duration),
            _ => false,
        }
    }
}
