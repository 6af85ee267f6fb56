//! Expressions as bundles hold them: flat and in postfix order, so that a deep one never meets the
//! nesting limit of the bundle's format.

use serde::{Deserialize, Serialize, Serializer};

use super::{DEEPEST, Expr, Op};
use crate::value::Value;

/// The lists, records and calls count the expressions before them that they take.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Const(Value),
    Slot(usize),
    List(usize),
    Record(usize),
    Local(usize),
    Call(Op, usize),
}

fn flatten(expr: &Expr, steps: &mut Vec<Step>) {
    for child in expr.children() {
        flatten(child, steps);
    }
    steps.push(match expr {
        Expr::Const(value) => Step::Const(value.clone()),
        Expr::Slot(index) => Step::Slot(*index),
        Expr::List(items) => Step::List(items.len()),
        Expr::Record(fields) => Step::Record(fields.len()),
        Expr::Local(index) => Step::Local(*index),
        Expr::Call(op, arguments) => Step::Call(*op, arguments.len()),
    });
}

impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut steps = Vec::new();
        flatten(self, &mut steps);
        steps.serialize(serializer)
    }
}

impl TryFrom<Vec<Step>> for Expr {
    type Error = &'static str;

    fn try_from(steps: Vec<Step>) -> Result<Self, Self::Error> {
        const DAMAGED: &str = "an expression is damaged";
        let mut stack = Vec::new();
        let mut depths: Vec<usize> = Vec::new();
        for step in steps {
            let taken = match step {
                Step::List(count) | Step::Record(count) | Step::Call(_, count) => count,
                _ => 0,
            };
            let first = stack.len().checked_sub(taken).ok_or(DAMAGED)?;
            let depth = 1 + depths.drain(first..).max().unwrap_or(0);
            if depth > DEEPEST {
                return Err(DAMAGED);
            }
            let children = stack.drain(first..).collect();
            depths.push(depth);
            stack.push(match step {
                Step::Const(value) => Self::Const(value),
                Step::Slot(index) => Self::Slot(index),
                Step::List(_) => Self::List(children),
                Step::Record(_) => Self::Record(children),
                Step::Local(index) => Self::Local(index),
                Step::Call(op, _) => Self::Call(op, children),
            });
        }
        stack.pop().filter(|_| stack.is_empty()).ok_or(DAMAGED)
    }
}
