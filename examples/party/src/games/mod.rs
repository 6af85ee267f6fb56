//! The games. Each is a module with one type that is a [`Game`], and one line in the list below.

pub mod alibi_club;
pub mod club_emergency;
pub mod pulse_rush;
pub mod quieter_finale;
pub mod read_the_room;
pub mod relay_chain;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::refusal::{Refusal, Verdict};
use crate::room::Table;
use crate::rules::Round;
use crate::{Millis, Name, Viewer};

/// A game's rules. All its state is stored with the room, and a call that fails changes none of it.
pub trait Game: Serialize + DeserializeOwned {
    /// What a device may ask of it.
    type Command: DeserializeOwned + TS;
    /// What one device is told. The pages' types are generated from it.
    type Screen: Serialize + TS;

    /// `title` is what the host chose, as a game may be on the menu in more than one form.
    fn begin(table: &mut Table, title: Title) -> Verdict<Self>;

    fn status(&self) -> Status<'_>;

    /// Holds only what `viewer` may know. With none, it is the stage's.
    fn view(&self, table: &Table, viewer: Option<&str>) -> Self::Screen;

    fn act(&mut self, table: &mut Table, viewer: &Viewer, command: Self::Command) -> Verdict;

    /// Whether a command still counts when its screen has gone.
    fn outlasts_screen(_command: &Self::Command) -> bool {
        false
    }

    /// Leaves the screen, once its [`Pace`] allows.
    fn next(&mut self, table: &mut Table) -> Verdict;

    /// The host ends a round without those who have not answered.
    fn close(&mut self, _table: &mut Table) -> Verdict {
        Err(Refusal::Stale)
    }

    /// Follows each command, each change in who is present, and the deadline.
    fn tick(&mut self, table: &mut Table);

    /// Runs once for each new screen, so that what it presents or scores happens once.
    fn arrive(&mut self, table: &mut Table);
}

/// Where a game has got to.
pub struct Status<'a> {
    /// Differs from one screen to the next.
    pub place: (&'static str, usize),
    pub pace: Pace<'a>,
    pub round: Option<Round>,
}

/// What leads to the next screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace<'a> {
    /// The game's own commands.
    Play,
    /// Those, or this deadline.
    Until(Millis),
    /// The host, or this player.
    Led(Option<&'a Name>),
    /// The host at once, or the players when all are ready.
    Together,
    /// Only the players, when all are ready.
    AllReady,
}

fn parse<T: DeserializeOwned>(command: Value) -> Verdict<T> {
    serde_json::from_value(command).map_err(Refusal::malformed)
}

macro_rules! games {
    ($($($title:ident),+ => $module:ident::$game:ident($command:ident, $screen:ident);)*) => {
        /// What the menu offers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
        #[serde(rename_all = "kebab-case")]
        pub enum Title { $($($title,)+)* }

        /// Whichever game is being played.
        #[derive(Serialize, Deserialize)]
        pub enum AnyGame { $($game(Box<$module::$game>),)* }

        #[derive(Serialize, TS)]
        #[serde(untagged)]
        pub enum GameScreen { $($game(Box<$module::$screen>),)* }

        /// Only the game that is being played reads one, so this serves the pages' types alone.
        #[derive(TS)]
        #[ts(untagged)]
        pub enum GameCommand { $($game($module::$command),)* }

        impl AnyGame {
            pub fn begin(table: &mut Table, title: Title) -> Verdict<Self> {
                Ok(match title {
                    $($(Title::$title)|+ => Self::$game(Box::new(Game::begin(table, title)?)),)*
                })
            }

            pub fn status(&self) -> Status<'_> {
                match self { $(Self::$game(game) => game.status(),)* }
            }

            pub fn view(&self, table: &Table, viewer: Option<&str>) -> GameScreen {
                match self {
                    $(Self::$game(game) => GameScreen::$game(game.view(table, viewer).into()),)*
                }
            }

            pub fn act(&mut self, table: &mut Table, viewer: &Viewer, command: Value) -> Verdict {
                match self {
                    $(Self::$game(game) => {
                        game.act(table, viewer, parse::<$module::$command>(command)?)
                    })*
                }
            }

            pub fn outlasts_screen(&self, command: &Value) -> bool {
                match self {
                    $(Self::$game(_) => $module::$command::deserialize(command)
                        .is_ok_and(|command| $module::$game::outlasts_screen(&command)),)*
                }
            }

            pub fn next(&mut self, table: &mut Table) -> Verdict {
                match self { $(Self::$game(game) => game.next(table),)* }
            }

            pub fn close(&mut self, table: &mut Table) -> Verdict {
                match self { $(Self::$game(game) => game.close(table),)* }
            }

            pub fn tick(&mut self, table: &mut Table) {
                match self { $(Self::$game(game) => game.tick(table),)* }
            }

            pub fn arrive(&mut self, table: &mut Table) {
                match self { $(Self::$game(game) => game.arrive(table),)* }
            }
        }
    };
}

games! {
    ReadTheRoom => read_the_room::ReadTheRoom(PollCommand, PollScreen);
    AlibiClub => alibi_club::AlibiClub(AlibiCommand, AlibiScreen);
    ClubEmergency => club_emergency::ClubEmergency(ShiftCommand, ShiftScreen);
    RelayChain => relay_chain::RelayChain(ChainCommand, ChainScreen);
    PulseRush, ActItOut => pulse_rush::PulseRush(RushCommand, RushScreen);
    QuieterFinale => quieter_finale::QuieterFinale(FinaleCommand, FinaleScreen);
}
