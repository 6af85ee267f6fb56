//! Reads each `pack.toml` in turn, a later one adding to and overriding the earlier.

use fanfare_core::pack::{self, Allowance, Ladder, PackData, Policy, Pulse};

use crate::context::names_of;
use crate::fields::FieldReader;
use crate::grammar::moment::{LEVEL_NAMES, LEVELS};
use crate::grammar::pack::{ALLOWANCE, FORMAT, LADDER, PACK, POLICY, PULSE, RESERVABLE};
use crate::library::Library;
use crate::node::{Member, Node};
use crate::report::Problems;
use crate::theme;

pub const DAY: f64 = 86_400_000.0;

pub fn read(library: &Library, report: &Problems) -> PackData {
    FieldReader::check_types(report, &library.manifests);
    let mut pack = PackData {
        name: library.name.clone(),
        ..PackData::default()
    };
    theme::adopt_imports(library, &mut pack, report);
    for manifest in &library.manifests {
        report.table(manifest, &PACK);
        if let Some(format) = report
            .whole(manifest.get("format"), 1, i64::from(u32::MAX))
            .filter(|format| *format > FORMAT)
        {
            let message =
                format!("this pack is in format {format}, and this Fanfare reads up to {FORMAT}");
            report.error(
                &manifest.get("format").unwrap_or(manifest).spot,
                message,
                "update Fanfare",
            );
        }
        pack.about = report
            .text(manifest.get("about"))
            .unwrap_or_default()
            .to_owned();
        let pixel = report.whole(manifest.get("pixel"), 1, 60);
        pack.pixel = pixel.map_or(pack.pixel, |side| side as f64);
        theme::add_inks(library, manifest, &mut pack, report);
        theme::add_fonts(library, manifest, &mut pack, report);
        for member in report.map(manifest.get("haptics")) {
            let key = theme::key_of(library, "haptic", member, &pack.haptics, report);
            pack.haptics.insert(key, pattern(&member.value, report));
        }
        if let Some(policy) = manifest
            .get("policy")
            .and_then(|policy| report.table(policy, &POLICY))
        {
            amend_policy(&mut pack.policy, policy, report);
        }
        crate::channels::amend(
            &mut pack.policy,
            &library.home,
            manifest.get("channels"),
            report,
        );
        for member in report.map(manifest.get("ladders")) {
            pack.ladders.retain(|ladder| ladder.name != member.key);
            let is_last = |own: &Node| std::ptr::eq(own, manifest);
            let is_own = library.home.is_empty() && library.manifests.last().is_some_and(is_last);
            let ladder = ladder(member, library, is_own, report);
            pack.ladders.extend(ladder.map(|ladder| Ladder {
                place: pack.places.len(),
                ..ladder
            }));
            pack.places.push(member.key_spot.place());
        }
        for node in manifest.get("allow").map(Node::each).unwrap_or_default() {
            let allowance = allowance(node, report);
            pack.allowances.extend(allowance.map(|allowance| Allowance {
                place: pack.places.len(),
                ..allowance
            }));
            pack.places.push(node.spot.place());
        }
    }
    theme::check_inks(&pack, library, report);
    pack
}

pub fn budget(node: &Node, report: &Problems) -> Option<[f64; 2]> {
    let times: Vec<f64> = node
        .each()
        .iter()
        .map(|time| report.time(Some(time), DAY))
        .collect::<Option<_>>()?;
    let budget = <[f64; 2]>::try_from(times)
        .ok()
        .filter(|[least, most]| least <= most);
    if budget.is_none() {
        report.error(
            &node.spot,
            "a budget is two times, the shorter first",
            "write it like [\"800ms\", \"1.5s\"]",
        );
    }
    budget
}

/// The policy alone, by which an imported moment keeps the length that it has in its own pack.
pub fn policy(library: &Library, report: &Problems) -> Policy {
    let mut policy = Policy::default();
    for node in library.manifests.iter().filter_map(|it| it.get("policy")) {
        amend_policy(&mut policy, node, report);
    }
    policy
}

fn pattern(node: &Node, report: &Problems) -> Vec<Pulse> {
    const LONGEST: f64 = 600_000.0;
    let mut end = 0.0;
    let pulse = |node: &Node| {
        report.table(node, &PULSE)?;
        let at = report.time(node.get("at"), LONGEST).unwrap_or(end);
        let duration = report.time(node.get("for"), LONGEST)?;
        end = at + duration;
        let share = |key, default| report.number(node.get(key), 0.0, 1.0).unwrap_or(default);
        Some(pack::pulse(
            at,
            duration,
            share("strength", 1.0),
            share("sharpness", 0.5),
        ))
    };
    node.each().iter().filter_map(pulse).collect()
}

fn amend_policy(policy: &mut Policy, node: &Node, report: &Problems) {
    let time = |key, old: f64| report.time(node.get(key), DAY).unwrap_or(old);
    let count = |key, most, old: usize| {
        report
            .whole(node.get(key), 1, most)
            .map_or(old, |count| count as usize)
    };
    policy.spacing = time("spacing", policy.spacing);
    policy.long_press = time("long_press", policy.long_press);
    policy.badge_time = time("badge_time", policy.badge_time);
    policy.signatures_per_set = count("signatures_per_set", 100, policy.signatures_per_set);
    policy.responses = count("responses", 10_000, policy.responses);
    policy.voices = count("voices", 256, policy.voices);
    policy.badges = count("badges", 16, policy.badges);
    let number = |key, least, most, old| report.number(node.get(key), least, most).unwrap_or(old);
    policy.camera_reach = number("camera_reach", 0.0, 2000.0, policy.camera_reach);
    policy.camera_rotate = number("camera_rotate", 0.0, 360.0, policy.camera_rotate);
    policy.camera_zoom = number("camera_zoom", 1.0, 10.0, policy.camera_zoom);
    for member in report.map(node.get("budgets")) {
        match LEVELS.into_iter().find(|level| level.name() == member.key) {
            Some(level) => policy
                .budgets
                .extend(budget(&member.value, report).map(|budget| (level, budget))),
            None => report.unknown(
                &member.key_spot,
                "level",
                &member.key,
                LEVEL_NAMES.iter().copied(),
            ),
        }
    }
}

fn ladder(member: &Member, library: &Library, is_own: bool, report: &Problems) -> Option<Ladder> {
    let node = report.table(&member.value, &LADDER)?;
    // An inherited ladder quietly loses the moments that this pack removes.
    let moments = |list: Option<&Node>| {
        let mut known = Vec::new();
        for (name, node) in report.texts(list) {
            if library.moments.contains_key(&(library.home.clone() + name)) {
                known.push(name.to_owned());
            } else if is_own {
                report.unknown(&node.spot, "moment", name, names_of(&library.moments));
            }
        }
        known
    };
    let mut ladder = Ladder {
        name: member.key.clone(),
        moments: moments(node.get("moments")),
        ..Ladder::default()
    };
    for cue in report.map(node.get("reserved")) {
        if !RESERVABLE.contains(&cue.key.as_str()) {
            report.unknown(&cue.key_spot, "cue", &cue.key, RESERVABLE.iter().copied());
        }
        ladder
            .reserved
            .insert(cue.key.clone(), moments(Some(&cue.value)));
    }
    Some(ladder)
}

fn allowance(node: &Node, report: &Problems) -> Option<Allowance> {
    report.table(node, &ALLOWANCE)?;
    let reason = report.text(node.get("reason"))?;
    if reason.trim().is_empty() {
        report.error(
            &node.get("reason")?.spot,
            "the reason is empty",
            "say why the finding is acceptable",
        );
    }
    Some(Allowance {
        finding: report.text(node.get("finding"))?.to_owned(),
        moment: report.text(node.get("moment")).map(str::to_owned),
        reason: reason.to_owned(),
        place: 0,
    })
}
