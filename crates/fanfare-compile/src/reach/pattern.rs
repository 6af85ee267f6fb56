//! What is known of the texts that an expression can give, before any fact has come.

use std::collections::BTreeSet;

use fanfare_core::expr::{Expr, Op};
use fanfare_core::field::{Field, Type};
use fanfare_core::value::Value;

/// In a pattern: any text that a game may send.
pub const ANY: char = '\u{0}';
/// Any number.
const NUMBER: char = '\u{1}';
/// Too many texts to list. Unlike [`ANY`], it reaches into imports.
pub const EVERY: &str = "\u{2}";
const MOST_PATTERNS: usize = 512;
/// No path of a file is longer.
const LONGEST_NAME: usize = 2048;

/// A pattern for each text that a value may be or hold, at any depth of its lists and records.
#[derive(Clone, Default, PartialEq)]
pub struct Patterns(BTreeSet<String>);

impl Patterns {
    pub fn any() -> Self {
        Self::one(ANY)
    }

    pub fn number() -> Self {
        Self::one(NUMBER)
    }

    fn one(pattern: impl Into<String>) -> Self {
        Self(BTreeSet::from([pattern.into()]))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Says whether that made it grow.
    pub fn add(&mut self, other: &Self) -> bool {
        if self.0.contains(EVERY) || other.0.is_subset(&self.0) {
            return false;
        }
        self.0.extend(other.0.iter().cloned());
        if self.0.len() > MOST_PATTERNS || self.0.contains(EVERY) {
            *self = Self::one(EVERY);
        }
        true
    }

    pub fn union(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().fold(Self::default(), |mut union, other| {
            union.add(&other);
            union
        })
    }

    /// Each of these, followed by each of those.
    fn then(&self, next: &Self) -> Self {
        let is_every = self.0.contains(EVERY) || next.0.contains(EVERY);
        if is_every || self.0.len() * next.0.len() > MOST_PATTERNS {
            return Self::one(EVERY);
        }
        let joined = self.iter().flat_map(|first| {
            next.iter().map(move |second| {
                let repeats = |it: char| matches!(it, ANY | NUMBER) && first.ends_with(it);
                first.to_owned() + second.trim_start_matches(repeats)
            })
        });
        Self(joined.filter(|it| it.len() <= LONGEST_NAME).collect())
    }

    /// All that a game may send in a field.
    pub fn of_field(field: &Field) -> Self {
        let default = field.default.iter().map(Self::of_value);
        Self::union(default.chain([Self::of_type(&field.ty)]))
    }

    fn of_type(ty: &Type) -> Self {
        match ty {
            Type::Bool => Self::truths(),
            Type::Int | Type::Number => Self::number(),
            Type::Text | Type::Image | Type::Color => Self::any(),
            Type::Enum(values) => Self::union(values.iter().map(Self::one)),
            Type::List(inner) | Type::Optional(inner) => Self::of_type(inner),
            Type::Record(fields) => Self::union(fields.iter().map(Self::of_field)),
        }
    }

    fn truths() -> Self {
        Self::union(["true", "false"].map(Self::one))
    }

    fn of_value(value: &Value) -> Self {
        match (value, value.as_text()) {
            (_, Some(text)) => Self::one(text),
            (Value::Bool(_), _) => Self::truths(),
            (Value::Int(_) | Value::Number(_), _) => Self::number(),
            _ => Self::union(value.items().iter().map(Self::of_value)),
        }
    }

    pub fn of(expr: &Expr, slots: &[Self]) -> Self {
        Self::within(expr, slots, &mut Vec::new())
    }

    fn within(expr: &Expr, slots: &[Self], locals: &mut Vec<Self>) -> Self {
        let (op, arguments) = match expr {
            Expr::Const(value) => return Self::of_value(value),
            Expr::Slot(slot) => return slots.get(*slot).cloned().unwrap_or_else(Self::any),
            Expr::Local(outward) => {
                let local = locals.iter().nth_back(*outward);
                return local.cloned().unwrap_or_else(Self::any);
            }
            Expr::List(parts) | Expr::Record(parts) => {
                return Self::union(parts.iter().map(|it| Self::within(it, slots, locals)));
            }
            Expr::Call(op, arguments) => (*op, &arguments[..]),
        };
        let mut of = |expr| Self::within(expr, slots, locals);
        // What is absent prints as nothing.
        let printed = |expr: &Expr, patterns: Self| match expr {
            Expr::Const(value) if *value != Value::Null => patterns,
            _ => Self::union([patterns, Self::one("")]),
        };
        use Op::{Abs, Ceil, Divide, Floor, IndexOf, Multiply, Random, Range, Remainder, Round};
        use Op::{All, And, AtMost, Clamp, Equal, Exists, In, Less, Not, Or, Size, Subtract, Sum};
        use Op::{Filter, Index, Max, MaxBy, Min, MinBy, Neutral, SortBy, Take};
        match (op, arguments) {
            (Op::With | Op::Map, [value, body]) => {
                let value = of(value);
                locals.push(value);
                let patterns = Self::within(body, slots, locals);
                locals.pop();
                patterns
            }
            (Op::If | Op::Among | Op::Translate | Op::Form, [_, rest @ ..]) | (Op::Else, rest) => {
                Self::union(rest.iter().map(of))
            }
            (Index | Filter | SortBy | Take | MinBy | MaxBy | Min | Max | Neutral, [from, ..]) => {
                of(from)
            }
            (Op::Print, parts) => (parts.iter()).fold(Self::one(""), |before, part| {
                before.then(&printed(part, of(part)))
            }),
            (Op::Add, [first, second]) => {
                let (first, second) = (of(first), of(second));
                Self::union([first.then(&second), first, second])
            }
            (And | Or | Not | Equal | Less | AtMost | In | All | Exists, _) => Self::truths(),
            (Subtract | Multiply | Divide | Remainder | Abs | Floor | Ceil | Round, _)
            | (Clamp | Random | Size | IndexOf | Range | Sum, _) => Self::number(),
            // Any other may give any text, or pass on one of its arguments.
            (_, arguments) => Self::union(arguments.iter().map(of).chain([Self::any()])),
        }
    }
}

pub fn is_exact(pattern: &str) -> bool {
    pattern != EVERY && !pattern.contains([ANY, NUMBER])
}

pub fn matches(pattern: &str, name: &str) -> bool {
    let name: Vec<char> = name.chars().collect();
    // Whether the pattern so far can match each length of the name.
    let mut reached: Vec<bool> = (0..=name.len()).map(|length| length == 0).collect();
    for wanted in pattern.chars() {
        let mut next = vec![wanted == ANY && reached[0]];
        for (at, &letter) in name.iter().enumerate() {
            let is_numeric = letter.is_ascii_digit() || matches!(letter, '.' | '-');
            next.push(match wanted {
                ANY => reached[at + 1] || next[at],
                NUMBER => is_numeric && (reached[at] || next[at]),
                _ => reached[at] && letter == wanted,
            });
        }
        reached = next;
    }
    reached[name.len()]
}
