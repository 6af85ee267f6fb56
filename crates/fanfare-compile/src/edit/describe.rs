//! A file's beats and layers as an inspector shows them, by the tables of the grammar.

use std::collections::BTreeMap;

use fanfare_core::style::{Color, Ease, Ink, Palette, Stop};
use serde::Serialize;
use serde_json::Value as Json;

use super::{Segment, parse};
use crate::grammar::moment::MOMENT;
use crate::grammar::{
    COLOR_TWEEN, CUES, Entry, GROUP, Holds, Named, Section, TWEEN, WAVES, led_by,
};
use crate::node::{Data, Node};
use crate::tree::{self, LayerTree};

const CURVE_POINTS: u8 = 48;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Description {
    /// The time of each beat that can be moved, as it is written.
    pub beats: BTreeMap<String, String>,
    /// Its beats, timing and cues.
    pub times: Field,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Layer {
    /// Its `id`, or else one made from its kind and its parent. Its place in the pack has the same.
    pub identity: String,
    pub line: u32,
    /// Its `id`, or else what it shows, or else its kind.
    pub name: String,
    pub kind: &'static str,
    pub table: Field,
}

/// A value, or a table or list of them.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Field {
    pub label: String,
    pub about: String,
    #[cfg_attr(feature = "typescript", ts(type = "(string | number)[]"))]
    pub path: Vec<Segment>,
    pub control: Control,
    /// Null for a table, a list, and a key that is not written.
    #[cfg_attr(feature = "typescript", ts(type = "Plain | null"))]
    pub value: Json,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>", optional))]
    pub choices: &'static [&'static str],
    /// A colour or gradient, as CSS.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub swatch: Option<String>,
    /// An easing, sampled evenly from 0 to 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub curve: Vec<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub fields: Vec<Field>,
    /// The plain keys that a table could have, and has not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub absent: Vec<Field>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Control {
    Number,
    Time,
    Color,
    Ease,
    Flag,
    Choice,
    Text,
    #[default]
    Group,
}

/// The palette, and the home in it, in which a file's colours are looked up.
#[derive(Clone, Copy)]
pub struct Colors<'a> {
    pub palette: &'a Palette,
    pub home: &'a str,
}

/// Describes a moment or part.
pub fn describe(text: &str, colors: Colors<'_>) -> Result<Description, String> {
    let root = parse(text)?;
    let beats = root.get("beats").map(Node::members).unwrap_or_default();
    let beats = beats.iter().filter_map(|beat| {
        let at = beat.value.get("at").unwrap_or(&beat.value);
        let written = at.as_text().map_or(at.to_json().to_string(), str::to_owned);
        (!at.is_table()).then(|| (beat.key.clone(), written))
    });
    let tree = LayerTree::of(&root);
    let is_list = root.get("layer").is_some_and(|node| !node.is_table());
    let layers = tree.nodes.iter().enumerate().map(|(index, node)| {
        let path = ["layer".into(), Segment::Index(index)];
        let path = &path[..if is_list { 2 } else { 1 }];
        layer(node, &tree.identities[index], path, colors)
    });
    let describer = Describer {
        colors,
        layer: GROUP,
    };
    let mut times = Field::default();
    let timed = ["beats", "timing"].map(|name| MOMENT.entry(name));
    for entry in timed.into_iter().flatten().chain(CUES.own) {
        if let Some(node) = root.get(entry.name) {
            let field = times.key(entry);
            times
                .fields
                .push(describer.value(field, node, &entry.holds));
        }
    }
    Ok(Description {
        beats: beats.collect(),
        times,
        layers: layers.collect(),
    })
}

/// An ink as a CSS background.
pub fn css(ink: &Ink) -> String {
    let hex = |color: Color| {
        let [r, g, b, a] =
            [color.r, color.g, color.b, color.a].map(|part| (part * 255.0).round() as u8);
        format!("#{r:02x}{g:02x}{b:02x}{a:02x}")
    };
    let list = |stops: &[Stop]| {
        let stop = |stop: &Stop| format!("{} {:.0}%", hex(stop.color), stop.offset * 100.0);
        stops.iter().map(stop).collect::<Vec<_>>().join(", ")
    };
    match ink {
        Ink::Solid(color) => hex(*color),
        Ink::Linear { degrees, stops } => format!("linear-gradient({degrees}deg, {})", list(stops)),
        Ink::Radial { stops, .. } => format!("radial-gradient({})", list(stops)),
    }
}

fn layer(node: &Node, identity: &str, path: &[Segment], colors: Colors<'_>) -> Layer {
    let section = tree::kind(node);
    let kind = tree::kind_name(node);
    let shows = section
        .map(Section::first_key)
        .filter(|key| is_a_name(&key.holds))
        .and_then(|key| node.get(key.name));
    let name = node.get("id").or(shows).and_then(Node::as_text);
    let describer = Describer {
        colors,
        layer: section.unwrap_or(GROUP),
    };
    let table = Field {
        path: path.to_vec(),
        ..Field::default()
    };
    Layer {
        identity: identity.to_owned(),
        line: node.spot.place().line,
        name: name.unwrap_or(kind).to_owned(),
        kind,
        table: describer.table(table, node, describer.layer),
    }
}

/// Whether such a value says what a layer shows, in words.
fn is_a_name(holds: &Holds) -> bool {
    matches!(
        holds,
        Holds::Template | Holds::Name(Named::Image | Named::Action | Named::Part | Named::Moment)
    )
}

struct Describer<'a> {
    colors: Colors<'a>,
    layer: &'static Section,
}

impl Describer<'_> {
    fn value(&self, mut field: Field, node: &Node, holds: &'static Holds) -> Field {
        let has_key = |key: &str| node.get(key).is_some();
        match (&node.data, holds) {
            (Data::List(nodes), _) => {
                let element = match holds {
                    Holds::List(each) | Holds::Pair(each) | Holds::Tuple(each, _) => each,
                    other => other,
                };
                for (index, node) in nodes.iter().enumerate() {
                    let inner = field.inner(Segment::Index(index), field.about.clone());
                    field.fields.push(self.value(inner, node, element));
                }
                field
            }
            (_, Holds::List(each) | Holds::Pair(each)) => self.value(field, node, each),
            (_, Holds::OneOf(choices)) => {
                let fits = |choice: &&Holds| matches!(choice, Holds::Table(_)) == node.is_table();
                self.value(
                    field,
                    node,
                    choices.iter().find(fits).unwrap_or(&Holds::Anything),
                )
            }
            (Data::Table(_), Holds::Table(section) | Holds::Timed(section)) => {
                self.table(field, node, section)
            }
            (Data::Table(_), Holds::Moving) => {
                self.table(field, node, led_by(WAVES, has_key).unwrap_or(TWEEN))
            }
            (Data::Table(_), Holds::MovingInk) => self.table(field, node, COLOR_TWEEN),
            (Data::Table(_), Holds::AnyTable(sections))
                if let Some(section) = led_by(sections, has_key) =>
            {
                self.table(field, node, section)
            }
            (Data::Table(_), _) if field.label == "portrait" => self.table(field, node, self.layer),
            (Data::Table(members), _) => {
                let each = match holds {
                    Holds::Map(each) => each,
                    _ => &Holds::Anything,
                };
                for member in members {
                    let inner = field.inner(member.key.as_str().into(), String::new());
                    field.fields.push(self.value(inner, &member.value, each));
                }
                field
            }
            _ => self.plain(field.holding(holds), node),
        }
    }

    fn table(&self, mut field: Field, node: &Node, section: &'static Section) -> Field {
        for member in node.members() {
            if let Some(entry) = section.entry(&member.key) {
                let inner = field.key(entry);
                field
                    .fields
                    .push(self.value(inner, &member.value, &entry.holds));
            }
        }
        for entry in section
            .entries()
            .filter(|entry| node.get(entry.name).is_none())
        {
            let absent = field.key(entry).holding(&entry.holds);
            let is_new = field.absent.iter().all(|known| known.label != entry.name);
            if is_new && absent.control != Control::Group {
                field.absent.push(absent);
            }
        }
        field
    }

    fn plain(&self, mut field: Field, node: &Node) -> Field {
        let text = node.as_text().unwrap_or_default();
        let ink = Ink::parse_in(self.colors.home, text, &[self.colors.palette]).ok();
        // A part's arguments have no declared kind, so go by what is written.
        field.control = match (field.control, &node.data) {
            (_, Data::Bool(_)) => Control::Flag,
            (Control::Group | Control::Text, Data::Int(_) | Data::Float(_)) => Control::Number,
            (Control::Group, _) if ink.is_some() => Control::Color,
            (Control::Group | Control::Flag, _) => Control::Text,
            (control, _) => control,
        };
        field.swatch = ink
            .filter(|_| field.control == Control::Color)
            .map(|ink| css(&ink));
        if let (Control::Ease, Ok(ease)) = (field.control, Ease::parse(text)) {
            let at = |point| ease.at(f64::from(point) / f64::from(CURVE_POINTS)) as f32;
            field.curve = (0..=CURVE_POINTS).map(at).collect();
        }
        field.value = node.to_json();
        field
    }
}

impl Field {
    fn key(&self, entry: &Entry) -> Self {
        self.inner(entry.name.into(), entry.help())
    }

    fn inner(&self, step: Segment, about: String) -> Self {
        Self {
            label: match &step {
                Segment::Key(key) => key.clone(),
                Segment::Index(index) => (index + 1).to_string(),
            },
            about,
            path: [self.path.as_slice(), &[step]].concat(),
            ..Self::default()
        }
    }

    fn holding(mut self, holds: &Holds) -> Self {
        self.control = match holds {
            Holds::Whole | Holds::Number | Holds::Amount | Holds::Moving => Control::Number,
            Holds::Time | Holds::Instant | Holds::Timed(_) => Control::Time,
            Holds::Name(Named::Ink) | Holds::MovingInk => Control::Color,
            Holds::Name(Named::Ease) => Control::Ease,
            Holds::Flag | Holds::Condition => Control::Flag,
            Holds::Choice(choices) | Holds::Pick(choices) => {
                self.choices = choices;
                Control::Choice
            }
            Holds::List(each) | Holds::Pair(each) => return self.holding(each),
            Holds::Anything
            | Holds::Table(_)
            | Holds::AnyTable(_)
            | Holds::Layer
            | Holds::Tuple(..)
            | Holds::Map(_) => Control::Group,
            Holds::Text
            | Holds::Expression
            | Holds::Span(_)
            | Holds::Template
            | Holds::OneOf(_)
            | Holds::Name(
                Named::PathData
                | Named::Font
                | Named::Image
                | Named::Sound
                | Named::Haptic
                | Named::Action
                | Named::Part
                | Named::Moment,
            ) => Control::Text,
        };
        self
    }
}
