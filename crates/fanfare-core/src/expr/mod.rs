//! Compiled expressions, and their evaluation.

use serde::{Deserialize, Serialize};

use crate::hash::Hash;
use crate::pack::Locale;
use crate::value::Value;

/// Stands in a text where its counter goes. A noncharacter, which facts never carry.
pub const COUNTER: char = '\u{fdd0}';

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Expr {
    Const(Value),
    /// A named value, by its index in [`Env::slots`].
    Slot(usize),
    List(Vec<Expr>),
    Record(Vec<Expr>),
}

/// All that an expression can read.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub slots: &'a [Value],
    /// The viewer's locale, then those that it falls back to. Never empty.
    pub locales: &'a [&'a Locale],
    /// Seeds `random()`.
    pub seed: Hash,
}

impl Expr {
    /// Never fails: an operation without an answer gives `Value::Null`.
    pub fn eval(&self, _env: Env<'_>) -> Value {
        todo!()
    }
}

/// Prints a number with `decimals` places, in a locale's manner.
pub fn write_number(
    _out: &mut String,
    _number: f64,
    _decimals: usize,
    _grouped: bool,
    _locale: &Locale,
) {
    todo!()
}
