//! Lays the `[override]` tables of a `pack.toml` over files that the pack inherits or imports.

use fanfare_core::suggest;

use super::Library;
use crate::grammar::pack::OVERRIDE;
use crate::node::{Data, Member, Node};
use crate::report::Problems;
use crate::tree::LayerTree;

const ADD: &str = "add";
const UNSET: &str = "unset";
/// The tables that declare values, in which a plain value is a new default.
const DECLARATIONS: [&str; 2] = ["params", "fields"];
/// The tables of a layer whose keys stand each by itself. Any other value is replaced whole.
const MERGED_IN_A_LAYER: [&str; 3] = ["with", "let", "portrait"];

impl Library {
    pub(super) fn apply_overrides(&mut self, manifest: &Node, report: &Problems) {
        let tables = manifest.get("override");
        let Some(tables) = tables.and_then(|tables| report.table(tables, &OVERRIDE)) else {
            return;
        };
        for folder in tables.members() {
            for change in report.map(Some(&folder.value)) {
                self.override_file(&folder.key, change, report);
            }
        }
    }

    fn override_file(&mut self, folder: &str, change: &Member, report: &Problems) {
        let key = self.home.clone() + &change.key;
        let (what, shelf) = match folder {
            "moments" if self.guests.contains_key(&key) => ("moment", &mut self.guests),
            "moments" => ("moment", &mut self.moments),
            "parts" => ("part", &mut self.parts),
            "facts" => ("kind of fact", &mut self.facts),
            "sounds" => ("sound", &mut self.sounds),
            _ => return,
        };
        let Some(file) = shelf.get_mut(&key) else {
            let remedy = super::remedy(&change.key, &self.home, shelf.keys());
            let cause = format!("there is no {what} `{}` to override", change.key);
            return report.error(&change.key_spot, cause, remedy);
        };
        if file.extension != "toml" {
            let remedy = format!("replace it with a file of your own, sounds/{}", change.key);
            return report.error(&change.key_spot, "a recording has no keys", remedy);
        }
        if let Some(mut tree) = file.toml.as_ref().cloned() {
            change_file(&mut tree, &change.value, report);
            file.toml = tree.into();
        }
    }
}

fn change_file(file: &mut Node, changes: &Node, report: &Problems) {
    for change in keys_of(file, changes, report).filter(|change| change.key != ADD) {
        let is_list = |old: &Node| matches!(&old.data, Data::List(entries) if entries.iter().all(Node::is_table));
        match file.get_mut(&change.key) {
            Some(old) if change.key == "layer" || is_list(old) => {
                change_list(old, change, report);
            }
            Some(old) if DECLARATIONS.contains(&change.key.as_str()) => {
                change_declarations(old, &change.value, report);
            }
            Some(old) if old.is_table() => merge(old, &change.value, report),
            _ => file.set(change.clone()),
        }
    }
    for added in report.map(changes.get(ADD)) {
        let old = file.get(&added.key).map(Node::each).unwrap_or_default();
        let mut list = added.clone();
        list.value.data = Data::List([old, added.value.each()].concat());
        file.set(list);
    }
}

/// Removes the keys that `unset` names, and gives the other changes.
fn keys_of<'a>(
    table: &mut Node,
    changes: &'a Node,
    report: &Problems,
) -> impl Iterator<Item = &'a Member> + use<'a> {
    for (key, node) in report.texts(changes.get(UNSET)) {
        if table.get(key).is_none() {
            let known = table.members().iter().map(|member| member.key.as_str());
            report.unknown(&node.spot, "key to unset called", key, known);
        } else if let Data::Table(members) = &mut table.data {
            members.retain(|member| member.key != key);
        }
    }
    let changes = report.map(Some(changes)).iter();
    changes.filter(|change| change.key != UNSET)
}

fn merge(table: &mut Node, changes: &Node, report: &Problems) {
    for change in keys_of(table, changes, report) {
        table.set(change.clone());
    }
}

fn change_declarations(table: &mut Node, changes: &Node, report: &Problems) {
    for change in keys_of(table, changes, report) {
        let (old, new) = (table.get_mut(&change.key), &change.value);
        let Some(old) = old else {
            if new.get("type").is_none() {
                let known = table.members().iter().map(|member| member.key.as_str());
                let remedy = suggest::remedy(&change.key, known);
                let cause = format!("there is no `{}` to give a default", change.key);
                report.error(
                    &change.key_spot,
                    cause,
                    remedy + "; a new one needs a `type`",
                );
            } else {
                table.set(change.clone());
            }
            continue;
        };
        let keyed = |key: &str, value: Node| Member {
            key: key.to_owned(),
            key_spot: value.spot.clone(),
            value,
        };
        let text = |text: &str| Node {
            spot: old.spot.clone(),
            data: Data::Text(text.to_owned()),
        };
        old.data = Data::Table(match &old.data {
            Data::Table(members) => members.clone(),
            Data::Text(_) => vec![keyed("type", old.clone())],
            Data::List(_) => vec![keyed("type", text("enum")), keyed("of", old.clone())],
            _ if new.is_table() => {
                *old = new.clone();
                continue;
            }
            Data::Bool(_) => vec![keyed("type", text("bool"))],
            Data::Float(_) => vec![keyed("type", text("number"))],
            // Whether that is an int or a number depends on the kind of file.
            Data::Int(_) if matches!(new.data, Data::Int(_)) => {
                old.data = new.data.clone();
                continue;
            }
            Data::Int(_) => vec![keyed("type", text("number"))],
        });
        match new.is_table() {
            true => merge(old, new, report),
            false => old.set(keyed("default", new.clone())),
        }
    }
}

/// Changes single layers, cues or voices.
fn change_list(list: &mut Node, change: &Member, report: &Problems) {
    if !change.value.is_table() {
        let key = &change.key;
        let remedy = format!(
            "change one with `{key}.NAME.KEY = …`, or add more with `{ADD}.{key} = [{{ … }}]`"
        );
        return report.error(
            &change.key_spot,
            format!("this would drop every {key}"),
            remedy,
        );
    }
    let mut entries = list.each().to_vec();
    let names = names_in(list, change);
    for one in change.value.members() {
        let position = one.key.parse::<usize>().ok();
        let is_chosen = |index: usize| position == Some(index + 1) || names[index] == one.key;
        if !(0..names.len()).any(is_chosen) {
            report.unknown(
                &one.key_spot,
                &change.key,
                &one.key,
                names.iter().map(String::as_str),
            );
        }
        for (_, entry) in (entries.iter_mut().enumerate()).filter(|(index, _)| is_chosen(*index)) {
            for key in keys_of(entry, &one.value, report) {
                let is_merged = MERGED_IN_A_LAYER.contains(&key.key.as_str());
                match entry.get_mut(&key.key) {
                    Some(old) if is_merged && old.is_table() && key.value.is_table() => {
                        merge(old, &key.value, report);
                    }
                    _ => entry.set(key.clone()),
                }
            }
        }
    }
    list.data = Data::List(entries);
}

/// What each entry goes by: a layer's identity, what a cue plays or names, or else its position.
fn names_in(list: &Node, change: &Member) -> Vec<String> {
    if change.key == "layer" {
        return LayerTree::of_layers(list.each()).identities;
    }
    let name = |(position, entry): (usize, &Node)| {
        let name = entry.get("play").or(entry.get("name"));
        name.and_then(Node::as_text)
            .map_or_else(|| position.to_string(), str::to_owned)
    };
    (1..).zip(list.each()).map(name).collect()
}
