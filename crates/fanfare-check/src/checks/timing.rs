//! Lengths within their budgets, and ladders that keep their order and their reserved cues.

use fanfare_core::pack::{Ladder, PackData};
use fanfare_core::timeline::{CueKind, Scene};

use crate::survey::Play;
use crate::{Finding, FindingKind};

pub fn length(play: &Play<'_>) -> Option<Finding> {
    let (rule, length) = (play.rule(), play.scene.score.duration);
    let of_level = play.run.data().policy.budgets.get(&rule.level);
    let [least, most] = rule.budget.or(of_level.copied())?;
    if (least..=most).contains(&length) {
        return None;
    }
    let owner = match rule.budget {
        Some(_) => "its own budget".to_owned(),
        None => format!("the budget of a {}", rule.level.name()),
    };
    let message = format!("it lasts {length} ms, and {owner} is {least} to {most} ms");
    let remedy = "end its last beat and its motion sooner or later, or declare the `budget` that it is meant to have";
    Some(play.finding(FindingKind::Length, length, message, remedy))
}

pub fn late_motion(play: &Play<'_>) -> Option<Finding> {
    let (late, settles) = (play.scene.overrun()?, play.scene.score.duration);
    let until = late.until.round();
    let message = format!("this goes on until {until} ms, but the moment settles at {settles} ms");
    let remedy = "end it sooner, or settle later: a skip or a dismissal cuts it off, and late sounds all play as the moment settles";
    let finding = play.finding(FindingKind::LateMotion, settles, message, remedy);
    Some(finding.placed(play.run.data(), late.place))
}

pub fn reserved_cues(play: &Play<'_>) -> Vec<Finding> {
    let name = &play.rule().name;
    let ladders = play.run.data().ladders.iter();
    let mut findings = Vec::new();
    for ladder in ladders.filter(|ladder| ladder.moments.contains(name)) {
        for (cue, holders) in &ladder.reserved {
            if let Some(time) = first_use(&play.scene, cue).filter(|_| !holders.contains(name)) {
                let (ladder, holders) = (&ladder.name, holders.join("`, `"));
                let message = format!("it uses `{cue}`, which `{ladder}` keeps for `{holders}`");
                let remedy = "take the cue out: it tells players that something rarer has come";
                let finding = play.finding(FindingKind::ReservedCue, time, message, remedy);
                findings.push(finding.about(cue));
            }
        }
    }
    findings
}

fn first_use(scene: &Scene, cue: &str) -> Option<f64> {
    if cue == "slow" {
        return scene.slows_time().then_some(0.0);
    }
    let is_it = |kind: &CueKind| match kind {
        CueKind::Haptic(_) => cue == "haptic",
        CueKind::Duck { .. } => cue == "duck",
        CueKind::Marker { .. } | CueKind::Sound(_) => false,
    };
    let mut cues = scene.score.cues.iter();
    cues.find(|cue| is_it(&cue.kind)).map(|cue| cue.at)
}

/// Each rung is measured by its shortest play, as extras may lengthen any of them.
pub fn ladders(pack: &PackData, plays: &[Play<'_>]) -> Vec<Finding> {
    let length = |play: &Play<'_>| play.scene.score.duration;
    let shortest = |name: &String| {
        let plays = plays.iter().filter(|play| play.rule().name == *name);
        plays.min_by(|one, other| length(one).total_cmp(&length(other)))
    };
    let mut findings = Vec::new();
    for ladder in &pack.ladders {
        let rungs: Vec<&Play> = ladder.moments.iter().filter_map(shortest).collect();
        let steps = rungs.windows(2);
        findings.extend(steps.filter_map(|pair| misstep(ladder, pair[0], pair[1])));
    }
    findings
}

fn misstep(ladder: &Ladder, lower: &Play<'_>, upper: &Play<'_>) -> Option<Finding> {
    let [short, long] = [lower, upper].map(|play| play.scene.score.duration);
    let [light, heavy] = [lower, upper].map(|play| play.rule().weight);
    let (ladder, below) = (&ladder.name, &lower.rule().name);
    let (fault, remedy) = if heavy <= light {
        let fault = format!("weighs {heavy} to its {light}");
        (fault, "give each rung a greater `weight` than the last")
    } else if long <= short {
        let fault = format!("lasts {long} ms to its {short} ms");
        (fault, "make each rung longer than the last")
    } else {
        return None;
    };
    let message = format!("it stands above `{below}` in `{ladder}`, but {fault}");
    let finding = upper.finding(FindingKind::LadderOrder, long, message, remedy);
    Some(finding.about(ladder))
}
