//! Shakes as they are written. The engine bounds what it draws, so these are what an author asked
//! for and will not get, or should not.

use fanfare_core::timeline::{FARTHEST_SHAKE, ShakeUse};

use crate::survey::Play;
use crate::{Finding, FindingKind};

const LONGEST_IMPACT: f64 = 180.0;

pub fn check(play: &Play<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for shake in play.scene.shakes() {
        for (kind, message, remedy) in faults(shake) {
            // Times in the exit lie far past the end.
            let time = shake.at.clamp(0.0, play.scene.score.duration);
            let finding = play.finding(kind, time, message, remedy);
            findings.push(finding.placed(play.run.data(), shake.place).about(remedy));
        }
    }
    findings
}

fn faults(shake: &ShakeUse) -> Vec<(FindingKind, String, &'static str)> {
    let (px, length) = (shake.px.abs(), shake.length.round());
    let mut faults = Vec::new();
    if px > FARTHEST_SHAKE {
        let message = format!("it shakes by {px} px, and the bound is {FARTHEST_SHAKE}");
        faults.push((FindingKind::ShakeBounds, message, "set `px` from 2 to 4"));
    }
    if length > LONGEST_IMPACT && !shake.grows {
        let message = format!("an impact shakes for {length} ms, and may for {LONGEST_IMPACT}");
        let remedy = "shorten it, or set `grow = true` if it is the tremble of a build-up";
        faults.push((FindingKind::ShakeBounds, message, remedy));
    }
    if shake.holds_action {
        let message = "a layer that holds an action is shaken".to_owned();
        let remedy = "move the button out of that layer: a target must keep still";
        faults.push((FindingKind::ShakeAction, message, remedy));
    }
    if shake.holds_ground {
        let message = "a layer that holds the ground is shaken, and so the whole stage".to_owned();
        let remedy = "move the ground out of that layer, and shake only the ornaments";
        faults.push((FindingKind::ShakeStage, message, remedy));
    }
    faults
}
