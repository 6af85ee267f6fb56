//! Expands a tween, a wave or a counter's step into its copies.

use super::Scope;
use super::repeat::elements_of;
use crate::pack::Term;
use crate::timeline::declare::{Conditional, Time, Untyped, Written, table};
use crate::value::Value;

table! {
    pub struct Recurring as "every tween, wave and counter" {
        /// A count or a list. Each copy can read `it`, `index` (from 0) and `copies`, and without
        /// `stagger` or `at` follows the one before it.
        repeat: Written<Value>,
        /// Delays each copy by this much more than the one before.
        #[is(for_copies)]
        stagger: Option<Time>,
        ..Conditional,
    }
    structure {
        /// Also calls `it` by this name, and `index` by this name with `_index`.
        #[is(for_copies)]
        r#as: Text,
        /// Named values for it, each from those above it.
        r#let: Map(&Expression),
    }
}

/// What the values of such a table's `let` are stored under, as a list.
pub const LETS: &str = "let";

/// Reads a copy, which starts at the time given unless it has an `at`, and tells when it ends.
type ReadCopy<'r> = &'r mut dyn FnMut(Untyped<'_>, Option<f64>) -> Option<f64>;

impl Untyped<'_> {
    /// Reads each copy whose `when` holds: one at most, of a table that does not repeat.
    pub fn each_copy(self, mut after: Option<f64>, read: ReadCopy<'_>) {
        let over = self.typed::<Recurring>().repeat();
        let (elements, lets) = (over.map(|over| elements_of(&over, self)), self.terms(LETS));
        if elements.is_none() && lets.is_empty() {
            if self.applies() {
                read(self, after);
            }
            return;
        }
        let (count, first_after) = (elements.as_ref().map_or(1, Vec::len), after);
        for index in 0..count {
            self.builder.burn(self.scope.slots.len());
            if !self.builder.has_fuel(self.place()) {
                return;
            }
            let scope = self.scope_of_copy(elements.as_deref(), index, lets);
            let stagger = self.within(&scope).typed::<Recurring>().stagger();
            let delay = stagger.unwrap_or_default() * index as f64;
            let scope = Scope {
                offset: scope.offset + delay,
                ..scope
            };
            if stagger.is_some() {
                after = first_after.map(|first| first + delay);
            }
            let copy = self.within(&scope);
            if copy.applies() {
                after = read(copy, after).filter(|end| end.is_finite()).or(after);
            }
        }
    }

    fn scope_of_copy(self, elements: Option<&[Value]>, index: usize, lets: &[Term]) -> Scope {
        let mut scope = self.scope.clone();
        if let Some(elements) = elements {
            scope.seed = scope.seed.word(index as u64);
            let [whole, count] = [index, elements.len()].map(|it| Value::Int(it as i128));
            scope.slots.extend([elements[index].clone(), whole, count]);
        }
        for term in lets {
            let value = self.within(&scope).eval(term);
            scope.slots.push(value);
        }
        scope
    }
}
