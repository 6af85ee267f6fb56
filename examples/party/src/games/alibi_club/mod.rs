//! Alibi Club: a set of rounds in which everyone writes, and then votes on the nameless entries.

mod round;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Game, Pace, Status, Title};
use crate::Viewer;
use crate::refusal::Verdict;
use crate::room::{Ending, Table};
use crate::rules::Round;
use round::Alibi;
pub use round::AlibiScreen;

/// Where a text or a choice is absent, the player passes.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum AlibiCommand {
    Write {
        #[ts(optional)]
        text: Option<String>,
        double_take: bool,
    },
    Vote {
        #[ts(optional)]
        choice: Option<usize>,
    },
    Nominate {
        entry: usize,
    },
    Keep {
        approved: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub struct AlibiClub {
    round: Round,
    alibi: Alibi,
}

impl Game for AlibiClub {
    type Command = AlibiCommand;
    type Screen = AlibiScreen;

    fn begin(table: &mut Table, _: Title) -> Verdict<Self> {
        let round = Round::first_of(table.options.rounds);
        let alibi = Alibi::deal(table, round.of)?;
        Ok(Self { round, alibi })
    }

    fn status(&self) -> Status<'_> {
        let pace = if self.alibi.is_open() {
            Pace::Play
        } else {
            Pace::Together
        };
        self.round.status(self.alibi.screen(), pace)
    }

    fn view(&self, _: &Table, viewer: Option<&str>) -> AlibiScreen {
        self.alibi.view(viewer)
    }

    fn act(&mut self, table: &mut Table, viewer: &Viewer, command: AlibiCommand) -> Verdict {
        let (alibi, player) = (&mut self.alibi, viewer.player()?);
        match command {
            AlibiCommand::Write { text, double_take } => {
                alibi.write(player, text.as_deref(), double_take)
            }
            AlibiCommand::Vote { choice } => alibi.vote(player, choice),
            AlibiCommand::Nominate { entry } => alibi.nominate(player, entry),
            AlibiCommand::Keep { approved } => alibi.keep(table, player, approved),
        }
    }

    fn next(&mut self, table: &mut Table) -> Verdict {
        if !self.alibi.is_over() {
            self.alibi.next();
        } else if self.round.is_last() {
            table.end(Ending::ScoredSet);
        } else {
            self.alibi = Alibi::deal(table, 1)?;
            self.round.advance();
        }
        Ok(())
    }

    fn close(&mut self, table: &mut Table) -> Verdict {
        self.alibi.close(&mut table.rng)
    }

    fn tick(&mut self, table: &mut Table) {
        if self.alibi.is_complete(&table.roster.present()) {
            self.close(table).expect("a complete round is open");
        }
    }

    fn arrive(&mut self, table: &mut Table) {
        self.alibi.reveal(table);
    }
}
