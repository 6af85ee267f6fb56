//! How one screen leads to the next.

use serde_json::json;

use super::{Ending, Phase, Phones, Room};
use crate::games::{AnyGame, Pace, Title};
use crate::refusal::{Refusal, Verdict, require};
use crate::rules::sole_leader;
use crate::{Millis, Viewer};

/// The room is invited to Pulse Rush after this many sets. It may play it sooner.
const SETS_TO_INVITE: usize = 3;

impl Room {
    fn pace(&self) -> Pace<'_> {
        match &self.phase {
            Phase::Menu => Pace::AllReady,
            Phase::Playing(_, game) => game.status().pace,
            Phase::Standings(_) => Pace::Together,
            Phase::Invitation => Pace::Led(None),
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        match self.pace() {
            Pace::Until(deadline) => Some(deadline),
            _ => None,
        }
    }

    /// Does whatever follows from the last change, or from the time.
    pub fn settle(&mut self) {
        self.table.roster.tick(self.table.now);
        self.arrive();
        loop {
            self.move_on_if_ready();
            self.arrive();
            let screen = self.table.screen;
            if let Phase::Playing(_, game) = &mut self.phase {
                game.tick(&mut self.table);
            }
            self.arrive();
            if screen == self.table.screen {
                return;
            }
        }
    }

    pub(super) fn play(&mut self, title: Title) -> Verdict {
        // The invitation has had a ceremony of its own.
        let is_announced = matches!(self.phase, Phase::Menu) && title == Title::PulseRush;
        self.phase = Phase::Playing(title, AnyGame::begin(&mut self.table, title)?);
        self.table.game += 1;
        self.arrive();
        if is_announced {
            let data = json!({ "title": "Pulse Rush", "by_host": true, "safe_boundary": true });
            self.table.present("transition", &data);
        }
        Ok(())
    }

    pub(super) fn ask_to_move_on(&mut self, viewer: &Viewer) -> Verdict {
        match (self.pace(), viewer) {
            (Pace::Led(_) | Pace::Together, Viewer::Host) => self.move_on(),
            (Pace::Led(None), _) => Err(Refusal::HostOnly),
            (Pace::Led(Some(leader)), Viewer::Player(name)) => {
                require(leader == name, Refusal::OperatorOnly)?;
                self.move_on()
            }
            (Pace::Together | Pace::AllReady, Viewer::Player(name)) => {
                self.ready.insert(name.clone());
                Ok(())
            }
            _ => Err(Refusal::Stale),
        }
    }

    /// Nobody waits for a player who is away. In the menu, the host still chooses.
    fn move_on_if_ready(&mut self) {
        if self.ready.is_empty() {
            return;
        }
        let present = self.table.roster.present();
        if present.is_empty() || !present.iter().all(|name| self.ready.contains(name)) {
            return;
        }
        if !matches!(self.phase, Phase::Menu) {
            // With too few players the screen stays, and moves on when one returns.
            self.move_on().ok();
        } else if present.len() > 1 && self.table.latest.is_none() {
            let player = |name| json!({ "name": name, "ready": true });
            let players: Vec<_> = present.iter().map(player).collect();
            self.table.present("lobby", &json!({ "players": players }));
        }
    }

    fn move_on(&mut self) -> Verdict {
        match &mut self.phase {
            Phase::Playing(_, game) => game.next(&mut self.table)?,
            Phase::Standings(_) => self.leave_set(),
            Phase::Invitation | Phase::Menu => self.return_to_menu(),
        }
        Ok(())
    }

    fn leave_set(&mut self) {
        self.return_to_menu();
        if self.sets_completed >= SETS_TO_INVITE && !self.is_invited {
            self.is_invited = true;
            self.phase = Phase::Invitation;
        }
    }

    pub(super) fn return_to_menu(&mut self) {
        self.table.game += 1;
        self.phase = Phase::Menu;
    }

    fn leave_ended_game(&mut self) {
        let (Some(ending), Phase::Playing(title, _)) = (self.table.ending.take(), &self.phase)
        else {
            return;
        };
        self.sets_completed += usize::from(!matches!(ending, Ending::Plain));
        match ending {
            Ending::Plain => self.return_to_menu(),
            Ending::Set => self.leave_set(),
            Ending::ScoredSet => self.phase = Phase::Standings(*title),
        }
    }

    /// Notices a new screen. It runs once for each, so each outcome is scored and told once.
    fn arrive(&mut self) {
        self.leave_ended_game();
        let (name, number) = match &self.phase {
            Phase::Menu => ("menu", 0),
            Phase::Playing(_, game) => game.status().place,
            Phase::Standings(_) => ("standings", 0),
            Phase::Invitation => ("invitation", 0),
        };
        if name == self.place.0 && number == self.place.1 {
            return;
        }
        self.place = (name.into(), number);
        self.table.turn_screen();
        self.ready.clear();
        if self.deadline().is_some() {
            self.timed_screen = Some(self.table.screen);
        }
        let table = &mut self.table;
        match &mut self.phase {
            Phase::Menu => {}
            Phase::Playing(_, game) => game.arrive(table),
            Phase::Standings(_) => {
                let scores = table.roster.scores();
                let data = json!({ "teams": scores, "last_leader": self.last_leader });
                table.present("standings", &data);
                let leader = sole_leader(scores.into_iter().map(|it| (it.name, it.score)));
                self.last_leader = leader.or(self.last_leader.take());
            }
            Phase::Invitation => {
                let data = json!({
                    "sets_completed": self.sets_completed,
                    "safe_boundary": true,
                    "seconds": table.options.leg_seconds,
                });
                // Its choices are the host's.
                table.present_to(Phones::Only(Vec::new()), "pulse-rush-offer", &data);
            }
        }
    }
}
