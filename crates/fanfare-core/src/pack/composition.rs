//! The body of a moment or a part: its beats, layers and cues, still as expressions.

use serde::{Deserialize, Serialize};

use super::Key;
use crate::expr::Expr;

/// The value of `exit` in expressions. What hangs on it runs by the clock of the dismissal.
pub const EXIT: f64 = 1e9;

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
    /// Its `id`, or else its position in its file. Seeds its randomness.
    pub name: String,
    pub kind: Kind,
    pub props: Props,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub portrait: Props,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lets: Vec<Expr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<Call>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Layer>,
    pub place: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Group,
    Ground,
    Rect,
    Circle,
    Star,
    Path,
    Text,
    Image,
    Glow,
    Halo,
    Rays,
    Cloud,
    Particles,
    Stream,
    Button,
    Use,
    Play,
    Sound,
    Haptic,
    Duck,
    Slow,
}

/// What a `use` or `play` layer stages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    /// Each name that the layer's value can give, with its index: into the pack's `compositions`
    /// for a part, and into its `moments` for a moment.
    pub targets: Vec<(String, usize)>,
    /// A part's parameters, or the fields of the moment's fact.
    pub arguments: Vec<Expr>,
}

pub type Props = Vec<(Key, Term)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    Expr(Expr),
    List(Vec<Term>),
    Table(Props),
}

pub fn prop(props: &Props, key: Key) -> Option<&Term> {
    props
        .iter()
        .find(|(name, _)| *name == key)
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
