//! The evening as a whole: who is here, what is being played, and who may do what.

mod flow;
mod roster;
mod table;
mod view;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::deck::Decks;
use crate::games::{AnyGame, Title};
use crate::protocol::RoomCommand;
use crate::refusal::{Refusal, Verdict, require};
use crate::{Millis, Name, Viewer};
pub use table::{Ending, Options, Outcome, Phones, Table};
pub use view::View;

#[derive(Serialize, Deserialize)]
enum Phase {
    Menu,
    Playing(Title, AnyGame),
    Standings(Title),
    Invitation,
}

#[derive(Serialize, Deserialize)]
pub struct Room {
    pub table: Table,
    phase: Phase,
    sets_completed: usize,
    is_invited: bool,
    last_leader: Option<Name>,
    /// What was on the screen when the room last looked.
    place: (String, usize),
    /// The latest screen that had a deadline.
    timed_screen: Option<u32>,
    /// Who is ready to leave this screen.
    ready: BTreeSet<Name>,
}

impl Room {
    pub fn new(table: Table) -> Self {
        Self {
            table,
            phase: Phase::Menu,
            sets_completed: 0,
            is_invited: false,
            last_leader: None,
            place: ("menu".into(), 0),
            timed_screen: None,
            ready: BTreeSet::new(),
        }
    }

    /// The outcomes since the last call, each given once.
    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.table.unsent)
    }

    /// What a device that has just connected should show, still and in silence.
    pub fn replay(&self) -> Option<Outcome> {
        let mut outcome = self.table.latest.clone()?;
        outcome.fact = outcome.fact.replay(true);
        Some(outcome)
    }

    /// When time alone will next change something.
    pub fn next_wake(&self) -> Option<Millis> {
        let times = [self.deadline(), self.table.roster.next_wake()];
        times.into_iter().flatten().min()
    }

    /// Carries out a command that was aimed at `screen`. [`Self::settle`] must follow.
    pub fn act(&mut self, viewer: &Viewer, screen: u32, command: Value) -> Verdict {
        let own = RoomCommand::deserialize(&command);
        match (&own, &self.phase) {
            _ if screen == self.table.screen => {}
            (Ok(RoomCommand::Away { .. }), _) => {}
            (Err(_), Phase::Playing(_, game)) if game.outlasts_screen(&command) => {}
            (Err(_), _) if Some(screen) == self.timed_screen => return Err(Refusal::TooLate),
            _ => return Err(Refusal::Stale),
        }
        match (own, &mut self.phase) {
            (Ok(command), _) => self.obey(viewer, command),
            (Err(_), Phase::Playing(_, game)) => game.act(&mut self.table, viewer, command),
            (Err(fault), _) => Err(Refusal::malformed(fault)),
        }
    }

    fn obey(&mut self, viewer: &Viewer, command: RoomCommand) -> Verdict {
        use RoomCommand::*;
        let is_anyones = matches!(command, Away { .. } | Next {});
        require(is_anyones || *viewer == Viewer::Host, Refusal::HostOnly)?;
        let table = &mut self.table;
        match (command, &mut self.phase) {
            (Play { game }, Phase::Menu | Phase::Invitation) => self.play(game)?,
            (Limit { limits }, Phase::Menu) => table.limits = limits,
            (Reshuffle {}, Phase::Menu) => table.decks = Decks::default(),
            (Remove { player }, Phase::Menu) => {
                table.roster.seats.retain(|seat| seat.name != player);
                self.ready.remove(&player);
                self.last_leader.take_if(|leader| *leader == player);
            }
            (Close {}, Phase::Playing(_, game)) => game.close(table)?,
            (Quit {}, _) => self.return_to_menu(),
            (Away { away }, _) => {
                let seat = table.roster.seat(viewer.player()?);
                seat.ok_or(Refusal::NoSeat)?.stepped_away = away;
            }
            (Next {}, _) => self.ask_to_move_on(viewer)?,
            _ => return Err(Refusal::Stale),
        }
        Ok(())
    }
}
