//! The quieter finale: untimed rounds of prediction, scored from nothing and apart from Party Mix.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::{Game, Pace, Status, Title};
use crate::refusal::{Refusal, Verdict};
use crate::room::{Ending, Table};
use crate::rules::consent::{Consent, Decision};
use crate::rules::poll::{Poll, PollScreen};
use crate::rules::{Round, Score};
use crate::{Name, Viewer};

const ROUNDS: usize = 3;

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum FinaleCommand {
    Vote {
        #[ts(optional)]
        choice: Option<usize>,
        #[ts(optional)]
        prediction: Option<usize>,
    },
    Consent {
        agreed: bool,
    },
}

#[derive(Serialize, TS)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum FinaleScreen {
    QuietResult {
        scores: Vec<Score>,
    },
    Encore {
        consent: Consent,
    },
    #[serde(untagged)]
    Poll(PollScreen),
}

#[derive(Serialize, Deserialize)]
enum Step {
    Poll(Box<Poll>),
    Result,
    Encore(Consent),
}

#[derive(Serialize, Deserialize)]
pub struct QuieterFinale {
    round: Round,
    points: BTreeMap<Name, usize>,
    step: Step,
}

impl QuieterFinale {
    fn scores(&self) -> Vec<Score> {
        let totals = self.points.iter();
        totals.map(|(name, at)| Score::new(name, *at)).collect()
    }

    fn next_round(&mut self, table: &mut Table) -> Verdict {
        self.step = Step::Poll(Poll::deal(table, 1)?.into());
        self.round.advance();
        Ok(())
    }
}

impl Game for QuieterFinale {
    type Command = FinaleCommand;
    type Screen = FinaleScreen;

    fn begin(table: &mut Table, _: Title) -> Verdict<Self> {
        Ok(Self {
            round: Round::first_of(ROUNDS),
            points: BTreeMap::new(),
            step: Step::Poll(Poll::deal(table, ROUNDS)?.into()),
        })
    }

    fn status(&self) -> Status<'_> {
        let (screen, pace) = match &self.step {
            Step::Poll(poll) => return poll.status(self.round),
            Step::Result => ("result", Pace::Together),
            Step::Encore(_) => ("encore", Pace::Play),
        };
        self.round.status(screen, pace)
    }

    fn view(&self, _: &Table, viewer: Option<&str>) -> FinaleScreen {
        match &self.step {
            Step::Poll(poll) => FinaleScreen::Poll(poll.view(viewer)),
            Step::Result => FinaleScreen::QuietResult {
                scores: self.scores(),
            },
            Step::Encore(consent) => FinaleScreen::Encore {
                consent: consent.clone(),
            },
        }
    }

    fn act(&mut self, table: &mut Table, viewer: &Viewer, command: FinaleCommand) -> Verdict {
        match (command, &mut self.step) {
            (FinaleCommand::Vote { choice, prediction }, Step::Poll(poll)) => {
                poll.vote(viewer.player()?, choice, prediction)?;
            }
            (FinaleCommand::Consent { agreed }, Step::Encore(consent)) => {
                match consent.answer(viewer.name(), agreed)? {
                    Decision::Undecided => {}
                    Decision::Accepted if self.next_round(table).is_ok() => {}
                    Decision::Accepted | Decision::Declined => table.end(Ending::Plain),
                }
            }
            _ => return Err(Refusal::Stale),
        }
        Ok(())
    }

    fn next(&mut self, table: &mut Table) -> Verdict {
        match self.step {
            Step::Poll(_) if self.round.is_last() => self.step = Step::Result,
            Step::Poll(_) => self.next_round(table)?,
            _ => match Poll::require_playable(table, 1) {
                Ok(present) => self.step = Step::Encore(Consent::new(present)),
                Err(_) => table.end(Ending::Plain),
            },
        }
        Ok(())
    }

    fn close(&mut self, _: &mut Table) -> Verdict {
        match &mut self.step {
            Step::Poll(poll) => poll.close(),
            _ => Err(Refusal::Stale),
        }
    }

    fn tick(&mut self, table: &mut Table) {
        if let Step::Poll(poll) = &mut self.step {
            poll.tick(table);
        }
    }

    fn arrive(&mut self, table: &mut Table) {
        match &self.step {
            Step::Poll(poll) => {
                for name in poll.eligible() {
                    self.points.entry(name.clone()).or_default();
                }
                for predictor in poll.reveal(table) {
                    *self.points.entry(predictor).or_default() += 1;
                }
            }
            Step::Result => table.present("finale", &json!({ "teams": self.scores() })),
            Step::Encore(_) => {
                let data = json!({ "game": "the quieter finale", "teams": self.scores() });
                table.present("encore-offer", &data);
            }
        }
    }
}
