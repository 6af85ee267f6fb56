//! Reads each `pack.toml` in turn, a later one adding to and overriding the earlier.

use fanfare_core::pack::{self, Allowance, Ladder, PackData, Policy, Pulse};
use fanfare_core::style::{Ink, Palette};

use crate::context::names_of;
use crate::grammar::moment::{LEVEL_NAMES, LEVELS};
use crate::grammar::pack::{ALLOWANCE, FORMAT, LADDER, PACK, POLICY, PULSE, RESERVABLE};
use crate::library::Library;
use crate::node::{Member, Node};
use crate::report::Problems;

pub const DAY: f64 = 86_400_000.0;

pub fn read(library: &Library, report: &Problems) -> PackData {
    let mut pack = PackData {
        name: library.name.clone(),
        ..PackData::default()
    };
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
        add_inks(&mut pack.theme.palette, manifest.get("palette"), report);
        add_inks(
            &mut pack.theme.high_contrast,
            manifest.get("high_contrast"),
            report,
        );
        for member in report.map(manifest.get("fonts")) {
            let Some(file) = report.text(Some(&member.value)) else {
                continue;
            };
            if library.font(file).is_none() {
                report.unknown(
                    &member.value.spot,
                    "font in fonts/ called",
                    file,
                    names_of(&library.fonts),
                );
            }
            pack.theme.fonts.insert(member.key.clone(), file.to_owned());
        }
        for member in report.map(manifest.get("haptics")) {
            pack.haptics
                .insert(member.key.clone(), pattern(&member.value, report));
        }
        if let Some(policy) = manifest
            .get("policy")
            .and_then(|policy| report.table(policy, &POLICY))
        {
            amend_policy(&mut pack.policy, policy, report);
        }
        crate::channels::amend(&mut pack.policy, manifest.get("channels"), report);
        for member in report.map(manifest.get("ladders")) {
            pack.ladders.retain(|ladder| ladder.name != member.key);
            let is_own = library
                .manifests
                .last()
                .is_some_and(|own| std::ptr::eq(own, manifest));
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
    check_inks(&pack, library, report);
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

fn add_inks(palette: &mut Palette, table: Option<&Node>, report: &Problems) {
    for member in report.map(table) {
        let ink = report.text(Some(&member.value)).unwrap_or("white");
        palette.insert(member.key.to_lowercase(), ink.to_owned());
    }
}

/// Once all are known, as one may name another from any pack in the chain.
fn check_inks(pack: &PackData, library: &Library, report: &Problems) {
    let theme = &pack.theme;
    for manifest in &library.manifests {
        let tables = [
            ("palette", vec![&theme.palette]),
            ("high_contrast", vec![&theme.high_contrast, &theme.palette]),
        ];
        for (key, palettes) in tables {
            for member in manifest.get(key).map(Node::members).unwrap_or_default() {
                if let Some(Err(cause)) =
                    member.value.as_text().map(|ink| Ink::parse(ink, &palettes))
                {
                    report.diagnosed(&member.value.spot, cause, "write it like \"#ffc850\"");
                }
            }
        }
    }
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
            if library.moments.contains_key(name) {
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
