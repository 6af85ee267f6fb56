//! Functions and macros. `x.f(y)` and `f(x, y)` are the same call.

use fanfare_core::expr::{Expr, Op};
use fanfare_core::field::Type;
use fanfare_core::suggest;
use fanfare_core::value::Value;

use super::Fault;
use super::checker::{Checked, Checker, Term};
use super::operator::{check_ordered, element_type};
use super::text::printable;
use super::types::{is_numeric, list_of, optional_if};

/// Each by its usage, which also gives its name and how many arguments it takes.
const FUNCTIONS: [(&str, Op); 35] = [
    ("has(x)", Op::Not),
    ("size(list)", Op::Size),
    ("list.filter(x, condition)", Op::Filter),
    ("list.map(x, value)", Op::Map),
    ("list.all(x, condition)", Op::All),
    ("list.exists(x, condition)", Op::Exists),
    ("list.max_by(x, key)", Op::MaxBy),
    ("list.min_by(x, key)", Op::MinBy),
    ("list.sort_by(x, key)", Op::SortBy),
    ("list.sum()", Op::Sum),
    ("list.index_of(value)", Op::IndexOf),
    ("list.join(separator)", Op::Join),
    ("list.take(count)", Op::Take),
    ("range(count)", Op::Range),
    ("text.upper()", Op::Upper),
    ("text.lower()", Op::Lower),
    ("text.initial()", Op::Initial),
    ("min(a, b)", Op::Min),
    ("max(a, b)", Op::Max),
    ("clamp(x, low, high)", Op::Clamp),
    ("abs(x)", Op::Abs),
    ("floor(x)", Op::Floor),
    ("ceil(x)", Op::Ceil),
    ("round(x)", Op::Round),
    ("sqrt(x)", Op::Sqrt),
    ("pow(x, power)", Op::Pow),
    ("log10(x)", Op::Log10),
    ("sin(degrees)", Op::Sin),
    ("cos(degrees)", Op::Cos),
    ("atan2(y, x)", Op::Atan2),
    ("mix(a, b, share)", Op::Mix),
    ("random(index)", Op::Random),
    ("string(x)", Op::Print),
    ("fixed(x, places)", Op::Fixed),
    ("grouped(x)", Op::Grouped),
];

fn name_in(usage: &str) -> &str {
    let head = usage.split('(').next().unwrap_or(usage);
    head.rsplit('.').next().unwrap_or(head)
}

fn takes(usage: &str, op: Op, count: usize) -> bool {
    let inside = usage.matches(',').count() + usize::from(!usage.ends_with("()"));
    match op {
        Op::Min | Op::Max => count > 0,
        Op::Grouped => count == 1 || count == 2,
        _ => count == inside + usize::from(usage.contains('.')),
    }
}

pub fn is_function(name: &str) -> bool {
    FUNCTIONS.iter().any(|(usage, _)| name_in(usage) == name)
}

impl Checker<'_> {
    /// The call whose name comes next, on `receiver` if it follows a dot.
    pub fn function(&mut self, receiver: Option<Term>) -> Checked {
        use Op::{All, Exists, Filter, Map, MaxBy, MinBy, SortBy};
        let span = self.cursor.take(self.cursor.word().len());
        let start = receiver.as_ref().map_or(span.start, |term| term.span.start);
        let name = self.cursor.text(span.clone());
        let Some(&(usage, op)) = FUNCTIONS.iter().find(|(usage, _)| name_in(usage) == name) else {
            let remedy = suggest::remedy(name, FUNCTIONS.iter().map(|(usage, _)| name_in(usage)));
            return Err(Fault::new(
                span,
                format!("unknown function `{name}`"),
                remedy,
            ));
        };
        let remedy = format!("write `{usage}`");
        self.cursor.eat("(");
        if matches!(op, Filter | Map | All | Exists | MaxBy | MinBy | SortBy) {
            return self.each(start, op, receiver, &remedy);
        }
        let mut arguments = Vec::from_iter(receiver);
        arguments.extend(self.separated(")", Self::expression)?);
        if !takes(usage, op, arguments.len()) {
            let message = format!("`{}` has the wrong number of arguments", name_in(usage));
            return Err(Fault::new(span.start..self.cursor.at, message, remedy));
        }
        let (arguments, ty) = self.signature(op, arguments)?;
        self.call(start, op, arguments, ty)
    }

    /// Checks arguments of the right number, and gives the type of the result.
    fn signature(&mut self, op: Op, mut terms: Vec<Term>) -> Checked<(Vec<Expr>, Type)> {
        let first = &terms[0];
        let optional = first.ty.is_optional();
        let own = first.ty.clone();
        let (wanted, result) = match op {
            Op::Not => {
                let null = Expr::Const(Value::Null);
                let absent = Expr::Call(Op::Equal, vec![terms.remove(0).expr, null]);
                return Ok((vec![absent], Type::Bool));
            }
            Op::Size => {
                if !own.is_textual() {
                    element_type(first)?;
                }
                (vec![own], Type::Int)
            }
            Op::IndexOf => {
                let arguments = self.searchable(terms.remove(0), terms.remove(0))?;
                return Ok((arguments.into(), Type::Int));
            }
            Op::Min | Op::Max if terms.len() > 1 => {
                let optional = terms.iter().all(|term| term.ty.is_optional());
                let (numbers, ty) = self.numeric(terms, true)?;
                let ty = optional_if(optional, ty.required().clone());
                return Ok((vec![Expr::List(numbers)], ty));
            }
            Op::Sum | Op::Min | Op::Max => {
                let element = element_type(first)?;
                if !is_numeric(&element) {
                    return Err(first.is_not("a list of numbers", "use `.map(x, …)` first"));
                }
                let whole = *element.required() != Type::Number;
                (vec![own], if whole { Type::Int } else { Type::Number })
            }
            Op::Join => {
                if matches!(
                    element_type(first)?.required(),
                    Type::List(_) | Type::Record(_)
                ) {
                    return Err(first.is_not("a list of texts", "use `.map(x, …)` first"));
                }
                (vec![own, Type::Text], Type::Text)
            }
            Op::Take => (vec![own, Type::Int], list_of(element_type(first)?)),
            Op::Range => (vec![Type::Int], list_of(Type::Int)),
            Op::Print => return Ok((vec![printable(terms.remove(0))?], Type::Text)),
            Op::Upper | Op::Lower | Op::Initial => {
                (vec![Type::Text], optional_if(optional, Type::Text))
            }
            Op::Fixed | Op::Grouped => (
                vec![Type::Number, Type::Int],
                optional_if(optional, Type::Text),
            ),
            Op::Floor | Op::Ceil | Op::Round => {
                (vec![Type::Number], optional_if(optional, Type::Int))
            }
            _ => return self.numeric(terms, matches!(op, Op::Abs | Op::Clamp)),
        };
        let arguments = (terms.into_iter().zip(&wanted)).map(|(term, ty)| self.require(term, ty));
        Ok((arguments.collect::<Checked<_>>()?, result))
    }

    /// A macro, from after its opening bracket.
    fn each(&mut self, start: usize, op: Op, receiver: Option<Term>, remedy: &str) -> Checked {
        let list = match receiver {
            Some(list) => list,
            None => {
                let list = self.expression()?;
                self.cursor.expect(",", remedy)?;
                list
            }
        };
        let element = element_type(&list)?;
        let variable = self.cursor.word().to_owned();
        if variable.is_empty() || self.cursor.sees_number() {
            return Err(self.cursor.expected("a name for each element", remedy));
        }
        self.cursor.take(variable.len());
        self.cursor.expect(",", remedy)?;
        self.locals.push((variable, element.clone()));
        let body = self.expression()?;
        self.locals.pop();
        self.cursor.expect(")", remedy)?;

        let ty = match op {
            Op::Map => list_of(body.ty.clone()),
            Op::All | Op::Exists => Type::Bool,
            Op::Filter | Op::SortBy => list_of(element),
            _ => optional_if(list.ty.is_optional(), element),
        };
        let body = match op {
            Op::Map => body.expr,
            Op::Filter | Op::All | Op::Exists => self.require(body, &Type::Bool)?,
            _ => check_ordered(&body).map(|()| body.expr)?,
        };
        self.call(start, op, vec![list.expr, body], ty)
    }
}
