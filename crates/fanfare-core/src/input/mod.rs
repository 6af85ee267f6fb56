//! What a host tells the engine.

pub(crate) mod json;

use serde::{Deserialize, Deserializer, Serialize};

use crate::fact::{Fact, Id};
use crate::settings::SettingsChange;
use crate::viewport::Viewport;
use crate::world::WorldCamera;

/// One thing that the game or the player did.
///
/// In JSON it is a line of a script, with its verb in the field `do` and no need for `at`.
///
/// ```
/// use fanfare::Input;
///
/// let sent = r#"{ "do": "activate", "action": "collect" }"#;
/// assert_eq!(serde_json::from_str::<Input>(sent)?, Input::activate("collect"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Input {
    /// A resolved outcome.
    Fact(Fact),
    /// Jump to the settled frame.
    Skip,
    /// The same for one channel alone. In JSON it is `skip` with a `channel`.
    #[serde(rename = "skip")]
    #[non_exhaustive]
    SkipChannel {
        /// Its name, which is empty for the main stage.
        channel: String,
    },
    /// A press begins. Held for 500 ms, it is a skip; the frame shows its progress.
    Press,
    /// The press ends.
    Release,
    /// Jump to the next step of a sequence.
    Advance,
    /// Choose an action, if it is on offer, and dismiss its moment.
    #[non_exhaustive]
    Activate {
        /// The action's id.
        action: String,
    },
    /// Play the exit of the settled result, and clear it.
    Dismiss,
    /// The same for one channel alone. In JSON it is `dismiss` with a `channel`.
    #[serde(rename = "dismiss")]
    #[non_exhaustive]
    DismissChannel {
        /// Its name, which is empty for the main stage.
        channel: String,
    },
    /// A pause or a settings sheet opens: nothing is drawn or heard until it closes.
    /// Interruptions nest, so each needs its own [`Resume`](Self::Resume).
    Interrupt,
    /// An interruption ends. After the last, the newest result is shown still.
    Resume,
    /// An interruption with a name, which counts once however often it is sent. In JSON it is
    /// `interrupt` with a `cause`.
    #[serde(rename = "interrupt")]
    #[non_exhaustive]
    InterruptFor {
        /// Any name, such as `focus`.
        cause: String,
    },
    /// The interruption of that name ends, if it is open. In JSON it is `resume` with a `cause`.
    #[serde(rename = "resume")]
    #[non_exhaustive]
    ResumeFrom {
        /// The name that opened it.
        cause: String,
    },
    /// The game switched: clear all that is shown or held, and the spacing.
    Cancel,
    /// Clear one round alone, and drop its late facts. In JSON it is `cancel` with a `round`.
    #[serde(rename = "cancel")]
    #[non_exhaustive]
    CancelRound {
        /// Its session, game and round. Any outcome is ignored.
        #[cfg_attr(feature = "typescript", ts(type = "IdParts"))]
        round: Id,
    },
    /// Change settings. They apply at once, also in the middle of a moment.
    Settings(SettingsChange),
    /// The drawing area changed.
    Viewport(Viewport),
    /// Move a named point that moments can follow.
    #[non_exhaustive]
    Move {
        /// The point's name.
        anchor: String,
        /// Stage units from the left.
        x: f64,
        /// Stage units from the top.
        y: f64,
        /// Whether `x` and `y` are in the game's world, and not on the stage.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(feature = "typescript", ts(optional, as = "Option<bool>"))]
        world: bool,
    },
    /// The game's camera has moved.
    Camera(WorldCamera),
    /// Describe the frame in an event. For scripts and tests.
    Look,
}

impl Input {
    /// Makes an [`Input::Activate`].
    pub fn activate(action: &str) -> Self {
        let action = action.to_owned();
        Self::Activate { action }
    }

    /// Makes an [`Input::SkipChannel`].
    pub fn skip_channel(channel: &str) -> Self {
        let channel = channel.to_owned();
        Self::SkipChannel { channel }
    }

    /// Makes an [`Input::DismissChannel`].
    pub fn dismiss_channel(channel: &str) -> Self {
        let channel = channel.to_owned();
        Self::DismissChannel { channel }
    }

    /// Makes an [`Input::InterruptFor`].
    pub fn interrupt_for(cause: &str) -> Self {
        let cause = cause.to_owned();
        Self::InterruptFor { cause }
    }

    /// Makes an [`Input::ResumeFrom`].
    pub fn resume_from(cause: &str) -> Self {
        let cause = cause.to_owned();
        Self::ResumeFrom { cause }
    }

    /// Makes an [`Input::CancelRound`].
    ///
    /// ```
    /// use fanfare::{Engine, Id, Input, Time};
    ///
    /// let pack = fanfare::load("craft")?;
    /// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
    /// let mut engine = Engine::new(&pack);
    /// let round = Id::new().round(3);
    /// engine.input(Time::ZERO, Input::cancel_round(round.clone()));
    ///
    /// engine.send(Time::ZERO, cup.id(round.outcome("late")))?;
    /// assert!(engine.frame().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cancel_round(round: Id) -> Self {
        Self::CancelRound { round }
    }

    /// Makes an [`Input::Move`], to a point in stage units.
    pub fn move_anchor(anchor: &str, [x, y]: [f64; 2]) -> Self {
        let (anchor, world) = (anchor.to_owned(), false);
        Self::Move {
            anchor,
            x,
            y,
            world,
        }
    }

    /// Makes an [`Input::Move`], to a point of the game's world. See [`WorldCamera`].
    pub fn move_in_world(anchor: &str, [x, y]: [f64; 2]) -> Self {
        let (anchor, world) = (anchor.to_owned(), true);
        Self::Move {
            anchor,
            x,
            y,
            world,
        }
    }
}

impl From<WorldCamera> for Input {
    fn from(camera: WorldCamera) -> Self {
        Self::Camera(camera)
    }
}

impl From<Fact> for Input {
    fn from(fact: Fact) -> Self {
        Self::Fact(fact)
    }
}

impl From<SettingsChange> for Input {
    fn from(change: SettingsChange) -> Self {
        Self::Settings(change)
    }
}

impl From<Viewport> for Input {
    fn from(viewport: Viewport) -> Self {
        Self::Viewport(viewport)
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::input(&Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Fact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::fact(&Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::id(&Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
