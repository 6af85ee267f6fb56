//! Reads the stand-ins that an example gives its targets.

use fanfare_core::demo::{MOST_STAND_INS, STAND_IN_SIZE};
use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::pack::{Example, PackData, StandIn};
use fanfare_core::suggest;
use fanfare_core::timeline::{Scene, TargetCue, Warning};

use crate::context::names_of;
use crate::grammar::Holds::{Number, Text};
use crate::grammar::{Section, key, required};
use crate::node::Node;
use crate::report::Problems;

pub static STAND_IN: Section = Section {
    name: "a stand-in",
    about: "It follows an anchor of its name. With no `x` and `y` it is at those of its first fact, or else in the middle.",
    own: &[
        required("name", Text, "The target that it stands for."),
        key("x", Number, "Its middle, from the stage's left."),
        key("y", Number, "Its middle, from the stage's top."),
        key("size", Number, "The square that it fits in. Default 200."),
        key("image", Text, "Default: the part `stand-in`."),
    ],
    shared: &[],
};

pub fn read(list: Option<&Node>, pack: &PackData, report: &Problems) -> Vec<StandIn> {
    let mut stand_ins: Vec<StandIn> = Vec::new();
    for node in list.map(Node::each).unwrap_or_default() {
        let Some(stand_in) = read_one(node, pack, report) else {
            continue;
        };
        if stand_ins.len() == MOST_STAND_INS {
            let message = format!("an example can have {MOST_STAND_INS} targets at most");
            report.error(&node.spot, message, "leave some out");
            break;
        }
        if stand_ins.iter().any(|other| other.name == stand_in.name) {
            let message = format!("two targets are called `{}`", stand_in.name);
            report.error(&node.spot, message, "rename one");
        }
        stand_ins.push(stand_in);
    }
    stand_ins
}

fn read_one(node: &Node, pack: &PackData, report: &Problems) -> Option<StandIn> {
    report.table(node, &STAND_IN)?;
    let [x, y] = ["x", "y"].map(|key| report.number(node.get(key), -1e5, 1e5));
    if node.get("x").is_some() != node.get("y").is_some() {
        report.error(&node.spot, "this is half a position", "give `x` and `y`");
    }
    let image = report.text(node.get("image"));
    if let Some(name) = image.filter(|name| !pack.images.contains_key(*name)) {
        report.unknown(
            &node.get("image")?.spot,
            "image",
            name,
            names_of(&pack.images),
        );
    }
    let size = report.number(node.get("size"), 1.0, 4000.0);
    Some(StandIn {
        name: report.text(node.get("name"))?.to_owned(),
        at: x.zip(y).map(Into::into),
        size: size.unwrap_or(STAND_IN_SIZE),
        image: image.map(str::to_owned),
    })
}

/// A fault for each cue whose target is not one of those that the example lists.
pub fn unknown_targets(scene: &Scene, example: &Example) -> Vec<Warning> {
    let known = || example.stand_ins.iter().map(|it| it.name.as_str());
    let cues = scene.feedback.targets.iter();
    let unknown = cues.filter(|cue| known().len() > 0 && !known().any(|it| *it == *cue.name));
    let fault = |name: &str| {
        let cause = format!("the example `{}` has no target `{name}`", example.name);
        Diagnosis::new(cause, suggest::remedy(name, known()))
    };
    let warning = |cue: &TargetCue| Warning {
        place: cue.place,
        fault: fault(&cue.name),
    };
    unknown.map(warning).collect()
}
