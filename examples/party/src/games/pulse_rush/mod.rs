//! Pulse Rush: two teams act prompts out, in legs of equal length. Only a leg is timed.

mod view;

use fastrand::Rng;
use serde_json::{Value, json};

use super::consent::{Consent, Decision};
use super::leg::Leg;
use crate::deck::{Card, Deck, Limits};
use crate::refusal::{Refusal, Verdict, require};
use crate::{Millis, Name, Viewer};

const TEAMS: [&str; 2] = ["Otters", "Herons"];
/// Each team needs one to act and one to guess.
const FEWEST_PHONES: usize = 4;

enum Step {
    Setup,
    /// The first team is about to play.
    Ready,
    Playing(Leg),
    /// The leg that has just ended.
    Time(Leg),
    Overtime(Consent),
    Result,
    Rematch(Consent),
    Over,
}

pub struct Relay {
    /// Empty on a shared device.
    players: Vec<Name>,
    /// A player who is on neither team. With none, the host operates.
    operator: Option<Name>,
    /// Its own copy, so that the room's are intact afterwards.
    limits: Limits,
    leg_seconds: u64,
    is_overtime: bool,
    step: Step,
    hands: [Vec<Card>; 2],
    scores: [usize; 2],
    past: Vec<[usize; 2]>,
}

impl Relay {
    /// With too few `players` for two teams, it is played on the shared device.
    pub fn new(mut players: Vec<Name>, limits: Limits, leg_seconds: u64) -> Self {
        if players.len() < FEWEST_PHONES {
            players.clear();
        }
        Self {
            operator: players.last().filter(|_| players.len() % 2 == 1).cloned(),
            players,
            limits,
            leg_seconds,
            is_overtime: false,
            step: Step::Setup,
            hands: Default::default(),
            scores: [0; 2],
            past: Vec::new(),
        }
    }

    pub fn screen(&self) -> &'static str {
        match self.step {
            Step::Setup => "relay-setup",
            Step::Ready => "relay-ready",
            Step::Playing(_) => "relay-leg",
            Step::Time(_) => "relay-time",
            Step::Overtime(_) => "relay-overtime",
            Step::Result => "relay-result",
            Step::Rematch(_) => "relay-rematch",
            Step::Over => "relay-over",
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.step, Step::Over)
    }

    pub fn is_result(&self) -> bool {
        matches!(self.step, Step::Result)
    }

    fn members(&self, team: usize) -> Vec<&Name> {
        let playing = (self.players.iter()).filter(|name| Some(*name) != self.operator.as_ref());
        playing.skip(team).step_by(2).collect()
    }

    fn overtime_seconds(&self) -> u64 {
        self.leg_seconds.div_ceil(2)
    }

    fn seconds(&self) -> u64 {
        if self.is_overtime {
            self.overtime_seconds()
        } else {
            self.leg_seconds
        }
    }

    /// The host is neutral too, and stands in when an operator's phone fails.
    pub fn require_operator(&self, viewer: &Viewer) -> Verdict {
        let is_neutral = viewer.name().is_none() || viewer.name() == self.operator.as_deref();
        require(is_neutral, Refusal::OperatorOnly)
    }

    pub fn appoint(&mut self, operator: Option<Name>) -> Verdict {
        require(matches!(self.step, Step::Setup), Refusal::Stale)?;
        if let Some(name) = &operator {
            require(self.players.contains(name), Refusal::NoSuchChoice)?;
            let can_spare = self.players.len() > FEWEST_PHONES;
            require(can_spare, Refusal::TooFewPlayers(FEWEST_PHONES + 1))?;
        }
        self.operator = operator;
        Ok(())
    }

    pub fn limit(&mut self, limits: Limits, room: &Limits) -> Verdict {
        require(matches!(self.step, Step::Setup), Refusal::Stale)?;
        require(limits.within(room), Refusal::NoSuchChoice)?;
        self.limits = limits;
        Ok(())
    }

    pub fn start_leg(&mut self, deck: &mut Deck, now: Millis) -> Verdict {
        let team = match &self.step {
            Step::Ready => 0,
            Step::Time(leg) if leg.team == 0 => 1,
            _ => return Err(Refusal::Stale),
        };
        let hand = std::mem::take(&mut self.hands[team]);
        let leg = Leg::new(team, hand, now + self.seconds() * 1000);
        leg.card().inspect(|card| deck.mark_played(card));
        self.step = Step::Playing(leg);
        Ok(())
    }

    /// For a correct answer, this gives the data of the pack's `answer` fact.
    pub fn judge(
        &mut self,
        card: usize,
        correct: bool,
        deck: &mut Deck,
        now: Millis,
    ) -> Verdict<Option<Value>> {
        let Step::Playing(leg) = &mut self.step else {
            return Err(Refusal::TooLate);
        };
        leg.judge(card, correct, now)?;
        leg.card().inspect(|card| deck.mark_played(card));
        self.scores[leg.team] += usize::from(correct);
        Ok(correct.then(|| {
            json!({
                "player": TEAMS[leg.team],
                "accepted": true,
                "total": self.scores[leg.team],
                "ms_left": leg.deadline - now,
            })
        }))
    }

    pub fn tick(&mut self, now: Millis) {
        self.step = match std::mem::replace(&mut self.step, Step::Over) {
            Step::Playing(leg) if leg.is_over(now) => Step::Time(leg),
            step => step,
        };
    }

    /// Leaves an untimed screen. More play is offered only when there are prompts for it.
    pub fn next(&mut self, deck: &Deck, present: &[Name], rng: &mut Rng) -> Verdict {
        let hands = deck.deal_pair(&self.limits, rng);
        let offer = self.ask(present).filter(|_| hands.is_ok());
        self.step = match &self.step {
            Step::Setup => hands.as_ref().map(|_| Step::Ready).map_err(Clone::clone)?,
            Step::Time(leg) if leg.team == 1 => {
                let tiebreak = offer.filter(|_| self.scores[0] == self.scores[1]);
                tiebreak.map_or(Step::Result, Step::Overtime)
            }
            Step::Result => offer.map_or(Step::Over, Step::Rematch),
            _ => return Err(Refusal::Stale),
        };
        self.hands = hands.unwrap_or_default();
        Ok(())
    }

    /// Nothing is asked unless both teams are there to answer.
    fn ask(&self, present: &[Name]) -> Option<Consent> {
        if self.players.is_empty() {
            return Some(Consent::new(TEAMS.map(Name::from).into()));
        }
        let here = [0, 1].map(|team| {
            let members = self.members(team).into_iter().cloned();
            members
                .filter(|name| present.contains(name))
                .collect::<Vec<_>>()
        });
        (!here.iter().any(Vec::is_empty)).then(|| Consent::new(here.concat()))
    }

    pub fn consent(&mut self, viewer: &Viewer, team: Option<usize>, agreed: bool) -> Verdict {
        let party = match team {
            Some(team) if self.players.is_empty() => {
                viewer.host()?;
                Some(*TEAMS.get(team).ok_or(Refusal::NoSuchChoice)?)
            }
            // A player who took a team's name does not speak for it.
            None if self.players.is_empty() => viewer.host().map(|()| None)?,
            _ => viewer.name(),
        };
        let (consent, is_tiebreak) = match &mut self.step {
            Step::Overtime(consent) => (consent, true),
            Step::Rematch(consent) => (consent, false),
            _ => return Err(Refusal::Stale),
        };
        match consent.answer(party, agreed)? {
            Decision::Undecided => {}
            Decision::Declined if is_tiebreak => self.step = Step::Result,
            Decision::Declined => self.step = Step::Over,
            Decision::Accepted => {
                if !is_tiebreak {
                    self.past.push(std::mem::take(&mut self.scores));
                }
                self.is_overtime = is_tiebreak;
                self.step = Step::Ready;
            }
        }
        Ok(())
    }
}
