//! The evening as a whole: who is here, what is being played, and what has just happened.

mod commands;
mod flow;
mod roster;
mod view;

use std::collections::BTreeSet;

use fanfare::{Fact, Id};
use fastrand::Rng;
use serde_json::Value;

use crate::deck::{Decks, Limits};
use crate::protocol::Game;
use crate::refusal::Verdict;
use crate::rules::alibi::Alibi;
use crate::rules::consent::Consent;
use crate::rules::poll::Poll;
use crate::rules::relay::Relay;
use crate::rules::{Points, Score};
use crate::{Millis, Name};
use roster::Roster;

/// The room is invited to Pulse Rush after this many sets. It may play it sooner.
const SETS_TO_INVITE: usize = 3;

#[derive(Clone, Copy)]
pub struct Options {
    /// In a set of Party Mix.
    pub rounds: usize,
    pub leg_seconds: u64,
    /// Fixes the order of the prompts.
    pub seed: u64,
}

/// An outcome for the engine on each device to present.
#[derive(Clone)]
pub struct Outcome {
    pub fact: Fact,
    pub is_for_phones: bool,
}

enum Phase {
    Menu,
    Poll(Poll),
    Alibi(Alibi),
    Standings,
    Invitation,
    Relay(Relay),
    QuietResult,
    Encore(Consent),
}

/// A run of rounds: a set of Party Mix, or the quieter finale.
struct Run {
    game: Game,
    round: usize,
    rounds: usize,
    /// The quieter finale starts everyone from nothing, and leaves Party Mix's scores alone.
    finale_points: Points,
}

impl Run {
    fn finale_scores(&self) -> Vec<Score> {
        let score = |(name, score): (&Name, &usize)| Score {
            name: name.clone(),
            score: *score,
        };
        self.finale_points.iter().map(score).collect()
    }
}

pub struct Room {
    options: Options,
    /// Tells this evening's outcomes from those that a browser remembers of another.
    session: String,
    rng: Rng,
    decks: Decks,
    limits: Limits,
    roster: Roster,
    phase: Phase,
    run: Option<Run>,
    sets_completed: usize,
    is_invited: bool,
    last_leader: Option<Name>,
    /// The quotes that their authors agreed to keep.
    kept: Vec<Value>,
    /// Counts the games begun or left.
    game: u32,
    /// Counts the screens shown.
    screen: u32,
    screen_name: &'static str,
    /// Who is ready to leave this screen.
    ready: BTreeSet<Name>,
    /// What has happened on this screen.
    outcomes: Vec<Outcome>,
    unsent: Vec<Outcome>,
}

impl Room {
    pub fn new(options: Options, session: String) -> Self {
        Self {
            options,
            session,
            rng: Rng::with_seed(options.seed),
            decks: Decks::default(),
            limits: Limits::default(),
            roster: Roster::default(),
            phase: Phase::Menu,
            run: None,
            sets_completed: 0,
            is_invited: false,
            last_leader: None,
            kept: Vec::new(),
            game: 0,
            screen: 0,
            screen_name: "menu",
            ready: BTreeSet::new(),
            outcomes: Vec::new(),
            unsent: Vec::new(),
        }
    }

    /// Seats a player, and gives their name as it will be shown.
    pub fn join(&mut self, name: &str) -> Verdict<Name> {
        self.roster.join(name)
    }

    pub fn is_seated(&self, name: &str) -> bool {
        self.roster.seats.iter().any(|seat| seat.name == name)
    }

    pub fn connected(&mut self, name: &str) {
        self.roster.set_link(name, None);
    }

    pub fn disconnected(&mut self, name: &str, now: Millis) {
        self.roster.set_link(name, Some(now));
    }

    /// The outcomes since the last call, each given once.
    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.unsent)
    }

    /// What a device that has just connected should show, still and in silence.
    pub fn replay(&self) -> Option<Outcome> {
        let mut outcome = self.outcomes.last()?.clone();
        outcome.fact = outcome.fact.replay(true);
        Some(outcome)
    }

    fn present(&mut self, kind: &str, data: &Value) {
        let id = Id::new()
            .session(&self.session)
            .game(self.game)
            .round(self.screen)
            .outcome(self.outcomes.len());
        let outcome = Outcome {
            fact: Fact::new(kind, data).id(id).set(self.game),
            // The invitation's choices are the host's, and nothing may cover an actor's prompt.
            is_for_phones: !matches!(kind, "pulse-rush-offer" | "answer"),
        };
        self.outcomes.push(outcome.clone());
        self.unsent.push(outcome);
    }
}
