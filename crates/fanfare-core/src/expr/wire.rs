//! Expressions as bundles hold them: flat and in postfix order, so that a deep one never meets the
//! nesting limit of the bundle's format.

use serde::{Deserialize, Serialize, Serializer};

use super::{DEEPEST, Expr, Op};
use crate::value::Value;

/// The lists, records and calls count the expressions before them that they take.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Postfix {
    Const(Value),
    Slot(usize),
    List(usize),
    Record(usize),
    Local(usize),
    Call(Op, usize),
}

fn flatten(expr: &Expr, steps: &mut Vec<Postfix>) {
    for child in expr.children() {
        flatten(child, steps);
    }
    steps.push(match expr {
        Expr::Const(value) => Postfix::Const(value.clone()),
        Expr::Slot(index) => Postfix::Slot(*index),
        Expr::List(items) => Postfix::List(items.len()),
        Expr::Record(fields) => Postfix::Record(fields.len()),
        Expr::Local(index) => Postfix::Local(*index),
        Expr::Call(op, arguments) => Postfix::Call(*op, arguments.len()),
    });
}

impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut steps = Vec::new();
        flatten(self, &mut steps);
        steps.serialize(serializer)
    }
}

impl TryFrom<Vec<Postfix>> for Expr {
    type Error = &'static str;

    fn try_from(steps: Vec<Postfix>) -> Result<Self, Self::Error> {
        const DAMAGED: &str = "an expression is damaged";
        let mut stack = Vec::new();
        let mut depths: Vec<usize> = Vec::new();
        for step in steps {
            let taken = match step {
                Postfix::List(count) | Postfix::Record(count) | Postfix::Call(_, count) => count,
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
                Postfix::Const(value) => Self::Const(value),
                Postfix::Slot(index) => Self::Slot(index),
                Postfix::List(_) => Self::List(children),
                Postfix::Record(_) => Self::Record(children),
                Postfix::Local(index) => Self::Local(index),
                Postfix::Call(op, _) => Self::Call(op, children),
            });
        }
        stack.pop().filter(|_| stack.is_empty()).ok_or(DAMAGED)
    }
}
