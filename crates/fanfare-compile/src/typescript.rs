//! A pack's facts as TypeScript declarations.

use fanfare_core::field::{Field, Type};
use fanfare_core::pack::{self, Pack};

/// Declares `Facts`, for `createStage<Facts>`: each kind of fact, and its data.
pub fn typescript(pack: &Pack) -> String {
    let kinds = pack::data(pack).heard_facts().map(|(_, kind)| {
        let data = record(&kind.fields, kind.ignore_extra, 1);
        member(&kind.about, &property(&kind.name), &data, 1)
    });
    format!(
        "/** The pack's kinds of fact. Written by `fanfare build --types`. */\n\
         export interface Facts {{\n{}}}\n",
        kinds.collect::<String>()
    )
}

fn record(fields: &[Field], is_open: bool, depth: usize) -> String {
    if fields.is_empty() && !is_open {
        return "Record<string, never>".to_owned();
    }
    let declare = |field: &Field| {
        let (name, ty) = (property(&field.name), of(&field.ty, is_open, depth + 1));
        // A server leaves private fields out for all but their owner.
        if field.ty.is_optional() || field.default.is_some() || field.private {
            member(
                &field.about,
                &format!("{name}?"),
                &format!("{ty} | null"),
                depth + 1,
            )
        } else {
            member(&field.about, &name, &ty, depth + 1)
        }
    };
    let mut members: String = fields.iter().map(declare).collect();
    if is_open {
        members += &member("", "[extra: string]", "unknown", depth + 1);
    }
    format!("{{\n{members}{}}}", "  ".repeat(depth))
}

fn of(ty: &Type, is_open: bool, depth: usize) -> String {
    match ty {
        Type::Bool => "boolean".to_owned(),
        Type::Int => "number | bigint".to_owned(),
        Type::Number => "number".to_owned(),
        Type::Text | Type::Image | Type::Color => "string".to_owned(),
        Type::Enum(values) => {
            let quoted: Vec<String> = values.iter().map(|value| quoted(value)).collect();
            quoted.join(" | ")
        }
        Type::List(item) => {
            let absent = if item.is_optional() { " | null" } else { "" };
            format!("ReadonlyArray<{}{absent}>", of(item, is_open, depth))
        }
        Type::Record(fields) => record(fields, is_open, depth),
        Type::Optional(inner) => of(inner, is_open, depth),
    }
}

fn member(about: &str, name: &str, ty: &str, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let words: Vec<&str> = about.split_whitespace().collect();
    let comment = match words.join(" ").replace("*/", "*\\/") {
        about if about.is_empty() => about,
        about => format!("{indent}/** {about} */\n"),
    };
    format!("{comment}{indent}{name}: {ty};\n")
}

fn property(name: &str) -> String {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word && name.starts_with(|c: char| !c.is_ascii_digit()) {
        name.to_owned()
    } else {
        quoted(name)
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
