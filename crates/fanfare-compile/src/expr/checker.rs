//! The state of one compilation, which parses, checks and folds in a single pass, and its limits.

use std::cell::Cell;
use std::ops::Range;

use fanfare_core::expr::{Expr, FUEL, Op, Stop};
use fanfare_core::field::Type;
use fanfare_core::value::Value;

use super::convert::{Conversion, Purpose};
use super::cursor::Cursor;
use super::types::{self, describe};
use super::{Brackets, Fault, Scope, Typed};
use crate::node::Spot;

const LONGEST_SOURCE: usize = 16_384;
const DEEPEST: usize = 100;
/// Counts the definition of each name and phrase every time that it is used.
const MOST_TERMS: usize = 50_000;

thread_local! {
    /// A scope compiles a name's definition while we wait, so depth is counted across compilations.
    static NESTING: Cell<usize> = const { Cell::new(0) };
}

/// One level of recursion, for as long as it lives.
pub struct Nested;

impl Drop for Nested {
    fn drop(&mut self) {
        NESTING.set(NESTING.get() - 1);
    }
}

/// A checked part of an expression.
#[derive(Clone)]
pub struct Term {
    pub expr: Expr,
    pub ty: Type,
    pub span: Range<usize>,
}

pub type Checked<T = Term> = Result<T, Fault>;

impl Term {
    /// The fault of this term standing where `wanted` should.
    pub fn is_not(&self, wanted: &str, remedy: &str) -> Fault {
        let message = format!("expected {wanted}, but this is {}", describe(&self.ty));
        Fault::new(self.span.clone(), message, remedy)
    }
}

pub struct Checker<'a> {
    pub cursor: Cursor,
    pub scope: &'a mut dyn Scope,
    /// The variables of the enclosing macros, innermost last.
    pub locals: Vec<(String, Type)>,
    /// The phrases being compiled, outermost first.
    pub phrases: Vec<String>,
    /// Where the innermost of those is written.
    pub string: Option<Spot>,
    pub brackets: Brackets,
    /// Kept for the whole expression and not for each term, so that no operation can lose it.
    pub private: Option<Vec<String>>,
    terms: usize,
    fuel: usize,
}

impl<'a> Checker<'a> {
    pub fn compile(
        source: &str,
        scope: &'a mut dyn Scope,
        rule: fn(&mut Self) -> Checked,
    ) -> Checked<Typed> {
        let mut checker = Self {
            cursor: Cursor::default(),
            scope,
            locals: Vec::new(),
            phrases: Vec::new(),
            string: None,
            brackets: Brackets::Either,
            private: None,
            terms: 0,
            fuel: FUEL,
        };
        let term = checker.read(source, rule);
        checker.scope.note_work(checker.terms + FUEL - checker.fuel);
        let Term { expr, ty, .. } = term?;
        let private = checker.private;
        Ok(Typed { expr, ty, private })
    }

    /// Reads another text by `rule`, with the same names in scope.
    pub fn read(&mut self, source: &str, rule: fn(&mut Self) -> Checked) -> Checked {
        if source.len() > LONGEST_SOURCE {
            let message = format!("this is longer than {LONGEST_SOURCE} bytes");
            return Err(Fault::new(0..source.len(), message, "split it up"));
        }
        let outer = std::mem::replace(&mut self.cursor, Cursor::new(source));
        let term = rule(self);
        self.cursor = outer;
        term
    }

    pub fn whole_expression(&mut self) -> Checked {
        let term = self.expression()?;
        if !self.cursor.ahead().is_empty() {
            let remedy = "join values with an operator, and put text in quotes";
            return Err(self.cursor.expected("an operator", remedy));
        }
        Ok(term)
    }

    pub fn nest(&self) -> Checked<Nested> {
        if NESTING.get() >= DEEPEST {
            return Err(too_deep(self.cursor.at..self.cursor.at));
        }
        NESTING.set(NESTING.get() + 1);
        Ok(Nested)
    }

    /// The term from `start` to the cursor, folded if it is constant.
    pub fn term(&mut self, start: usize, expr: Expr, ty: Type) -> Checked {
        let span = start..self.cursor.at;
        self.terms += 1;
        if self.terms > MOST_TERMS || !types::is_modest(&ty) {
            let message = format!(
                "this is too large: with its names and strings written out, it may have \
                 {MOST_TERMS} terms, and lists and records {} deep",
                types::DEEPEST
            );
            return Err(Fault::new(span, message, "simplify it"));
        }
        if depth(&expr) > DEEPEST {
            return Err(too_deep(span));
        }
        let expr = match expr.constant(&mut self.fuel) {
            Ok(value) => Expr::Const(value),
            Err(Stop::Unknown) => without_dead_branch(expr),
            Err(Stop::Exhausted) => {
                let message = format!("this takes more than {FUEL} steps to compute");
                return Err(Fault::new(span, message, "use shorter lists and texts"));
            }
        };
        Ok(Term { expr, ty, span })
    }

    pub fn call(&mut self, start: usize, op: Op, arguments: Vec<Expr>, ty: Type) -> Checked {
        self.term(start, Expr::Call(op, arguments), ty)
    }

    /// The term for a value that the scope gave.
    pub fn import(&mut self, start: usize, value: Typed) -> Checked {
        self.terms += size(&value.expr);
        if let Expr::Const(constant) = &value.expr {
            // A bundle holds a copy for each use.
            self.fuel = self.fuel.saturating_sub(weight(constant));
        }
        self.private = self.private.take().or(value.private);
        self.term(start, value.expr, value.ty)
    }

    pub fn reads_private(&mut self, field: &str) {
        self.private.get_or_insert_with(|| vec![field.to_owned()]);
    }

    pub fn coerce(&mut self, term: Term, wanted: &Type, purpose: Purpose) -> Checked<Expr> {
        let mut conversion = Conversion::new(purpose);
        let expr = (conversion.apply(term.expr, &term.ty, wanted))
            .map_err(|(message, remedy)| Fault::new(term.span, message, remedy))?;
        if let Some(field) = conversion.exposed {
            self.reads_private(&field);
        }
        Ok(expr)
    }

    pub fn require(&mut self, term: Term, wanted: &Type) -> Checked<Expr> {
        self.coerce(term, wanted, Purpose::Assign)
    }

    /// Brings terms to the one type that holds them all.
    pub fn unite(&mut self, terms: Vec<Term>, purpose: Purpose) -> Checked<(Vec<Expr>, Type)> {
        let mut ty = types::nothing();
        for term in &terms {
            ty = types::common(&ty, &term.ty, purpose)
                .ok_or_else(|| term.is_not(&describe(&ty), "make both the same kind of value"))?;
        }
        let exprs = terms
            .into_iter()
            .map(|term| self.coerce(term, &ty, purpose));
        Ok((exprs.collect::<Checked<_>>()?, ty))
    }
}

fn too_deep(span: Range<usize>) -> Fault {
    let message = format!("this nests more than {DEEPEST} deep, counting the names that it uses");
    Fault::new(
        span,
        message,
        "flatten it, with a list and an index or `sum()`",
    )
}

fn depth(expr: &Expr) -> usize {
    1 + expr.children().iter().map(depth).max().unwrap_or(0)
}

fn size(expr: &Expr) -> usize {
    1 + expr.children().iter().map(size).sum::<usize>()
}

fn weight(value: &Value) -> usize {
    1 + value.as_text().map_or(0, str::len) + value.items().iter().map(weight).sum::<usize>()
}

fn without_dead_branch(expr: Expr) -> Expr {
    match expr {
        Expr::Call(Op::If, mut arguments) => match &arguments[0] {
            Expr::Const(holds) => arguments.swap_remove(if holds.is_true() { 1 } else { 2 }),
            _ => Expr::Call(Op::If, arguments),
        },
        other => other,
    }
}
