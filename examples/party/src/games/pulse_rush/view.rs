//! What the relay tells each device.

use serde_json::{Value, json};

use super::{Relay, Step, TEAMS};
use crate::Name;
use crate::rules::Score;
use crate::rules::leg::Leg;

impl Relay {
    fn totals(&self) -> [Score; 2] {
        [0, 1].map(|team| Score {
            name: TEAMS[team].into(),
            score: self.scores[team],
        })
    }

    /// The kind and the data of the fact that this step opens with.
    pub fn reveal(&self) -> Option<(&'static str, Value)> {
        let teams = self.totals();
        match self.step {
            Step::Overtime(_) => {
                let data = json!({ "teams": teams, "seconds": self.overtime_seconds() });
                Some(("overtime-offer", data))
            }
            Step::Result => Some(("finale", json!({ "teams": teams }))),
            Step::Rematch(_) => Some(("rematch-offer", json!({ "teams": teams }))),
            _ => None,
        }
    }

    /// How the match ended, where that is worth a word.
    fn story(&self, leg: &Leg) -> Option<&'static str> {
        let [first, second] = self.scores;
        let gained = leg.judged.iter().filter(|card| card.correct).count();
        let was_behind = second - gained.min(second) < first;
        match first.abs_diff(second) {
            _ if leg.team == 0 => None,
            0 => Some("tie"),
            _ if second > first && was_behind => Some("lead-change"),
            1 => Some("close"),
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

    pub fn view(&self, viewer: Option<&str>, present: &[Name]) -> Value {
        let teams = [0, 1].map(|team| {
            json!({ "name": TEAMS[team], "score": self.scores[team], "members": self.members(team) })
        });
        let mut view = json!({
            "teams": teams,
            "shared": self.players.is_empty(),
            "operator": self.operator,
            "limits": self.limits,
            "seconds": self.seconds(),
            "overtime": self.is_overtime,
            "past": self.past,
        });
        match &self.step {
            Step::Playing(leg) => {
                let actor = self.actor(leg, present);
                // Guessers watch the stage, so it has the prompt only when it is the one device.
                let may_read = match viewer {
                    None => self.players.is_empty(),
                    Some(_) => [actor, self.operator.as_ref()]
                        .into_iter()
                        .any(|reader| reader.map(String::as_str) == viewer),
                };
                view["leg"] = json!({
                    "team": leg.team,
                    "deadline": leg.deadline,
                    "judged": leg.judged,
                    "actor": actor,
                    "prompt": leg.card().filter(|_| may_read).map(|card| &card.text),
                });
            }
            Step::Time(leg) => {
                view["leg"] = json!({
                    "team": leg.team,
                    "judged": leg.judged,
                    "out_of_prompts": leg.card().is_none(),
                    "story": self.story(leg),
                });
            }
            Step::Overtime(consent) => {
                view["consent"] = json!(consent);
                view["seconds"] = json!(self.overtime_seconds());
            }
            Step::Rematch(consent) => view["consent"] = json!(consent),
            _ => {}
        }
        view
    }
}
