//! The engine's reasons and state, for Fanfare's own tools. Functions, so that they stay out of
//! `Engine`'s public methods.

use std::sync::Arc;

use kurbo::Vec2;
use serde::Serialize;

use super::Engine;
use super::outcome::first_failure;
use crate::fact::{Fact, Rejected};
use crate::frame::Frame;
use crate::pack::Level;
use crate::time::Time;
use crate::timeline::{Pose, Probe, Ruler, Scene, Score};
use crate::value::Value;

/// How one moment's rule met a fact.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RuleOutcome {
    pub moment: String,
    pub level: Level,
    /// The first condition that is not true; none, when the rule matched.
    pub failed: Option<String>,
}

/// A play that is drawn now.
#[derive(Clone, Debug)]
pub struct Showing<'a> {
    pub play: u64,
    /// Index into the pack's `moments`.
    pub moment: usize,
    pub is_live: bool,
    /// Milliseconds into its score.
    pub time: f64,
    /// Its fact's public fields, then its derived values.
    pub values: &'a [Value],
    pub score: &'a Score,
    pub scene: &'a Arc<Scene>,
}

/// Tries the rule of each moment of the fact's kind, grandest first. Changes nothing.
pub fn explain(engine: &Engine, fact: &Fact) -> Result<Vec<RuleOutcome>, Rejected> {
    let (cx, pack) = (&engine.cx, engine.cx.data());
    let fact = fact.read(pack, cx.viewer.as_deref())?;
    let try_rule = |moment: &usize| {
        let rule = &pack.moments[*moment];
        RuleOutcome {
            moment: rule.name.clone(),
            level: rule.level,
            failed: first_failure(pack, rule, &fact).map(|failed| failed.source.clone()),
        }
    };
    let moments = &cx.index.moments_of_kind[fact.kind];
    Ok(moments.iter().map(try_rule).collect())
}

/// Milliseconds until a highlight or signature may play again.
pub fn cooldown(engine: &Engine) -> f64 {
    engine.arbiter.cooldown(engine.cx.now)
}

/// Back to front.
pub fn showing(engine: &Engine) -> Vec<Showing<'_>> {
    let drawn = engine
        .plays
        .iter()
        .filter(|_| engine.interruption.is_none());
    drawn
        .map(|play| Showing {
            play: play.candidate.outcome.play,
            moment: play.candidate.moment,
            is_live: play.is_live(),
            time: play.time(engine.cx.now),
            values: &play.candidate.outcome.fact.values,
            score: play.score(),
            scene: &play.scene,
        })
        .collect()
}

/// Where the layers of every play on show are, back to front, in stage units.
pub fn probe(engine: &Engine, ruler: &mut impl Ruler) -> Vec<Probe> {
    let (cx, mut found) = (&engine.cx, Vec::new());
    let is_shown = engine.interruption.is_none();
    for play in engine.plays.iter().filter(|_| is_shown) {
        let time = if play.is_frozen(cx) {
            play.scene.score.still
        } else {
            play.time(cx.now)
        };
        let pose = Pose {
            exit: play.exit_time(cx.now),
            ..Pose::alone(time, cx.viewport.safe_area(), &engine.drawing.anchors)
        };
        let stacked = play.place.zip(cx.channel(play.candidate.lane));
        let shift = stacked.map_or(Vec2::ZERO, |(place, channel)| {
            Vec2::new(channel.step[0], channel.step[1]) * place.position(cx)
        });
        (play.scene).probe(&pose, (cx.viewport.view(), shift), ruler, &mut found);
    }
    found
}

/// The numbers of the plays that wait for room in a channel.
pub fn waiting(engine: &Engine) -> impl Iterator<Item = u64> {
    engine.waiting.iter().map(|waiting| waiting.outcome.play)
}

/// Moves time on toward `until` for as long as plays wait in a channel, and visits each time at
/// which one may have started. Any other play starts at an input.
pub fn run_queues(engine: &mut Engine, until: Time, visit: &mut dyn FnMut(&Engine)) {
    while !engine.waiting.is_empty()
        && let Some(due) = next_due(engine).filter(|due| *due <= until)
    {
        engine.tick(due);
        visit(engine);
    }
}

/// When the next event or change of state is due, animation apart.
pub fn next_due(engine: &Engine) -> Option<Time> {
    engine.next_due().map(|due| engine.clock.to_host(due))
}

/// The frame that was last drawn, without drawing it again.
pub fn last_frame(engine: &Engine) -> &Frame {
    &engine.drawing.frame
}
