//! TOML as one plain tree that remembers where each thing was written.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use fanfare_core::pack::Place;

use crate::toml;

/// One file of a pack, or of a pack that it extends.
#[derive(Debug)]
pub struct Source {
    /// The name of the pack that holds it.
    pub pack: String,
    /// Inside that pack. For an imported file, where the outermost pack would put its replacement.
    pub path: String,
    /// The [home](fanfare_core::pack::import) in which its names are meant.
    pub home: String,
    /// As errors show it.
    pub shown: String,
    /// Empty for a file that is not text.
    pub text: String,
    /// Where each line ends, found when first needed.
    pub line_ends: OnceCell<Vec<usize>>,
}

#[derive(Clone, Debug)]
pub struct Spot {
    pub source: Rc<Source>,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub spot: Spot,
    pub data: Data,
}

#[derive(Clone, Debug)]
pub enum Data {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Table(Vec<Member>),
}

#[derive(Clone, Debug)]
pub struct Member {
    pub key: String,
    pub key_spot: Spot,
    pub value: Node,
}

impl Source {
    /// From 1.
    pub fn line_of(&self, offset: usize) -> usize {
        let find = || self.text.match_indices('\n').map(|(at, _)| at).collect();
        let ends = self.line_ends.get_or_init(find);
        ends.partition_point(|end| *end < offset) + 1
    }
}

impl Spot {
    pub fn place(&self) -> Place {
        Place {
            pack: self.source.pack.clone(),
            file: self.source.path.clone(),
            line: self.source.line_of(self.span.start) as u32,
            layer: None,
        }
    }

    fn moved_to(&self, span: Option<Range<usize>>) -> Self {
        Self {
            source: self.source.clone(),
            span: span.unwrap_or_else(|| self.span.clone()),
        }
    }
}

impl Node {
    /// Parses a file. The error is its place and its cause.
    pub fn parse(source: &Rc<Source>) -> Result<Self, (Spot, String)> {
        let start = Spot {
            source: source.clone(),
            span: 0..0,
        };
        match toml::parse(&source.text) {
            Ok(document) => Ok(Self::from_table(document.as_table(), start)),
            Err((span, cause)) => Err((start.moved_to(span), cause)),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.members()
            .iter()
            .find(|member| member.key == key)
            .map(|member| &member.value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Data::Table(members) = &mut self.data else {
            return None;
        };
        let member = members.iter_mut().find(|member| member.key == key);
        member.map(|member| &mut member.value)
    }

    /// Gives a table a member, in the place of any with the same key.
    pub fn set(&mut self, member: Member) {
        if let Data::Table(members) = &mut self.data {
            match members.iter_mut().find(|old| old.key == member.key) {
                Some(old) => *old = member,
                None => members.push(member),
            }
        }
    }

    /// The members of a table; nothing for any other value.
    pub fn members(&self) -> &[Member] {
        match &self.data {
            Data::Table(members) => members,
            _ => &[],
        }
    }

    /// The elements of a list, or else the value itself as a list of one.
    pub fn each(&self) -> &[Node] {
        match &self.data {
            Data::List(nodes) => nodes,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.data, Data::Table(_))
    }

    /// What it is, as an error would call it.
    pub fn describe(&self) -> &'static str {
        match self.data {
            Data::Bool(_) => "true or false",
            Data::Int(_) | Data::Float(_) => "a number",
            Data::Text(_) => "text",
            Data::List(_) => "a list",
            Data::Table(_) => "a table",
        }
    }

    /// The place of some bytes of this string, or of all of it where escapes hide them.
    pub fn spot_within(&self, bytes: &Range<usize>) -> Spot {
        let written = self
            .spot
            .source
            .text
            .get(self.spot.span.clone())
            .unwrap_or_default();
        let start = self.as_text().and_then(|text| written.find(text));
        let start = start.map(|offset| self.spot.span.start + offset);
        self.spot
            .moved_to(start.map(|start| start + bytes.start..start + bytes.end))
    }

    /// Some bytes of this string, as a string of its own.
    pub fn slice(&self, bytes: Range<usize>) -> Node {
        let text = self
            .as_text()
            .and_then(|text| text.get(bytes.clone()))
            .unwrap_or_default();
        Node {
            spot: self.spot_within(&bytes),
            data: Data::Text(text.to_owned()),
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.data {
            Data::Bool(flag) => (*flag).into(),
            Data::Int(whole) => (*whole).into(),
            Data::Float(number) => fanfare_core::fact::number_to_json(*number),
            Data::Text(text) => text.as_str().into(),
            Data::List(nodes) => nodes.iter().map(Node::to_json).collect(),
            Data::Table(members) => members
                .iter()
                .map(|member| (member.key.clone(), member.value.to_json()))
                .collect(),
        }
    }

    fn from_table(table: &dyn toml_edit::TableLike, spot: Spot) -> Self {
        let members = table.iter().map(|(key, item)| {
            let key_spot = spot.moved_to(table.key(key).and_then(toml_edit::Key::span));
            Member {
                key: key.to_owned(),
                value: Self::from_item(item, &key_spot),
                key_spot,
            }
        });
        Self {
            data: Data::Table(members.collect()),
            spot,
        }
    }

    fn from_item(item: &toml_edit::Item, near: &Spot) -> Self {
        let spot = near.moved_to(item.span());
        match item {
            toml_edit::Item::Value(value) => Self::from_value(value, near),
            toml_edit::Item::Table(table) => Self::from_table(table, spot),
            toml_edit::Item::ArrayOfTables(tables) => {
                let tables = tables
                    .iter()
                    .map(|table| Self::from_table(table, spot.moved_to(table.span())));
                Self {
                    data: Data::List(tables.collect()),
                    spot,
                }
            }
            toml_edit::Item::None => Self {
                data: Data::Table(Vec::new()),
                spot,
            },
        }
    }

    fn from_value(value: &toml_edit::Value, near: &Spot) -> Self {
        use toml_edit::Value;
        let spot = near.moved_to(value.span());
        let data = match value {
            Value::Boolean(flag) => Data::Bool(*flag.value()),
            Value::Integer(whole) => Data::Int(*whole.value()),
            Value::Float(number) => Data::Float(*number.value()),
            Value::String(text) => Data::Text(text.value().replace("\r\n", "\n")),
            Value::Datetime(date) => Data::Text(date.value().to_string()),
            Value::Array(values) => Data::List(
                values
                    .iter()
                    .map(|value| Self::from_value(value, &spot))
                    .collect(),
            ),
            Value::InlineTable(table) => return Self::from_table(table, spot),
        };
        Self { spot, data }
    }
}
