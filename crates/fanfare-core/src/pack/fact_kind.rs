//! What a game may tell the pack.

use serde::{Deserialize, Serialize};

use crate::expr::Expr;
use crate::field::Field;

/// A fact's *values* are its fields in order, then its derived values. They are the slots of every
/// expression here and in the rules of its moments.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FactKind {
    pub name: String,
    pub about: String,
    pub fields: Vec<Field>,
    /// Each reads only the values before it.
    pub derived: Vec<Expr>,
    pub requirements: Vec<Requirement>,
    /// The field that names the one player whose phone may see this fact.
    pub private_to: Option<usize>,
    pub ignore_extra: bool,
}

/// A fact for which `holds` is not true is rejected with `message`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Requirement {
    pub holds: Expr,
    pub message: Expr,
}
