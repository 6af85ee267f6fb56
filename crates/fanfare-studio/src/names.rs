//! What a pack has for its forms to choose from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use fanfare::Files;
use fanfare_compile::edit;
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::catalogue::Part;
use fanfare_core::value::Value;
use serde::Serialize;

use crate::compiled::CompiledPack;
use crate::edit::{short_form, split};
use crate::text::Raw;

const PENNER: [&str; 10] = [
    "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce",
];

/// The effects of the built-in libraries. Using one imports its library.
static LIBRARY_PARTS: LazyLock<Vec<Part>> = LazyLock::new(|| {
    let effects = |library: String| {
        let parts = Files::builtin(&library)
            .map(edit::parts)
            .into_iter()
            .flatten();
        let parts = parts.filter(|part| !part.group.is_empty() && !part.name.contains('/'));
        parts.map(move |part| Part {
            name: format!("{library}/{}", part.name),
            ..part
        })
    };
    fanfare_packs::names()
        .into_iter()
        .flat_map(effects)
        .collect()
});

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Names {
    /// Those that it has or inherits.
    files: Vec<FileEntry>,
    images: Vec<String>,
    /// Roles, and files.
    fonts: Vec<String>,
    sounds: Vec<String>,
    haptics: Vec<String>,
    eases: Vec<String>,
    /// In the pack's own language.
    strings: BTreeMap<String, String>,
    /// With the effects of the built-in libraries, imported or not.
    parts: Vec<PartEntry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileEntry {
    file: String,
    /// The pack that it comes from, when that is not this one.
    inherited: Option<String>,
    bytes: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PartEntry {
    name: String,
    about: String,
    group: String,
    params: Vec<ParamEntry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ParamEntry {
    name: String,
    about: String,
    /// As a pack writes it, such as `time` or `color[]`; or else `enum`, `list` or `record`.
    r#type: String,
    choices: Vec<String>,
    required: bool,
    default: Option<Raw>,
    min: Option<f64>,
    max: Option<f64>,
}

pub fn names(compiled: &CompiledPack) -> Names {
    let data = compiled.data();
    let catalogue = data.catalogue.clone().unwrap_or_default();
    let files = compiled.sources.iter();
    let files = files.filter(|(_, it)| it.file.home.is_empty() || it.file.is_own);
    let fonts = compiled
        .sources
        .iter()
        .filter_map(|(path, _)| match split(path) {
            ("fonts", name) if !path.to_lowercase().ends_with(".license") => Some(name.to_owned()),
            _ => None,
        });
    let roles = data.theme.fonts.keys().cloned();
    let own = compiled.files.clone().map(edit::parts).unwrap_or_default();
    let is_offered = |part: &&Part| {
        let library = part.name.split('/').next().unwrap_or_default();
        library != data.name && !data.imports.contains(&format!("{library}/"))
    };
    let parts = own.iter().chain(LIBRARY_PARTS.iter().filter(is_offered));
    let sides = |shape| ["out", "in", "in-out"].map(|side| format!("{side}-{shape}"));
    let eases = ["linear", "spring"].map(str::to_owned).into_iter();
    Names {
        files: Vec::from_iter(files.map(|(path, source)| FileEntry {
            file: path.clone(),
            inherited: source.inherited(),
            bytes: source.file.bytes.len(),
        })),
        images: catalogue.images.clone(),
        fonts: BTreeSet::from_iter(roles.chain(fonts))
            .into_iter()
            .collect(),
        sounds: catalogue.sounds.clone(),
        haptics: data.haptics.keys().cloned().collect(),
        eases: eases.chain(PENNER.into_iter().flat_map(sides)).collect(),
        strings: catalogue.strings.clone(),
        parts: parts.map(part).collect(),
    }
}

fn part(part: &Part) -> PartEntry {
    let param = |field: &Field| ParamEntry {
        name: field.name.clone(),
        about: field.about.clone(),
        r#type: match field.ty.required() {
            _ if part.times.contains(&field.name) => "time".to_owned(),
            ty if let Some(name) = short_form(ty) => name,
            Type::Enum(_) => "enum".to_owned(),
            Type::List(_) => "list".to_owned(),
            _ => "record".to_owned(),
        },
        choices: match field.ty.required() {
            Type::Enum(values) => values.clone(),
            _ => Vec::new(),
        },
        required: field.default.is_none() && !field.ty.is_optional(),
        default: field.default.as_ref().and_then(|it| written(it, &field.ty)),
        min: field.min,
        max: field.max,
    };
    PartEntry {
        name: part.name.clone(),
        about: part.about.clone(),
        group: part.group.clone(),
        params: part.params.iter().map(param).collect(),
    }
}

fn written(value: &Value, ty: &Type) -> Option<Raw> {
    match (value, ty.required()) {
        (Value::Bool(flag), _) => Some(Raw::Flag(*flag)),
        (Value::List(items), Type::List(each)) => Some(Raw::List(
            items.iter().filter_map(|it| written(it, each)).collect(),
        )),
        (Value::Record(values), Type::Record(fields)) => {
            let members = fields.iter().zip(values.iter());
            Some(Raw::table(members.filter_map(|(field, value)| {
                Some((field.name.as_str(), written(value, &field.ty)?))
            })))
        }
        _ => (value.as_text().map(Raw::from)).or(value.as_number().map(Raw::from)),
    }
}
