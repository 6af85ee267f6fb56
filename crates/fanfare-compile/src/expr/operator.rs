//! Operators, from the loosest to the tightest.

use fanfare_core::expr::{Expr, Op};
use fanfare_core::field::Type;
use fanfare_core::value::Value;

use super::checker::{Checked, Checker, Term};
use super::convert::Purpose;
use super::types::{self, is_nothing, is_numeric, list_of, optional_if};

/// Each with its binding strength. A token comes before any that it starts with.
const BINARY: [(&str, u8); 15] = [
    ("||", 0),
    ("&&", 1),
    ("==", 2),
    ("!=", 2),
    ("<=", 2),
    (">=", 2),
    ("<", 2),
    (">", 2),
    ("in", 2),
    ("??", 3),
    ("+", 4),
    ("-", 4),
    ("*", 5),
    ("/", 5),
    ("%", 5),
];

impl Checker<'_> {
    pub fn expression(&mut self) -> Checked {
        let _nested = self.nest()?;
        let first = self.binary(0)?;
        if self.cursor.eat("?") {
            self.conditional(first)
        } else {
            Ok(first)
        }
    }

    fn conditional(&mut self, condition: Term) -> Checked {
        let start = condition.span.start;
        let condition = self.require(condition, &Type::Bool)?;
        let then = self.expression()?;
        self.cursor.expect(":", "write `condition ? a : b`")?;
        let otherwise = self.expression()?;
        let (mut arguments, ty) = self.unite(vec![then, otherwise], Purpose::Assign)?;
        arguments.insert(0, condition);
        self.call(start, Op::If, arguments, ty)
    }

    fn binary(&mut self, weakest: u8) -> Checked {
        let mut left = self.unary()?;
        while let Some(&(token, strength)) = (BINARY.iter())
            .find(|(token, strength)| *strength >= weakest && self.cursor.sees(token))
        {
            self.cursor.eat(token);
            let _nested = self.nest()?;
            let right = self.binary(strength + 1)?;
            left = self.combine(token, left, right)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Checked {
        let start = self.cursor.start();
        let Some(sign) = ["!", "-", "+"]
            .into_iter()
            .find(|sign| self.cursor.eat(sign))
        else {
            return self.postfix();
        };
        let _nested = self.nest()?;
        let operand = self.unary()?;
        if sign == "!" {
            let operand = self.require(operand, &Type::Bool)?;
            return self.call(start, Op::Not, vec![operand], Type::Bool);
        }
        let zero = self.term(start, Expr::Const(Value::Int(0)), Type::Int)?;
        self.combine(sign, zero, operand)
    }

    fn postfix(&mut self) -> Checked {
        let mut term = self.primary()?;
        loop {
            let start = term.span.start;
            term = if let Type::Record(fields) = term.ty.required()
                && self.cursor.eat("[")
            {
                let fields = fields.clone();
                self.field_by_key(term, &fields)?
            } else if self.cursor.eat("[") {
                let element = element_type(&term)?;
                let ty = optional_if(term.ty.is_optional(), element);
                let index = self.expression()?;
                let index = self.require(index, &Type::Int)?;
                self.cursor.expect("]", "close the index")?;
                self.call(start, Op::Index, vec![term.expr, index], ty)?
            } else if !self.cursor.eat(".") {
                return Ok(term);
            } else if self.cursor.sees_call() {
                self.function(Some(term))?
            } else {
                self.field(term)?
            };
        }
    }

    fn combine(&mut self, token: &str, left: Term, right: Term) -> Checked {
        let start = left.span.start;
        let (op, (arguments, ty)) = match token {
            "||" => (Op::Or, self.logical(left, right)?),
            "&&" => (Op::And, self.logical(left, right)?),
            "==" => (Op::Equal, (self.comparable(left, right)?, Type::Bool)),
            "!=" => {
                let equal = Expr::Call(Op::Equal, self.comparable(left, right)?);
                (Op::Not, (vec![equal], Type::Bool))
            }
            "<" => (Op::Less, ordered(left, right)?),
            ">" => (Op::Less, ordered(right, left)?),
            "<=" => (Op::AtMost, ordered(left, right)?),
            ">=" => (Op::AtMost, ordered(right, left)?),
            "in" => {
                let [list, value] = self.searchable(right, left)?;
                (Op::In, (vec![value, list], Type::Bool))
            }
            "??" => {
                let optional = right.ty.is_optional();
                let (arguments, ty) = self.unite(vec![left, right], Purpose::Assign)?;
                (
                    Op::Else,
                    (arguments, optional_if(optional, ty.required().clone())),
                )
            }
            "+" if !is_numeric(&left.ty) => (Op::Add, self.joined(left, right)?),
            "+" => (Op::Add, self.numeric(vec![left, right], true)?),
            "-" => (Op::Subtract, self.numeric(vec![left, right], true)?),
            "*" => (Op::Multiply, self.numeric(vec![left, right], true)?),
            "/" => (Op::Divide, self.numeric(vec![left, right], false)?),
            _ => (Op::Remainder, self.numeric(vec![left, right], true)?),
        };
        self.call(start, op, arguments, ty)
    }

    fn logical(&mut self, left: Term, right: Term) -> Checked<(Vec<Expr>, Type)> {
        let left = self.require(left, &Type::Bool)?;
        Ok((vec![left, self.require(right, &Type::Bool)?], Type::Bool))
    }

    /// Checks numbers, and gives the type of a result that is whole if they are and `keeps_whole`.
    pub fn numeric(&mut self, terms: Vec<Term>, keeps_whole: bool) -> Checked<(Vec<Expr>, Type)> {
        let whole = keeps_whole && terms.iter().all(|term| *term.ty.required() == Type::Int);
        let optional = terms.iter().any(|term| term.ty.is_optional());
        let exprs = terms
            .into_iter()
            .map(|term| self.require(term, &Type::Number));
        let ty = optional_if(optional, if whole { Type::Int } else { Type::Number });
        Ok((exprs.collect::<Checked<_>>()?, ty))
    }

    fn joined(&mut self, left: Term, right: Term) -> Checked<(Vec<Expr>, Type)> {
        if matches!(left.ty.required(), Type::List(_)) {
            return self.unite(vec![left, right], Purpose::Assign);
        }
        if !left.ty.is_textual() {
            return Err(left.is_not("a number, text or a list", "only those can be added"));
        }
        let ty = optional_if(left.ty.is_optional() || right.ty.is_optional(), Type::Text);
        let left = self.require(left, &Type::Text)?;
        Ok((vec![left, self.require(right, &Type::Text)?], ty))
    }

    fn comparable(&mut self, left: Term, right: Term) -> Checked<Vec<Expr>> {
        let against_null = is_nothing(&left.ty) || is_nothing(&right.ty);
        let (arguments, ty) = self.unite(vec![left, right], Purpose::Compare)?;
        if let Some(field) = types::private_field(&ty).filter(|_| !against_null) {
            self.reads_private(field);
        }
        Ok(arguments)
    }

    /// A list and a value to look for in it, made comparable.
    pub fn searchable(&mut self, list: Term, value: Term) -> Checked<[Expr; 2]> {
        let element = element_type(&list)?;
        let Some(ty) = types::common(&element, &value.ty, Purpose::Compare) else {
            let remedy = "look for the kind of value that the list holds";
            return Err(value.is_not(&types::describe(&element), remedy));
        };
        if let Some(field) = types::private_field(&ty) {
            self.reads_private(field);
        }
        Ok([
            self.coerce(list, &list_of(ty.clone()), Purpose::Compare)?,
            self.coerce(value, &ty, Purpose::Compare)?,
        ])
    }
}

pub fn element_type(list: &Term) -> Checked<Type> {
    match list.ty.required() {
        Type::List(element) => Ok((**element).clone()),
        _ => Err(list.is_not("a list", "write one as `[a, b]`, or count with `range(n)`")),
    }
}

/// Refuses what has no order. An enum's would be the alphabet's, which nobody means.
pub fn check_ordered(term: &Term) -> Checked<()> {
    let remedy = match term.ty.required() {
        ty if is_numeric(ty) || *ty == Type::Text => return Ok(()),
        Type::Enum(_) => "rank it with a list, as in `['low', 'high'].index_of(x)`",
        Type::Bool => "write `a < b && b < c` for a range, or `condition ? 1 : 0`",
        _ => "order by a field, or by `size(…)`",
    };
    Err(term.is_not("a number or text to put in order", remedy))
}

fn ordered(lesser: Term, greater: Term) -> Checked<(Vec<Expr>, Type)> {
    check_ordered(&lesser)?;
    check_ordered(&greater)?;
    if types::common(&lesser.ty, &greater.ty, Purpose::Compare).is_none() {
        let text = if is_numeric(&lesser.ty) {
            greater
        } else {
            lesser
        };
        return Err(text.is_not("a number", "compare two numbers, or two texts"));
    }
    Ok((vec![lesser.expr, greater.expr], Type::Bool))
}
