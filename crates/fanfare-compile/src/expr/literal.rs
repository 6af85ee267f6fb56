//! The values that are written out: numbers, text, lists and records.

use fanfare_core::expr::Expr;
use fanfare_core::field::{Field, Type};
use fanfare_core::value::Value;

use super::Fault;
use super::checker::{Checked, Checker, Term};
use super::convert::Purpose;
use super::types::{list_of, nothing, optional_if};

impl Checker<'_> {
    pub fn primary(&mut self) -> Checked {
        let start = self.cursor.start();
        if let Some((value, ty)) = self.scalar()? {
            self.term(start, Expr::Const(value), ty)
        } else if self.cursor.sees("'") || self.cursor.sees("\"") {
            self.quoted()
        } else if self.cursor.eat("(") {
            let inner = self.expression()?;
            self.cursor.expect(")", "close the bracket")?;
            let span = start..self.cursor.at;
            Ok(Term { span, ..inner })
        } else if self.cursor.eat("[") {
            let items = self.separated("]", Self::expression)?;
            let (items, element) = self.unite(items, Purpose::Assign)?;
            self.term(start, Expr::List(items), list_of(element))
        } else if self.cursor.eat("{") {
            self.record(start)
        } else if self.cursor.sees_call() {
            self.function(None)
        } else if self.cursor.word().is_empty() {
            let remedy = "write a number, a name, or text in quotes";
            Err(self.cursor.expected("a value", remedy))
        } else {
            self.name()
        }
    }

    fn scalar(&mut self) -> Checked<Option<(Value, Type)>> {
        let cursor = &mut self.cursor;
        Ok(Some(if cursor.sees_number() {
            match cursor.number()? {
                whole @ Value::Int(_) => (whole, Type::Int),
                number => (number, Type::Number),
            }
        } else if cursor.eat("true") {
            (Value::Bool(true), Type::Bool)
        } else if cursor.eat("false") {
            (Value::Bool(false), Type::Bool)
        } else if cursor.eat("null") {
            (Value::Null, optional_if(true, nothing()))
        } else {
            return Ok(None);
        }))
    }

    /// Items with commas between them, and perhaps after the last, through `closing`.
    pub fn separated<T>(
        &mut self,
        closing: &str,
        item: fn(&mut Self) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let mut items = Vec::new();
        while !self.cursor.eat(closing) {
            items.push(item(self)?);
            if !self.cursor.eat(",") {
                let remedy = "put a comma between values, and close the bracket";
                self.cursor.expect(closing, remedy)?;
                break;
            }
        }
        Ok(items)
    }

    fn record(&mut self, start: usize) -> Checked {
        let mut fields: Vec<Field> = Vec::new();
        let mut values = Vec::new();
        for (name, value) in self.separated("}", Self::entry)? {
            if fields.iter().any(|field| field.name == name) {
                let message = format!("`{name}` is given twice");
                return Err(Fault::new(value.span, message, "remove one"));
            }
            fields.push(Field::new(&name, value.ty));
            values.push(value.expr);
        }
        self.term(start, Expr::Record(values), Type::Record(fields))
    }

    fn entry(&mut self) -> Checked<(String, Term)> {
        let remedy = "write a record as `{name: value}`";
        let name = if self.cursor.sees("'") || self.cursor.sees("\"") {
            self.cursor.quoted()?
        } else {
            let longest = self.cursor.names().into_iter().next();
            let name = longest.ok_or_else(|| self.cursor.expected("a field's name", remedy))?;
            self.cursor.take(name.len());
            name
        };
        if !self.cursor.eat(":") {
            let fault = self.cursor.expected("`:`", remedy);
            return Err(Fault::new(fault.span, fault.message, remedy));
        }
        Ok((name, self.expression()?))
    }
}
