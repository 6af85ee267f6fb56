//! Text that can be read: its contrast, its fit, its place on the stage and its glyphs.

mod contrast;
mod rest;
mod shot;

use std::collections::HashSet;
use std::sync::Arc;

use fanfare_core::frame::Frame;
use shot::{Form, Shot};

use super::{Context, Job};
use crate::FindingKind;
use crate::survey::Play;

/// Text of less opacity is not on show.
pub const FAINTEST: f32 = 0.1;

const KINDS: [FindingKind; 5] = [
    FindingKind::TextContrast,
    FindingKind::TextCut,
    FindingKind::TextOffStage,
    FindingKind::MissingGlyph,
    FindingKind::BorrowedGlyph,
];

/// A job for each different frame that has text to judge.
pub fn jobs<'a>(cx: &'a Context<'a>) -> Vec<Job<'a>> {
    if !cx.seeks_any(&KINDS) {
        return Vec::new();
    }
    let mut known = HashSet::new();
    let mut jobs: Vec<Job> = Vec::new();
    for play in cx.views().into_iter().flat_map(|view| cx.plays(view)) {
        let play = Arc::new(play);
        for (time, frame, form) in frames(&play) {
            if frame.text().next().is_some() && known.insert(frame.digest()) {
                let play = play.clone();
                let shot = Shot {
                    play,
                    time,
                    frame,
                    form,
                };
                jobs.push(Box::new(move || shot.check(cx)));
            }
        }
    }
    jobs
}

fn frames(play: &Play<'_>) -> Vec<(f64, Frame, Form)> {
    let (settled, still) = (play.settled(), play.scene.score.still);
    let mut frames = vec![
        (settled, play.frame(settled), Form::Settled),
        (still, play.frame(still), Form::Reduced),
    ];
    frames.extend(play.badge().map(|badge| (0.0, badge, Form::Badge)));
    if !play.view.high_contrast {
        let passing = rest::passing(play).into_iter();
        frames.extend(passing.map(|(time, texts)| (time, play.frame(time), Form::Passing(texts))));
    }
    frames
}
