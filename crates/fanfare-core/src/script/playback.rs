//! Plays a script on an engine.

use std::sync::Arc;

use super::Script;
use crate::engine::{self, Engine};
use crate::event::{Event, EventKind};
use crate::feedback::Feedback;
use crate::frame::Frame;
use crate::memory::Memory;
use crate::time::Time;

/// A script on an engine, at any time of your choosing.
///
/// A clone is independent, so each thread of an export can seek its own.
///
/// ```
/// use fanfare::{Engine, Playback, Script, Time};
///
/// let pack = fanfare::load("craft")?;
/// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
/// let script = Script::from_iter([(Time::ZERO, cup.into())]);
/// let mut playback = Playback::new(Engine::new(&pack), &script);
///
/// let settled = playback.trace().settled;
/// assert!(playback.seek(settled).text().any(|text| text.contains("Cup")));
/// assert!(!playback.seek(Time::ZERO).text().any(|text| text.contains("Cup")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    start: Arc<Engine>,
    script: Script,
    engine: Engine,
    /// How many of the script's lines the engine has had.
    fed: usize,
}

/// All that a script does, from its start until nothing more is due.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// Every event, in order.
    pub events: Vec<Event>,
    /// The time of the last input, or when the last live moment ends if that is later.
    pub settled: Time,
    /// When the last hold, exit and badge are over too.
    pub end: Time,
    /// What the engine remembers afterwards.
    pub memory: Memory,
}

impl Playback {
    /// Starts before the script's first line. Give the engine its viewer, memory, settings and
    /// viewport first.
    pub fn new(engine: Engine, script: &Script) -> Self {
        Self {
            start: Arc::new(engine.clone()),
            script: script.clone(),
            engine,
            fed: 0,
        }
    }

    /// Plays on through `time`, its inputs included, and keeps the events for [`Self::poll`].
    pub fn tick(&mut self, time: Time) {
        let lines = &self.script.lines()[self.fed..];
        for line in lines.iter().take_while(|line| line.at <= time) {
            self.engine.input(line.at, line.input.clone());
            self.fed += 1;
        }
        self.engine.tick(time.max(self.engine.now()));
    }

    /// The next event that [`Self::tick`] has passed.
    pub fn poll(&mut self) -> Option<Event> {
        self.engine.poll()
    }

    /// The frame at any time, earlier or later. The events on the way are discarded.
    pub fn seek(&mut self, time: Time) -> &Frame {
        if time < self.engine.now() {
            self.rewind();
        }
        self.tick(time);
        while self.poll().is_some() {}
        self.engine.frame()
    }

    /// The feedback at the time now reached.
    pub fn feedback(&mut self) -> &Feedback {
        self.engine.feedback()
    }

    /// The engine, as it is at the time now reached.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Plays the whole script, and on until nothing more is due. This playback does not move.
    pub fn trace(&self) -> Trace {
        let mut copy = self.clone();
        copy.rewind();
        let last_line = self.script.lines().last();
        copy.tick(last_line.map_or(Time::ZERO, |line| line.at));
        let last_input = copy.engine.now();
        while let Some(due) = engine::next_due(&copy.engine) {
            copy.tick(due);
        }
        let events: Vec<Event> = std::iter::from_fn(|| copy.poll()).collect();
        let is_ending = |event: &&Event| matches!(event.kind, EventKind::Ended { .. });
        let last_ending = events.iter().rfind(is_ending).map(|event| event.at);
        Trace {
            settled: last_ending.unwrap_or_default().max(last_input),
            end: copy.engine.now(),
            memory: copy.engine.memory().clone(),
            events,
        }
    }

    /// The engine before the script's first line, and the script.
    pub(crate) fn start(&self) -> (&Engine, &Script) {
        (&self.start, &self.script)
    }

    fn rewind(&mut self) {
        self.engine = Engine::clone(&self.start);
        self.fed = 0;
    }
}
