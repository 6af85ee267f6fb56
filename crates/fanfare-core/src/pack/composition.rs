//! The body of a moment or a part: its beats, layers and cues, still as expressions.

use serde::{Deserialize, Serialize};

use crate::expr::Expr;

/// A time in a play, in milliseconds by one of its two clocks.
///
/// Expressions add to `exit` as to any beat, so they and the bundle hold both kinds as one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayTime {
    FromStart(f64),
    /// From the dismissal, which may come at any time or never.
    FromExit(f64),
}

impl PlayTime {
    /// The value of `exit` in expressions, which bundles store.
    const EXIT: f64 = 1e9;
    /// Far beyond any play, and short of the numbers that count from the exit.
    pub const LATEST_FROM_START: f64 = Self::EXIT / 4.0;

    #[inline]
    pub fn from_number(number: f64) -> Self {
        if number >= Self::EXIT / 2.0 && number.is_finite() {
            Self::FromExit(number - Self::EXIT)
        } else {
            Self::FromStart(number)
        }
    }

    #[inline]
    pub fn to_number(self) -> f64 {
        match self {
            Self::FromStart(time) => time,
            Self::FromExit(time) => Self::EXIT + time,
        }
    }
}

/// The names of the slots that every composition has after its inputs.
pub const AUDIENCE_SLOTS: [&str; 3] = ["portrait", "stage.width", "stage.height"];

/// Its slots are its inputs (a part's parameters, or a fact's values and `previous`), then
/// [`AUDIENCE_SLOTS`], then one for each formula, then those that the enclosing layers add.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Composition {
    pub name: String,
    pub inputs: usize,
    /// The `let`s and beats with their slots, each after those that it reads.
    pub formulas: Vec<(usize, Formula)>,
    pub beats: Vec<Beat>,
    pub timing: Props,
    pub result: Props,
    pub layers: Vec<Layer>,
    /// Sounds, haptics, ducks and slowed spans.
    pub cues: Vec<Layer>,
    pub curves: Vec<(String, Term)>,
    pub place: usize,
    /// The import that it came from, by its index in the pack's `imports`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub home: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Formula {
    Value(Expr),
    /// A value that is absent unless the condition holds.
    When(Expr, Box<Formula>),
    /// The time at which a `play` layer has played.
    End(Box<Layer>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beat {
    pub name: String,
    pub slot: usize,
    pub place: usize,
}

/// A layer or a cue. One that repeats adds three slots (the element, its index and the number of
/// copies), and then each of its `lets` adds one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Layer {
    /// Seeds its randomness. Its identity is in its place.
    #[serde(rename = "name")]
    pub seed: String,
    /// The key that says what a layer draws, or the name of a cue's list.
    pub kind: String,
    pub props: Props,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub portrait: Props,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lets: Vec<Expr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<Call>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Layer>,
    /// The places of the layers that lead down to its mask, from below the last that holds them
    /// both. Empty when it has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mask: Vec<usize>,
    /// It is drawn only as the mask of others.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_mask: bool,
    pub place: usize,
}

/// What a `use` or `play` layer shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    /// Each name that the layer's value can give, with its index: into the pack's `compositions`
    /// for a part, and into its `moments` for a moment.
    pub targets: Vec<(String, usize)>,
    /// A part's parameters, or the fields of the moment's fact.
    pub arguments: Vec<Expr>,
}

/// A table's keys by name. `timeline` declares what each one means.
pub type Props = Vec<(String, Term)>;

/// What the key of a layer's kind is stored as, such as `circle` in `circle = 40`.
pub const KIND_VALUE: &str = "value";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    Expr(Expr),
    List(Vec<Term>),
    Table(Props),
}

pub fn prop<'a>(props: &'a Props, key: &str) -> Option<&'a Term> {
    props
        .iter()
        .find(|(name, _)| name == key)
        .map(|(_, term)| term)
}

impl Term {
    /// The elements of a list, or else the term itself as a list of one.
    pub fn each(&self) -> &[Term] {
        match self {
            Self::List(terms) => terms,
            _ => std::slice::from_ref(self),
        }
    }
}
