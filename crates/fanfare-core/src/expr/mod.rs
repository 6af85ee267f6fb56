//! Compiled expressions, and their evaluation.

mod list;
mod machine;
mod number;
mod op;
mod phrase;
mod text;
mod wire;

use serde::Deserialize;

use crate::diagnosis::Diagnosis;
use crate::hash::Hash;
use crate::language::Language;
pub use crate::language::{COUNTER, same_ignoring_case};
use crate::value::Value;
use machine::Machine;
pub use machine::Stop;
pub use op::Op;
pub use phrase::CounterForm;

/// The steps that one evaluation may take. Each element and byte that it makes or reads is one.
pub const FUEL: usize = 2_000_000;

/// The steps that all the evaluations of one fact, one scene or one compilation may take.
pub const SHARED_FUEL: usize = 10_000_000;

/// No deeper expression is loaded or evaluated.
const DEEPEST: usize = 160;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<wire::Postfix>")]
pub enum Expr {
    Const(Value),
    /// A named value, by its index in [`Env::slots`].
    Slot(usize),
    List(Vec<Expr>),
    Record(Vec<Expr>),
    /// A macro's variable, counted from the innermost, so that a whole expression can be placed
    /// inside another unchanged.
    Local(usize),
    Call(Op, Vec<Expr>),
}

/// All that an expression can read.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub slots: &'a [Value],
    pub language: &'a Language<'a>,
    /// Present in a text layer.
    pub counter: Option<&'a CounterForm>,
    /// Seeds `random()`.
    pub seed: Hash,
}

/// When [`SHARED_FUEL`] has run out.
pub fn too_many_steps() -> Diagnosis {
    let cause = format!(
        "the work grows past the limit of {SHARED_FUEL} steps, or {FUEL} in one expression"
    );
    Diagnosis::new(cause, "use shorter lists and texts")
}

impl Expr {
    /// Never fails: an operation without an answer gives `Value::Null`.
    pub fn eval(&self, env: Env<'_>) -> Value {
        let mut fuel = FUEL;
        self.eval_sharing(env, &mut fuel)
    }

    /// As [`Self::eval`], and takes its steps from `shared`. One that runs out leaves none.
    pub fn eval_sharing(&self, env: Env<'_>, shared: &mut usize) -> Value {
        let mut fuel = FUEL.min(*shared);
        *shared -= fuel;
        let value = Machine::new(Some(env), &mut fuel).run(self);
        *shared = match value {
            Err(Stop::Exhausted) => 0,
            _ => *shared + fuel,
        };
        value.unwrap_or_default()
    }

    /// The value, if it is the same in every environment. Spends from `fuel`.
    pub fn constant(&self, fuel: &mut usize) -> Result<Value, Stop> {
        Machine::new(None, fuel).run(self)
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> &[Expr] {
        match self {
            Self::List(children) | Self::Record(children) | Self::Call(_, children) => children,
            Self::Const(_) | Self::Slot(_) | Self::Local(_) => &[],
        }
    }
}
