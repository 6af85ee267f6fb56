//! Parses expressions and text templates, and checks their types.

mod checker;
mod convert;
mod cursor;
mod function;
mod literal;
mod locale;
mod lookup;
mod name;
mod operator;
mod possible;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod types;

use std::collections::BTreeMap;
use std::ops::Range;

use fanfare_core::expr::Expr;
use fanfare_core::field::Type;
use fanfare_core::timeline::grammar::Named;

use crate::node::Spot;
use checker::Checker;
pub use convert::convert;
pub use cursor::conjuncts;
pub use locale::locale;
pub use possible::possible_texts;
pub use tags::Brackets;

/// A compiled expression, and what is known of it.
#[derive(Clone, Debug)]
pub struct Typed {
    pub expr: Expr,
    pub ty: Type,
    /// When it reads a private field: that field's name, then each name that it passed through.
    pub private: Option<Vec<String>>,
}

/// A fault in the text of an expression or template.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Bytes of that text.
    pub span: Range<usize>,
    pub message: String,
    pub remedy: String,
}

/// The names that an expression can read.
pub trait Scope {
    /// The value of a name. A name may have hyphens (`star-1`) or one dot (`beats.score`).
    fn resolve(&mut self, name: &str) -> Option<Typed>;
    /// Every name that resolves.
    fn names(&self) -> Vec<String>;
    fn strings(&self) -> &Strings;
    /// Hears how many steps an expression took to compile.
    fn note_work(&mut self, _steps: usize) {}
    /// How a template's own brackets are read.
    fn brackets(&self) -> Brackets {
        Brackets::Either
    }
    /// Checks the colour, font or image that a tag names, and gives its name as the engine needs it.
    /// `string` is where the tag is written, if that is among the strings.
    fn name_in_tag(&mut self, name: Typed, _named: Named, _string: Option<&Spot>) -> Expr {
        name.expr
    }
}

/// The pack's strings, which `t.name` reads: by name, then by locale tag.
pub type Strings = BTreeMap<String, BTreeMap<String, Phrase>>;

/// One string in one language. Its templates are compiled in the scope of each use.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// The expression that chooses a form: a number by its exact value and then by its plural
    /// form, any other value by its text.
    pub by: Option<String>,
    /// Templates by form. A plain string has only `other`.
    pub forms: BTreeMap<String, String>,
    /// Such as `strings/de.toml:12`, for faults to name.
    pub place: String,
    pub spot: Option<Spot>,
}

/// Compiles an expression. Constant ones come back as `Expr::Const`.
pub fn expression(source: &str, scope: &mut dyn Scope) -> Result<Typed, Fault> {
    Checker::compile(source, scope, Checker::whole_expression)
}

/// Compiles text in which braces hold expressions. One that is nothing but `{expression}` of a
/// textual type keeps that type, optional or not; any other gives `Type::Text`.
pub fn template(source: &str, scope: &mut dyn Scope) -> Result<Typed, Fault> {
    Checker::compile(source, scope, |checker| {
        checker.brackets = checker.scope.brackets();
        checker.template()
    })
}

impl Fault {
    fn new(span: Range<usize>, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            remedy: remedy.into(),
        }
    }
}
