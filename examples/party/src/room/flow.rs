//! How one screen leads to the next, and the fact that each opens with.

use serde_json::{Value, json};

use super::{Phase, Room, Run, SETS_TO_INVITE};
use crate::protocol::Game;
use crate::refusal::{Refusal, Verdict, require};
use crate::rules::alibi::Alibi;
use crate::rules::consent::Consent;
use crate::rules::poll::Poll;
use crate::rules::relay::Relay;
use crate::rules::{Points, sole_leader};
use crate::{Millis, Name};

const QUIET_ROUNDS: usize = 3;

fn fewest_players(game: Game) -> usize {
    // Of two writers, each could vote only for the other.
    if game == Game::AlibiClub { 3 } else { 2 }
}

impl Room {
    /// Does whatever has come due.
    pub fn tick(&mut self, now: Millis) {
        self.roster.tick(now);
        self.arrive();
        let present = self.roster.present();
        let is_complete = match &mut self.phase {
            Phase::Poll(poll) => poll.is_complete(&present),
            Phase::Alibi(alibi) => alibi.is_complete(&present),
            Phase::Relay(relay) => {
                relay.tick(now);
                if relay.is_over() {
                    self.return_to_menu();
                }
                false
            }
            _ => false,
        };
        if is_complete {
            self.close_round().expect("a complete round is open");
        }
        self.arrive();
    }

    pub(super) fn play(&mut self, game: Game) -> Verdict {
        let is_from_menu = matches!(self.phase, Phase::Menu);
        match game {
            Game::PulseRush => self.begin_relay(self.roster.present()),
            Game::ActItOut => self.begin_relay(Vec::new()),
            Game::QuieterFinale => self.begin_run(game, QUIET_ROUNDS)?,
            Game::ReadTheRoom | Game::AlibiClub => self.begin_run(game, self.options.rounds)?,
        }
        self.game += 1;
        self.arrive();
        // The invitation has had a ceremony of its own.
        if is_from_menu && game == Game::PulseRush {
            let data = json!({ "title": "Pulse Rush", "by_host": true, "safe_boundary": true });
            self.present("transition", &data);
        }
        Ok(())
    }

    fn begin_relay(&mut self, players: Vec<Name>) {
        let relay = Relay::new(players, self.limits.clone(), self.options.leg_seconds);
        self.phase = Phase::Relay(relay);
    }

    fn begin_run(&mut self, game: Game, rounds: usize) -> Verdict {
        self.require_playable(game, rounds)?;
        self.run = Some(Run {
            game,
            round: 0,
            rounds,
            finale_points: Points::new(),
        });
        self.begin_round()
    }

    fn require_playable(&self, game: Game, rounds: usize) -> Verdict {
        let fewest = fewest_players(game);
        require(
            self.roster.present().len() >= fewest,
            Refusal::TooFewPlayers(fewest),
        )?;
        let deck = match game {
            Game::AlibiClub => &self.decks.alibis,
            _ => &self.decks.votes,
        };
        require(deck.left(&self.limits).len() >= rounds, Refusal::DeckSpent)
    }

    pub(super) fn begin_round(&mut self) -> Verdict {
        let game = self.run.as_ref().ok_or(Refusal::Stale)?.game;
        self.require_playable(game, 1)?;
        let (present, limits, rng) = (self.roster.present(), &self.limits, &mut self.rng);
        if let Some(run) = &mut self.run {
            run.round += 1;
            run.rounds = run.rounds.max(run.round);
            for name in &present {
                run.finale_points.entry(name.clone()).or_default();
            }
        }
        self.phase = match game {
            Game::AlibiClub => {
                Phase::Alibi(Alibi::new(self.decks.alibis.draw(limits, rng)?, present))
            }
            _ => Phase::Poll(Poll::new(self.decks.votes.draw(limits, rng)?, present)),
        };
        Ok(())
    }

    pub(super) fn is_round_open(&self) -> bool {
        match &self.phase {
            Phase::Poll(poll) => poll.is_open(),
            Phase::Alibi(alibi) => alibi.is_open(),
            _ => false,
        }
    }

    pub(super) fn close_round(&mut self) -> Verdict {
        match &mut self.phase {
            Phase::Poll(poll) => {
                poll.close()?;
                let earned = poll.predictors().into_iter().map(|name| (name.clone(), 1));
                let earned = earned.collect();
                self.award(earned);
                Ok(())
            }
            Phase::Alibi(alibi) => alibi.close(&mut self.rng),
            _ => Err(Refusal::Stale),
        }
    }

    fn award(&mut self, earned: Points) {
        let Some(run) = &mut self.run else { return };
        for (name, points) in earned {
            if run.game == Game::QuieterFinale {
                *run.finale_points.entry(name).or_default() += points;
            } else if let Some(seat) = self.roster.seat(&name) {
                seat.score += points;
            }
        }
    }

    pub(super) fn move_on(&mut self) -> Verdict {
        require(!self.is_round_open(), Refusal::Stale)?;
        let present = self.roster.present();
        match &mut self.phase {
            Phase::Alibi(alibi) if !alibi.is_over() => alibi.next(),
            Phase::Poll(_) | Phase::Alibi(_) => self.end_round()?,
            Phase::Standings if self.sets_completed >= SETS_TO_INVITE && !self.is_invited => {
                self.return_to_menu();
                self.is_invited = true;
                self.phase = Phase::Invitation;
            }
            Phase::Standings | Phase::Invitation => self.return_to_menu(),
            Phase::Relay(relay) => relay.next(&self.decks.charades, &present, &mut self.rng)?,
            Phase::QuietResult => match self.require_playable(Game::QuieterFinale, 1) {
                Ok(()) => self.phase = Phase::Encore(Consent::new(present)),
                Err(_) => self.return_to_menu(),
            },
            Phase::Menu | Phase::Encore(_) => return Err(Refusal::Stale),
        }
        Ok(())
    }

    fn end_round(&mut self) -> Verdict {
        let run = self.run.as_ref().ok_or(Refusal::Stale)?;
        if run.round < run.rounds {
            return self.begin_round();
        }
        if run.game == Game::QuieterFinale {
            self.phase = Phase::QuietResult;
        } else {
            self.sets_completed += 1;
            self.phase = Phase::Standings;
        }
        Ok(())
    }

    pub(super) fn return_to_menu(&mut self) {
        self.game += 1;
        self.run = None;
        self.phase = Phase::Menu;
    }

    /// Notices a new screen. It runs once for each, so each outcome is scored and told once.
    fn arrive(&mut self) {
        let name = match &self.phase {
            Phase::Menu => "menu",
            Phase::Poll(poll) => poll.screen(),
            Phase::Alibi(alibi) => alibi.screen(),
            Phase::Standings => "standings",
            Phase::Invitation => "invitation",
            Phase::Relay(relay) => relay.screen(),
            Phase::QuietResult => "quiet-result",
            Phase::Encore(_) => "encore",
        };
        if name == self.screen_name {
            return;
        }
        self.screen += 1;
        self.screen_name = name;
        self.ready.clear();
        self.outcomes.clear();
        if let Some((kind, data)) = self.opening() {
            self.present(kind, &data);
        }
        match &self.phase {
            // Points that came sooner would tell who wrote what.
            Phase::Alibi(alibi) if alibi.is_over() => {
                let earned = alibi.points().map(|(name, votes)| (name.clone(), votes));
                self.award(earned.collect());
            }
            Phase::Standings => {
                let scores = self.roster.scores().into_iter();
                let leader = sole_leader(scores.map(|total| (total.name, total.score)));
                self.last_leader = leader.or(self.last_leader.take());
            }
            _ => {}
        }
    }

    fn opening(&self) -> Option<(&'static str, Value)> {
        let finale_scores = self.run.as_ref().map(Run::finale_scores);
        match &self.phase {
            Phase::Menu => None,
            Phase::Poll(poll) => (!poll.is_open()).then(|| ("vote", poll.count())),
            Phase::Alibi(alibi) => alibi.reveal(),
            Phase::Relay(relay) => relay.reveal(),
            Phase::Standings => {
                let data =
                    json!({ "teams": self.roster.scores(), "last_leader": self.last_leader });
                Some(("standings", data))
            }
            Phase::Invitation => {
                let data = json!({
                    "sets_completed": self.sets_completed,
                    "safe_boundary": true,
                    "seconds": self.options.leg_seconds,
                });
                Some(("pulse-rush-offer", data))
            }
            Phase::QuietResult => Some(("finale", json!({ "teams": finale_scores }))),
            Phase::Encore(_) => {
                let data = json!({ "game": "the quieter finale", "teams": finale_scores });
                Some(("encore-offer", data))
            }
        }
    }
}
