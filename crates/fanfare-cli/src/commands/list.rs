//! `fanfare list`

use anyhow::Result;
use clap::Args;
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::{self, PackData};
use serde_json::{Value, json};

use super::Status;
use crate::output::{self, table};
use crate::source::PackArgument;

/// List a pack's moments, fact kinds and examples
#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pack: PackArgument,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Result<Status> {
        let pack = self.pack.load()?;
        let pack = pack::data(&pack);
        output::print(&if self.json {
            format!("{}\n", as_json(pack))
        } else {
            as_text(pack)
        })?;
        Ok(Status::Done)
    }
}

fn as_text(pack: &PackData) -> String {
    let moments: Vec<_> = (pack.moments.iter())
        .map(|moment| {
            let on = format!("on {}", fact_name(pack, moment.fact));
            [&moment.name, moment.level.name(), &on, &moment.about].map(str::to_owned)
        })
        .collect();
    let examples: Vec<_> = (pack.examples.iter())
        .map(|example| [example.name.clone(), example.about.clone()])
        .collect();
    let mut facts = String::new();
    for kind in &pack.facts {
        facts += &table("  ", &[[kind.name.clone(), kind.about.clone()]]);
        let row = |field: &Field| [field.name.clone(), field_type(field), field.about.clone()];
        facts += &table("      ", &kind.fields.iter().map(row).collect::<Vec<_>>());
    }
    let mut text = table("", &[[pack.name.clone(), pack.about.clone()]]);
    for (heading, body) in [
        ("Moments", table("  ", &moments)),
        ("Facts", facts),
        ("Examples", table("  ", &examples)),
    ] {
        let body = if body.is_empty() { "  none\n" } else { &body };
        text += &format!("\n{heading}\n{body}");
    }
    text
}

fn as_json(pack: &PackData) -> Value {
    let moments = pack.moments.iter().map(|moment| {
        json!({
            "name": moment.name,
            "level": moment.level,
            "on": fact_name(pack, moment.fact),
            "about": moment.about,
        })
    });
    let field = |field: &Field| {
        json!({
            "name": field.name,
            "type": type_name(field.ty.required()),
            "required": is_required(field),
            "private": field.private,
            "about": field.about,
        })
    };
    let facts = pack.facts.iter().map(|kind| {
        let fields: Value = kind.fields.iter().map(field).collect();
        json!({ "name": kind.name, "about": kind.about, "fields": fields })
    });
    let examples = (pack.examples.iter())
        .map(|example| json!({ "name": example.name, "about": example.about }));
    json!({
        "name": pack.name,
        "about": pack.about,
        "moments": moments.collect::<Value>(),
        "facts": facts.collect::<Value>(),
        "examples": examples.collect::<Value>(),
    })
}

fn fact_name(pack: &PackData, index: usize) -> &str {
    pack.facts.get(index).map_or("", |kind| &kind.name)
}

fn is_required(field: &Field) -> bool {
    !field.ty.is_optional() && field.default.is_none()
}

fn field_type(field: &Field) -> String {
    let optional = if is_required(field) { "" } else { ", optional" };
    let private = if field.private { ", private" } else { "" };
    format!("{}{optional}{private}", type_name(field.ty.required()))
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Bool => "bool".to_owned(),
        Type::Int => "int".to_owned(),
        Type::Number => "number".to_owned(),
        Type::Text => "text".to_owned(),
        Type::Image => "image".to_owned(),
        Type::Color => "color".to_owned(),
        Type::Enum(values) => values.join(" | "),
        Type::List(item) => format!("[{}]", type_name(item)),
        Type::Optional(inner) => format!("{}?", type_name(inner)),
        Type::Record(fields) => {
            let name = |field: &Field| {
                format!(
                    "{}{}",
                    field.name,
                    if is_required(field) { "" } else { "?" }
                )
            };
            format!(
                "{{{}}}",
                fields.iter().map(name).collect::<Vec<_>>().join(", ")
            )
        }
    }
}
