//! Compiles TOML values to typed expressions.

use fanfare_core::expr::Expr;
use fanfare_core::field::{Field, Type};
use fanfare_core::value::Value;

use super::BodyCompiler;
use crate::expr::{self, Fault, Scope, Typed};
use crate::names::constant;
use crate::node::{Data, Node};

impl BodyCompiler<'_> {
    /// A literal, or a string that is an expression. Strings inside lists and tables are text.
    pub fn any_value(&mut self, node: &Node) -> Option<Typed> {
        match node.data {
            Data::Text(_) => self.parse(node, expr::expression),
            _ => self.literal(node),
        }
    }

    pub fn template(&mut self, node: &Node) -> Option<Typed> {
        self.context.report.text(Some(node))?;
        self.parse(node, expr::template)
    }

    /// A value of a wanted type. A string is a template where that is text, else an expression.
    pub fn value_of_type(&mut self, node: &Node, wanted: &Type) -> Option<Typed> {
        let value = match (&node.data, wanted.required()) {
            _ if wanted.is_textual() => self.template(node)?,
            (Data::List(nodes), Type::List(element)) => {
                let values: Vec<_> = nodes
                    .iter()
                    .map(|node| self.value_of_type(node, element))
                    .collect();
                return Some(gathered(
                    values.into_iter().collect::<Option<_>>()?,
                    Expr::List,
                    wanted.clone(),
                ));
            }
            (Data::Table(_), Type::Record(fields)) => self.record(node, fields)?,
            _ => self.any_value(node)?,
        };
        self.converted(value, wanted, node)
    }

    pub fn time(&mut self, node: &Node) -> Option<Typed> {
        let outer = std::mem::replace(&mut self.wants_time, true);
        let time = self.value_of_type(node, &Type::Number);
        self.wants_time = outer;
        time
    }

    pub fn condition(&mut self, node: &Node) -> Option<Expr> {
        let condition = self.value_of_type(node, &Type::Bool)?;
        self.public(condition, node)
    }

    /// Refuses a value that reads a private field.
    pub fn public(&self, value: Typed, node: &Node) -> Option<Expr> {
        let Some(path) = value.private else {
            return Some(value.expr);
        };
        let field = path.first().cloned().unwrap_or_default();
        self.context.report.error(
            &node.spot,
            format!("the private field `{field}` reaches a public place: {} → here", path.join(" → ")),
            "only a text layer with `private = true`, the result's `private`, or a part's private parameter can take it",
        );
        None
    }

    pub fn converted(&self, value: Typed, wanted: &Type, node: &Node) -> Option<Typed> {
        let converted = expr::convert(value, wanted);
        converted
            .map_err(|(message, remedy)| self.context.report.error(&node.spot, message, remedy))
            .ok()
    }

    fn parse(
        &mut self,
        node: &Node,
        compile: fn(&str, &mut dyn Scope) -> Result<Typed, Fault>,
    ) -> Option<Typed> {
        self.met_fault = self.context.report.has_given_up();
        if self.met_fault {
            return None;
        }
        let text = node.as_text()?;
        let strings = (self.context).strings_for(self.home(), &node.spot.source.home);
        let outer = std::mem::replace(&mut self.strings, strings);
        let outer_text = self.reading.replace(node.spot.clone());
        let compiled = compile(text, self);
        (self.strings, self.reading) = (outer, outer_text);
        self.context.report.check_work(&node.spot);
        if let Err(fault) = &compiled
            && !self.met_fault
        {
            self.context.report.error(
                &node.spot_within(&fault.span),
                &fault.message,
                &fault.remedy,
            );
        }
        compiled.ok().filter(|_| !self.met_fault)
    }

    fn literal(&mut self, node: &Node) -> Option<Typed> {
        match &node.data {
            Data::Bool(flag) => Some(constant(Value::Bool(*flag), Type::Bool)),
            Data::Int(whole) => Some(constant(Value::Int((*whole).into()), Type::Int)),
            Data::Float(number) if number.is_finite() => {
                Some(constant(Value::Number(*number), Type::Number))
            }
            Data::Float(_) => {
                self.context.report.error(
                    &node.spot,
                    "this number is not finite",
                    "write an ordinary number",
                );
                None
            }
            Data::Text(_) => self.template(node),
            Data::Table(_) => self.record(node, &[]),
            Data::List(nodes) => {
                let values: Vec<_> = nodes.iter().map(|node| self.literal(node)).collect();
                let values: Vec<Typed> = values.into_iter().collect::<Option<_>>()?;
                let element = values
                    .first()
                    .map_or(Type::Number, |first| widened(&first.ty, &values));
                let values = values
                    .into_iter()
                    .zip(nodes)
                    .map(|(value, node)| self.converted(value, &element, node));
                Some(gathered(
                    values.collect::<Option<_>>()?,
                    Expr::List,
                    Type::List(Box::new(element.clone())),
                ))
            }
        }
    }

    /// A table as a record, whose values have the types of the `known` fields.
    fn record(&mut self, node: &Node, known: &[Field]) -> Option<Typed> {
        let values: Vec<_> = (node.members().iter())
            .map(
                |member| match known.iter().find(|field| field.name == member.key) {
                    Some(field) => self.value_of_type(&member.value, &field.ty),
                    None => self.literal(&member.value),
                },
            )
            .collect();
        let values: Vec<Typed> = values.into_iter().collect::<Option<_>>()?;
        let fields = node
            .members()
            .iter()
            .zip(&values)
            .map(|(member, value)| Field::new(&member.key, value.ty.clone()));
        let ty = Type::Record(fields.collect());
        Some(gathered(values, Expr::Record, ty))
    }
}

/// The type of a list's first element, with room for the fractions of later ones.
fn widened(first: &Type, all: &[Typed]) -> Type {
    match first {
        Type::Int if all.iter().all(|value| value.ty == Type::Int) => Type::Int,
        Type::Int => Type::Number,
        Type::Record(fields) => {
            let widen = |field: &Field| match field.ty {
                Type::Int => Field::new(&field.name, Type::Number),
                _ => field.clone(),
            };
            Type::Record(fields.iter().map(widen).collect())
        }
        other => other.clone(),
    }
}

fn gathered(values: Vec<Typed>, gather: fn(Vec<Expr>) -> Expr, ty: Type) -> Typed {
    let private = values.iter().find_map(|value| value.private.clone());
    Typed {
        expr: gather(values.into_iter().map(|value| value.expr).collect()),
        ty,
        private,
    }
}
