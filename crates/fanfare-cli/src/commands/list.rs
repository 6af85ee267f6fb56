//! `fanfare list`

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use fanfare_core::fact::number_to_json;
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::catalogue::{Catalogue, Part};
use fanfare_core::pack::{self, Moment, PackData};
use fanfare_core::value;
use serde_json::{Value, json};

use super::Status;
use crate::output::{self, table};
use crate::source::PackArgument;

/// List a pack's moments, fact kinds, examples and parts
#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pack: PackArgument,
    /// Print one JSON object, with every string, sound, image, font role and colour too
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
    let moments: Vec<_> = earned(pack)
        .map(|moment| {
            let on = format!("on {}", fact_name(pack, moment.fact));
            [&moment.name, moment.level.name(), &on, &moment.about].map(str::to_owned)
        })
        .collect();
    let examples: Vec<_> = (pack.examples.iter())
        .map(|example| [example.name.clone(), example.about.clone()])
        .collect();
    let mut facts = String::new();
    for (_, kind) in pack.heard_facts() {
        facts += &table("  ", &[[kind.name.clone(), kind.about.clone()]]);
        let row = |field: &Field| [field.name.clone(), field_type(field), field.about.clone()];
        facts += &table("      ", &kind.fields.iter().map(row).collect::<Vec<_>>());
    }
    let mut text = table("", &[[pack.name.clone(), pack.about.clone()]]);
    for (heading, body) in [
        ("Moments", table("  ", &moments)),
        ("Facts", facts),
        ("Examples", table("  ", &examples)),
        ("Parts", parts_as_text(pack)),
    ] {
        let body = if body.is_empty() { "  none\n" } else { &body };
        text += &format!("\n{heading}\n{body}");
    }
    text
}

fn as_json(pack: &PackData) -> Value {
    let moments = earned(pack).map(|moment| {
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
    let facts = pack.heard_facts().map(|(_, kind)| {
        let fields: Value = kind.fields.iter().map(field).collect();
        json!({ "name": kind.name, "about": kind.about, "fields": fields })
    });
    let examples = (pack.examples.iter())
        .map(|example| json!({ "name": example.name, "about": example.about }));
    let catalogue = catalogue(pack);
    json!({
        "name": pack.name,
        "about": pack.about,
        "moments": moments.collect::<Value>(),
        "facts": facts.collect::<Value>(),
        "examples": examples.collect::<Value>(),
        "parts": catalogue.parts.iter().map(part_as_json).collect::<Value>(),
        "strings": catalogue.strings,
        "sounds": catalogue.sounds,
        "images": catalogue.images,
        "haptics": Vec::from_iter(pack.haptics.keys()),
        "fonts": pack.theme.fonts,
        "palette": pack.theme.palette,
    })
}

/// A bundle knows only its sounds and images.
fn catalogue(pack: &PackData) -> Arc<Catalogue> {
    pack.catalogue.clone().unwrap_or_else(|| {
        Arc::new(Catalogue {
            sounds: pack.sounds.keys().cloned().collect(),
            images: pack.images.keys().cloned().collect(),
            ..Catalogue::default()
        })
    })
}

fn earned(pack: &PackData) -> impl Iterator<Item = &Moment> {
    pack.moments.iter().filter(|moment| !moment.is_guest())
}

/// By group, and those without one last.
fn parts_as_text(pack: &PackData) -> String {
    let mut parts = catalogue(pack).parts.clone();
    parts.sort_by_key(|part| (part.group.is_empty(), part.group.clone()));
    let row = |part: &Part| [&part.name, &part.group, &part.about].map(String::clone);
    table("  ", &parts.iter().map(row).collect::<Vec<_>>())
}

fn part_as_json(part: &Part) -> Value {
    let param = |param: &Field| {
        let is_time = part.times.contains(&param.name);
        json!({
            "name": param.name,
            "type": if is_time { "time".to_owned() } else { type_name(param.ty.required()) },
            "required": is_required(param),
            "default": param.default.as_ref().map(|value| plain(value, &param.ty)),
            "min": param.min,
            "max": param.max,
            "about": param.about,
        })
    };
    json!({
        "name": part.name,
        "group": Some(&part.group).filter(|group| !group.is_empty()),
        "about": part.about,
        "params": part.params.iter().map(param).collect::<Value>(),
        "example": part.example,
    })
}

/// A value as a fact's data would have it.
fn plain(value: &value::Value, ty: &Type) -> Value {
    let items = value.items().iter();
    match (value, ty.required()) {
        (value::Value::Null, _) => Value::Null,
        (value::Value::Bool(flag), _) => (*flag).into(),
        (_, Type::List(element)) => items.map(|item| plain(item, element)).collect(),
        (_, Type::Record(fields)) => (fields.iter().zip(items))
            .map(|(field, item)| (field.name.clone(), plain(item, &field.ty)))
            .collect(),
        _ => (value.as_number()).map_or_else(|| value.as_text().into(), number_to_json),
    }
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
