//! Compiles a kind of fact.

use fanfare_core::expr::Expr;
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::{FactKind, Requirement};
use fanfare_core::value::Value;

use crate::body::BodyCompiler;
use crate::context::Context;
use crate::expr::Typed;
use crate::fields::FieldReader;
use crate::grammar::pack::{FACT, REQUIREMENT};
use crate::names::{Names, Role, constant};
use crate::node::Node;
use crate::pin;

/// A kind of fact, and what its moments need to know of its derived values.
pub struct CompiledFact {
    pub kind: FactKind,
    /// The home in which the names among its values are meant.
    pub home: String,
    derived: Vec<(String, Option<Typed>)>,
}

impl CompiledFact {
    /// `None` when its fields have a fault, from which its moments' faults would only follow.
    pub fn compile(context: &Context<'_>, name: &str, file: &Node) -> Option<Self> {
        let report = context.report;
        report.table(file, &FACT)?;
        let manifests = &context.library.of(&file.spot.source.home).manifests;
        let mut fields =
            FieldReader::new(report, manifests, Type::Int).fields(file.get("fields"))?;
        let home = file.spot.source.home.clone();
        pin::pin_overridden_defaults(&mut fields, file.get("fields"), &home);
        let mut compiler = BodyCompiler::new(context, file);
        for field in &fields {
            compiler.names.store_field(field);
        }
        let mut derived = Vec::new();
        for member in report.map(file.get("derived")) {
            if fields.iter().any(|field| field.name == member.key) {
                report.error(
                    &member.key_spot,
                    format!("`{}` is a field already", member.key),
                    "choose another name",
                );
            }
            let value = compiler.any_value(&member.value);
            compiler
                .names
                .store(&member.key, Role::Input, value.clone());
            derived.push((member.key.clone(), value));
        }
        let requirements = file.get("require").map(Node::each).unwrap_or_default();
        let kind = FactKind {
            name: name.to_owned(),
            about: report
                .text(file.get("about"))
                .unwrap_or_default()
                .to_owned(),
            derived: derived
                .iter()
                .filter_map(|(_, value)| Some(value.as_ref()?.expr.clone()))
                .collect(),
            requirements: requirements
                .iter()
                .filter_map(|node| requirement(&mut compiler, node))
                .collect(),
            private_to: owner(context, file, &fields),
            ignore_extra: report.flag(file.get("ignore_extra")).unwrap_or(false),
            fields,
        };
        Some(Self {
            kind,
            home,
            derived,
        })
    }

    /// For a moment in that home, to which its colours and images mean what they do in any other.
    pub fn bring_into(&self, names: &mut Names<'_>, home: &str) {
        let fields = self.kind.fields.iter();
        let mut stored = Vec::from_iter(fields.map(|it| (&it.name, names.store_field(it))));
        for (name, value) in &self.derived {
            stored.push((name, names.store(name, Role::Input, value.clone())));
        }
        for (name, value) in stored.into_iter().filter(|_| home != self.home) {
            let pinned = value.map(|value| Typed {
                expr: pin::pinned(value.expr.clone(), &value.ty, &self.home),
                ..value
            });
            names.alias(name, Role::Input, pinned);
        }
    }

    /// The value of `previous`, in which what is private has no name to be read by.
    pub fn previous(&self) -> Typed {
        let named = |name: &str, ty: &Type, is_private| {
            Field::new(if is_private { "(private)" } else { name }, ty.clone())
        };
        let fields = self
            .kind
            .fields
            .iter()
            .map(|field| named(&field.name, &field.ty, field.private));
        let derived = self.derived.iter().filter_map(|(name, value)| {
            value
                .as_ref()
                .map(|value| named(name, &value.ty, value.private.is_some()))
        });
        constant(
            Value::Null,
            Type::Optional(Box::new(Type::Record(fields.chain(derived).collect()))),
        )
    }
}

fn requirement(compiler: &mut BodyCompiler<'_>, node: &Node) -> Option<Requirement> {
    let that = compiler
        .context
        .report
        .table(node, &REQUIREMENT)?
        .get("that")?;
    let holds = compiler.condition(that);
    let message = match node.get("else") {
        Some(message) => compiler
            .template(message)
            .and_then(|text| compiler.public(text, message))?,
        None => Expr::Const(Value::text(&format!(
            "`{}` must hold",
            that.as_text().unwrap_or("false")
        ))),
    };
    Some(Requirement {
        holds: holds?,
        message,
    })
}

fn owner(context: &Context<'_>, file: &Node, fields: &[Field]) -> Option<usize> {
    let report = context.report;
    let Some(node) = file.get("private_to") else {
        let private = fields.iter().find(|field| field.private)?;
        let remedy = "add `private_to` at the top, with the field that names the player";
        report.error(
            &file.get("fields")?.get(&private.name)?.spot,
            "a private field needs an owner",
            remedy,
        );
        return None;
    };
    let name = report.text(Some(node))?;
    let can_own = |field: &&Field| !field.private && matches!(field.ty, Type::Text | Type::Enum(_));
    let index = fields
        .iter()
        .position(|field| field.name == name && can_own(&field));
    if index.is_none() {
        let known = fields
            .iter()
            .filter(can_own)
            .map(|field| field.name.as_str());
        report.unknown(&node.spot, "public, required text field", name, known);
    }
    index
}
