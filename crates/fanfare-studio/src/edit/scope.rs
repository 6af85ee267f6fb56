//! The names that the expressions of a moment, a part or a fact can read.

use std::collections::BTreeSet;

use anyhow::Result;

use super::mentions::{Mention, fact_of};
use super::reads::{Read, reads};
use super::{Editor, Reading, layers, mentions, split};
use crate::text::{Raw, Segment};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// A fact's field or derived value, or a part's parameter.
    Input,
    Let,
    Beat,
    /// One of the pack's strings.
    String,
    /// What the layer at that position adds, for itself and its children.
    Local(usize),
}

pub struct Scope {
    pub file: Raw,
    /// The file of a moment's fact.
    pub fact: Option<Raw>,
    inputs: BTreeSet<String>,
    known: BTreeSet<String>,
}

impl Editor<'_> {
    pub(super) fn scope(&self, file: &str) -> Result<Scope> {
        let (root, pack) = (self.read(file)?.value(), self.pack.data());
        let on = root.get("rule").and_then(|rule| rule.text("on"));
        let fact = on.and_then(|on| self.read(&format!("facts/{on}.toml")).ok());
        let fact = fact.map(|fact| fact.value().clone());
        let declaring = fact.as_ref().unwrap_or(root);
        let tables = ["params", "fields", "derived"].into_iter();
        let declared = tables.flat_map(|table| declaring.keys_in(table));
        // An imported fact has no such file.
        let imported = fact_of(pack, root).filter(|_| fact.is_none());
        let imported = imported.iter().flat_map(|fact| &fact.fields);
        let inputs = declared.chain(imported.map(|field| field.name.as_str()));
        let inputs = BTreeSet::from_iter(inputs.map(str::to_owned));

        let strings = pack.catalogue.iter().flat_map(|it| it.strings.keys());
        let own = root.keys_in("let").chain(root.keys_in("beats"));
        let mut known = BTreeSet::from_iter(own.map(str::to_owned));
        known.extend(inputs.iter().chain(strings).cloned());
        known.extend(layers::all(root).iter().flat_map(locals));
        let file = root.clone();
        Ok(Scope {
            file,
            fact,
            inputs,
            known,
        })
    }

    /// The texts, in every language, of the strings that these read, and that those read in turn.
    pub(super) fn strings_read(&self, scope: &Scope, start: &[Mention]) -> Vec<(String, Mention)> {
        let strings_in = |mention: &Mention| {
            let reads = scope.reads(mention).into_iter();
            let strings = reads.filter(|(_, role)| *role == Some(Role::String));
            Vec::from_iter(strings.map(|(read, _)| read.name.to_owned()))
        };
        let mut waiting = Vec::from_iter(start.iter().flat_map(strings_in));
        let mut unread = Vec::new();
        for file in self
            .documents_in("strings/")
            .into_iter()
            .filter(|_| !waiting.is_empty())
        {
            let all = self
                .read(&file)
                .map(|it| mentions(self.pack.data(), &file, it.value()));
            unread.extend(all.into_iter().flatten().map(|it| (file.clone(), it)));
        }
        let mut found = Vec::new();
        while let Some(name) = waiting.pop() {
            for string in unread.extract_if(.., |(_, it)| it.path[0].key() == Some(&name)) {
                waiting.extend(strings_in(&string.1));
                found.push(string);
            }
        }
        found
    }

    /// The moments that answer a fact's file.
    pub(super) fn moments_on(&self, fact: &str) -> Vec<String> {
        let mut moments = self.documents_in("moments/");
        moments.retain(|moment| {
            let rule = self.read(moment).ok().and_then(|it| it.value().get("rule"));
            rule.and_then(|rule| rule.text("on")) == Some(split(fact).1)
        });
        moments
    }
}

impl Scope {
    pub fn reads<'a>(&self, mention: &'a Mention) -> Vec<(Read<'a>, Option<Role>)> {
        let found = reads(&mention.text, mention.reading, &|it| {
            self.known.contains(it)
        });
        let with_role = |read: Read<'a>| {
            let role = match read.qualifier {
                Some("beats") => Some(Role::Beat),
                Some("data" | "previous") => Some(Role::Input),
                Some("t") => Some(Role::String),
                Some(_) => None,
                None => self.role(read.name, &mention.path, mention.reading == Reading::Time),
            };
            (read, role)
        };
        found.into_iter().map(with_role).collect()
    }

    /// What a name means at that place in the file.
    pub fn role(&self, name: &str, path: &[Segment], is_time: bool) -> Option<Role> {
        let all = layers::all(&self.file);
        let layer = match path {
            [list, Segment::Index(index), ..] if list.key() == Some("layer") => Some(*index),
            _ => None,
        };
        let mut lineage = layer.into_iter().flat_map(|it| layers::lineage(all, it));
        let local = lineage.find(|layer| locals(&all[*layer]).iter().any(|it| it == name));
        let has = |table| self.file.keys_in(table).any(|key| key == name);
        let own = has("let").then_some(Role::Let);
        let beat = has("beats").then_some(Role::Beat);
        let input = self.inputs.contains(name).then_some(Role::Input);
        let shared = if is_time {
            beat.or(input)
        } else {
            input.or(beat)
        };
        local.map(Role::Local).or(own).or(shared)
    }

    /// Whether any expression of the file could read that name already.
    pub fn has(&self, name: &str) -> bool {
        let mut locals = layers::all(&self.file).iter().flat_map(locals);
        self.role(name, &[], false).is_some() || locals.any(|local| local == name)
    }
}

fn locals(layer: &Raw) -> Vec<String> {
    let mut names = Vec::from_iter(layer.keys_in("let").map(str::to_owned));
    if layer.get("repeat").is_some() {
        names.extend(["it", "index", "copies"].map(str::to_owned));
        let alias = layer.text("as").into_iter();
        names.extend(alias.flat_map(|name| [name.to_owned(), format!("{name}_index")]));
    }
    names
}
