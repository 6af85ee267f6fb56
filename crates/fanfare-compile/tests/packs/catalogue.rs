//! Writes `docs/reference/catalogue.md` from the `juice` pack, and holds the page to it.

use std::collections::BTreeMap;

use fanfare_compile::{Files, compile};
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::catalogue::Part;
use fanfare_core::pack::{Moment, PackData, data};
use fanfare_core::value::Value;

const PATH: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../docs/reference/catalogue.md"
);

#[test]
fn the_catalogue_of_juice_is_up_to_date() {
    let pack = compile(Files::builtin("juice").unwrap()).unwrap();
    let current = catalogue(data(&pack));
    if std::env::var_os("FANFARE_GENERATE").is_some() {
        std::fs::write(PATH, &current).unwrap();
    }
    let written = std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(written == current, "run `cargo xtask generate`");
}

#[test]
fn the_guide_to_juice_names_every_preset_and_its_samples_make_a_pack() {
    let page = std::fs::read_to_string(PATH.replace("reference/catalogue", "start/juice")).unwrap();
    let page = page.replace("\r\n", "\n");
    let mut files = BTreeMap::<&str, String>::new();
    for block in page.split("```toml\n# ").skip(1) {
        let (path, rest) = block.split_once('\n').unwrap();
        *files.entry(path).or_default() += rest.split("```").next().unwrap();
    }
    let pack = compile(files.into_iter().collect()).unwrap();
    let examples = data(&pack).examples.iter().map(|example| &example.name);
    assert!(Vec::from_iter(examples).contains(&&"block".to_owned()));

    let library = Files::builtin("juice").unwrap();
    let presets = library
        .iter()
        .filter_map(|(path, _)| path.strip_prefix("facts/"));
    for preset in presets.map(|file| file.trim_end_matches(".toml")) {
        assert!(page.contains(&format!("`{preset}`")), "{preset}");
    }
}

fn catalogue(pack: &PackData) -> String {
    let mut groups = BTreeMap::<&str, Vec<&Part>>::new();
    let parts = &pack.catalogue.as_ref().unwrap().parts;
    for part in parts.iter().filter(|part| !part.group.is_empty()) {
        groups.entry(&part.group).or_default().push(part);
    }
    let links = groups.keys().map(|group| format!("[{group}](#{group})"));
    let mut page = format!(
        "# The catalogue of `juice`\n\n\
         <!-- Written from packs/juice by `cargo xtask generate`. -->\n\n\
         [The library](../start/juice.md) has {} [presets](#presets), and {} effects: {}. \
         `fanfare studio juice` shows each one moving, and `fanfare list juice --json` has the \
         help and the range of each parameter.\n\n\
         ## Presets\n\n\
         Send the fact of its name. Each field is shown with its default, if it has one.\n\n\
         | Preset | Is | Level | Fields |\n|---|---|---|---|\n",
        pack.moments.len(),
        groups.values().map(Vec::len).sum::<usize>(),
        Vec::from_iter(links).join(", "),
    );
    page.extend(pack.moments.iter().map(|moment| preset_row(pack, moment)));
    for (group, parts) in groups {
        let (initial, rest) = group.split_at(1);
        page += &format!("\n## {}{rest}\n\n", initial.to_uppercase());
        page += "| Effect | Is | Parameters |\n|---|---|---|\n";
        page.extend(parts.into_iter().map(effect_row));
    }
    page
}

fn preset_row(pack: &PackData, moment: &Moment) -> String {
    let fields = listed(&pack.facts[moment.fact].fields, &[]);
    let name = link(&moment.name, "moments");
    row(&[&name, &moment.about, moment.level.name(), &fields])
}

fn effect_row(part: &Part) -> String {
    let params = listed(&part.params, &part.times);
    row(&[&link(&part.name, "parts"), &part.about, &params])
}

fn link(name: &str, folder: &str) -> String {
    format!("[`{name}`](../../packs/juice/{folder}/{name}.toml)")
}

fn row(cells: &[&str]) -> String {
    let cells = cells.iter().map(|cell| cell.replace('|', "\\|"));
    format!("| {} |\n", Vec::from_iter(cells).join(" | "))
}

fn listed(fields: &[Field], times: &[String]) -> String {
    let described = fields.iter().map(|field| {
        let unit = if times.contains(&field.name) {
            "ms"
        } else {
            ""
        };
        let default = match (field.ty.required(), &field.default) {
            (Type::Enum(values), default) => choices(values, default.as_ref()),
            (_, Some(Value::Bool(flag))) => flag.to_string(),
            (_, Some(Value::Int(whole))) => format!("{whole}{unit}"),
            (_, Some(Value::Number(number))) => format!("{number}{unit}"),
            (Type::Text, Some(Value::Text(text))) if !text.is_empty() => format!("“{text}”"),
            (_, Some(Value::Text(name))) => name.to_string(),
            _ => String::new(),
        };
        format!("`{}` {default}", field.name).trim_end().to_owned()
    });
    Vec::from_iter(described).join(", ")
}

/// The default comes first.
fn choices(values: &[String], default: Option<&Value>) -> String {
    let mut values = values.to_vec();
    values.sort_by_key(|value| Some(value.as_str()) != default.and_then(Value::as_text));
    values.join(" / ")
}
