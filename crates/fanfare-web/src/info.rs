//! What the player and tools are told of a pack, a script and a frame.

use std::sync::Arc;

use fanfare_core::event::Event;
use fanfare_core::field::{Field, Type};
use fanfare_core::frame::Frame;
use fanfare_core::pack::{Example, FactKind, Level, Moment, PackData, Place};
use fanfare_core::script;
use fanfare_core::timeline::Probe;
use fanfare_core::value::Value;
use serde::Serialize;
use serde_json::Value as Json;

/// What a pack holds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackInfo<'a> {
    name: &'a str,
    about: &'a str,
    /// Milliseconds from the start of one highlight or signature to the next.
    spacing: f64,
    moments: Vec<MomentInfo<'a>>,
    facts: Vec<FactInfo<'a>>,
    examples: Vec<ExampleInfo<'a>>,
    ladders: Vec<LadderInfo<'a>>,
    sounds: Vec<&'a str>,
    images: Vec<&'a str>,
    /// Language tags, the pack's own first.
    locales: Vec<&'a str>,
}

/// When a moment is earned, and how it ranks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MomentInfo<'a> {
    name: &'a str,
    about: &'a str,
    /// The kind of fact that it answers.
    fact: &'a str,
    level: Level,
    weight: i64,
    /// Its rule, split at each outermost `&&`.
    conditions: Vec<&'a str>,
    actions: &'a [String],
    /// Empty for the main stage.
    channel: &'a str,
    first_sight: bool,
    modal: bool,
    finale: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    place: Option<&'a Place>,
}

/// A kind of fact.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FactInfo<'a> {
    name: &'a str,
    about: &'a str,
    fields: Vec<FieldInfo<'a>>,
    /// The field that names the one player who may see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    private_to: Option<&'a str>,
}

/// A declared field.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct FieldInfo<'a> {
    name: &'a str,
    about: &'a str,
    r#type: FieldType<'a>,
    /// Whether it may be absent although it has no default.
    optional: bool,
    private: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "unknown"))]
    default: Option<Json>,
    /// Bounds a number, or the length of a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<f64>,
}

/// The type of a field.
#[derive(Serialize)]
#[serde(tag = "is", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum FieldType<'a> {
    Bool,
    Int,
    Number,
    Text,
    Image,
    Color,
    Enum { values: &'a [String] },
    List { of: Box<FieldType<'a>> },
    Record { fields: Vec<FieldInfo<'a>> },
}

/// A named script.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ExampleInfo<'a> {
    name: &'a str,
    about: &'a str,
    /// One JSON input a line.
    script: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    viewer: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    backdrop: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<&'a str>,
}

/// Moments that rise in length and weight, least first.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LadderInfo<'a> {
    name: &'a str,
    moments: &'a [String],
}

/// All that a script does. Times are in milliseconds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trace {
    events: Vec<Event>,
    /// The time of the last input, or when the last live moment ends if that is later.
    settled: f64,
    /// When the last hold, exit and badge are over too.
    end: f64,
    /// How long a preview runs: the example's own length, or else a second past `settled`.
    length: f64,
}

/// What a frame has beside its picture.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overlay {
    /// The action, its label, and its left, top, width and height in stage units.
    buttons: Vec<(Arc<str>, Arc<str>, [f64; 4])>,
    /// The play, the name and the value.
    curves: Vec<(u64, Arc<str>, f64)>,
}

/// Where one copy of a layer is, in the stage's units. Its `parent` is an index into the same list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LayerProbe<'a> {
    file: &'a str,
    layer: Option<&'a str>,
    parent: Option<usize>,
    transform: [f64; 6],
    axes: [f64; 6],
    pivot: [f64; 2],
    bounds: Option<[f64; 4]>,
    opacity: f64,
}

pub fn layer<'a>(pack: &'a PackData, probe: &Probe) -> LayerProbe<'a> {
    let place = pack.places.get(probe.place);
    LayerProbe {
        file: place.map_or("", |place| &place.file),
        layer: place.and_then(|place| place.layer.as_deref()),
        parent: probe.parent,
        transform: probe.transform.as_coeffs(),
        axes: probe.axes.as_coeffs(),
        pivot: [probe.pivot.x, probe.pivot.y],
        bounds: probe.bounds.map(|it| [it.x0, it.y0, it.x1, it.y1]),
        opacity: probe.opacity,
    }
}

pub fn pack(pack: &PackData) -> PackInfo<'_> {
    let ladders = pack.ladders.iter().map(|ladder| LadderInfo {
        name: &ladder.name,
        moments: &ladder.moments,
    });
    PackInfo {
        name: &pack.name,
        about: &pack.about,
        spacing: pack.policy.spacing,
        moments: pack.moments.iter().map(|one| moment(pack, one)).collect(),
        facts: pack.facts.iter().map(fact).collect(),
        examples: pack.examples.iter().map(example).collect(),
        ladders: ladders.collect(),
        sounds: pack.sounds.keys().map(String::as_str).collect(),
        images: pack.images.keys().map(String::as_str).collect(),
        locales: pack.locales.iter().map(|locale| &*locale.tag).collect(),
    }
}

fn moment<'a>(pack: &'a PackData, moment: &'a Moment) -> MomentInfo<'a> {
    MomentInfo {
        name: &moment.name,
        about: &moment.about,
        fact: &pack.facts[moment.fact].name,
        level: moment.level,
        weight: moment.weight,
        conditions: moment.conditions.iter().map(|part| &*part.source).collect(),
        actions: &moment.actions,
        channel: &moment.channel,
        first_sight: moment.first_sight,
        modal: moment.modal,
        finale: moment.finale,
        place: pack.places.get(moment.place),
    }
}

fn fact(kind: &FactKind) -> FactInfo<'_> {
    let owner = kind.private_to.and_then(|index| kind.fields.get(index));
    FactInfo {
        name: &kind.name,
        about: &kind.about,
        fields: kind.fields.iter().map(field).collect(),
        private_to: owner.map(|field| &*field.name),
    }
}

fn field(field: &Field) -> FieldInfo<'_> {
    FieldInfo {
        name: &field.name,
        about: &field.about,
        r#type: field_type(&field.ty),
        optional: field.ty.is_optional(),
        private: field.private,
        default: field.default.as_ref().map(|value| plain(value, &field.ty)),
        min: field.min,
        max: field.max,
    }
}

fn field_type(ty: &Type) -> FieldType<'_> {
    match ty {
        Type::Bool => FieldType::Bool,
        Type::Int => FieldType::Int,
        Type::Number => FieldType::Number,
        Type::Text => FieldType::Text,
        Type::Image => FieldType::Image,
        Type::Color => FieldType::Color,
        Type::Enum(values) => FieldType::Enum { values },
        Type::List(item) => FieldType::List {
            of: Box::new(field_type(item)),
        },
        Type::Record(fields) => FieldType::Record {
            fields: fields.iter().map(field).collect(),
        },
        Type::Optional(inner) => field_type(inner),
    }
}

/// A value as a fact's data would have it.
fn plain(value: &Value, ty: &Type) -> Json {
    match (value, ty.required()) {
        (Value::Bool(flag), _) => Json::Bool(*flag),
        (Value::Text(text), _) => Json::String(text.to_string()),
        (Value::List(items), Type::List(item)) => {
            Json::Array(items.iter().map(|one| plain(one, item)).collect())
        }
        (Value::Record(values), Type::Record(fields)) => {
            let mut record = serde_json::Map::new();
            for (field, value) in fields.iter().zip(values.iter()) {
                record.insert(field.name.clone(), plain(value, &field.ty));
            }
            Json::Object(record)
        }
        _ => value.as_number().into(),
    }
}

fn example(example: &Example) -> ExampleInfo<'_> {
    ExampleInfo {
        name: &example.name,
        about: &example.about,
        script: &example.script,
        viewer: example.viewer.as_deref(),
        backdrop: example.backdrop.as_deref(),
        before: example.before.as_deref(),
    }
}

pub fn trace(trace: script::Trace, example: &Example) -> Trace {
    const PAUSE: f64 = 1000.0;
    let settled = trace.settled.as_millis_f64();
    Trace {
        events: trace.events,
        settled,
        end: trace.end.as_millis_f64(),
        length: example.length.unwrap_or(settled + PAUSE).max(settled),
    }
}

pub fn overlay(frame: &Frame) -> Overlay {
    let (buttons, curves) = (frame.buttons().iter(), frame.curves().iter());
    Overlay {
        buttons: buttons
            .map(|button| (button.action.clone(), button.label.clone(), button.area))
            .collect(),
        curves: curves
            .map(|curve| (curve.play, curve.name.clone(), curve.value))
            .collect(),
    }
}
