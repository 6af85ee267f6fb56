//! Read the Room: a set of secret votes.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Game, Status, Title};
use crate::Viewer;
use crate::refusal::Verdict;
use crate::room::{Ending, Table};
use crate::rules::Round;
use crate::rules::poll::Poll;
pub use crate::rules::poll::PollScreen;

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum PollCommand {
    /// With no choice, the player passes.
    Vote {
        #[ts(optional)]
        choice: Option<usize>,
        #[ts(optional)]
        prediction: Option<usize>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct ReadTheRoom {
    round: Round,
    poll: Poll,
}

impl Game for ReadTheRoom {
    type Command = PollCommand;
    type Screen = PollScreen;

    fn begin(table: &mut Table, _: Title) -> Verdict<Self> {
        let round = Round::first_of(table.options.rounds);
        let poll = Poll::deal(table, round.of)?;
        Ok(Self { round, poll })
    }

    fn status(&self) -> Status<'_> {
        self.poll.status(self.round)
    }

    fn view(&self, _: &Table, viewer: Option<&str>) -> PollScreen {
        self.poll.view(viewer)
    }

    fn act(&mut self, _: &mut Table, viewer: &Viewer, command: PollCommand) -> Verdict {
        let PollCommand::Vote { choice, prediction } = command;
        self.poll.vote(viewer.player()?, choice, prediction)
    }

    fn next(&mut self, table: &mut Table) -> Verdict {
        if self.round.is_last() {
            table.end(Ending::ScoredSet);
        } else {
            self.poll = Poll::deal(table, 1)?;
            self.round.advance();
        }
        Ok(())
    }

    fn close(&mut self, _: &mut Table) -> Verdict {
        self.poll.close()
    }

    fn tick(&mut self, table: &mut Table) {
        self.poll.tick(table);
    }

    fn arrive(&mut self, table: &mut Table) {
        for predictor in self.poll.reveal(table) {
            table.award(&predictor, 1);
        }
    }
}
