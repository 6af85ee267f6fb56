//! The engine: inputs in, events and a frame out.
//!
//! A fact is validated (`fact`), judged (`arbiter`) and given its place (`admission`, `channels`).
//! What is on show then runs by itself: `plays` and `badges` say when they are next due, `drawing`
//! draws, and `mixer` gives the game its feedback.

mod admission;
mod ahead;
mod arbiter;
mod badges;
mod channels;
mod context;
mod controls;
mod cues;
mod drawing;
mod host_clock;
mod index;
mod inspect;
mod interruption;
mod mixer;
mod outcome;
mod play;
mod plays;
mod shared_scenes;

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

pub use ahead::frames;
pub use inspect::{
    RuleOutcome, Showing, cooldown, explain, last_frame, next_due, probe, run_queues, showing,
    waiting,
};
pub use shared_scenes::SharedScenes;

use crate::event::Event;
use crate::fact::{Fact, Rejected};
use crate::feedback::Feedback;
use crate::frame::Frame;
use crate::input::Input;
use crate::memory::Memory;
use crate::pack::Pack;
use crate::settings::Settings;
use crate::time::Time;
use crate::viewport::Viewport;

/// Decides which facts have earned a moment, and presents each once, for one screen.
///
/// It does no I/O and reads no clock. Give it inputs with their times; then, once for each of the
/// game's frames, [`tick`](Self::tick) it, [`poll`](Self::poll) its events, and draw its
/// [`frame`](Self::frame). An input whose time is earlier than the last one given counts as that
/// one.
///
/// ```
/// use fanfare::{Engine, Fact, Time};
/// use serde_json::json;
///
/// let pack = fanfare::load("craft")?;
/// let mut engine = Engine::new(&pack);
/// let cup = Fact::new("craft", &json!({ "item": "Cup", "band": "fine" }));
/// engine.send(Time::ZERO, cup)?;
/// assert_eq!(engine.announcement(), None);
///
/// engine.tick(Time::from_millis(2000));
/// assert!(engine.frame().text().any(|text| text.contains("Cup")));
/// assert!(engine.announcement().is_some_and(|words| words.contains("Cup")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    cx: context::Context,
    clock: host_clock::HostClock,
    arbiter: arbiter::Arbiter,
    plays: plays::Plays,
    /// Those that wait for room in a channel, oldest first.
    waiting: VecDeque<outcome::Candidate>,
    badges: badges::Badges,
    interruption: Option<interruption::Interruption>,
    pressed_at: Option<Time>,
    drawing: drawing::Drawing,
}

impl Engine {
    /// An engine for the shared stage, or for a game with one player.
    pub fn new(pack: &Pack) -> Self {
        Self {
            cx: context::Context::new(pack),
            clock: host_clock::HostClock::default(),
            arbiter: arbiter::Arbiter::default(),
            plays: plays::Plays::default(),
            waiting: VecDeque::new(),
            badges: badges::Badges::default(),
            interruption: None,
            pressed_at: None,
            drawing: drawing::Drawing::default(),
        }
    }

    /// Makes this one player's phone, and not the stage.
    ///
    /// ```
    /// use fanfare::{Engine, Fact, Time};
    /// use serde_json::json;
    ///
    /// let pack = fanfare::load("party")?;
    /// let role = Fact::new("role", &json!({ "player": "Maya", "role": "imposter" }));
    ///
    /// let mut phone = Engine::new(&pack).with_viewer("Theo");
    /// phone.send(Time::ZERO, role)?;
    /// assert!(phone.frame().is_empty(), "it is private to Maya");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_viewer(mut self, player: &str) -> Self {
        self.cx.viewer = Some(player.into());
        self
    }

    /// Starts from what an earlier engine remembered.
    #[must_use]
    pub fn with_memory(mut self, memory: Memory) -> Self {
        self.cx.memory = memory;
        self
    }

    /// Sends a fact, and returns the play number that its events carry.
    ///
    /// ```
    /// use fanfare::{Engine, Time};
    ///
    /// let pack = fanfare::load("craft")?;
    /// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
    /// let mut engine = Engine::new(&pack);
    /// let play = engine.send(Time::ZERO, cup)?;
    /// assert_eq!(engine.poll().and_then(|event| event.play), Some(play));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A fact that the pack does not allow changes nothing, and is also reported as an event.
    pub fn send(&mut self, now: Time, fact: Fact) -> Result<u64, Rejected> {
        self.at(now, |engine| engine.admit(fact))
    }

    /// Gives any input. What becomes of a fact, or why it is rejected, is told in events.
    ///
    /// ```
    /// use fanfare::{Engine, Input, Time};
    ///
    /// let pack = fanfare::load("craft")?;
    /// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "common" }));
    /// let mut engine = Engine::new(&pack);
    /// engine.send(Time::ZERO, cup)?;
    /// engine.input(Time::from_millis(3000), Input::activate("collect"));
    /// assert_eq!(engine.actions().count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn input(&mut self, now: Time, input: impl Into<Input>) {
        self.at(now, |engine| engine.apply(input.into()));
    }

    /// Moves time on, and does all that is due until then. One long step does what many short
    /// ones would.
    ///
    /// A time more than 500 ms before [`now`](Self::now) is a clock that has started again: all
    /// goes on from where it was, by the new clock. A shorter step back counts as no step.
    ///
    /// ```
    /// use fanfare::{Engine, Time};
    ///
    /// let pack = fanfare::load("craft")?;
    /// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
    /// let mut engine = Engine::new(&pack);
    /// engine.send(Time::from_millis(60_000), cup)?;
    ///
    /// // The next level counts from zero, and the moment plays on.
    /// engine.tick(Time::ZERO);
    /// engine.tick(Time::from_millis(2000));
    /// assert!(engine.actions().eq(["collect"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tick(&mut self, now: Time) {
        self.clock.follow(now, self.cx.now);
        self.run_until(self.clock.to_engine(now));
        self.cx.mixer.note_tick(self.cx.now);
    }

    fn run_until(&mut self, now: Time) {
        let now = now.max(self.cx.now);
        self.follow_changes();
        while let Some(due) = self.next_due().filter(|due| *due <= now) {
            self.move_to(due.max(self.cx.now));
            self.plays.update(|play| play.run(&mut self.cx));
            self.badges.expire(self.cx.now);
            if self.long_press_due() == Some(due) {
                self.pressed_at = None;
                self.skip();
            }
            self.follow_changes();
        }
        self.move_to(now);
    }

    /// Takes the oldest event that is waiting. None is ever dropped, so poll them all.
    ///
    /// ```
    /// use fanfare::{Engine, EventKind, Time};
    ///
    /// let pack = fanfare::load("craft")?;
    /// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
    /// let mut engine = Engine::new(&pack);
    /// engine.send(Time::ZERO, cup)?;
    /// engine.tick(Time::from_millis(2000));
    ///
    /// let mut beats = Vec::new();
    /// while let Some(event) = engine.poll() {
    ///     if let EventKind::Marker { name, .. } = event.kind {
    ///         beats.push(name.to_string());
    ///     }
    /// }
    /// assert_eq!(beats, ["buildup", "reveal", "settle"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn poll(&mut self) -> Option<Event> {
        let mut event = self.cx.events.pop_front()?;
        event.at = self.clock.to_host(event.at);
        Some(event)
    }

    /// What to show now.
    pub fn frame(&mut self) -> &Frame {
        self.draw();
        &self.drawing.frame
    }

    /// What the plays on show ask of the game's camera, clock and objects now. It draws nothing.
    ///
    /// [`Feedback`] has an example.
    pub fn feedback(&mut self) -> &Feedback {
        self.mix()
    }

    /// How far to step the game: the time between the last two [`tick`](Self::tick)s, less what hit
    /// stops and slow motion took of it. So they cost the same at any frame rate.
    ///
    /// ```
    /// use fanfare::{Engine, Fact, Files, Time};
    ///
    /// let pack = fanfare::compile(Files::from_iter([
    ///     ("pack.toml", "format = 1"),
    ///     ("facts/hit.toml", "fields = {}"),
    ///     ("moments/hit.toml", "rule = { on = 'hit', level = 'response' }\ntime = [{ for = '60ms' }]"),
    /// ]))?;
    /// let mut engine = Engine::new(&pack);
    /// engine.tick(Time::ZERO);
    /// engine.send(Time::ZERO, Fact::new("hit", &()))?;
    ///
    /// let steps = [33, 66, 99].map(|millis| {
    ///     engine.tick(Time::from_millis(millis));
    ///     engine.game_delta().as_millis()
    /// });
    /// assert_eq!(steps, [0, 6, 33]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game_delta(&self) -> Duration {
        self.cx.mixer.game_delta()
    }

    /// When the engine next needs [`tick`](Self::tick) and a new frame.
    ///
    /// It is [`now`](Self::now) while the picture or the feedback moves, and `None` when nothing will change until
    /// the next input.
    ///
    /// ```
    /// use fanfare::{Engine, Time};
    ///
    /// let pack = fanfare::load("craft")?;
    /// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
    /// let mut engine = Engine::new(&pack);
    /// assert_eq!(engine.next_wake(), None);
    /// engine.send(Time::ZERO, cup)?;
    /// assert_eq!(engine.next_wake(), Some(engine.now()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_wake(&self) -> Option<Time> {
        if self.is_moving() {
            Some(self.now())
        } else {
            next_due(self)
        }
    }

    /// The latest time that it has been given.
    pub fn now(&self) -> Time {
        self.clock.to_host(self.cx.now)
    }

    /// Whether any interruption is open.
    ///
    /// ```
    /// use fanfare::{Engine, Input, Time};
    ///
    /// let pack = fanfare::load("craft")?;
    /// let mut engine = Engine::new(&pack);
    /// engine.input(Time::ZERO, Input::interrupt_for("menu"));
    /// engine.input(Time::ZERO, Input::interrupt_for("focus"));
    ///
    /// engine.input(Time::ZERO, Input::resume_from("focus"));
    /// assert!(engine.is_interrupted());
    /// engine.input(Time::ZERO, Input::resume_from("menu"));
    /// assert!(!engine.is_interrupted());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_interrupted(&self) -> bool {
        self.interruption.is_some()
    }

    /// The inputs that would open the same interruptions in another engine.
    pub fn interruptions(&self) -> impl Iterator<Item = Input> {
        self.interruption.iter().flat_map(|open| open.inputs())
    }

    /// The ids of the actions now on offer.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        let shown = self.plays.iter().filter(|_| self.interruption.is_none());
        let offers = shown.flat_map(|play| play.offers(self.cx.now));
        offers.map(|offer| &*offer.action)
    }

    /// What a screen reader was last told. Each telling is also an event.
    pub fn announcement(&self) -> Option<&str> {
        self.cx.announcement.as_deref()
    }

    /// The pack that it plays.
    pub fn pack(&self) -> &Pack {
        &self.cx.pack
    }

    /// The settings as they now stand.
    pub fn settings(&self) -> &Settings {
        &self.cx.settings
    }

    /// The drawing area, which converts positions to the stage's units and back.
    pub fn viewport(&self) -> Viewport {
        self.cx.viewport
    }

    /// What the game should save, for [`with_memory`](Self::with_memory).
    pub fn memory(&self) -> &Memory {
        &self.cx.memory
    }

    /// What is due at a time happens before its input, and what the input makes due, at once.
    fn at<T>(&mut self, now: Time, act: impl FnOnce(&mut Self) -> T) -> T {
        let now = self.clock.to_engine(now);
        self.run_until(now);
        let answer = act(self);
        self.run_until(now);
        answer
    }

    /// Does what waits on a play's start, reveal or end.
    fn follow_changes(&mut self) {
        if self.interruption.is_none() {
            self.fill_channels();
            self.badges.release(&self.plays, &mut self.cx);
        }
        if self.cx.mixer.targets.has_news {
            self.cx.mixer.targets.sample(&self.plays, self.cx.now);
        }
    }

    fn next_due(&self) -> Option<Time> {
        if self.interruption.is_some() {
            return None;
        }
        let (plays, badges) = (self.plays.next_due(), self.badges.next_due());
        [plays, badges, self.long_press_due()]
            .into_iter()
            .flatten()
            .min()
    }

    fn long_press_due(&self) -> Option<Time> {
        Some(self.pressed_at?.after(self.cx.data().policy.long_press))
    }
}

impl fmt::Debug for Engine {
    /// Leaves out the pack, which is large, and the facts, which may be private.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Engine")
            .field("pack", &self.cx.data().name)
            .field("viewer", &self.cx.viewer)
            .field("now", &self.now())
            .finish_non_exhaustive()
    }
}
