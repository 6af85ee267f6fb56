//! Functions and macros. `x.f(y)` and `f(x, y)` are the same call.

use fanfare_core::expr::{Expr, Op};
use fanfare_core::field::Type;
use fanfare_core::suggest;
use fanfare_core::value::Value;

use super::Fault;
use super::checker::{Checked, Checker, Term};
use super::convert::Purpose;
use super::operator::{check_ordered, element_type};
use super::text::printable;
use super::types::{common, describe, is_numeric, list_of, optional_if};

/// Each by its usage, which also gives its name and how many arguments it takes.
const FUNCTIONS: [(&str, Op); 38] = [
    ("has(x)", Op::Not),
    ("size(list)", Op::Size),
    ("list.filter(x, condition)", Op::Filter),
    ("list.map(x, value)", Op::Map),
    ("list.all(x, condition)", Op::All),
    ("list.exists(x, condition)", Op::Exists),
    ("list.max_by(x, key)", Op::MaxBy),
    ("list.min_by(x, key)", Op::MinBy),
    ("list.sort_by(x, key)", Op::SortBy),
    ("list.fold(total, x, start, next)", Op::Fold),
    ("list.scan(total, x, start, next)", Op::Scan),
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
    ("short(x)", Op::Short),
];

fn name_in(usage: &str) -> &str {
    let head = usage.split('(').next().unwrap_or(usage);
    head.rsplit('.').next().unwrap_or(head)
}

fn takes(usage: &str, op: Op, count: usize) -> bool {
    let inside = usage.matches(',').count() + usize::from(!usage.ends_with("()"));
    match op {
        Op::Min | Op::Max => count > 0,
        Op::Grouped | Op::Short => count == 1 || count == 2,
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
        if matches!(op, Op::Fold | Op::Scan) {
            return self.fold(start, op, receiver, &remedy);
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
            Op::Fixed | Op::Grouped | Op::Short => (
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

    /// A macro's list: the one before its dot, or else its first argument.
    fn subject(&mut self, receiver: Option<Term>, remedy: &str) -> Checked {
        if let Some(list) = receiver {
            return Ok(list);
        }
        let list = self.expression()?;
        self.cursor.expect(",", remedy)?;
        Ok(list)
    }

    /// The name of a macro's variable, and the comma after it.
    fn variable(&mut self, what: &str, remedy: &str) -> Checked<String> {
        let variable = self.cursor.word().to_owned();
        if variable.is_empty() || self.cursor.sees_number() {
            return Err(self.cursor.expected(&format!("a name for {what}"), remedy));
        }
        self.cursor.take(variable.len());
        self.cursor.expect(",", remedy)?;
        Ok(variable)
    }

    /// A `fold` or a `scan`, from after its opening bracket.
    fn fold(&mut self, start: usize, op: Op, receiver: Option<Term>, remedy: &str) -> Checked {
        /// A total's type may widen, as from whole numbers to fractions, and then the next step's.
        const MOST_READINGS: usize = 4;
        let list = self.subject(receiver, remedy)?;
        let element = element_type(&list)?;
        let total = self.variable("the total", remedy)?;
        let each = self.variable("each element", remedy)?;
        let first = self.expression()?;
        self.cursor.expect(",", remedy)?;
        let (step_starts, mut ty, mut readings) = (self.cursor.at, first.ty.clone(), 0);
        let step = loop {
            self.cursor.at = step_starts;
            let outer = self.locals.len();
            (self.locals).extend([(total.clone(), ty.clone()), (each.clone(), element.clone())]);
            let step = self.expression()?;
            self.locals.truncate(outer);
            readings += 1;
            match common(&ty, &step.ty, Purpose::Assign) {
                Some(wider) if wider == ty => break step,
                Some(wider) if readings < MOST_READINGS => ty = wider,
                _ => return Err(step.is_not(&describe(&ty), "give the kind that it starts with")),
            }
        };
        self.cursor.expect(")", remedy)?;
        let arguments = vec![
            list.expr,
            self.require(first, &ty)?,
            self.require(step, &ty)?,
        ];
        self.call(
            start,
            op,
            arguments,
            if op == Op::Scan { list_of(ty) } else { ty },
        )
    }

    /// A macro, from after its opening bracket.
    fn each(&mut self, start: usize, op: Op, receiver: Option<Term>, remedy: &str) -> Checked {
        let list = self.subject(receiver, remedy)?;
        let element = element_type(&list)?;
        let variable = self.variable("each element", remedy)?;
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
