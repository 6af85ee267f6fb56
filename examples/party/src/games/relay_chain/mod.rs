//! Relay Chain: a line becomes a drawing, and the drawing a line. It is untimed, and has no points.

mod chain;
pub mod drawing;
mod passing;
mod reveal;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Game, Pace, Status, Title};
use crate::Viewer;
use crate::refusal::{Refusal, Verdict};
use crate::room::{Ending, Table};
use crate::rules::Round;
use crate::rules::favourite::Nominations;
use crate::rules::sealed::Progress;
use chain::{Chain, ChainLink};
use passing::{Passing, Task};
pub use passing::{SKETCHES, STORIES};
use reveal::{Reveal, Ruling, Upcoming};

const FEWEST_PLAYERS: usize = 3;
pub const LONGEST_LINE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ChainMode {
    Pictures,
    /// Every link is a next sentence.
    Story,
}

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum ChainCommand {
    /// The host's, as is the next.
    Mode {
        mode: ChainMode,
    },
    Skip {
        turn: usize,
    },
    /// Asks for a prompt to start a chain with.
    Suggest {},
    /// With no text, the player passes.
    Line {
        #[ts(optional)]
        text: Option<String>,
    },
    /// Part of a drawing. `from` counts the numbers that came before.
    Piece {
        from: usize,
        numbers: Vec<u16>,
    },
    /// Hands in the pieces, which came to so many numbers.
    Drawing {
        length: usize,
    },
    Withdraw {
        turn: usize,
    },
    Rule {
        full_circle: bool,
    },
    /// `entry` is the turn of a link that is words.
    Nominate {
        entry: usize,
    },
    Keep {
        approved: bool,
    },
    /// An author lets the chain be saved as a picture, or takes that back.
    Share {
        agreed: bool,
    },
}

/// A player's own link, which they can still withdraw.
#[derive(Serialize, TS)]
struct OwnLink {
    turn: usize,
    /// `null` for a drawing.
    words: Option<String>,
}

#[derive(Serialize, TS)]
pub struct ChainScreen {
    mode: ChainMode,
    unrevealed: Vec<OwnLink>,
    #[serde(flatten)]
    step: ChainStep,
}

#[derive(Serialize, TS)]
#[serde(tag = "is")]
enum ChainStep {
    #[serde(rename = "chain-setup")]
    Setup,
    #[serde(rename = "chain-turn")]
    Turn {
        progress: Progress,
        task: Option<Task>,
    },
    #[serde(rename = "chain-curtain")]
    Curtain {
        resumed: bool,
        upcoming: Option<Upcoming>,
    },
    #[serde(rename = "chain-link")]
    Link {
        link: ChainLink,
        before: Option<ChainLink>,
        upcoming: Option<Upcoming>,
    },
    #[serde(rename = "chain-circle")]
    Circle {
        first: ChainLink,
        last: ChainLink,
        progress: Progress,
    },
    #[serde(rename = "chain-end")]
    End {
        links: Vec<ChainLink>,
        ruling: Option<Ruling>,
        nominations: Nominations,
        /// Whether this player agreed to its being saved. `null` if they have no link in it.
        shared: Option<bool>,
        may_save: bool,
    },
}

#[derive(Serialize, Deserialize)]
enum Step {
    Setup,
    Passing(Passing),
    /// Of the first of the chains. Each is dropped once it has been shown.
    Reveal(Reveal, Round),
}

#[derive(Serialize, Deserialize)]
pub struct RelayChain {
    mode: ChainMode,
    chains: Vec<Chain>,
    step: Step,
}

impl RelayChain {
    /// The viewer's links that have not been shown, each with its chain.
    fn unrevealed(&self, viewer: Option<&str>) -> Vec<(usize, &ChainLink)> {
        let chains = self.chains.iter().enumerate();
        let mut own: Vec<_> = chains
            .filter_map(|(at, it)| Some((at, it.by(viewer)?)))
            .collect();
        if let Step::Reveal(reveal, _) = &self.step {
            own.retain(|(at, link)| *at > 0 || !reveal.has_shown(link));
        }
        own.sort_by_key(|(_, link)| link.turn);
        own
    }

    fn withdraw(&mut self, player: &str, turn: usize) -> Verdict {
        let own = self.unrevealed(Some(player));
        let found = own.iter().find(|(_, link)| link.turn == turn);
        let at = found.ok_or(Refusal::LinkGone)?.0;
        self.chains[at].remove(turn)
    }

    /// Opens the first chain that has anything to show, or ends the game.
    fn reveal(&mut self, table: &mut Table, number: usize) {
        self.chains.retain(|chain| !chain.links.is_empty());
        if self.chains.is_empty() {
            // A game with nothing to show is no set.
            table.end(if number > 1 {
                Ending::Set
            } else {
                Ending::Plain
            });
        }
        let of = number - 1 + self.chains.len();
        self.step = Step::Reveal(Reveal::new(), Round { number, of });
    }

    fn reveal_next(&mut self, table: &mut Table, round: Round) {
        self.chains.remove(0);
        self.reveal(table, round.number + 1);
    }
}

impl Game for RelayChain {
    type Command = ChainCommand;
    type Screen = ChainScreen;

    fn begin(table: &mut Table, _: Title) -> Verdict<Self> {
        table.gather(FEWEST_PLAYERS)?;
        Ok(Self {
            mode: ChainMode::Pictures,
            chains: Vec::new(),
            step: Step::Setup,
        })
    }

    fn status(&self) -> Status<'_> {
        match &self.step {
            Step::Setup => Status {
                place: ("setup", 0),
                pace: Pace::Led(None),
                round: None,
            },
            Step::Passing(passing) => passing.round().status("turn", Pace::Play),
            Step::Reveal(reveal, round) => {
                let (screen, shown, pace) = reveal.status();
                let place = (screen, 100 * round.number + shown);
                Status {
                    place,
                    pace,
                    round: Some(*round),
                }
            }
        }
    }

    fn view(&self, _: &Table, viewer: Option<&str>) -> ChainScreen {
        let own = |(_, link): (usize, &ChainLink)| OwnLink {
            turn: link.turn,
            words: link.words().cloned(),
        };
        ChainScreen {
            mode: self.mode,
            unrevealed: self.unrevealed(viewer).into_iter().map(own).collect(),
            step: match &self.step {
                Step::Setup => ChainStep::Setup,
                Step::Passing(passing) => ChainStep::Turn {
                    progress: passing.progress(),
                    task: passing.task(&self.chains, viewer),
                },
                Step::Reveal(reveal, _) => reveal.view(&self.chains[0], viewer),
            },
        }
    }

    fn act(&mut self, table: &mut Table, viewer: &Viewer, command: ChainCommand) -> Verdict {
        use ChainCommand::*;
        let chains = &mut self.chains;
        match (command, &mut self.step) {
            (Mode { mode }, Step::Setup) => viewer.host().map(|()| self.mode = mode),
            (Withdraw { turn }, _) => self.withdraw(viewer.player()?, turn),
            (command, Step::Passing(passing)) => match (command, viewer.player()?) {
                (Suggest {}, player) => passing.suggest(chains, player, table),
                (Line { text }, player) => passing.write(chains, player, text.as_deref()),
                (Piece { from, numbers }, player) => passing.add_piece(player, from, &numbers),
                (Drawing { length }, player) => passing.draw(chains, player, length),
                _ => Err(Refusal::Stale),
            },
            (Skip { turn }, Step::Reveal(reveal, _)) => {
                viewer.host()?;
                reveal.skip(&mut chains[0], turn)
            }
            (command, Step::Reveal(reveal, _)) => match (command, viewer.player()?) {
                (Rule { full_circle }, player) => reveal.vote(player, full_circle),
                (Nominate { entry }, player) => reveal.nominate(&chains[0], player, entry),
                (Keep { approved }, player) => reveal.keep(&chains[0], table, player, approved),
                (Share { agreed }, player) => reveal.share(&chains[0], player, agreed),
                _ => Err(Refusal::Stale),
            },
            _ => Err(Refusal::Stale),
        }
    }

    /// The host's tap must not beat an author to a link that is still unseen.
    fn outlasts_screen(command: &ChainCommand) -> bool {
        matches!(command, ChainCommand::Withdraw { .. })
    }

    fn next(&mut self, table: &mut Table) -> Verdict {
        match &mut self.step {
            Step::Setup => {
                let players = table.gather(FEWEST_PLAYERS)?;
                self.chains.resize_with(players.len(), Chain::default);
                self.step = Step::Passing(Passing::new(self.mode, players, table));
            }
            Step::Passing(_) => return Err(Refusal::Stale),
            Step::Reveal(reveal, round) if reveal.is_over() => {
                let round = *round;
                self.reveal_next(table, round);
            }
            Step::Reveal(reveal, _) => reveal.next(&self.chains[0], table),
        }
        Ok(())
    }

    fn close(&mut self, table: &mut Table) -> Verdict {
        match &mut self.step {
            Step::Setup => return Err(Refusal::Stale),
            Step::Passing(passing) => {
                if !passing.pass_on(&self.chains, table) {
                    self.reveal(table, 1);
                }
            }
            Step::Reveal(reveal, _) => reveal.count()?,
        }
        Ok(())
    }

    fn tick(&mut self, table: &mut Table) {
        match &mut self.step {
            Step::Passing(passing) if passing.is_complete(&table.roster.present()) => {
                self.close(table).expect("a turn can be closed");
            }
            Step::Reveal(_, round) if self.chains[0].links.is_empty() => {
                let round = *round;
                self.reveal_next(table, round);
            }
            Step::Reveal(reveal, _) => reveal.tick(table),
            _ => {}
        }
    }

    fn arrive(&mut self, table: &mut Table) {
        if let Step::Reveal(reveal, _) = &self.step {
            reveal.present(&self.chains[0], table);
        }
    }
}
