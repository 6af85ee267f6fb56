//! Shows a part on its own, by giving it a fact, a moment and an example.

use serde_json::{Map, Value as Json, json};

use crate::diagnosis::Diagnosis;
use crate::engine::{self, Engine};
use crate::expr::Expr;
use crate::fact::{Fact, read_value};
use crate::field::{Field, Type};
use crate::frame::display_list;
use crate::pack::catalogue::Part;
use crate::pack::{
    self, Beat, Call, Composition, Example, FactKind, Formula, KIND_VALUE, Layer, Level, Moment,
    Pack, PackData, Term,
};
use crate::suggest;
use crate::time::Time;
use crate::value::Value;

/// How long a part is shown that never stops.
const ENDLESS: f64 = 2000.0;
/// How long what it leaves on the stage stays there.
const HOLD: f64 = 800.0;
const INSTANT: f64 = 1.0;
const BUDGET: [f64; 2] = [0.0, 60_000.0];

/// The name of a part's example, its moment, and the kind of fact whose fields are its parameters.
pub fn name_of(part: &str) -> String {
    format!("parts/{part}")
}

/// The pack, with an example of one part. `values` are laid over those of the part's `[example]`.
pub fn with_part(pack: &Pack, name: &str, values: Map<String, Json>) -> Result<Pack, Diagnosis> {
    let part = find(pack, name)?;
    for (key, value) in &values {
        read_value(value, param(part, key)?)?;
    }
    Ok(with_previews(pack, vec![(part, values)]))
}

/// The pack, with an example of each of its own and inherited parts that has a `group`.
pub fn with_grouped_parts(pack: &Pack) -> Pack {
    let data = pack::data(pack);
    let is_wanted = |part: &&Part| !part.group.is_empty() && data.home_of(&part.name).is_empty();
    let parts = parts(data).filter(is_wanted);
    with_previews(pack, parts.map(|part| (part, Map::new())).collect())
}

/// Whether a moment is only there to show a part.
pub fn is_preview(pack: &PackData, moment: &Moment) -> bool {
    let name = moment.name.strip_prefix("parts/");
    name.is_some_and(|name| parts(pack).any(|part| part.name == name))
}

/// One of the parts that the pack can show.
pub fn find<'a>(pack: &'a Pack, name: &str) -> Result<&'a Part, Diagnosis> {
    let data = pack::data(pack);
    parts(data).find(|part| part.name == name).ok_or_else(|| {
        let remedy = match data.catalogue {
            Some(_) => suggest::remedy(name, parts(data).map(|part| part.name.as_str())),
            None => "name the pack's folder: a bundle lists no parts".to_owned(),
        };
        let cause = format!("the pack `{}` has no part `{name}`", data.name);
        Diagnosis::new(cause, remedy)
    })
}

pub fn param<'a>(part: &'a Part, name: &str) -> Result<&'a Field, Diagnosis> {
    let params = || part.params.iter();
    params().find(|param| param.name == name).ok_or_else(|| {
        Diagnosis::new(
            format!("the part `{}` has no parameter `{name}`", part.name),
            suggest::remedy(name, params().map(|param| param.name.as_str())),
        )
    })
}

fn parts(pack: &PackData) -> impl Iterator<Item = &Part> {
    let parts = pack.catalogue.iter().flat_map(|catalogue| &catalogue.parts);
    parts.filter(|part| part.body.is_some())
}

fn with_previews(pack: &Pack, mut parts: Vec<(&Part, Map<String, Json>)>) -> Pack {
    let examples = &pack::data(pack).examples;
    parts.retain(|(part, _)| examples.iter().all(|it| it.name != name_of(&part.name)));
    if parts.is_empty() {
        return pack.clone();
    }
    let mut data = pack::data(pack).clone();
    let first = data.compositions.len();
    let add = |(part, values)| add_preview(&mut data, part, values);
    let facts: Vec<Fact> = parts.into_iter().map(add).collect();
    let trial = data.clone().into_pack();
    let first_example = examples.len();
    let added = (data.compositions[first..].iter_mut()).zip(&mut data.examples[first_example..]);
    for ((body, example), fact) in added.zip(facts) {
        let mut engine = Engine::new(&trial);
        engine.input(Time::ZERO, fact);
        let Some(scene) = engine::showing(&engine).pop().map(|it| it.scene) else {
            continue;
        };
        let (duration, exit) = (scene.score.duration, scene.score.exit);
        let is_endless = scene.still_from().is_infinite();
        engine.tick(Time::from_millis(duration as u64 + 1));
        if is_endless {
            body.formulas = least_length(body.inputs, ENDLESS);
            body.timing.clear();
        } else if display_list(engine.frame()).ops.is_empty() {
            body.timing.clear();
        } else {
            example.length = Some(duration + HOLD + exit);
        }
    }
    data.into_pack()
}

/// Gives the fact that its example sends.
fn add_preview(pack: &mut PackData, part: &Part, values: Map<String, Json>) -> Fact {
    let name = name_of(&part.name);
    let target = part.body.unwrap_or_default();
    let (place, home) = (
        pack.compositions[target].place,
        pack.compositions[target].home,
    );
    let mut data = samples(&part.params);
    data.extend(part.example.clone().into_iter().chain(values));
    let layer = Layer {
        seed: "#0".to_owned(),
        kind: "use".to_owned(),
        props: vec![(
            KIND_VALUE.to_owned(),
            Term::Expr(Expr::Const(Value::text(&part.name))),
        )],
        call: Some(Call {
            targets: vec![(part.name.clone(), target)],
            arguments: (0..part.params.len()).map(Expr::Slot).collect(),
        }),
        place,
        ..Layer::default()
    };
    // The fields, and `previous`.
    let inputs = part.params.len() + 1;
    pack.moments.push(Moment {
        name: name.clone(),
        about: part.about.clone(),
        fact: pack.facts.len(),
        level: Level::Response,
        budget: Some(BUDGET),
        body: pack.compositions.len(),
        place,
        ..Moment::default()
    });
    pack.compositions.push(Composition {
        name: name.clone(),
        inputs,
        formulas: least_length(inputs, INSTANT),
        // With a beat, it lasts through its motion and not through its whole budget.
        beats: vec![Beat {
            name: "shown".to_owned(),
            slot: beat_slot(inputs),
            place,
        }],
        timing: vec![(
            "hold".to_owned(),
            Term::Expr(Expr::Const(Value::Number(HOLD))),
        )],
        layers: vec![layer],
        place,
        home,
        ..Composition::default()
    });
    let public = |param: &Field| Field {
        private: false,
        ..param.clone()
    };
    pack.facts.push(FactKind {
        name: name.clone(),
        about: part.about.clone(),
        fields: part.params.iter().map(public).collect(),
        ..FactKind::default()
    });
    let input = json!({ "at": 0, "do": "fact", "kind": name, "id": name, "data": data });
    let fact = Fact::new(&name, &data).id(name.as_str());
    pack.examples.push(Example {
        name,
        about: part.about.clone(),
        script: format!("{input}\n"),
        ..Example::default()
    });
    fact
}

fn beat_slot(inputs: usize) -> usize {
    inputs + pack::AUDIENCE_SLOTS.len()
}

fn least_length(inputs: usize, length: f64) -> Vec<(usize, Formula)> {
    let time = Expr::Const(Value::Number(length));
    vec![(beat_slot(inputs), Formula::Value(time))]
}

/// A value for each field that needs one.
fn samples(fields: &[Field]) -> Map<String, Json> {
    let needed = |field: &&Field| field.default.is_none() && !field.ty.is_optional();
    let named = |field: &Field| (field.name.clone(), sample(field, &field.ty));
    fields.iter().filter(needed).map(named).collect()
}

fn sample(field: &Field, ty: &Type) -> Json {
    const USUAL: f64 = 3.0;
    let within = USUAL.max(field.min.unwrap_or(USUAL));
    let within = within.min(field.max.unwrap_or(within));
    match ty.required() {
        Type::Bool => false.into(),
        Type::Int => (within as i64).into(),
        Type::Number => within.into(),
        Type::Color => "white".into(),
        Type::Enum(values) => values.first().cloned().into(),
        Type::Text | Type::Image | Type::Optional(_) => field.name.clone().into(),
        Type::List(element) => vec![sample(field, element); (within as usize).min(100)].into(),
        Type::Record(fields) => samples(fields).into(),
    }
}
