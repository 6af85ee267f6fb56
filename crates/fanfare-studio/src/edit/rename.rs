//! Renames what a pack defines, wherever it is named.

use std::ops::Range;

use anyhow::{Result, ensure};
use fanfare_compile::grammar::Named;
use fanfare_core::decode;
use fanfare_core::field::Field;

use super::mentions::{Callee, Mention, callee};
use super::reads::{in_word, plain_spans, quotations, reads, replaced};
use super::scope::{Role, Scope};
use super::{Edit, Editor, Reading, layers, mentions, split};
use crate::text::{Raw, Segment, path};

/// Expressions have their own meaning for these.
const RESERVED: [&str; 14] = [
    "true", "false", "null", "in", "exit", "portrait", "stage", "it", "index", "copies", "data",
    "beats", "previous", "t",
];

/// The name that something had, and its new one.
#[derive(Clone, Copy)]
pub struct Renaming<'a> {
    pub old: &'a str,
    pub new: &'a str,
}

impl Editor<'_> {
    pub(super) fn rename_key(
        &mut self,
        file: &str,
        table: &[Segment],
        old: &str,
        new: &str,
    ) -> Result<()> {
        if old == new {
            return Ok(());
        }
        let names = Renaming { old, new };
        let keys = Vec::from_iter(table.iter().map(|step| step.key().unwrap_or_default()));
        let mut aliased = Vec::new();
        match (split(file).0, keys.as_slice()) {
            ("moments" | "parts", [table @ ("beats" | "let")]) => {
                let role = if *table == "let" {
                    Role::Let
                } else {
                    Role::Beat
                };
                aliased = self.rename_reads(&[file], role, names)?;
            }
            ("parts", ["params"]) | ("facts", ["fields" | "derived"]) => {
                let mut readers = vec![file.to_owned()];
                if file.starts_with("facts/") {
                    readers.extend(self.moments_on(file));
                }
                let readers = Vec::from_iter(readers.iter().map(String::as_str));
                self.rename_given(file, &readers, names)?;
                aliased = self.rename_reads(&readers, Role::Input, names)?;
            }
            ("strings", []) => return self.rename_string(file, names),
            ("", ["palette"]) => self.rename_color(names)?,
            ("", ["haptics"]) => self.rename_mentions(Reading::Name(Named::Haptic), names)?,
            ("", ["fonts"]) => self.rename_mentions(Reading::Name(Named::Font), names)?,
            _ => {}
        }
        self.write(file)?.rename_key(table, old, new)?;
        (aliased.iter()).try_for_each(|file| self.write(file)?.set(&path!["let", old], &new.into()))
    }

    /// In every file, where a name is written outright, quoted between braces, or given to a tag.
    pub(super) fn rename_mentions(&mut self, reading: Reading, names: Renaming) -> Result<()> {
        let tag = match reading {
            Reading::Name(Named::Ink) => Some("[color="),
            Reading::Name(Named::Image) => Some("[icon="),
            Reading::Name(Named::Font) => Some("[font="),
            _ => None,
        };
        self.rewrite_all(names.new, |mention| {
            let text = &mention.text;
            let mut spans = Vec::new();
            if mention.reading == reading {
                let quoted = quotations(text, reading).filter(|span| !is_compared(text, span));
                spans.extend(plain_spans(text).into_iter().chain(quoted));
            } else if let Some(tag) = tag {
                let starts = text.match_indices(tag).map(|(at, _)| at + tag.len());
                spans.extend(starts.filter_map(|at| Some(at..at + text[at..].find(']')?)));
            }
            let named = spans.into_iter().flat_map(|span| match reading {
                Reading::Name(Named::Ink) => color_words(text, span),
                // A variable font's weight follows its name.
                Reading::Name(Named::Font) => {
                    let length = text[span.clone()].find('@').unwrap_or(span.len());
                    Vec::from_iter(Some(span.start..span.start + length))
                }
                _ => vec![span],
            });
            let is_color = reading == Reading::Name(Named::Ink);
            let is_old =
                |it: &str| it == names.old || is_color && it.eq_ignore_ascii_case(names.old);
            let mut named = Vec::from_iter(named.filter(|span| is_old(&text[span.clone()])));
            named.sort_by_key(|span| span.start);
            named
        })?;
        if reading == Reading::Fact {
            self.rewrite_scripts(|key, value, _| {
                (key == "kind" && value.as_text() == Some(names.old)).then(|| names.new.into())
            })?;
        }
        Ok(())
    }

    fn rename_color(&mut self, names: Renaming) -> Result<()> {
        check_name(names.new)?;
        self.rename_mentions(Reading::Name(Named::Ink), names)?;
        self.rename_if_there("pack.toml", &path!["high_contrast"], names)?;
        let variable = format!("--palette-{}", names.old);
        for file in self.paths().into_iter().filter(|it| it.ends_with(".svg")) {
            self.rewrite_text(&file, |text| {
                let spans = text
                    .match_indices(&variable)
                    .map(|(at, it)| at..at + it.len());
                let is_whole = |span: &Range<usize>| !text[span.end..].starts_with(in_name);
                let spans = Vec::from_iter(spans.filter(is_whole));
                replaced(text, &spans, &format!("--palette-{}", names.new))
            })?;
        }
        Ok(())
    }

    fn rename_string(&mut self, file: &str, names: Renaming) -> Result<()> {
        check_name(names.new)?;
        let pack = self.pack.data();
        let is_known = |name: &str| {
            pack.catalogue
                .iter()
                .any(|it| it.strings.contains_key(name))
        };
        self.rewrite_all(names.new, |mention| {
            let found = reads(&mention.text, mention.reading, &is_known).into_iter();
            let found = found.filter(|it| it.qualifier == Some("t") && it.name == names.old);
            found.map(|read| read.span).collect()
        })?;
        self.write(file)?.rename_key(&[], names.old, names.new)?;
        let languages = self.documents_in("strings/");
        (languages.iter()).try_for_each(|language| self.rename_if_there(language, &[], names))
    }

    /// Where a parameter of a part, or a field of a fact, is given a value: by layers and examples.
    fn rename_given(&mut self, file: &str, readers: &[&str], names: Renaming) -> Result<()> {
        let (folder, kind) = split(file);
        for caller in self.bodies() {
            let is_reader = readers.contains(&caller.as_str());
            self.rename_arguments(&caller, file, is_reader, names)?;
        }
        for reader in readers {
            self.rename_if_there(reader, &path!["example"], names)?;
        }
        if folder != "facts" {
            return Ok(());
        }
        if self.read(file)?.value().text("private_to") == Some(names.old) {
            self.write(file)?
                .set(&path!["private_to"], &names.new.into())?;
        }
        for example in self.documents_in("examples/") {
            let inputs = self.read(&example)?.value().get("input").cloned();
            for (index, input) in inputs.iter().flat_map(Raw::each).enumerate() {
                if input.text("kind") == Some(kind) {
                    self.rename_if_there(&example, &path!["input", index, "data"], names)?;
                }
            }
        }
        self.rewrite_scripts(|key, value, line| {
            let is_its_data = key == "data" && line.text("kind") == Some(kind);
            let members = value.members().iter().map(|(key, value)| {
                (
                    if key == names.old { names.new } else { key },
                    value.clone(),
                )
            });
            (is_its_data && value.get(names.old).is_some()).then(|| Raw::table(members))
        })
    }

    /// In the layers of `caller` that show what `declared_in` declares.
    fn rename_arguments(
        &mut self,
        caller: &str,
        declared_in: &str,
        is_reader: bool,
        names: Renaming,
    ) -> Result<()> {
        let scope = self.scope(caller)?;
        for (index, layer) in layers::all(&scope.file).iter().enumerate() {
            let callee = callee(self.pack.data(), layer);
            let Some(callee) = callee.filter(|it| it.declared_in == declared_in) else {
                continue;
            };
            self.rename_if_there(caller, &path!["layer", index, "with"], names)?;
            if let Some((field, _)) = namesake(&scope, index, &callee, names.old)
                && !is_reader
            {
                let key = path!["layer", index, "with", names.new];
                self.write(caller)?.set(&key, &argument(field, names.old))?;
            }
        }
        Ok(())
    }

    /// In these files' expressions, in the strings that they read, and in what they hand on unsaid.
    /// A string that other files read too keeps the old name. Gives the files that then need both.
    fn rename_reads(&mut self, files: &[&str], role: Role, names: Renaming) -> Result<Vec<String>> {
        let Renaming { old, new } = names;
        check_name(new)?;
        let (mut shared, mut aliased) = (Vec::new(), Vec::new());
        for other in self
            .bodies()
            .iter()
            .filter(|it| !files.contains(&it.as_str()))
        {
            let scope = self.scope(other)?;
            let strings =
                self.strings_read(&scope, &mentions(self.pack.data(), other, &scope.file));
            shared.extend(
                strings
                    .into_iter()
                    .map(|(file, string)| (file, string.path)),
            );
        }
        let scopes = files.iter().map(|file| Ok((*file, self.scope(file)?)));
        for (file, scope) in scopes.collect::<Result<Vec<_>>>()? {
            ensure!(
                !scope.has(new) && !RESERVED.contains(&new),
                "`{new}` means something else in {file}: choose another name"
            );
            let own = mentions(self.pack.data(), file, &scope.file);
            let strings = self.strings_read(&scope, &own);
            let own = own.into_iter().map(|mention| (file.to_owned(), mention));
            for (home, mention) in own.chain(strings) {
                let reads = scope.reads(&mention).into_iter();
                let reads = reads.filter(|(read, it)| read.name == old && *it == Some(role));
                let spans = Vec::from_iter(reads.map(|(read, _)| read.span));
                match shared.contains(&(home.clone(), mention.path.clone())) {
                    true => aliased.extend(spans.first().map(|_| file.to_owned())),
                    false => self.rewrite(&home, &mention, &spans, new)?,
                }
            }
            for (index, layer) in layers::all(&scope.file).iter().enumerate() {
                let callee = callee(self.pack.data(), layer);
                // A moment of the same fact takes its values under whatever names they have.
                let callee = callee.filter(|it| !files.contains(&it.declared_in.as_str()));
                if let Some((field, taken)) =
                    callee.and_then(|it| namesake(&scope, index, &it, old))
                    && taken == role
                {
                    let key = path!["layer", index, "with", old];
                    self.write(file)?.set(&key, &argument(field, new))?;
                }
            }
        }
        Ok(aliased)
    }

    fn rename_if_there(&mut self, file: &str, table: &[Segment], names: Renaming) -> Result<()> {
        match self
            .read(file)?
            .value()
            .at(table)
            .and_then(|it| it.get(names.old))
        {
            Some(_) => self.write(file)?.rename_key(table, names.old, names.new),
            None => Ok(()),
        }
    }

    fn rewrite_all(
        &mut self,
        new: &str,
        find: impl Fn(&Mention) -> Vec<Range<usize>>,
    ) -> Result<()> {
        for file in self.documents_in("") {
            for mention in mentions(self.pack.data(), &file, self.read(&file)?.value()) {
                self.rewrite(&file, &mention, &find(&mention), new)?;
            }
        }
        Ok(())
    }

    fn rewrite(
        &mut self,
        file: &str,
        at: &Mention,
        spans: &[Range<usize>],
        new: &str,
    ) -> Result<()> {
        match spans {
            [] => Ok(()),
            _ => (self.write(file)?).set(&at.path, &Raw::Text(replaced(&at.text, spans, new))),
        }
    }

    /// Offers each key of each line of the plain scripts, with its value and its line, for change.
    fn rewrite_scripts(&mut self, change: impl Fn(&str, &Raw, &Raw) -> Option<Raw>) -> Result<()> {
        let rewrite_line = |line: &str| {
            let old: Raw = serde_json::from_str(line).ok()?;
            let new = Raw::table(old.members().iter().map(|(key, value)| {
                (
                    key.as_str(),
                    change(key, value, &old).unwrap_or_else(|| value.clone()),
                )
            }));
            let ending = &line[line.trim_end().len()..];
            Some(serde_json::to_string(&new).ok().filter(|_| new != old)? + ending)
        };
        for file in self.paths().into_iter().filter(|it| it.ends_with(".jsonl")) {
            self.rewrite_text(&file, |text| {
                let lines = text.split_inclusive('\n');
                String::from_iter(lines.map(|line| rewrite_line(line).unwrap_or(line.to_owned())))
            })?;
        }
        Ok(())
    }

    fn rewrite_text(&mut self, file: &str, change: impl Fn(&str) -> String) -> Result<()> {
        let bytes = self.bytes(file)?;
        let old = decode::text(&bytes).unwrap_or_default();
        let new = change(&old);
        if new != old {
            let edit = Edit::Bytes(decode::encode_like(&bytes, &new).into());
            self.edits.insert(file.to_owned(), edit);
        }
        Ok(())
    }
}

/// The value of that name which a layer hands on without saying so, and what the name means there.
pub fn namesake<'a>(
    scope: &Scope,
    layer: usize,
    callee: &Callee<'a>,
    name: &str,
) -> Option<(&'a Field, Role)> {
    let with = layers::all(&scope.file)[layer].get("with");
    let is_given = with.is_some_and(|with| !with.is_table() || with.get(name).is_some());
    let field = callee.fields.iter().find(|field| field.name == name)?;
    let role = scope.role(
        name,
        &path!["layer", layer],
        callee.times.contains(&field.name),
    )?;
    (!is_given && field.default.is_none()).then_some((field, role))
}

fn argument(field: &Field, name: &str) -> Raw {
    match field.ty.is_textual() {
        true => Raw::Text(format!("{{{name}}}")),
        false => name.into(),
    }
}

fn in_name(letter: char) -> bool {
    in_word(letter) || letter == '-'
}

fn check_name(name: &str) -> Result<()> {
    let is_plain = name.split('-').all(|word| !word.is_empty()) && name.chars().all(in_name);
    ensure!(
        is_plain && name.starts_with(char::is_alphabetic),
        "`{name}` cannot be a name: start with a letter, and use letters, digits, - and _"
    );
    Ok(())
}

/// As in `{band == 'gold' ? …}`, where the text names nothing.
fn is_compared(text: &str, quoted: &Range<usize>) -> bool {
    let after = text.get(quoted.end + 1..).unwrap_or_default().trim_start();
    text[..quoted.start - 1].trim_end().ends_with('=') || after.starts_with(['=', '!'])
}

/// The words of a colour that can be the pack's own names: not `#fade`, `mix(` or `juice/gold`.
fn color_words(text: &str, span: Range<usize>) -> Vec<Range<usize>> {
    let mut start = span.start;
    let words = text[span]
        .split_inclusive(|letter| !in_name(letter))
        .filter_map(|piece| {
            let word = start..start + piece.trim_end_matches(|letter| !in_name(letter)).len();
            start += piece.len();
            let is_part = text[..word.start].ends_with(['#', '/', '}']);
            (!is_part && !text[word.end..].starts_with(['(', '{'])).then_some(word)
        });
    words.collect()
}
