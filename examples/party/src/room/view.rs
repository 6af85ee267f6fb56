//! All that one device is told of the room.

use serde::Serialize;
use ts_rs::TS;

use super::{Phase, Room};
use crate::deck::Limits;
use crate::games::{GameScreen, Title};
use crate::rules::favourite::Quote;
use crate::rules::{Round, Score};
use crate::{Name, Viewer};

#[derive(Serialize, TS)]
pub struct View {
    /// `null` on the stage.
    you: Option<Name>,
    players: Vec<Player>,
    limits: Limits,
    sets: usize,
    leg_seconds: u64,
    /// Counts the games begun or left.
    game: u32,
    playing: Option<Title>,
    round: Option<Round>,
    /// Counts the screens shown.
    screen_number: u32,
    screen: Screen,
}

#[derive(Serialize, TS)]
struct Player {
    name: Name,
    score: usize,
    away: bool,
    connected: bool,
    ready: bool,
}

#[derive(Serialize, TS)]
#[serde(tag = "is", rename_all = "kebab-case")]
enum Screen {
    Menu {
        kept: Option<Quote>,
    },
    Standings {
        scores: Vec<Score>,
    },
    Invitation,
    #[serde(untagged)]
    Game(GameScreen),
}

impl Room {
    pub fn view(&self, viewer: &Viewer) -> View {
        let (table, you) = (&self.table, viewer.name());
        let (playing, round, screen) = match &self.phase {
            Phase::Menu => {
                let kept = table.kept.clone();
                (None, None, Screen::Menu { kept })
            }
            Phase::Playing(title, game) => {
                let screen = Screen::Game(game.view(table, you));
                (Some(*title), game.status().round, screen)
            }
            Phase::Standings(title) => {
                let scores = table.roster.scores();
                (Some(*title), None, Screen::Standings { scores })
            }
            Phase::Invitation => (None, None, Screen::Invitation),
        };
        let players = table.roster.seats.iter().map(|seat| Player {
            name: seat.name.clone(),
            score: seat.score,
            away: seat.is_away(),
            connected: seat.is_connected(),
            ready: self.ready.contains(&seat.name),
        });
        View {
            you: you.map(Name::from),
            players: players.collect(),
            limits: table.limits.clone(),
            sets: self.sets_completed,
            leg_seconds: table.options.leg_seconds,
            game: table.game,
            playing,
            round,
            screen_number: table.screen,
            screen,
        }
    }
}
