//! Pulse Rush: two teams act prompts out, in legs of equal length. Only a leg is timed.

mod leg;
mod view;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::{Game, Pace, Status, Title};
use crate::deck::{Card, Limits};
use crate::refusal::{Refusal, Verdict, require};
use crate::room::{Ending, Phones, Table};
use crate::rules::consent::{Consent, Decision};
use crate::{Name, Viewer};
use leg::Leg;
pub use view::RushScreen;

const TEAMS: [&str; 2] = ["Otters", "Herons"];
/// Each team needs one to act and one to guess.
const FEWEST_PHONES: usize = 4;

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum RushCommand {
    /// The host's, as is the next.
    Narrow {
        limits: Limits,
    },
    Appoint {
        operator: Option<Name>,
    },
    /// The operator's, as is the next.
    StartLeg {},
    Judge {
        card: usize,
        correct: bool,
    },
    /// On a shared device the host answers for each `team` in turn.
    Consent {
        agreed: bool,
        #[ts(optional)]
        team: Option<usize>,
    },
}

#[derive(Serialize, Deserialize)]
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
}

#[derive(Serialize, Deserialize)]
pub struct PulseRush {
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

impl Game for PulseRush {
    type Command = RushCommand;
    type Screen = RushScreen;

    /// With too few players for two teams, it is played on the shared device.
    fn begin(table: &mut Table, title: Title) -> Verdict<Self> {
        let mut players = table.roster.present();
        if title == Title::ActItOut || players.len() < FEWEST_PHONES {
            players.clear();
        }
        Ok(Self {
            operator: players.last().filter(|_| players.len() % 2 == 1).cloned(),
            players,
            limits: table.limits.clone(),
            leg_seconds: table.options.leg_seconds,
            is_overtime: false,
            step: Step::Setup,
            hands: Default::default(),
            scores: [0; 2],
            past: Vec::new(),
        })
    }

    fn status(&self) -> Status<'_> {
        let led = Pace::Led(self.operator.as_ref());
        let (screen, pace) = match &self.step {
            Step::Setup => ("setup", led),
            Step::Ready => ("ready", Pace::Play),
            Step::Playing(leg) => ("leg", Pace::Until(leg.deadline)),
            Step::Time(_) => ("time", led),
            Step::Overtime(_) => ("overtime", Pace::Play),
            Step::Result => ("result", Pace::Together),
            Step::Rematch(_) => ("rematch", Pace::Play),
        };
        Status {
            place: (screen, 0),
            pace,
            round: None,
        }
    }

    fn view(&self, table: &Table, viewer: Option<&str>) -> RushScreen {
        self.screen(viewer, &table.roster.present())
    }

    fn act(&mut self, table: &mut Table, viewer: &Viewer, command: RushCommand) -> Verdict {
        match command {
            RushCommand::Narrow { limits } => {
                viewer.host()?;
                self.narrow(limits, &table.limits)
            }
            RushCommand::Appoint { operator } => {
                viewer.host()?;
                self.appoint(operator)
            }
            RushCommand::StartLeg {} => {
                self.require_operator(viewer)?;
                self.start_leg(table)
            }
            RushCommand::Judge { card, correct } => {
                self.require_operator(viewer)?;
                self.judge(table, card, correct)
            }
            RushCommand::Consent { agreed, team } => self.consent(table, viewer, team, agreed),
        }
    }

    /// More play is offered only when there are prompts for it.
    fn next(&mut self, table: &mut Table) -> Verdict {
        let hands = table.decks.charades.deal_pair(&self.limits, &mut table.rng);
        let offer = self.ask(&table.roster.present()).filter(|_| hands.is_ok());
        self.step = match (&self.step, offer) {
            (Step::Setup, _) => hands.as_ref().map(|_| Step::Ready).map_err(Clone::clone)?,
            (Step::Time(leg), offer) if leg.team == 1 => {
                let tiebreak = offer.filter(|_| self.scores[0] == self.scores[1]);
                tiebreak.map_or(Step::Result, Step::Overtime)
            }
            (Step::Result, Some(offer)) => Step::Rematch(offer),
            (Step::Result, None) => {
                table.end(Ending::Plain);
                Step::Result
            }
            _ => return Err(Refusal::Stale),
        };
        self.hands = hands.unwrap_or_default();
        Ok(())
    }

    fn tick(&mut self, table: &mut Table) {
        self.step = match std::mem::replace(&mut self.step, Step::Setup) {
            Step::Playing(leg) if leg.is_over(table.now) => Step::Time(leg),
            step => step,
        };
    }

    fn arrive(&mut self, table: &mut Table) {
        let teams = self.totals();
        match self.step {
            Step::Overtime(_) => {
                let data = json!({ "teams": teams, "seconds": self.overtime_seconds() });
                table.present("overtime-offer", &data);
            }
            Step::Result => table.present("finale", &json!({ "teams": teams })),
            Step::Rematch(_) => table.present("rematch-offer", &json!({ "teams": teams })),
            _ => {}
        }
    }
}

impl PulseRush {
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
    fn require_operator(&self, viewer: &Viewer) -> Verdict {
        let is_neutral = viewer.name().is_none() || viewer.name() == self.operator.as_deref();
        require(is_neutral, Refusal::OperatorOnly)
    }

    fn appoint(&mut self, operator: Option<Name>) -> Verdict {
        require(matches!(self.step, Step::Setup), Refusal::Stale)?;
        if let Some(name) = &operator {
            require(self.players.contains(name), Refusal::NoSuchChoice)?;
            let can_spare = self.players.len() > FEWEST_PHONES;
            require(can_spare, Refusal::TooFewPlayers(FEWEST_PHONES + 1))?;
        }
        self.operator = operator;
        Ok(())
    }

    fn narrow(&mut self, limits: Limits, room: &Limits) -> Verdict {
        require(matches!(self.step, Step::Setup), Refusal::Stale)?;
        require(limits.within(room), Refusal::NoSuchChoice)?;
        self.limits = limits;
        Ok(())
    }

    fn start_leg(&mut self, table: &mut Table) -> Verdict {
        let team = match &self.step {
            Step::Ready => 0,
            Step::Time(leg) if leg.team == 0 => 1,
            _ => return Err(Refusal::Stale),
        };
        let hand = std::mem::take(&mut self.hands[team]);
        let leg = Leg::new(team, hand, table.now + self.seconds() * 1000);
        leg.card()
            .inspect(|card| table.decks.charades.mark_played(card));
        self.step = Step::Playing(leg);
        Ok(())
    }

    fn judge(&mut self, table: &mut Table, card: usize, correct: bool) -> Verdict {
        let Step::Playing(leg) = &mut self.step else {
            return Err(Refusal::TooLate);
        };
        leg.judge(card, correct, table.now)?;
        leg.card()
            .inspect(|card| table.decks.charades.mark_played(card));
        if correct {
            self.scores[leg.team] += 1;
            let data = json!({
                "player": TEAMS[leg.team],
                "accepted": true,
                "total": self.scores[leg.team],
                "ms_left": leg.deadline - table.now,
            });
            // Nothing may cover an actor's prompt.
            table.present_to(Phones::Only(Vec::new()), "answer", &data);
        }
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

    fn consent(
        &mut self,
        table: &mut Table,
        viewer: &Viewer,
        team: Option<usize>,
        agreed: bool,
    ) -> Verdict {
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
            Decision::Declined => table.end(Ending::Plain),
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
