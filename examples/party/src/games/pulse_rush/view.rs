//! What Pulse Rush tells each device.

use serde::Serialize;
use ts_rs::TS;

use super::leg::{Judged, Leg};
use super::{PulseRush, Step, TEAMS};
use crate::deck::Limits;
use crate::rules::Score;
use crate::rules::consent::Consent;
use crate::{Millis, Name};

#[derive(Serialize, TS)]
struct Team {
    name: Name,
    score: usize,
    members: Vec<Name>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum Story {
    Tie,
    LeadChange,
    Close,
}

#[derive(Serialize, TS)]
struct RunningLeg {
    #[ts(type = "0 | 1")]
    team: usize,
    judged: Vec<Judged>,
    deadline: Millis,
    actor: Option<Name>,
    prompt: Option<String>,
}

#[derive(Serialize, TS)]
struct EndedLeg {
    #[ts(type = "0 | 1")]
    team: usize,
    judged: Vec<Judged>,
    out_of_prompts: bool,
    story: Option<Story>,
}

#[derive(Serialize, TS)]
#[serde(tag = "is")]
enum RushStep {
    #[serde(rename = "rush-setup")]
    Setup,
    #[serde(rename = "rush-ready")]
    Ready,
    #[serde(rename = "rush-leg")]
    Leg { leg: RunningLeg },
    #[serde(rename = "rush-time")]
    Time { leg: EndedLeg },
    #[serde(rename = "rush-overtime")]
    Overtime { consent: Consent },
    #[serde(rename = "rush-result")]
    Result,
    #[serde(rename = "rush-rematch")]
    Rematch { consent: Consent },
}

#[derive(Serialize, TS)]
pub struct RushScreen {
    teams: [Team; 2],
    shared: bool,
    operator: Option<Name>,
    limits: Limits,
    seconds: u64,
    overtime: bool,
    past: Vec<[usize; 2]>,
    #[serde(flatten)]
    step: RushStep,
}

impl PulseRush {
    pub(super) fn totals(&self) -> [Score; 2] {
        [0, 1].map(|team| Score::new(TEAMS[team], self.scores[team]))
    }

    /// How the match ended, where that is worth a word.
    fn story(&self, leg: &Leg) -> Option<Story> {
        let [first, second] = self.scores;
        let gained = leg.judged.iter().filter(|card| card.correct).count();
        let was_behind = second - gained.min(second) < first;
        match first.abs_diff(second) {
            _ if leg.team == 0 => None,
            0 => Some(Story::Tie),
            _ if second > first && was_behind => Some(Story::LeadChange),
            1 => Some(Story::Close),
            _ => None,
        }
    }

    /// The prompt passes from one member to the next, like a baton.
    fn actor(&self, leg: &Leg, present: &[Name]) -> Option<&Name> {
        let mut members = self.members(leg.team);
        members.retain(|name| present.contains(name));
        let turn = leg.judged.len().checked_rem(members.len())?;
        Some(members[turn])
    }

    fn running(&self, leg: &Leg, viewer: Option<&str>, present: &[Name]) -> RunningLeg {
        let actor = self.actor(leg, present);
        // Guessers watch the stage, so it has the prompt only when it is the one device.
        let may_read = match viewer {
            None => self.players.is_empty(),
            Some(_) => [actor, self.operator.as_ref()]
                .into_iter()
                .any(|reader| reader.map(String::as_str) == viewer),
        };
        RunningLeg {
            team: leg.team,
            judged: leg.judged.clone(),
            deadline: leg.deadline,
            actor: actor.cloned(),
            prompt: leg.card().filter(|_| may_read).map(|it| it.text.clone()),
        }
    }

    pub(super) fn screen(&self, viewer: Option<&str>, present: &[Name]) -> RushScreen {
        let step = match &self.step {
            Step::Setup => RushStep::Setup,
            Step::Ready => RushStep::Ready,
            Step::Playing(leg) => RushStep::Leg {
                leg: self.running(leg, viewer, present),
            },
            Step::Time(leg) => RushStep::Time {
                leg: EndedLeg {
                    team: leg.team,
                    judged: leg.judged.clone(),
                    out_of_prompts: leg.card().is_none(),
                    story: self.story(leg),
                },
            },
            Step::Overtime(consent) => RushStep::Overtime {
                consent: consent.clone(),
            },
            Step::Result => RushStep::Result,
            Step::Rematch(consent) => RushStep::Rematch {
                consent: consent.clone(),
            },
        };
        RushScreen {
            teams: [0, 1].map(|team| Team {
                name: TEAMS[team].into(),
                score: self.scores[team],
                members: self.members(team).into_iter().cloned().collect(),
            }),
            shared: self.players.is_empty(),
            operator: self.operator.clone(),
            limits: self.limits.clone(),
            seconds: match step {
                RushStep::Overtime { .. } => self.overtime_seconds(),
                _ => self.seconds(),
            },
            overtime: self.is_overtime,
            past: self.past.clone(),
            step,
        }
    }
}
