//! Who may do what, and when.

use serde_json::json;

use super::{Phase, Room};
use crate::deck::Decks;
use crate::protocol::Command;
use crate::refusal::{Refusal, Verdict, require};
use crate::rules::consent::Decision;
use crate::{Millis, Viewer};

impl Room {
    /// Carries out a command that was aimed at `screen`.
    pub fn act(&mut self, viewer: &Viewer, screen: u32, command: Command, now: Millis) -> Verdict {
        // A deadline passes before the taps of its own millisecond, however late the timer is.
        self.tick(now);
        match command {
            _ if screen == self.screen => {}
            Command::Away { .. } => {}
            Command::Judge { .. } => return Err(Refusal::TooLate),
            _ => return Err(Refusal::Stale),
        }
        self.obey(viewer, command, now)?;
        self.tick(now);
        Ok(())
    }

    fn obey(&mut self, viewer: &Viewer, command: Command, now: Millis) -> Verdict {
        use Command::*;
        if let Play { .. }
        | Limit { .. }
        | Reshuffle
        | Remove { .. }
        | Appoint { .. }
        | Close
        | Quit = command
        {
            viewer.host()?;
        }
        match (command, &mut self.phase) {
            (Play { game }, Phase::Menu | Phase::Invitation) => self.play(game)?,
            (Limit { limits }, Phase::Menu) => self.limits = limits,
            (Limit { limits }, Phase::Relay(relay)) => relay.limit(limits, &self.limits)?,
            (Reshuffle, Phase::Menu) => self.decks = Decks::default(),
            (Remove { player }, Phase::Menu) => {
                self.roster.seats.retain(|seat| seat.name != player);
                self.ready.remove(&player);
                self.last_leader.take_if(|leader| *leader == player);
            }
            (Appoint { operator }, Phase::Relay(relay)) => relay.appoint(operator)?,
            (Close, _) => self.close_round()?,
            (Quit, _) => self.return_to_menu(),

            (Away { away }, _) => {
                let seat = self.roster.seat(viewer.player()?);
                seat.ok_or(Refusal::NoSeat)?.stepped_away = away;
            }
            (Vote { choice, prediction }, Phase::Poll(poll)) => {
                poll.vote(viewer.player()?, choice, prediction)?;
            }
            (Vote { choice, .. }, Phase::Alibi(alibi)) => alibi.vote(viewer.player()?, choice)?,
            (Write { text, double_take }, Phase::Alibi(alibi)) => {
                alibi.write(viewer.player()?, text.as_deref(), double_take)?;
            }
            (Nominate { entry }, Phase::Alibi(alibi)) => alibi.nominate(viewer.player()?, entry)?,
            (Keep { approved }, Phase::Alibi(alibi)) => {
                if let Some(quote) = alibi.keep(viewer.player()?, approved)? {
                    self.present("favourite", &quote);
                    self.kept.push(quote);
                }
            }

            (StartLeg, Phase::Relay(relay)) => {
                relay.require_operator(viewer)?;
                relay.start_leg(&mut self.decks.charades, now)?;
            }
            (Judge { card, correct }, Phase::Relay(relay)) => {
                relay.require_operator(viewer)?;
                if let Some(answer) = relay.judge(card, correct, &mut self.decks.charades, now)? {
                    self.present("answer", &answer);
                }
            }

            (Next, Phase::Relay(relay)) if !relay.is_result() => {
                relay.require_operator(viewer)?;
                self.move_on()?;
            }
            (Next, _) => match viewer.name() {
                None => self.move_on()?,
                Some(player) => self.mark_ready(player)?,
            },
            (Consent { agreed, team }, Phase::Relay(relay)) => {
                relay.consent(viewer, team, agreed)?
            }
            (Consent { agreed, .. }, Phase::Encore(consent)) => {
                match consent.answer(viewer.name(), agreed)? {
                    Decision::Undecided => {}
                    Decision::Accepted => self.begin_round()?,
                    Decision::Declined => self.return_to_menu(),
                }
            }
            _ => return Err(Refusal::Stale),
        }
        Ok(())
    }

    /// A result is left once everyone is ready to leave it. In the menu, the host still chooses.
    fn mark_ready(&mut self, player: &str) -> Verdict {
        require(!matches!(self.phase, Phase::Invitation), Refusal::HostOnly)?;
        let is_deciding = self.is_round_open() || matches!(self.phase, Phase::Encore(_));
        require(!is_deciding, Refusal::Stale)?;
        self.ready.insert(player.to_owned());
        let present = self.roster.present();
        if present.is_empty() || !present.iter().all(|name| self.ready.contains(name)) {
            return Ok(());
        }
        if !matches!(self.phase, Phase::Menu) {
            return self.move_on();
        }
        if present.len() > 1 && self.outcomes.is_empty() {
            let players = present
                .iter()
                .map(|name| json!({ "name": name, "ready": true }));
            self.present("lobby", &json!({ "players": players.collect::<Vec<_>>() }));
        }
        Ok(())
    }
}
