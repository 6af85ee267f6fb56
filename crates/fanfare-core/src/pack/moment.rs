//! When a moment is earned, and how it ranks.

use serde::{Deserialize, Serialize};

use crate::expr::Expr;
use crate::value::Value;

/// How large a moment is, from least to most.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Level {
    /// Ambient. Dropped while anything else is live.
    Decoration,
    /// Confirms an action in place, beside the stage.
    Response,
    /// The authoritative outcome. Never rationed.
    #[default]
    Result,
    /// Recognises something specific.
    Highlight,
    /// A rare outcome.
    Signature,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Moment {
    pub name: String,
    pub about: String,
    /// Index into the pack's `facts`.
    pub fact: usize,
    /// The rule, split at its outermost `&&` so that a trace can name the part that failed.
    pub conditions: Vec<Condition>,
    pub level: Level,
    pub weight: i64,
    /// Milliseconds.
    pub min_gap: Option<f64>,
    /// Empty for the main stage.
    pub channel: String,
    /// Text, from the fact's values.
    pub key: Option<Expr>,
    pub first_sight: bool,
    pub modal: bool,
    pub finale: bool,
    /// Meant for the stage: a badge on a player's phone.
    pub stage_only: bool,
    pub actions: Vec<String>,
    /// The shortest and longest length that it may have, when not its level's.
    pub budget: Option<[f64; 2]>,
    /// Index into the pack's `compositions`.
    pub body: usize,
    /// Index into the pack's `places`.
    pub place: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Condition {
    pub source: String,
    pub holds: Expr,
}

impl Moment {
    const GUEST: &str = "only other moments play it";

    /// Leaves it for other moments to play, and for no fact to earn.
    pub fn make_guest(&mut self) {
        self.conditions = vec![Condition {
            source: Self::GUEST.to_owned(),
            holds: Expr::Const(Value::Bool(false)),
        }];
    }

    pub fn is_guest(&self) -> bool {
        matches!(&self.conditions[..], [only] if only.source == Self::GUEST)
    }
}

impl Level {
    /// As packs and events write it.
    ///
    /// ```
    /// assert_eq!(fanfare::Level::Highlight.name(), "highlight");
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Self::Decoration => "decoration",
            Self::Response => "response",
            Self::Result => "result",
            Self::Highlight => "highlight",
            Self::Signature => "signature",
        }
    }
}
