//! Patterns that every platform can play whole.

use fanfare_core::pack::Pulse;
use fanfare_core::timeline::CueKind;

use crate::survey::Play;
use crate::{Finding, FindingKind};

const MOST_WEB_ENTRIES: usize = 10;
/// Core Haptics allows an event 30 s, so a pattern within this is within that.
const LONGEST_ON_GAMEPAD: f64 = 5000.0;

pub fn check(play: &Play<'_>) -> Vec<Finding> {
    let score = &play.scene.score;
    let exit = score.exit_cues.iter().map(|cue| (score.duration, cue));
    let cues = score.cues.iter().map(|cue| (0.0, cue)).chain(exit);
    let mut findings = Vec::new();
    for (start, cue) in cues {
        if let CueKind::Haptic(name) = &cue.kind
            && let Some(pulses) = play.run.data().haptics.get(&**name)
            && let Some((fault, remedy)) = excess(pulses)
        {
            let message = format!("the haptic `{name}` {fault}");
            let finding = play.finding(FindingKind::HapticLimit, start + cue.at, message, remedy);
            findings.push(finding.about(&**name));
        }
    }
    findings
}

fn excess(pulses: &[Pulse]) -> Option<(String, &'static str)> {
    let mut pulses = pulses.to_vec();
    pulses.sort_by(|one, other| one.at.total_cmp(&other.at));
    // A web pattern starts "on", and each pause adds an "off" and another "on".
    let (mut entries, mut end) = (1, 0.0_f64);
    for pulse in pulses.iter().filter(|pulse| pulse.strength > 0.0) {
        entries += if pulse.at > end { 2 } else { 0 };
        end = end.max(pulse.at + pulse.duration);
    }
    if entries > MOST_WEB_ENTRIES {
        let fault = format!("needs {entries} entries, and browsers play {MOST_WEB_ENTRIES}");
        Some((
            fault,
            "keep to five separate pulses from 0, or split it over two cues",
        ))
    } else if end > LONGEST_ON_GAMEPAD {
        let fault = format!("lasts {end} ms, and gamepads refuse over {LONGEST_ON_GAMEPAD}");
        Some((fault, "shorten it, or split it over two cues"))
    } else {
        None
    }
}
