//! Compiles `use` and `play`: what they show, and the values that they hand it.

use fanfare_core::expr::Expr;
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::Call;
use fanfare_core::value::Value;

use super::BodyCompiler;
use crate::context::{Signature, names_of};
use crate::expr::{Scope as _, Typed, possible_texts};
use crate::grammar::{Holds, Named};
use crate::node::Node;

#[derive(Clone, Copy)]
pub enum Callee {
    Part,
    Moment,
}

impl BodyCompiler<'_> {
    pub fn call(&mut self, layer: &Node, key: &str, callee: Callee) -> Option<Call> {
        let context = self.context;
        let (what, shelf) = match callee {
            Callee::Part => ("part", &context.library.parts),
            Callee::Moment => ("moment", &context.library.moments),
        };
        let node = layer.get(key)?;
        let Some(names) = possible_texts(&self.template(node)?) else {
            let remedy = "name it outright, or choose it with an enum or `? :`";
            context.report.error(
                &node.spot,
                format!("the {what} to {key} must be known in advance"),
                remedy,
            );
            return None;
        };
        let mut targets = Vec::new();
        let mut signatures = Vec::new();
        for name in names {
            if !shelf.contains_key(&name) {
                context
                    .report
                    .unknown(&node.spot, what, &name, names_of(shelf));
            }
            let (index, signature) = match callee {
                Callee::Part => context.part(&name)?,
                Callee::Moment => context.moment(&name)?,
            };
            context.note_call(self.composition, index, &node.spot);
            targets.push((name, index));
            signatures.push(signature);
        }
        let signature = signatures.pop()?;
        if signatures.iter().any(|other| *other != signature) {
            let message = format!("the {what}s that this can choose take different values");
            context
                .report
                .error(&node.spot, message, "write a layer for each, with `when`");
        }
        Some(Call {
            targets,
            arguments: self.arguments(layer, node, &signature)?,
        })
    }

    fn arguments(
        &mut self,
        layer: &Node,
        target: &Node,
        signature: &Signature,
    ) -> Option<Vec<Expr>> {
        let report = self.context.report;
        let with = layer.get("with");
        let fields = || signature.fields.iter();
        let record = with.filter(|with| signature.fact.is_some() && !with.is_table());
        if record.is_none() {
            for member in report
                .map(with)
                .iter()
                .filter(|member| fields().all(|field| field.name != member.key))
            {
                report.unknown(
                    &member.key_spot,
                    "parameter or field",
                    &member.key,
                    fields().map(|field| field.name.as_str()),
                );
            }
        }
        let given = match record {
            Some(record) => self.record_fields(record)?,
            None => Vec::new(),
        };
        let arguments: Vec<_> = fields()
            .map(|field| {
                let node = with.and_then(|with| with.get(&field.name));
                let value = match (node, record) {
                    (Some(node), _) if signature.times.contains(&field.name) => self.time(node)?,
                    (Some(node), _) => self.value_of_type(node, &field.ty)?,
                    (None, Some(record)) if given.contains(&field.name) => {
                        self.record_field(record, field)?
                    }
                    (None, _) => self.left_out(field, signature, target)?,
                };
                if let (Some(node), Type::Color | Type::Image) = (node, field.ty.required()) {
                    self.term(
                        node,
                        if *field.ty.required() == Type::Color {
                            &Holds::Name(Named::Ink)
                        } else {
                            &Holds::Name(Named::Image)
                        },
                    );
                }
                if field.private {
                    Some(value.expr)
                } else {
                    self.public(through(value, field), node.unwrap_or(target))
                }
            })
            .collect();
        arguments.into_iter().collect()
    }

    fn record_fields(&mut self, record: &Node) -> Option<Vec<String>> {
        match self.any_value(record)?.ty.required() {
            Type::Record(fields) => Some(fields.iter().map(|field| field.name.clone()).collect()),
            _ => self.context.report.expected(
                record,
                "fields or a record",
                "{ band = \"fine\" }, or \"it\"",
            ),
        }
    }

    fn record_field(&mut self, record: &Node, field: &Field) -> Option<Typed> {
        let source = format!("({}).{}", record.as_text()?, field.name);
        let value = self.any_value(&Node {
            spot: record.spot.clone(),
            data: crate::node::Data::Text(source),
        })?;
        self.converted(value, &field.ty, record)
    }

    fn left_out(&mut self, field: &Field, signature: &Signature, target: &Node) -> Option<Typed> {
        let own_fact = self.context.fact_of(self.file);
        let is_same_fact = signature.fact.is_some() && signature.fact == own_fact;
        let fixed = |value: Value| Some(crate::names::constant(value, field.ty.clone()));
        if let Some(default) = field.default.clone().filter(|_| !is_same_fact) {
            return fixed(default);
        }
        self.met_fault = false;
        let outer = std::mem::replace(&mut self.wants_time, signature.times.contains(&field.name));
        let namesake = self.resolve(&if is_same_fact {
            format!("data.{}", field.name)
        } else {
            field.name.clone()
        });
        self.wants_time = outer;
        match namesake.map(|value| crate::expr::convert(value, &field.ty)) {
            Some(Ok(value)) => return Some(value),
            _ if self.met_fault => {}
            _ if field.ty.is_optional() => return fixed(Value::Null),
            _ => {
                let remedy = format!("add `with = {{ {} = … }}`", field.name);
                self.context.report.error(
                    &target.spot,
                    format!("this needs a value for `{}`", field.name),
                    remedy,
                );
            }
        }
        None
    }
}

/// Adds a parameter to the path by which a private field travels.
fn through(mut value: Typed, field: &Field) -> Typed {
    if let Some(path) = &mut value.private {
        path.push(format!("the parameter {}", field.name));
    }
    value
}
