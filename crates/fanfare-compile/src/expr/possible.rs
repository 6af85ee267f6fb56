//! Finds every text that an expression can give, so that names are checked before they play.

use fanfare_core::expr::{Expr, FUEL, Op};
use fanfare_core::field::Type;
use fanfare_core::value::Value;

use super::Typed;

const MOST_VALUES: usize = 1024;
const DEEPEST: usize = 256;

/// Every text that an expression can give, where that is known.
pub fn possible_texts(value: &Typed) -> Option<Vec<String>> {
    texts(&value.expr, &value.ty)
}

pub fn texts(expr: &Expr, ty: &Type) -> Option<Vec<String>> {
    let mut search = Search {
        fuel: FUEL,
        depth: 0,
    };
    match (search.values(expr, &[], &[]), ty.required()) {
        (Some(values), _) => (values.iter().filter(|value| **value != Value::Null))
            .map(|value| value.as_text().map(str::to_owned))
            .collect(),
        (None, Type::Enum(values)) => Some(values.clone()),
        (None, _) => None,
    }
}

pub fn among(text: Expr, values: &[String]) -> Expr {
    let values = values.iter().map(|value| Value::text(value)).collect();
    Expr::Call(Op::Among, vec![text, Expr::Const(Value::List(values))])
}

/// Keeps an enum's values with its expression, for when its type is about to become plain text.
pub fn annotated(expr: Expr, ty: &Type) -> Expr {
    match (&expr, ty.required()) {
        (Expr::Const(_) | Expr::Call(Op::Among, _), _) => expr,
        (_, Type::Enum(values)) => among(expr, values),
        _ => expr,
    }
}

/// A step into a list or record: to one index, or to any.
type Subscript = Option<usize>;

/// A variable: an expression's value, or any element of it.
#[derive(Clone, Copy)]
struct Binding<'a> {
    expr: &'a Expr,
    element: bool,
}

struct Search {
    fuel: usize,
    depth: usize,
}

impl Search {
    /// The values found at `path` inside the value of `expr`.
    fn values(&mut self, expr: &Expr, path: &[Subscript], bound: &[Binding]) -> Option<Vec<Value>> {
        const COST: usize = 20;
        self.fuel = self
            .fuel
            .checked_sub(COST)
            .filter(|_| self.depth < DEEPEST)?;
        self.depth += 1;
        let values = self.visit(expr, path, bound);
        self.depth -= 1;
        values
    }

    fn visit(&mut self, expr: &Expr, path: &[Subscript], bound: &[Binding]) -> Option<Vec<Value>> {
        match (expr, path) {
            (Expr::Const(value), _) => {
                let mut found = Vec::new();
                descend(value, path, &mut found)?;
                Some(found)
            }
            (Expr::List(parts) | Expr::Record(parts), [step, rest @ ..]) => {
                self.union(chosen(parts, *step), rest, bound)
            }
            (Expr::Local(index), _) => {
                let (binding, outer) = bound[..bound.len().checked_sub(*index)?].split_last()?;
                let into: &[Subscript] = if binding.element { &[None] } else { &[] };
                self.values(binding.expr, &[into, path].concat(), outer)
            }
            (Expr::Call(op, arguments), _) => self.call(*op, arguments, path, bound),
            _ => None,
        }
    }

    fn call(
        &mut self,
        op: Op,
        arguments: &[Expr],
        path: &[Subscript],
        bound: &[Binding],
    ) -> Option<Vec<Value>> {
        let under = |step: Subscript, path: &[Subscript]| [&[step], path].concat();
        match (op, arguments, path) {
            (Op::If, [_, branches @ ..], _) | (Op::Neutral, branches, _) => {
                self.union(branches, path, bound)
            }
            (Op::Tag, _, []) => Some(vec![Value::text("")]),
            (Op::Else, [value, fallback], _) => {
                let mut found = self.values(value, path, bound)?;
                found.retain(|value| *value != Value::Null || !path.is_empty());
                add(&mut found, self.values(fallback, path, bound)?)?;
                Some(found)
            }
            (Op::Translate | Op::Form, [_, rest @ ..], _) => {
                self.union(rest.iter().step_by(2), path, bound)
            }
            (Op::Index, [list, Expr::Const(Value::Int(index))], _) => {
                self.values(list, &under(usize::try_from(*index).ok(), path), bound)
            }
            (Op::Index | Op::MinBy | Op::MaxBy, [list, _], _) => {
                self.values(list, &under(None, path), bound)
            }
            (Op::Filter | Op::SortBy | Op::Take, [list, _], [_, rest @ ..]) => {
                self.values(list, &under(None, rest), bound)
            }
            (Op::Add, lists, [_, rest @ ..]) => self.union(lists, &under(None, rest), bound),
            (Op::With, [expr, body], rest) | (Op::Map, [expr, body], [_, rest @ ..]) => {
                let element = op == Op::Map;
                self.values(body, rest, &[bound, &[Binding { expr, element }]].concat())
            }
            (Op::Among, [_, Expr::Const(listed)], []) => self
                .product(op, arguments, bound)
                .or_else(|| Some(listed.items().to_vec())),
            (Op::Print | Op::Add | Op::Upper | Op::Lower | Op::Initial, _, []) => {
                self.product(op, arguments, bound)
            }
            _ => None,
        }
    }

    fn union<'a>(
        &mut self,
        exprs: impl IntoIterator<Item = &'a Expr>,
        path: &[Subscript],
        bound: &[Binding],
    ) -> Option<Vec<Value>> {
        let mut found = Vec::new();
        for expr in exprs {
            add(&mut found, self.values(expr, path, bound)?)?;
        }
        Some(found)
    }

    /// The results of `op` on each combination of its arguments' values.
    fn product(&mut self, op: Op, arguments: &[Expr], bound: &[Binding]) -> Option<Vec<Value>> {
        let mut choices = Vec::new();
        let mut combinations = 1;
        for argument in arguments {
            let values = self.values(argument, &[], bound)?;
            combinations = Some(combinations * values.len()).filter(|n| *n <= MOST_VALUES)?;
            choices.push(values);
        }
        let mut found = Vec::new();
        for combination in 0..combinations {
            let mut stride = combinations;
            let picked = choices.iter().map(|values| {
                stride /= values.len();
                Expr::Const(values[combination / stride % values.len()].clone())
            });
            let call = Expr::Call(Op::Neutral, vec![Expr::Call(op, picked.collect())]);
            add(&mut found, [call.constant(&mut self.fuel).ok()?])?;
        }
        Some(found)
    }
}

fn chosen<T>(parts: &[T], step: Subscript) -> &[T] {
    match step {
        Some(index) => parts.get(index..=index).unwrap_or(&[]),
        None => parts,
    }
}

fn descend(value: &Value, path: &[Subscript], found: &mut Vec<Value>) -> Option<()> {
    match path {
        [] => add(found, [value.clone()]),
        [step, rest @ ..] => {
            (chosen(value.items(), *step).iter()).try_for_each(|item| descend(item, rest, found))
        }
    }
}

/// Adds the values that are new, unless that makes too many.
fn add(found: &mut Vec<Value>, values: impl IntoIterator<Item = Value>) -> Option<()> {
    for value in values {
        if !found.contains(&value) {
            found.push(value);
        }
    }
    (found.len() <= MOST_VALUES).then_some(())
}
