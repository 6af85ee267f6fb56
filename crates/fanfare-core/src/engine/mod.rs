//! The engine: inputs in, events and a frame out.
#![allow(dead_code, clippy::todo)]
use std::sync::Arc;

use crate::event::Event;
use crate::fact::{Fact, Rejected};
use crate::frame::Frame;
use crate::input::Input;
use crate::memory::Memory;
use crate::pack::{Level, Pack};
use crate::settings::Settings;
use crate::time::Time;
use crate::timeline::Score;
use crate::viewport::Viewport;

#[derive(Clone, Debug)]
pub struct Engine {}

impl Engine {
    pub fn new(_pack: &Pack) -> Self {
        todo!()
    }
    /// Makes this one player's phone, and not the stage.
    pub fn with_viewer(self, _player: &str) -> Self {
        todo!()
    }
    pub fn with_memory(self, _memory: Memory) -> Self {
        todo!()
    }
    /// Returns the play number.
    pub fn send(&mut self, _now: Time, _fact: Fact) -> Result<u64, Rejected> {
        todo!()
    }
    /// Returns the play number of a fact that was accepted.
    pub fn input(&mut self, _now: Time, _input: impl Into<Input>) -> Option<u64> {
        todo!()
    }
    pub fn advance(&mut self, _now: Time) {
        todo!()
    }
    pub fn poll(&mut self) -> Option<Event> {
        todo!()
    }
    pub fn frame(&mut self) -> &Frame {
        todo!()
    }
    /// `now()` while the picture moves; `None` when nothing changes until the next input.
    pub fn next_wake(&self) -> Option<Time> {
        todo!()
    }
    pub fn now(&self) -> Time {
        todo!()
    }
    /// The ids of the actions on offer.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }
    pub fn announcement(&self) -> Option<&str> {
        todo!()
    }
    pub fn pack(&self) -> &Pack {
        todo!()
    }
    pub fn settings(&self) -> &Settings {
        todo!()
    }
    pub fn viewport(&self) -> Viewport {
        todo!()
    }
    pub fn memory(&self) -> &Memory {
        todo!()
    }
}

/// How one moment's rule met a fact.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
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
    pub score: &'a Score,
    pub scene: &'a Arc<crate::timeline::Scene>,
}

/// Tries the rule of each moment of the fact's kind, grandest first. Changes nothing.
pub fn explain(_engine: &Engine, _fact: &Fact) -> Result<Vec<RuleOutcome>, Rejected> {
    todo!()
}
/// Milliseconds until a highlight or signature may play again.
pub fn cooldown(_engine: &Engine) -> f64 {
    todo!()
}
/// Back to front.
pub fn showing(_engine: &Engine) -> Vec<Showing<'_>> {
    todo!()
}
/// When the next event or change of state is due, animation apart.
pub fn next_due(_engine: &Engine) -> Option<Time> {
    todo!()
}
