//! Compiles `use` and `play`: what they show, and the values that they hand it.

use fanfare_core::expr::Expr;
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::{Call, import};
use fanfare_core::value::Value;

use super::BodyCompiler;
use crate::context::Signature;
use crate::expr::{Scope as _, Typed, possible_texts};
use crate::grammar::{Holds, Named};
use crate::library::{self, Library};
use crate::node::{Data, Node};
use crate::pin;

#[derive(Clone, Copy)]
pub enum Callee {
    Part,
    Moment,
}

impl BodyCompiler<'_> {
    pub fn call(&mut self, layer: &Node, key: &str, callee: Callee) -> Option<Call> {
        let context = self.context;
        let library = context.library;
        let (what, shelves) = match callee {
            Callee::Part => ("part", vec![&library.parts]),
            Callee::Moment => ("moment", vec![&library.moments, &library.guests]),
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
            let home = pin::home_of(node, self.file);
            let exists = |key: &str| shelves.iter().any(|shelf| shelf.contains_key(key));
            let Some(key) = import::find(home, &name, &exists) else {
                let known = shelves.iter().flat_map(|shelf| shelf.keys());
                let remedy = unimported(&name, library.of(home))
                    .unwrap_or_else(|| library::remedy(&name, home, known));
                let cause = format!("there is no {what} `{name}`");
                context.report.error(&node.spot, cause, remedy);
                return None;
            };
            let (index, signature) = match callee {
                Callee::Part => context.part(&key)?,
                Callee::Moment => context.moment(&key)?,
            };
            let body = match callee {
                Callee::Part => index,
                Callee::Moment => context.moments.borrow()[index],
            };
            context.note_call(self.composition, body, &node.spot);
            targets.push((name, index));
            signatures.push(signature);
        }
        let mut signature = signatures.pop()?;
        if signatures.iter().any(|other| *other != signature) {
            let message = format!("the {what}s that this can choose take different values");
            context
                .report
                .error(&node.spot, message, "write a layer for each, with `when`");
        }
        if signature.home != self.home() {
            for field in &mut signature.fields {
                pin::pin_inner_defaults(&mut field.ty, &signature.home);
            }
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
                    (Some(node), _) => {
                        let value = self.value_of_type(node, &field.ty)?;
                        self.check_names(node, &field.ty);
                        handed_over(value, pin::home_of(node, self.file), signature)
                    }
                    (None, Some(record)) if given.contains(&field.name) => {
                        handed_over(self.record_field(record, field)?, self.home(), signature)
                    }
                    (None, _) => self.left_out(field, signature, target)?,
                };
                if field.private {
                    Some(value.expr)
                } else {
                    self.public(through(value, field), node.unwrap_or(target))
                }
            })
            .collect();
        arguments.into_iter().collect()
    }

    /// Checks the colours and images that a value of that type writes out.
    fn check_names(&mut self, node: &Node, ty: &Type) {
        match (ty.required(), &node.data) {
            (Type::Color, _) => _ = self.term(node, &Holds::Name(Named::Ink)),
            (Type::Image, _) => _ = self.term(node, &Holds::Name(Named::Image)),
            (Type::List(element), Data::List(nodes)) if *element.required() == Type::Color => {
                nodes
                    .iter()
                    .for_each(|node| self.check_names(node, element));
            }
            _ => {}
        }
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
            data: Data::Text(source),
        })?;
        self.converted(value, &field.ty, record)
    }

    fn left_out(&mut self, field: &Field, signature: &Signature, target: &Node) -> Option<Typed> {
        let own_fact = self.context.fact_of(self.file).map(|(index, _)| index);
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
            Some(Ok(value)) => return Some(handed_over(value, self.home(), signature)),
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

/// A value whose colours and images are those of `home`, in whichever pack takes it.
fn handed_over(mut value: Typed, home: &str, taker: &Signature) -> Typed {
    if home != taker.home {
        value.expr = pin::pinned(value.expr, &value.ty, home);
    }
    value
}

/// The remedy for a name such as `juice/confetti`, in a pack that does not import `juice`.
fn unimported(name: &str, library: &Library) -> Option<String> {
    let (pack, _) = name.split_once('/')?;
    let is_imported = library.home_of(&(library.home.clone() + name)) != library.home;
    let is_builtin = fanfare_packs::names().iter().any(|builtin| builtin == pack);
    (is_builtin && !is_imported).then(|| format!("add `imports = [\"{pack}\"]` to pack.toml"))
}

/// Adds a parameter to the path by which a private field travels.
fn through(mut value: Typed, field: &Field) -> Typed {
    if let Some(path) = &mut value.private {
        path.push(format!("the parameter {}", field.name));
    }
    value
}
