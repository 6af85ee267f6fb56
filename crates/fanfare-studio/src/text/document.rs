//! A file's text, and the changes that can be made to it.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{Item, Value};

use super::inline::{Brackets, Splice};
use super::statements::{Statement, blank_ending, line_start, statements};
use super::{Id, Ids, Raw, Segment, join, print};

/// These open a layer, whenever they are added to it.
const FIRST_KEYS: [&str; 2] = ["id", "parent"];

#[derive(Clone, Debug)]
pub struct Document {
    parsed: toml_edit::Document<String>,
    statements: Vec<Statement>,
    value: Raw,
    ids: Ids,
}

/// An element of a list on its way to another place, with its comments.
#[derive(Clone, Debug)]
pub struct Snippet {
    value: Raw,
    id: (Id, Ids),
    /// As it was written: under a header, on lines of its own between brackets, or within a line.
    section: Option<String>,
    lines: Option<String>,
    inline: Option<String>,
}

impl Snippet {
    pub fn new(value: Raw) -> Self {
        Self {
            value,
            id: Ids::element(),
            section: None,
            lines: None,
            inline: None,
        }
    }

    /// The same, as an element of its own.
    pub fn copy(self) -> Self {
        let id = Ids::element();
        Self { id, ..self }
    }
}

impl Document {
    pub fn parse(text: &str) -> Result<Self> {
        let line_break = match text {
            _ if text.is_empty() || text.ends_with('\n') => "",
            _ if text.contains("\r\n") => "\r\n",
            _ => "\n",
        };
        Self::with_ids(text.to_owned() + line_break, Ids::default())
    }

    /// A new file.
    pub fn of(value: &Raw) -> Result<Self> {
        ensure!(value.is_table(), "a file is a table of keys");
        let mut document = Self::parse("")?;
        document.set(&[], value)?;
        Ok(document)
    }

    /// Takes over the ids of an earlier version, which was changed elsewhere.
    pub fn succeed(&mut self, earlier: &Self) {
        self.ids = earlier.ids.carried(&earlier.value, &self.value);
        self.ids.fit(&self.value);
    }

    pub fn text(&self) -> &str {
        self.parsed.raw()
    }

    pub fn value(&self) -> &Raw {
        &self.value
    }

    pub fn ids(&self) -> &Ids {
        &self.ids
    }

    /// Rewrites only what differs, and makes any tables that are missing on the way.
    pub fn set(&mut self, path: &[Segment], new: &Raw) -> Result<()> {
        // A table of dotted keys would go with its last one.
        let keeps_table = !new.is_empty() || !matches!(path.last(), Some(Segment::Key(_)));
        match (self.value.at(path).cloned(), new) {
            (None, _) => self.add(path, new),
            (Some(old), _) if old == *new => Ok(()),
            (Some(Raw::Table(old)), Raw::Table(members)) if keeps_table => {
                for (key, value) in members {
                    self.set(&join(path, key.as_str()), value)?;
                }
                let mut gone = old.iter().filter(|(key, _)| new.get(key).is_none());
                gone.try_for_each(|(key, _)| self.remove(&join(path, key.as_str())))
            }
            (Some(Raw::List(old)), Raw::List(items)) if !new.is_empty() && !old.is_empty() => {
                let keeps_headers = new.is_list_of_tables() || self.is_inline(path);
                match keeps_headers {
                    true => self.set_elements(path, &old, items),
                    false => self.replace(path, new),
                }
            }
            (Some(_), _) => self.replace(path, new),
        }
    }

    /// What is not there is removed already.
    pub fn remove(&mut self, path: &[Segment]) -> Result<()> {
        let (last, outer) = path.split_last().context("a file cannot remove itself")?;
        if self.value.at(path).is_none() {
            return Ok(());
        }
        self.undot(outer)?;
        let splices = match self.brackets(outer) {
            Some(brackets) => brackets.remove(self.position(outer, last)),
            None => self.without_statements(path),
        };
        if let (Segment::Index(index), Some(list)) = (last, self.ids.at(outer)) {
            list.items.remove(*index);
        }
        self.splice(splices)
    }

    /// Also removes each table and list that this leaves empty, unless it is an element of a list.
    pub fn remove_and_tidy(&mut self, path: &[Segment]) -> Result<()> {
        if self.value.at(path).is_some() {
            self.remove(path)?;
            let outer = &path[..path.len() - 1];
            let is_empty = self.value.at(outer).is_some_and(Raw::is_empty);
            if is_empty && matches!(outer.last(), Some(Segment::Key(_))) {
                self.remove_and_tidy(outer)?;
            }
        }
        Ok(())
    }

    /// Makes a list of a lone value.
    pub fn listify(&mut self, path: &[Segment]) -> Result<()> {
        match self.value.at(path) {
            None | Some(Raw::List(_)) => Ok(()),
            Some(lone) => match self.inline_span(path) {
                Some(span) => {
                    let list = format!("[{}]", &self.text()[span.clone()]);
                    self.splice(vec![(span, list)])
                }
                None => self.replace(path, &Raw::List(vec![lone.clone()])),
            },
        }
    }

    pub fn length(&self, list: &[Segment]) -> usize {
        self.value.at(list).map_or(0, |list| list.each().len())
    }

    /// Puts an element before the one at `index`, or last. The list is made if there is none.
    pub fn insert(&mut self, list: &[Segment], index: usize, element: Snippet) -> Result<Id> {
        self.undot(list)?;
        self.listify(list)?;
        let length = self.length(list);
        let index = index.min(length);
        let is_headed = self.item(list).is_some_and(Item::is_array_of_tables)
            || list.len() == 1 && self.value.at(list).is_none() && element.value.is_table();
        let splices = if is_headed {
            ensure!(element.value.is_table(), "this list holds only tables");
            let printed = || print::section(list, &Raw::List(vec![element.value.clone()]));
            let section = element.section.unwrap_or_else(printed);
            vec![match self.within(&join(list, index)).next() {
                Some(next) => self.section_before(next.lines.start, &section),
                None => self.new_section(list, &section),
            }]
        } else if let Some(brackets) = self.brackets(list) {
            let entry = (element.inline).unwrap_or_else(|| print::inline(&element.value));
            brackets.insert(index, &entry, element.lines.as_deref())
        } else {
            self.add(list, &Raw::List(vec![element.value]))?;
            return self.ids.of(list).pop().context("the list was not written");
        };
        let id = element.id.0;
        if let Some(ids) = self.ids.at(list) {
            ids.items.insert(index, element.id);
        }
        self.splice(splices).map(|()| id)
    }

    /// An element of a list, to be inserted elsewhere.
    pub fn snippet(&self, list: &[Segment], index: usize) -> Result<Snippet> {
        let path = join(list, index);
        let value = self.value.at(&path).context("there is no such element")?;
        let id = (self.ids.clone().at(list)).map(|ids| ids.items.swap_remove(index));
        let brackets = self.brackets(list);
        let runs = self.runs(&path).into_iter();
        let sections = Vec::from_iter(runs.map(|run| &self.text()[run])).join("\n");
        let plain = |text: &str| text.replace("\r\n", "\n");
        let lines = brackets.as_ref().and_then(|it| it.lines_with_comma(index));
        Ok(Snippet {
            value: value.clone(),
            id: id.unwrap_or_else(Ids::element),
            section: brackets.is_none().then(|| plain(&sections)),
            lines: lines.as_deref().map(plain),
            inline: brackets.map(|brackets| plain(brackets.entry(index))),
        })
    }

    /// Puts an element before the one that is now at `before`, or last.
    pub fn reorder(&mut self, list: &[Segment], from: usize, before: usize) -> Result<()> {
        let before = before.min(self.length(list));
        let element = self.snippet(list, from)?;
        if before == from || before == from + 1 {
            return Ok(());
        }
        self.insert(list, before, element)?;
        self.remove(&join(list, from + usize::from(before < from)))
    }

    pub fn rename_key(&mut self, table: &[Segment], old: &str, new: &str) -> Result<()> {
        let (from, to) = (join(table, old), join(table, new));
        let value = self.value.at(&from).cloned();
        let value = value.with_context(|| format!("there is no `{old}` to rename"))?;
        let is_free = self.value.at(&to).is_none();
        ensure!(is_free, "`{new}` is taken: choose another name");
        let key = self.item(table).and_then(|it| it.as_table_like()?.key(old));
        let mut renamed = self.clone();
        if let Some(ids) = renamed.ids.at(table) {
            let inner = ids.keys.remove(old).unwrap_or_default();
            ids.keys.insert(new.to_owned(), inner);
        }
        let splices = key.and_then(|key| Some((key.span()?, print::key(new))));
        let is_spliced = renamed.splice(splices.into_iter().collect()).is_ok();
        if is_spliced && renamed.value.at(&from).is_none() {
            *self = renamed;
            return Ok(());
        }
        // Several lines spell the key.
        self.add(&to, &value)?;
        self.remove(&from)
    }

    fn set_elements(&mut self, list: &[Segment], old: &[Raw], new: &[Raw]) -> Result<()> {
        let is_same = |(old, new): &(&Raw, &Raw)| old == new;
        let head = old.iter().zip(new).take_while(is_same).count();
        let (old, new) = (&old[head..], &new[head..]);
        let from_the_end = old.iter().rev().zip(new.iter().rev());
        let tail = from_the_end.take_while(is_same).count();
        let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
        for (index, item) in new.iter().enumerate() {
            match index < old.len() {
                true => self.set(&join(list, head + index), item)?,
                false => _ = self.insert(list, head + index, Snippet::new(item.clone()))?,
            }
        }
        (new.len()..old.len()).try_for_each(|_| self.remove(&join(list, head + new.len())))
    }

    fn replace(&mut self, path: &[Segment], new: &Raw) -> Result<()> {
        let (last, outer) = path.split_last().context("a file is a table of keys")?;
        self.undot(outer)?;
        if let Some(span) = self.inline_span(path) {
            let has_single_quotes = self.text()[span.clone()].starts_with('\'');
            let needs_escape = |letter: char| letter == '\'' || letter.is_control();
            let text = match new {
                Raw::Text(text) if has_single_quotes && !text.contains(needs_escape) => {
                    format!("'{text}'")
                }
                _ if self.is_inline(outer) => print::inline(new),
                _ => print::after(span.start - line_start(self.text(), span.start), new),
            };
            return self.splice(vec![(span, text)]);
        }
        let Segment::Index(index) = last else {
            self.remove(path)?;
            return self.add(path, new);
        };
        self.insert(outer, *index, Snippet::new(new.clone()))?;
        self.remove(&join(outer, index + 1))
    }

    fn add(&mut self, path: &[Segment], value: &Raw) -> Result<()> {
        let (Some((Segment::Key(key), table)), None) = (path.split_last(), self.value.at(path))
        else {
            bail!("there is no such element: it may have been removed");
        };
        match self.value.at(table) {
            None => return self.add(table, &Raw::table([(key.as_str(), value.clone())])),
            Some(outer) => ensure!(outer.is_table(), "only a table can have a key `{key}`"),
        }
        self.undot(table)?;
        let is_layer = matches!(table, [Segment::Key(list), Segment::Index(_)] if list == "layer");
        let members = self.value.at(table).map(Raw::members).unwrap_or_default();
        let position = match FIRST_KEYS.iter().position(|first| is_layer && first == key) {
            Some(rank) => rank.min(usize::from(members.first().is_some_and(|it| it.0 == "id"))),
            None => members.len(),
        };
        let splices = match self.brackets(table) {
            Some(brackets) => brackets.insert(position, &print::member(key, value), None),
            None => vec![self.new_statement(path, value, position < members.len(), position)],
        };
        self.splice(splices)
    }

    /// With `is_early` it follows so many of its table's lines, and otherwise all of them.
    fn new_statement(&self, path: &[Segment], value: &Raw, is_early: bool, after: usize) -> Splice {
        let table = &path[..path.len() - 1];
        let is_beside = |it: &&Statement| it.depth <= table.len();
        let beside = Vec::from_iter(self.within(table).filter(is_beside));
        let last = beside.get(after).filter(|_| is_early).or(beside.last());
        let is_large = value.is_table() || value.is_list_of_tables();
        match last {
            _ if table.is_empty() && is_large => {
                self.new_section(path, &print::section(path, value))
            }
            Some(last) => {
                let indent = self.indent_of(last);
                let line = indent.to_owned() + &print::line(&path[last.depth..], value);
                (last.lines.end..last.lines.end, line)
            }
            None if table.is_empty() => match self.statements.first() {
                Some(first) => self.section_before(first.lines.start, &print::line(path, value)),
                None => (
                    self.text().len()..self.text().len(),
                    print::line(path, value),
                ),
            },
            // The table has no header, as in `[ladders.bands]`.
            None if is_large => self.new_section(table, &print::section(path, value)),
            None => {
                let section = print::section(table, &Raw::EMPTY);
                let line = print::line(&path[table.len()..], value);
                self.new_section(table, &(section + &line))
            }
        }
    }

    fn indent_of(&self, statement: &Statement) -> &str {
        let lines = self.text()[statement.lines.clone()].lines();
        let mut lines = lines.filter(|line| !line.trim_start().starts_with('#'));
        let line = lines.next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    /// After the last section within `near`, or else where such a table usually stands.
    fn new_section(&self, near: &[Segment], section: &str) -> Splice {
        let rank = |path: &[Segment]| print::rank(path[0].key().unwrap_or_default());
        let is_earlier = |it: &&Statement| it.depth == 0 || rank(&it.path) <= rank(near);
        let kin = self.within(near).filter(|it| it.depth > 0).last();
        let earlier = kin.or_else(|| self.statements.iter().rfind(is_earlier));
        match (earlier, self.statements.first()) {
            (Some(last), _) => (last.lines.end..last.lines.end, format!("\n{section}")),
            (None, Some(first)) => self.section_before(first.lines.start, section),
            (None, None) => (self.text().len()..self.text().len(), section.to_owned()),
        }
    }

    fn section_before(&self, start: usize, section: &str) -> Splice {
        (start..start, format!("{section}\n"))
    }

    /// A section takes along the blank lines before it, or those after it if it had none.
    fn without_statements(&self, path: &[Segment]) -> Vec<Splice> {
        let text = self.text();
        let is_section = self.within(path).any(Statement::is_header);
        let mut floor = 0;
        let widened = self.runs(path).into_iter().map(|run| {
            let before = blank_ending(&text[floor..run.start]);
            let rest = text[run.end..].split_inclusive('\n');
            let after: usize = rest
                .take_while(|it| it.trim().is_empty())
                .map(str::len)
                .sum();
            let is_first = self.statements[0].lines.start == run.start;
            let leaves_a_gap = after > 0 || run.end == text.len();
            let span = match before {
                0 if is_first && (is_section || run.start == 0) => run.start..run.end + after,
                _ if leaves_a_gap => run.start - before..run.end,
                _ => run,
            };
            floor = span.end;
            (span, String::new())
        });
        widened.collect()
    }

    /// The stretches of text that hold nothing but the statements within a path.
    fn runs(&self, path: &[Segment]) -> Vec<Range<usize>> {
        let is_within = |statement: &Statement| statement.path.starts_with(path);
        let runs = (self.statements).chunk_by(|one, next| is_within(one) == is_within(next));
        let runs = runs.filter(|run| is_within(&run[0]));
        runs.map(|run| run[0].lines.start..run[run.len() - 1].lines.end)
            .collect()
    }

    fn within(&self, path: &[Segment]) -> impl Iterator<Item = &Statement> {
        (self.statements.iter()).filter(move |statement| statement.path.starts_with(path))
    }

    fn item(&self, path: &[Segment]) -> Option<&Item> {
        let root = self.parsed.as_item();
        path.iter().try_fold(root, |item, step| match step {
            Segment::Key(key) => item.get(key),
            Segment::Index(index) => item.get(index),
        })
    }

    fn is_inline(&self, path: &[Segment]) -> bool {
        self.item(path).is_some_and(Item::is_value)
    }

    fn inline_span(&self, path: &[Segment]) -> Option<Range<usize>> {
        self.item(path)?.as_value()?.span()
    }

    fn brackets(&self, path: &[Segment]) -> Option<Brackets<'_>> {
        Brackets::of(self.text(), self.item(path)?)
    }

    fn position(&self, outer: &[Segment], step: &Segment) -> usize {
        let members = self.value.at(outer).map(Raw::members).unwrap_or_default();
        match step {
            Segment::Index(index) => *index,
            Segment::Key(key) => members.iter().position(|it| it.0 == *key).unwrap_or(0),
        }
    }

    /// Writes out any `{ a.b = 1 }` on the way to a path, as such a member is in no one place.
    fn undot(&mut self, path: &[Segment]) -> Result<()> {
        let is_dotted = |value: &Value| value.as_inline_table().is_some_and(|it| it.is_dotted());
        let found = (1..=path.len()).find_map(|length| {
            let table = self.item(&path[..length])?.as_inline_table()?;
            let span = table
                .span()
                .filter(|_| table.iter().any(|(_, it)| is_dotted(it)))?;
            Some((span, print::inline(self.value.at(&path[..length])?)))
        });
        found.map_or(Ok(()), |splice| self.splice(vec![splice]))
    }

    fn splice(&mut self, splices: Vec<Splice>) -> Result<()> {
        let mut text = self.text().to_owned();
        let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
        for (span, new) in splices.into_iter().rev() {
            text.replace_range(span, &new.replace("\r\n", "\n").replace('\n', line_break));
        }
        let changed = Self::with_ids(text, self.ids.clone());
        *self = changed.context("this cannot be changed from here, so edit the file")?;
        Ok(())
    }

    fn with_ids(text: String, mut ids: Ids) -> Result<Self> {
        let parsed = toml_edit::Document::parse(text);
        let parsed = parsed.map_err(|fault| anyhow::anyhow!("{}", fault.message()))?;
        let value = Raw::from_table(parsed.as_table());
        ids.fit(&value);
        Ok(Self {
            statements: statements(parsed.raw(), parsed.as_table()),
            parsed,
            value,
            ids,
        })
    }
}
