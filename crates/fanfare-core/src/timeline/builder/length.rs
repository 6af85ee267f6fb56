//! How long a moment lasts, and which of its frames stands for it in reduced motion.

use super::score::{beat, beats};
use super::{SceneBuilder, Scope};
use crate::pack::{Composition, Moment};
use crate::timeline::Overrun;
use crate::timeline::clock::{Clock, Span, hangs_on_exit};
use crate::timeline::content::Role;
use crate::timeline::node::Node;

pub(super) const LONGEST_PLAY: f64 = 600_000.0;

/// When the things built so far come to an end.
#[derive(Clone, Copy, Default)]
pub(super) struct Ends {
    /// Of all motion and cues. What never ends counts by its start.
    motion: f64,
    /// The last sound, haptic or duck.
    cue: Overrun,
    has_text: bool,
    lasting: Lasting,
}

/// What is known of the layers that stay in sight.
#[derive(Clone, Copy, Default)]
pub(super) struct Lasting {
    /// The last time at which one appears, or reaches a final value.
    arrival: Overrun,
    has_text: bool,
}

impl SceneBuilder<'_> {
    /// As its author states it: the `duration`, or else the beat `settle`.
    pub(super) fn stated_duration(&self, body: &Composition, scope: &Scope) -> Option<f64> {
        let stated = self.timing(body, scope).duration();
        let stated = stated.or_else(|| beat(body, scope, "settle"))?;
        if stated > LONGEST_PLAY {
            let message = format!("the moment lasts past the limit of {LONGEST_PLAY} ms");
            self.pass_limit(body.place, message);
        }
        Some(libm::round(stated.clamp(0.0, LONGEST_PLAY)))
    }

    /// That of a moment that states none, once it is built: through its motion, and through its
    /// last beat or, with no beat, the top of its budget.
    pub(super) fn natural_duration(
        &self,
        moment: &Moment,
        body: &Composition,
        scope: &Scope,
    ) -> f64 {
        let times = beats(body, scope).map(|(_, at)| at);
        let last_beat = times.filter(|at| !hangs_on_exit(*at)).reduce(f64::max);
        let least = last_beat.unwrap_or_else(|| self.top_of_budget(moment));
        if least > LONGEST_PLAY {
            let message = format!("the moment lasts past the limit of {LONGEST_PLAY} ms");
            self.pass_limit(body.place, message);
        }
        let motion = self.ends.borrow().motion;
        libm::round(least.max(motion).clamp(0.0, LONGEST_PLAY))
    }

    pub(super) fn top_of_budget(&self, moment: &Moment) -> f64 {
        let of_level = self.pack.policy.budgets.get(&moment.level).copied();
        moment.budget.or(of_level).map_or(1000.0, |[_, most]| most)
    }

    /// That of a moment that another plays. One that states none is built aside, to be measured.
    pub fn guest_duration(&self, moment: &Moment, body: &Composition, scope: &Scope) -> f64 {
        if let Some(stated) = self.stated_duration(body, scope) {
            return stated;
        }
        let alone = Scope {
            offset: 0.0,
            exit: None,
            settles: f64::INFINITY,
            window: Span::ALWAYS,
            ..scope.clone()
        };
        let (scene, ends, moves) = (self.scene.take(), self.ends.take(), self.moves.take());
        let spent = self.spent.get();
        self.body(body, &alone);
        let duration = self.natural_duration(moment, body, &alone);
        self.spent.set(spent);
        self.moves.replace(moves);
        self.ends.replace(ends);
        for warning in self.scene.replace(scene).warnings {
            self.warn(warning.place, warning.fault);
        }
        duration
    }

    /// Notes that something happens over a span, as far as it lies in the window.
    pub fn lasts_through(&self, span: Span, window: Span) {
        let span = span.within(window);
        let is_ever_seen = span.start <= span.end && span.start <= LONGEST_PLAY;
        let end = if span.end <= LONGEST_PLAY {
            span.end
        } else {
            span.start
        };
        if is_ever_seen {
            let motion = &mut self.ends.borrow_mut().motion;
            *motion = motion.max(end);
        }
    }

    /// Notes that a layer appears, or that one of its values becomes final.
    pub fn arrives(&self, at: f64, place: usize, window: Span) {
        if is_lasting(window) && at <= LONGEST_PLAY {
            self.ends.borrow_mut().lasting.arrival.extend(at, place);
        }
    }

    pub(super) fn is_heard(&self, at: f64, place: usize) {
        if at <= LONGEST_PLAY {
            self.ends.borrow_mut().cue.extend(at, place);
        }
    }

    /// Builds a layer, and forgets its arrivals and its children's if it ends out of sight.
    pub(super) fn watch(&self, window: Span, build: impl FnOnce() -> Option<Node>) -> Option<Node> {
        let before = self.ends.borrow().lasting;
        let node = build();
        let at_last = Clock::at(LONGEST_PLAY);
        let stays = node.as_ref().is_some_and(|node| {
            is_lasting(node.shown.within(window))
                && node.opacity.at(&at_last) > 0.0
                && node.scale.at(&at_last) != 0.0
        });
        let is_text = node
            .as_ref()
            .is_some_and(|node| node.content.role() == Role::Text);
        let ends = &mut *self.ends.borrow_mut();
        ends.has_text |= is_text;
        ends.lasting.has_text |= is_text;
        if !stays {
            ends.lasting = before;
        }
        node
    }

    /// What moves until the moment leaves by itself, as a timer does, has no final value to show.
    pub(super) fn forget_countdown(&self, duration: f64, hold: Option<f64>) {
        let arrival = &mut self.ends.borrow_mut().lasting.arrival;
        if hold.is_some_and(|hold| hold > 0.0 && arrival.until >= duration + hold) {
            *arrival = Overrun::default();
        }
    }

    /// The time of the frame that reduced motion shows, unless the author chooses it.
    pub(super) fn usual_still(&self, duration: f64, vanishes: bool, is_stated: bool) -> f64 {
        let ends = self.ends.borrow();
        let loses_its_words = !is_stated && ends.has_text && !ends.lasting.has_text;
        if vanishes || loses_its_words {
            // It has usually faded by its end, so its middle stands for it.
            duration / 2.0
        } else {
            duration.max(ends.lasting.arrival.until)
        }
    }

    /// The latest thing that comes after the moment has settled, ornaments apart.
    pub(super) fn overrun(&self, duration: f64) -> Option<Overrun> {
        let ends = self.ends.borrow();
        let mut latest = ends.lasting.arrival;
        latest.extend(ends.cue.until, ends.cue.place);
        (libm::round(latest.until) > duration).then_some(latest)
    }
}

fn is_lasting(window: Span) -> bool {
    window.start <= LONGEST_PLAY && window.end > LONGEST_PLAY
}

impl Overrun {
    fn extend(&mut self, until: f64, place: usize) {
        if until > self.until {
            *self = Self { place, until };
        }
    }
}
