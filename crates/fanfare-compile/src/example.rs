//! Reads a pack's examples, and rehearses them.

use std::collections::BTreeMap;

use fanfare_core::decode;
use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::engine::{self, Engine, Showing};
use fanfare_core::input::Input;
use fanfare_core::light::LightSpec;
use fanfare_core::pack::{self, Crop, Example, Pack, PackData};
use fanfare_core::script::Script;
use fanfare_core::style::Ink;
use fanfare_core::time::Time;
use fanfare_core::viewport::Viewport;
use serde_json::json;

use crate::context::names_of;
use crate::grammar::pack::{CROP, EXAMPLE, PORTRAIT_PICTURES, TAP};
use crate::library::{File, Library};
use crate::manifest::DAY;
use crate::node::{Node, Spot};
use crate::report::Problems;
use crate::stand_ins;

/// An example, and where it is written if that is in the pack being compiled.
pub struct Written {
    pub example: Example,
    own_spot: Option<Spot>,
}

/// Those of the moments' own `[example]` tables, unless a file in `examples/` has the same name.
pub fn read(library: &Library, pack: &PackData, report: &Problems) -> Vec<Written> {
    let mut examples = BTreeMap::new();
    for (name, file) in &library.moments {
        let Some((moment, data)) = file
            .toml
            .as_ref()
            .and_then(|moment| Some((moment, moment.get("example")?)))
        else {
            continue;
        };
        let kind = moment
            .get("rule")
            .and_then(|rule| rule.get("on"))
            .map(Node::to_json);
        let example = Example {
            about: moment
                .get("about")
                .and_then(Node::as_text)
                .unwrap_or_default()
                .to_owned(),
            script: format!(
                "{}\n",
                json!({"at": 0, "do": "fact", "kind": kind, "id": name, "data": data.to_json()})
            ),
            ..Example::default()
        };
        examples.insert(name, (example, file.is_own.then(|| data.spot.clone())));
    }
    for (name, file) in &library.examples {
        let spot = Spot {
            source: file.source.clone(),
            span: 0..0,
        };
        examples.extend(
            from_file(file, pack, report)
                .map(|example| (name, (example, file.is_own.then_some(spot)))),
        );
    }
    let named = |(name, (example, own_spot)): (&String, _)| Written {
        example: Example {
            name: name.clone(),
            ..example
        },
        own_spot,
    };
    examples.into_iter().map(named).collect()
}

fn from_file(file: &File, pack: &PackData, report: &Problems) -> Option<Example> {
    if file.extension == "jsonl" {
        let script = decode::text(&file.bytes);
        let script = script
            .map_err(|fault| report.diagnosed_file(&file.source, fault, "save it as UTF-8"))
            .ok()?;
        return Some(Example {
            script,
            ..Example::default()
        });
    }
    let node = report.table(file.toml.as_ref()?, &EXAMPLE)?;
    let all = |key| node.get(key).map(Node::each).unwrap_or_default().iter();
    let text = |node: &Node, key| report.text(node.get(key)).map(str::to_owned);
    let image = |table: &Node, key| {
        let name = text(table, key)?;
        if !pack.images.contains_key(&name) {
            report.unknown(
                &table.get(key)?.spot,
                "image",
                &name,
                names_of(&pack.images),
            );
        }
        Some(name)
    };
    let portrait = (node.get("portrait")).and_then(|it| report.table(it, &PORTRAIT_PICTURES));
    let line = |input: &Node| {
        let members = report
            .map(Some(input))
            .iter()
            .map(|member| (member.key.clone(), member.value.to_json()));
        let mut line: serde_json::Map<_, _> = members.collect();
        line.insert(
            "at".to_owned(),
            (report.time(input.get("at"), DAY).unwrap_or(0.0).round() as u64).into(),
        );
        format!("{}\n", serde_json::Value::Object(line))
    };
    let tap = |tap: &Node| {
        let position = |key| report.number(tap.get(key), -1e5, 1e5);
        Some([
            report.time(report.table(tap, &TAP)?.get("at"), DAY)?,
            position("x")?,
            position("y")?,
        ])
    };
    let crop = |crop: &Node| {
        let area = report.numbers(report.table(crop, &CROP)?.get("area"))?;
        let hole = text(crop, "hole");
        if let Some(Err(cause)) = hole
            .as_ref()
            .map(|ink| Ink::parse(ink, &[&pack.theme.palette]))
        {
            report.diagnosed(&crop.get("hole")?.spot, cause, "write it like \"#102040\"");
        }
        Some(Crop {
            area,
            x: text(crop, "x"),
            y: text(crop, "y"),
            hole,
        })
    };
    Some(Example {
        name: String::new(),
        about: text(node, "about").unwrap_or_default(),
        script: all("input").map(line).collect(),
        viewer: text(node, "viewer"),
        length: report.time(node.get("length"), DAY),
        backdrop: image(node, "backdrop"),
        before: image(node, "before"),
        before_at: report.time(node.get("before_at"), DAY),
        portrait_backdrop: portrait.and_then(|it| image(it, "backdrop")),
        portrait_before: portrait.and_then(|it| image(it, "before")),
        taps: all("tap").filter_map(tap).collect(),
        crops: all("crop").filter_map(crop).collect(),
        stand_ins: stand_ins::read(node.get("target"), pack, report),
    })
}

/// Plays each example in both orientations. That shows the faults of computed values, and which
/// lights to prepare when the pack loads.
pub fn rehearse(
    examples: &[Written],
    pack: &Pack,
    library: &Library,
    report: &Problems,
) -> Vec<LightSpec> {
    let mut lights = BTreeMap::new();
    for Written { example, own_spot } in examples {
        // An inherited example may no longer fit a fact that this pack has changed.
        let complain = |fault: Diagnosis| {
            if let Some(spot) = own_spot {
                let fault = fault.within(format_args!("in the example `{}`", example.name));
                report.diagnosed(spot, fault, "correct the example");
            }
        };
        let Ok(script) = Script::parse(&example.script)
            .map_err(|faults| Vec::from(faults).into_iter().for_each(complain))
        else {
            continue;
        };
        for (width, height) in [(1920.0, 1080.0), (1080.0, 1920.0)] {
            let mut engine = example
                .viewer
                .iter()
                .fold(Engine::new(pack), |engine, viewer| {
                    engine.with_viewer(viewer)
                });
            engine.input(Time::ZERO, Viewport::new(width, height));
            // A play that has just started is at its time 0.
            let mut note = |engine: &Engine, sent: Option<u64>| {
                let is_new = |it: &Showing| sent.map_or(it.time == 0.0, |play| it.play == play);
                for Showing { scene, .. } in engine::showing(engine).into_iter().filter(is_new) {
                    let lit = scene.lights().iter();
                    lights.extend(lit.map(|light| (light.key(), LightSpec::clone(light))));
                    let unknown = stand_ins::unknown_targets(scene, example);
                    for warning in scene.warnings().iter().chain(&unknown) {
                        let place = &pack::data(pack).places[warning.place];
                        if let Some(spot) = library.spot(place) {
                            let remedy = "correct the value, or what it is computed from";
                            report.diagnosed(&spot, warning.fault.clone(), remedy);
                        }
                    }
                }
            };
            for line in script.lines() {
                engine::run_queues(&mut engine, line.at, &mut |engine| note(engine, None));
                let Input::Fact(fact) = &line.input else {
                    engine.input(line.at, line.input.clone());
                    continue;
                };
                match engine.send(line.at, fact.clone()) {
                    Ok(play) => note(&engine, Some(play)),
                    Err(fault) => complain(fault.into()),
                }
                while engine.poll().is_some() {}
            }
            engine::run_queues(&mut engine, Time::MAX, &mut |engine| note(engine, None));
        }
    }
    lights.into_values().collect()
}
