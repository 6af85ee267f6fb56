//! Follows `imports` and `include`, and decides which file of facts each kind of fact means.

use std::collections::BTreeMap;

use fanfare_core::suggest;

use super::{Library, Trail, chain, name_of};
use crate::files::Files;
use crate::grammar::pack::IMPORT;
use crate::node::{Data, Node, Spot};
use crate::report::Problems;

/// In all, counting the imports of imports.
const MOST_IMPORTS: usize = 64;

impl Library {
    pub(super) fn import(
        &mut self,
        (files, manifest): &(Files, Node),
        trail: &mut Trail,
        report: &Problems,
    ) {
        for entry in manifest.get("imports").map(Node::each).unwrap_or_default() {
            trail.is_broken |= self.import_one(files, entry, trail, report).is_none();
        }
    }

    fn import_one(
        &mut self,
        importer: &Files,
        entry: &Node,
        trail: &mut Trail,
        report: &Problems,
    ) -> Option<()> {
        let refuse = |cause: String, remedy: &str| {
            report.error(&entry.spot, cause, remedy);
            None
        };
        let from = match entry.is_table() {
            true => report.table(entry, &IMPORT)?.get("pack")?,
            false => entry,
        };
        let files = chain::find(importer, report.text(Some(from))?, &from.spot, report)?;
        let name = match entry.get("as") {
            Some(name) => report.text(Some(name))?.to_owned(),
            None => name_of(&files),
        };
        let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
        let rename = "give it a name, as in { pack = \"../ui\", as = \"menus\" }";
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) {
            let cause = format!(
                "`{name}` cannot name an import, whose name is a letter and then letters, digits, - and _"
            );
            return refuse(cause, rename);
        }
        let home = format!("{}{name}/", self.home);
        let mut imports = self.imports.iter();
        if let Some(twin) = imports.find(|twin| twin.home.eq_ignore_ascii_case(&home)) {
            return match twin.origin == files.origin() {
                true => Some(()),
                false => refuse(format!("two imports are called `{name}`"), rename),
            };
        }
        if let Some(first) = (trail.importers.iter()).position(|(it, _)| *it == importer.origin()) {
            let names = trail.importers[first..]
                .iter()
                .map(|(_, name)| name.clone());
            let names: Vec<String> = names.chain([name_of(importer)]).collect();
            let cause = format!("packs import each other in a circle: {}", names.join(" → "));
            return refuse(cause, "move what they share into a pack of its own");
        }
        trail.imports += 1;
        if trail.imports > MOST_IMPORTS {
            let cause = format!("with their own imports, this is past the limit of {MOST_IMPORTS}");
            return refuse(cause, "import fewer packs");
        }
        trail.importers.push((importer.origin(), name_of(importer)));
        let import = Self::gather_at(home, files, trail, report);
        trail.importers.pop();
        self.adopt(import?);
        Some(())
    }

    fn adopt(&mut self, import: Self) {
        for (shelf, files) in [
            (&mut self.facts, &import.facts),
            (&mut self.parts, &import.parts),
            (&mut self.sounds, &import.sounds),
            (&mut self.images, &import.images),
            (&mut self.fonts, &import.fonts),
            (&mut self.licenses, &import.licenses),
            (&mut self.guests, &import.moments),
        ] {
            shelf.extend(files.clone());
        }
        self.guests.extend(import.guests.clone());
        self.imports.push(import);
    }

    pub(super) fn include(&mut self, manifest: &Node, report: &Problems) {
        for (name, node) in report.texts(manifest.get("include")) {
            let key = self.home.clone() + name;
            let Some(import) = (self.imports.iter()).find(|it| key.starts_with(&it.home)) else {
                self.refuse_unimported(name, &node.spot, report);
                continue;
            };
            let offered = || import.moments.keys();
            let is_all = key.strip_prefix(&import.home) == Some("*");
            let chosen = offered().filter(|offer| is_all || **offer == key);
            let chosen: Vec<String> = chosen.cloned().collect();
            if chosen.is_empty() && !is_all {
                let known = offered().map(|key| &key[self.home.len()..]);
                report.unknown(&node.spot, "moment", name, known);
            }
            for key in chosen {
                self.moments.extend(self.guests.remove_entry(&key));
                self.included_at.insert(key, node.spot.clone());
            }
        }
    }

    fn refuse_unimported(&self, name: &str, spot: &Spot, report: &Problems) {
        let Some((pack, _)) = name.split_once('/') else {
            let remedy = format!("write its pack before it, as in \"craft/{name}\"");
            return report.error(spot, format!("`{name}` names no import"), remedy);
        };
        let names = self.imports.iter().map(|it| &it.home[self.home.len()..]);
        let remedy = match suggest::nearest(pack, names.map(|it| it.trim_end_matches('/'))) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("add it to `imports`: imports = [\"{pack}\"]"),
        };
        report.error(spot, format!("`{pack}` is not imported"), remedy);
    }

    /// A game sends a kind of fact by its plain name, so only one pack can have each.
    pub(super) fn take_facts(&mut self, report: &Problems) {
        let own = (self.facts.keys()).filter(|key| self.home_of(key) == self.home);
        let own = own.map(|key| (key[self.home.len()..].to_owned(), key.clone()));
        let mut kinds: BTreeMap<String, String> = own.collect();
        let mut respelt = Vec::new();
        for (name, file) in &self.moments {
            let Some((moment, on)) = file
                .toml
                .as_ref()
                .and_then(|moment| Some((moment, moment.get("rule")?.get("on")?)))
            else {
                continue;
            };
            let Some(key) = self.fact_of(moment) else {
                continue;
            };
            let kind = &key[self.home_of(key).len()..];
            let taken = kinds.entry(kind.to_owned()).or_insert(key.to_owned());
            if taken != key {
                let [first, second] = [taken.as_str(), key].map(|key| &self.facts[key].source);
                let cause = format!(
                    "two packs take the fact `{kind}`: {} and {}",
                    first.shown, second.shown
                );
                let remedy = match self.home_of(taken) == self.home {
                    true => format!(
                        "rename or remove yours, as your moments can be on the imported one; \
                        or move it to facts/{}.toml, where it replaces that one",
                        &key[self.home.len()..]
                    ),
                    false => "include the moments on it from only one of them".to_owned(),
                };
                report.error(
                    self.included_at.get(name).unwrap_or(&on.spot),
                    cause,
                    remedy,
                );
            } else if on.as_text() != Some(kind) {
                let mut moment = moment.clone();
                let on = moment.get_mut("rule").and_then(|rule| rule.get_mut("on"));
                on.into_iter()
                    .for_each(|on| on.data = Data::Text(kind.to_owned()));
                respelt.push((name.clone(), moment));
            }
        }
        self.kinds = kinds;
        for (name, moment) in respelt {
            (self.moments.entry(name)).and_modify(|file| file.toml = moment.into());
        }
    }

    /// The key in `facts` of the kind of fact that a moment is on.
    pub fn fact_of(&self, moment: &Node) -> Option<&str> {
        let on = moment.get("rule")?.get("on")?;
        let (home, on) = (&on.spot.source.home, on.as_text()?);
        match self.facts.get_key_value(&format!("{home}{on}")) {
            Some((key, _)) => Some(key),
            None => self.of(home).kinds.get(on).map(String::as_str),
        }
    }

    /// The pack with that home: this one, or one that it imports at any remove.
    pub fn of(&self, home: &str) -> &Self {
        let import = self.imports.iter().find(|it| home.starts_with(&it.home));
        import.map_or(self, |import| import.of(home))
    }

    /// The home of the pack that defines a key.
    pub fn home_of(&self, key: &str) -> &str {
        &self.of(key).home
    }

    /// Every pack that it imports, at any remove, each before its own imports.
    pub fn all_imports(&self) -> Vec<&Self> {
        let with_theirs = |import| [vec![import], Self::all_imports(import)].concat();
        self.imports.iter().flat_map(with_theirs).collect()
    }
}
