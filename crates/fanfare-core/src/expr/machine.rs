//! Walks an expression, within bounds of depth and work.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{DEEPEST, Env, Expr, Op, number};
use crate::value::Value;

/// Why an evaluation ended without a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It reads something that was not given.
    Unknown,
    /// It is too deep, or ran out of fuel.
    Exhausted,
}

pub(super) type Outcome<T = Value> = Result<T, Stop>;

pub(super) struct Machine<'a> {
    env: Option<Env<'a>>,
    fuel: &'a mut usize,
    depth: usize,
    pub locals: Vec<Value>,
    /// Inside [`Op::Neutral`].
    pub neutral: bool,
    /// The language of the string being evaluated, whose plurals and capitals apply.
    pub phrase_language: Option<Arc<str>>,
}

impl<'a> Machine<'a> {
    pub fn new(env: Option<Env<'a>>, fuel: &'a mut usize) -> Self {
        Self {
            env,
            fuel,
            depth: 0,
            locals: Vec::new(),
            neutral: false,
            phrase_language: None,
        }
    }

    pub fn env(&self) -> Outcome<Env<'a>> {
        self.env.ok_or(Stop::Unknown)
    }

    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        *self.fuel = self.fuel.checked_sub(steps).ok_or(Stop::Exhausted)?;
        Ok(())
    }

    /// Pays for all that is in a value. Lists share their elements, so without this a few steps
    /// could make a value that takes for ever to compare or save.
    pub fn weigh(&mut self, value: &Value) -> Outcome<()> {
        self.spend(1 + value.marked().map_or(0, str::len))?;
        value.items().iter().try_for_each(|item| self.weigh(item))
    }

    pub fn run(&mut self, expr: &Expr) -> Outcome {
        self.spend(1)?;
        if self.depth >= DEEPEST {
            return Err(Stop::Exhausted);
        }
        self.depth += 1;
        let value = match expr {
            Expr::Const(value) => value.clone(),
            Expr::Slot(index) => self.env()?.slots.get(*index).cloned().unwrap_or_default(),
            Expr::List(items) => Value::List(self.run_all(items)?.into()),
            Expr::Record(fields) => Value::Record(self.run_all(fields)?.into()),
            Expr::Local(index) => {
                let local = self.locals.iter().rev().nth(*index);
                local.ok_or(Stop::Unknown)?.clone()
            }
            Expr::Call(op, arguments) => self.call(*op, arguments)?,
        };
        self.depth -= 1;
        Ok(value)
    }

    /// Runs a macro's body with `variable` bound.
    pub fn run_with(&mut self, variable: &Value, body: &Expr) -> Outcome {
        self.locals.push(variable.clone());
        let value = self.run(body);
        self.locals.pop();
        value
    }

    fn run_all(&mut self, exprs: &[Expr]) -> Outcome<Vec<Value>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            let value = self.run(expr)?;
            self.weigh(&value)?;
            values.push(value);
        }
        Ok(values)
    }

    fn holds(&mut self, condition: &Expr) -> Outcome<bool> {
        Ok(self.run(condition)?.is_true())
    }

    fn call(&mut self, op: Op, arguments: &[Expr]) -> Outcome {
        use Op::{All, Exists, Filter, Map, MaxBy, MinBy, SortBy};
        match (op, arguments) {
            (Op::If, [condition, then, otherwise]) => {
                let holds = self.holds(condition)?;
                self.run(if holds { then } else { otherwise })
            }
            (Op::And, [a, b]) => Ok(Value::Bool(self.holds(a)? && self.holds(b)?)),
            (Op::Or, [a, b]) => Ok(Value::Bool(self.holds(a)? || self.holds(b)?)),
            (Op::Else, [value, fallback]) => match self.run(value)? {
                Value::Null => self.run(fallback),
                value => Ok(value),
            },
            (Op::With, [value, body]) => match self.run(value)? {
                Value::Null => Ok(Value::Null),
                value => self.run_with(&value, body),
            },
            (Filter | Map | All | Exists | MaxBy | MinBy | SortBy, [list, body]) => {
                let list = self.run(list)?;
                self.each(op, list.items(), body)
            }
            (Op::Fold | Op::Scan, [list, start, body]) => {
                let (list, start) = (self.run(list)?, self.run(start)?);
                self.fold(op, list.items(), start, body)
            }
            (Op::Neutral, [text]) => {
                let outer = std::mem::replace(&mut self.neutral, true);
                let text = self.run(text);
                self.neutral = outer;
                text
            }
            (Op::Print, parts) => {
                let values = self.run_all(parts)?;
                self.print(values.iter().zip(parts.iter().map(is_inserted)))
            }
            (Op::Translate, versions) => self.translate(versions),
            (Op::Form, [by, other, forms @ ..]) => self.form(by, other, forms),
            _ => {
                let mut values = [Value::Null, Value::Null, Value::Null];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = self.run(argument)?;
                }
                if op == Op::Add && values[..2].iter().all(|value| value.as_text().is_some()) {
                    return self.print(values.iter().zip(arguments.iter().map(is_inserted)));
                }
                self.apply(op, &values)
            }
        }
    }

    /// The operations that evaluate all their arguments. Those left out are null.
    fn apply(&mut self, op: Op, [a, b, c]: &[Value; 3]) -> Outcome {
        use Op::{Among, Fixed, Grouped, Initial, Join, Lower, Short, Tag, Upper};
        use Op::{In, Index, IndexOf, Max, Min, Range, Size, Sum, Take};
        Ok(match (op, a) {
            (Op::Not, _) => Value::Bool(!a.is_true()),
            (Op::Equal, _) => Value::Bool(self.equal(a, b)?),
            (Op::Less, _) => Value::Bool(self.order(a, b)?.is_some_and(Ordering::is_lt)),
            (Op::AtMost, _) => Value::Bool(self.order(a, b)?.is_some_and(Ordering::is_le)),
            (Op::Random, _) => match a.as_number() {
                Some(index) => Value::Number(self.env()?.seed.unit((index + 0.0).to_bits())),
                None => Value::Null,
            },
            (Size, Value::Text(_) | Value::Words(_))
            | (Join | Upper | Lower | Initial | Fixed | Grouped | Short | Among | Tag, _) => {
                self.on_text(op, a, b)?
            }
            (Op::Add, Value::List(_))
            | (Index | Size | In | IndexOf | Take | Range | Sum | Min | Max, _) => {
                self.on_list(op, a, b)?
            }
            _ => number::apply(op, a, b, c).unwrap_or_default(),
        })
    }

    pub fn equal(&mut self, a: &Value, b: &Value) -> Outcome<bool> {
        match (a, b) {
            (Value::Null, Value::Null) => Ok(true),
            (Value::Bool(a), Value::Bool(b)) => Ok(a == b),
            (Value::List(a), Value::List(b)) | (Value::Record(a), Value::Record(b))
                if a.len() == b.len() =>
            {
                for (a, b) in a.iter().zip(b.iter()) {
                    self.spend(1)?;
                    if !self.equal(a, b)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            _ => Ok(self.order(a, b)? == Some(Ordering::Equal)),
        }
    }

    /// Orders two numbers or two texts.
    pub fn order(&mut self, a: &Value, b: &Value) -> Outcome<Option<Ordering>> {
        const BYTES_A_STEP: usize = 32;
        let (Some(a), Some(b)) = (a.as_text(), b.as_text()) else {
            self.spend(1)?;
            return Ok(number::order(a, b));
        };
        self.spend(1 + a.len().min(b.len()) / BYTES_A_STEP)?;
        Ok(Some(a.cmp(b)))
    }
}

/// Whether a part of a text is a value, and not the author's own words.
fn is_inserted(part: &Expr) -> bool {
    !matches!(part, Expr::Const(_))
}
