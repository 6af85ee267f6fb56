//! The cues of a stretch of a play that is jumped over.

use super::context::Context;
use super::outcome::Outcome;
use crate::event::EventKind;
use crate::timeline::{Cue, CueKind, SoundCue};

/// What is heard at a jump. The markers that it passes always fire, at once and in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    /// Silence, then the payoff.
    Skip,
    /// Silence.
    Supersede,
    /// The payoff of a play that opens on its settled frame.
    Open,
    /// Nothing.
    Resume,
}

pub(super) fn pass(cues: &[Cue], jump: Jump, outcome: &Outcome, cx: &mut Context) {
    for cue in cues.iter().filter(|cue| is_marker(cue)) {
        cx.cue(outcome, &cue.kind);
    }
    if matches!(jump, Jump::Skip | Jump::Supersede) {
        cx.emit(Some(outcome), EventKind::Silence);
    }
    if jump == Jump::Open && !has_payoff(cues) {
        // A tap's click and buzz wait for no motion, so reduced motion keeps them.
        for cue in cues.iter().filter(|cue| cue.at <= 0.0 && !is_marker(cue)) {
            cx.cue(outcome, &cue.kind);
        }
    } else if matches!(jump, Jump::Skip | Jump::Open) {
        // Of a sequence's steps, only the heaviest is heard: all at once would be a din.
        let heaviest = cues
            .iter()
            .filter_map(|cue| payoff(cue)?.guest_weight)
            .max();
        let is_heard =
            |sound: &&SoundCue| sound.guest_weight.is_none() || sound.guest_weight == heaviest;
        for (index, cue) in cues.iter().enumerate() {
            // Seven of one chime at one instant would be that chime, seven times as loud.
            let is_first = |sound: &SoundCue| {
                let mut earlier = cues[..index].iter().filter_map(payoff).filter(is_heard);
                !earlier.any(|other| other.name == sound.name && other.pitch == sound.pitch)
            };
            if payoff(cue).filter(is_heard).is_some_and(is_first) {
                cx.cue(outcome, &cue.kind);
            }
        }
    }
}

pub(super) fn has_payoff(cues: &[Cue]) -> bool {
    cues.iter().any(|cue| payoff(cue).is_some())
}

pub(super) fn is_marker(cue: &Cue) -> bool {
    matches!(cue.kind, CueKind::Marker { .. })
}

fn payoff(cue: &Cue) -> Option<&SoundCue> {
    match &cue.kind {
        CueKind::Sound(sound) if sound.payoff => Some(sound),
        _ => None,
    }
}
