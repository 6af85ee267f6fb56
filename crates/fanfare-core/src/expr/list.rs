//! Operations on lists. An absent list counts as an empty one.

use std::cmp::Ordering;

use super::machine::{Machine, Outcome};
use super::number::{self, as_whole};
use super::{Expr, Op};
use crate::value::Value;

/// A value as a count, where a negative or absent one is zero.
pub fn count(value: &Value) -> usize {
    value.as_number().unwrap_or(0.0) as usize
}

impl Machine<'_> {
    pub fn on_list(&mut self, op: Op, a: &Value, b: &Value) -> Outcome {
        let items = a.items();
        Ok(match op {
            Op::Add if matches!(b, Value::List(_)) => {
                self.weigh(a)?;
                self.weigh(b)?;
                Value::List([items, b.items()].concat().into())
            }
            Op::Index => as_whole(b)
                .and_then(|index| items.get(usize::try_from(index).ok()?))
                .cloned()
                .unwrap_or_default(),
            Op::Size => Value::Int(items.len() as i128),
            Op::In => Value::Bool(self.position(b.items(), a)?.is_some()),
            Op::IndexOf => Value::Int(self.position(items, b)?.map_or(-1, |at| at as i128)),
            Op::Take => {
                let taken = &items[..count(b).min(items.len())];
                self.spend(taken.len())?;
                Value::List(taken.to_vec().into())
            }
            Op::Range => {
                self.spend(count(a))?;
                let numbers: Vec<Value> = (0..count(a)).map(|n| Value::Int(n as i128)).collect();
                Value::List(numbers.into())
            }
            Op::Sum => {
                self.spend(items.len())?;
                let present = items.iter().filter(|item| **item != Value::Null);
                present.fold(Value::Int(0), |sum, item| {
                    number::apply(Op::Add, &sum, item, &Value::Null).unwrap_or_default()
                })
            }
            Op::Min => self.extreme(items, items, Ordering::Less)?,
            Op::Max => self.extreme(items, items, Ordering::Greater)?,
            _ => Value::Null,
        })
    }

    /// The macros, which run `body` on each item.
    pub fn each(&mut self, op: Op, items: &[Value], body: &Expr) -> Outcome {
        let mut results = Vec::new();
        for item in items {
            let result = self.run_with(item, body)?;
            match op {
                Op::All if !result.is_true() => return Ok(Value::Bool(false)),
                Op::Exists if result.is_true() => return Ok(result),
                Op::Filter if result.is_true() => results.push(item.clone()),
                Op::All | Op::Exists | Op::Filter => {}
                _ => {
                    self.weigh(&result)?;
                    results.push(result);
                }
            }
        }
        match op {
            Op::All | Op::Exists => Ok(Value::Bool(op == Op::All)),
            Op::MinBy => self.extreme(items, &results, Ordering::Less),
            Op::MaxBy => self.extreme(items, &results, Ordering::Greater),
            Op::SortBy => self.sorted(items, &results),
            _ => Ok(Value::List(results.into())),
        }
    }

    pub fn fold(&mut self, op: Op, items: &[Value], mut total: Value, body: &Expr) -> Outcome {
        let mut totals = Vec::new();
        for item in items {
            self.locals.push(total);
            total = self.run_with(item, body)?;
            self.locals.pop();
            self.weigh(&total)?;
            totals.extend((op == Op::Scan).then(|| total.clone()));
        }
        Ok(match op {
            Op::Scan => Value::List(totals.into()),
            _ => total,
        })
    }

    fn position(&mut self, items: &[Value], sought: &Value) -> Outcome<Option<usize>> {
        for (index, item) in items.iter().enumerate() {
            self.spend(1)?;
            if self.equal(item, sought)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether `key` is further toward `end` than `other`. Any key is further than null.
    fn beats(&mut self, key: &Value, other: &Value, end: Ordering) -> Outcome<bool> {
        Ok(match self.order(key, other)? {
            Some(order) => order == end,
            None => *key != Value::Null,
        })
    }

    /// The first item whose key is furthest toward `end`.
    fn extreme(&mut self, items: &[Value], keys: &[Value], end: Ordering) -> Outcome {
        let mut best = (&Value::Null, &Value::Null);
        for (item, key) in items.iter().zip(keys) {
            if self.beats(key, best.1, end)? {
                best = (item, key);
            }
        }
        Ok(best.0.clone())
    }

    /// A stable binary insertion: the library's sort cannot stop for fuel, and is large as wasm.
    fn sorted(&mut self, items: &[Value], keys: &[Value]) -> Outcome {
        const MOVES_A_STEP: usize = 256;
        let mut order: Vec<usize> = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let (mut low, mut high) = (0, index);
            while low < high {
                let middle = low.midpoint(high);
                if self.beats(key, &keys[order[middle]], Ordering::Less)? {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            self.spend((index - low) / MOVES_A_STEP)?;
            order.insert(low, index);
        }
        let sorted: Vec<Value> = order.iter().map(|&index| items[index].clone()).collect();
        Ok(Value::List(sorted.into()))
    }
}
