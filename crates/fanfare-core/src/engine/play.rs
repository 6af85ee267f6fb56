//! The life of one moment on show: live, settled, leaving, gone.

mod feedback;
mod pace;

use std::sync::Arc;

use super::channels::StackPlace;
use super::context::Context;
use super::cues::{self, Jump};
use super::outcome::Candidate;
use crate::event::{Ending, EventKind};
use crate::time::Time;
use crate::timeline::{Cue, Offer, Scene, Score, SequenceStep};

#[derive(Clone, Debug)]
pub(super) struct Play {
    pub candidate: Candidate,
    /// What is drawn and spoken.
    pub scene: Arc<Scene>,
    /// The scene as first staged. Its score keeps the time, so that staging again moves no beat.
    timing: Arc<Scene>,
    /// In a channel that stacks or queues.
    pub place: Option<StackPlace>,
    phase: Phase,
    motion: Motion,
    pace: pace::Pace,
    /// Present while it drives the game.
    driving: Option<feedback::Driving>,
    /// Index into the score's cues; once leaving, into its exit cues.
    next_cue: usize,
    next_step: usize,
    is_spoken: bool,
    /// Whether it has been drawn, live or still, and has not left.
    is_on_show: bool,
    /// The time of `next_task`, kept because every step of the engine asks every play.
    due: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// Not yet shown settled, and waiting to be.
    Held,
    Live,
    Settled {
        until: Option<Time>,
    },
    Leaving {
        since: Time,
    },
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Motion {
    Full,
    /// Reduced motion opened it on its settled frame, so it can never go back to its build-up.
    Opened,
    /// A `still` decision.
    Still,
}

/// What a play does by itself. Those of one time happen in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Cue,
    SlowGame,
    Speak,
    EndStep,
    Finish,
    Leave,
    Vanish,
}

impl Play {
    /// Stages a play, which then waits to be started or shown still.
    pub fn new(candidate: Candidate, cx: &Context) -> Self {
        let scene = candidate.stage(cx);
        // A replay's markers fired when it first played, here or before the reconnect.
        let is_replay = candidate.outcome.is_replay;
        Self {
            next_cue: if is_replay { scene.score.cues.len() } else { 0 },
            candidate,
            timing: scene.clone(),
            scene,
            phase: Phase::Held,
            motion: Motion::Full,
            place: None,
            pace: pace::Pace::new(0.0, cx.now, 1.0),
            driving: None,
            is_on_show: false,
            next_step: 0,
            is_spoken: false,
            due: None,
        }
    }

    pub fn score(&self) -> &Score {
        &self.timing.score
    }

    pub fn is_live(&self) -> bool {
        self.phase == Phase::Live
    }

    pub fn is_held(&self) -> bool {
        self.phase == Phase::Held
    }

    pub fn is_gone(&self) -> bool {
        self.phase == Phase::Gone
    }

    /// Whether it has its lane, and has not begun to leave.
    pub fn is_present(&self) -> bool {
        !matches!(self.phase, Phase::Leaving { .. } | Phase::Gone)
    }

    pub fn is_spoken(&self) -> bool {
        self.is_spoken
    }

    pub fn is_skippable(&self, cx: &Context) -> bool {
        self.is_live() && self.candidate.lane.is_stage() && cx.may_skip(self.candidate.moment)
    }

    pub fn due(&self) -> Option<Time> {
        self.due
    }

    /// Milliseconds into the score.
    pub fn time(&self, now: Time) -> f64 {
        self.pace.score_time(now)
    }

    /// Milliseconds into the exit.
    pub fn exit_time(&self, now: Time) -> Option<f64> {
        match self.phase {
            Phase::Leaving { since } => Some(now.since(since)),
            _ => None,
        }
    }

    /// Whether it is drawn at its score's `still`.
    pub fn is_frozen(&self, cx: &Context) -> bool {
        cx.settings.reduced_motion
            || self.motion == Motion::Still
            || (self.motion == Motion::Opened && self.is_live())
    }

    pub fn offers(&self, now: Time) -> impl Iterator<Item = &Offer> {
        let is_whole = !self.is_live() || self.motion != Motion::Full;
        let offers = self.score().offers.iter();
        offers.filter(move |offer| self.is_present() && (is_whole || offer.from <= self.time(now)))
    }

    pub fn start(&mut self, cx: &mut Context) {
        cx.memory.expect_to_see();
        self.is_on_show = true;
        self.pace = pace::Pace::new(0.0, cx.now, self.wanted_speed(cx));
        self.start_feedback(cx);
        self.enter(Phase::Live);
        if cx.settings.reduced_motion {
            self.open(Jump::Open, cx);
        }
    }

    pub fn show_still(&mut self, cx: &mut Context) {
        self.pass(f64::INFINITY, Jump::Resume, cx);
        self.speak(cx);
        (self.motion, self.is_on_show) = (Motion::Still, true);
        self.stop_feedback(cx);
        // One that clears as soon as it settles would otherwise never be seen.
        let stay = self.hold(cx).map(|hold| hold.max(self.score().duration));
        let until = stay.map(|stay| cx.now.after(stay));
        self.enter(Phase::Settled { until });
    }

    /// Does all that is due now.
    pub fn run(&mut self, cx: &mut Context) {
        while self.due.is_some_and(|due| due <= cx.now)
            && let Some((_, task)) = self.next_task()
        {
            match task {
                Task::Cue => {
                    let cue = &self.remaining_cues()[0].kind;
                    cx.cue_at_speed(&self.candidate.outcome, cue, self.speed());
                    self.next_cue += 1;
                }
                Task::SlowGame => self.slow_game(cx),
                Task::Speak => self.speak(cx),
                Task::EndStep => {
                    if let Some(moment) = self.step().and_then(|step| step.moment) {
                        cx.remember_seen(moment);
                    }
                    self.next_step += 1;
                }
                Task::Finish => {
                    cx.remember_seen(self.candidate.moment);
                    self.settle(Ending::Finished, cx);
                }
                Task::Leave => {
                    self.dismiss(cx);
                    if self.motion == Motion::Still {
                        self.next_cue = usize::MAX;
                    }
                }
                Task::Vanish => self.leave(cx),
            }
            self.reschedule();
        }
    }

    pub fn skip_if_allowed(&mut self, cx: &mut Context) {
        if self.is_skippable(cx) {
            self.skip(cx);
        }
    }

    pub fn skip(&mut self, cx: &mut Context) {
        if self.is_live() {
            self.pass(f64::INFINITY, Jump::Skip, cx);
            self.speak(cx);
            self.settle(Ending::Skipped, cx);
        }
    }

    /// Jumps to the end of the current step, if it has one and may.
    pub fn advance(&mut self, cx: &mut Context) {
        let may_cut = |step: &&SequenceStep| step.moment.is_none_or(|moment| cx.may_skip(moment));
        let step = self.step().filter(|_| self.is_skippable(cx));
        match step.filter(may_cut).map(|step| step.end) {
            Some(end) if end >= self.score().duration => self.skip(cx),
            Some(end) => {
                self.pass(end, Jump::Skip, cx);
                self.jump_to(end, self.speed(), cx);
                self.next_step += 1;
                self.reschedule();
            }
            None => {}
        }
    }

    /// Begins the exit of a play that has settled.
    pub fn dismiss(&mut self, cx: &mut Context) {
        if matches!(self.phase, Phase::Settled { .. }) {
            self.next_cue = 0;
            self.enter(Phase::Leaving { since: cx.now });
            if cx.settings.reduced_motion {
                self.reduce_motion(cx);
            }
        }
    }

    /// Applies reduced motion to a play that is under way.
    pub fn reduce_motion(&mut self, cx: &mut Context) {
        match self.phase {
            // The build-up must not sound on under the payoff.
            Phase::Live if cues::has_payoff(self.remaining_cues()) => self.open(Jump::Skip, cx),
            Phase::Live => self.open(Jump::Open, cx),
            Phase::Leaving { .. } => {
                if self.motion != Motion::Still {
                    self.pass(f64::INFINITY, Jump::Open, cx);
                }
                self.leave(cx);
            }
            _ => {}
        }
    }

    pub fn supersede(&mut self, cx: &mut Context) {
        if self.is_live() {
            self.pass(f64::INFINITY, Jump::Supersede, cx);
            self.report(Ending::Superseded, cx);
        }
        self.leave(cx);
    }

    pub fn cancel(&mut self, cx: &mut Context) {
        self.interrupt(cx);
        self.leave(cx);
    }

    /// Silences it. Only a result that has a stage waits to be shown again.
    pub fn interrupt(&mut self, cx: &mut Context) {
        if !self.is_held() {
            cx.emit(Some(&self.candidate.outcome), EventKind::Silence);
        }
        self.stop_feedback(cx);
        if self.is_live() {
            self.report(Ending::Cancelled, cx);
            self.enter(Phase::Held);
        }
        if !self.candidate.lane.is_stage() || !self.is_present() {
            self.leave(cx);
        }
    }

    /// Takes on the markers that a held play of the same outcome and moment still owes.
    pub fn inherit(&mut self, earlier: &Self) {
        self.next_cue = earlier.next_cue;
    }

    fn open(&mut self, jump: Jump, cx: &mut Context) {
        self.pass(f64::INFINITY, jump, cx);
        self.speak(cx);
        self.motion = Motion::Opened;
        self.reschedule();
    }

    fn settle(&mut self, how: Ending, cx: &mut Context) {
        self.jump_to(self.score().duration, 1.0, cx);
        self.report(how, cx);
        let until = self.hold(cx).map(|hold| cx.now.after(hold));
        self.enter(Phase::Settled { until });
    }

    /// In a stack or a queue, one that asks nothing of the player makes way by itself.
    fn hold(&self, cx: &Context) -> Option<f64> {
        let waits = self.candidate.rule(cx).modal || !self.score().offers.is_empty();
        let usual = (self.place.is_some() && !waits).then_some(cx.data().policy.badge_time);
        self.score().hold.or(usual)
    }

    fn leave(&mut self, cx: &mut Context) {
        self.stop_feedback(cx);
        if std::mem::take(&mut self.is_on_show) {
            let moment = cx.index.names[self.candidate.moment].clone();
            cx.emit(Some(&self.candidate.outcome), EventKind::Left { moment });
        }
        self.enter(Phase::Gone);
    }

    fn report(&self, how: Ending, cx: &mut Context) {
        let moment = cx.index.names[self.candidate.moment].clone();
        let ended = EventKind::Ended { moment, how };
        cx.emit(Some(&self.candidate.outcome), ended);
    }

    fn speak(&mut self, cx: &mut Context) {
        if !self.is_spoken {
            self.is_spoken = true;
            cx.speak(&self.candidate.outcome, &self.scene.score.result);
        }
    }

    /// Jumps over the cues that lie before `end`.
    fn pass(&mut self, end: f64, jump: Jump, cx: &mut Context) {
        let remaining = self.remaining_cues();
        let count = remaining.partition_point(|cue| cue.at < end);
        cues::pass(&remaining[..count], jump, &self.candidate.outcome, cx);
        self.next_cue += count;
    }

    fn jump_to(&mut self, time: f64, speed: f64, cx: &mut Context) {
        self.pace = pace::Pace::new(time, cx.now, speed);
        self.pass_slows(time, cx);
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.reschedule();
    }

    fn reschedule(&mut self) {
        self.due = self.next_task().map(|(time, _)| time);
    }

    fn step(&self) -> Option<&SequenceStep> {
        self.score().steps.get(self.next_step)
    }

    pub fn remaining_cues(&self) -> &[Cue] {
        let cues = match self.phase {
            Phase::Leaving { .. } => &self.score().exit_cues,
            _ => &self.score().cues,
        };
        cues.get(self.next_cue..).unwrap_or_default()
    }

    fn next_task(&self) -> Option<(Time, Task)> {
        let score = self.score();
        let cue = self.remaining_cues().first().map(|cue| (cue.at, Task::Cue));
        match self.phase {
            Phase::Live => {
                let speak = (!self.is_spoken).then_some((score.result.at, Task::Speak));
                let step = self.step().map(|step| (step.end, Task::EndStep));
                let slow = self.next_slow().map(|slow| (slow.at, Task::SlowGame));
                let tasks = [cue, slow, speak, step, Some((score.duration, Task::Finish))];
                let on_clock =
                    |(at, task): (f64, Task)| (self.pace.engine_time(at.min(score.duration)), task);
                tasks.into_iter().flatten().map(on_clock).min()
            }
            Phase::Settled { until } => until.map(|until| (until, Task::Leave)),
            Phase::Leaving { since } => {
                let (at, task) = cue.unwrap_or((score.exit, Task::Vanish));
                Some((since.after(at.min(score.exit)), task))
            }
            Phase::Held | Phase::Gone => None,
        }
    }
}
