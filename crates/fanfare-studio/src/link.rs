//! Games in development that follow a pack as it is saved, and report the facts that they send.
//!
//! A game cannot know the run's secret, so it makes up a key of its own and asks. That key gets
//! nothing until someone allows it in the Studio, and then only the one pack's bundle.

use std::collections::VecDeque;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::locked;
use crate::text::Raw;

const MOST_GAMES: usize = 16;
const MOST_FACTS: usize = 200;
const LARGEST_FACT: usize = 64 << 10;
const KEY_LENGTHS: std::ops::RangeInclusive<usize> = 32..=64;

#[derive(Default)]
pub struct Games(Mutex<Vec<Game>>);

struct Game {
    key: String,
    summary: GameSummary,
    facts: VecDeque<SentFact>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSummary {
    /// The game shows it too, so that the user can tell that it is theirs.
    pub code: u16,
    /// The page that it runs in, if it is a web game.
    origin: Option<String>,
    /// The id of the pack that it follows.
    pub pack: String,
    pub standing: Standing,
    /// How many facts it has sent.
    sent: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Standing {
    Asking,
    Allowed,
    Refused,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SentFact {
    /// Counts from 1.
    #[serde(skip_deserializing)]
    #[cfg_attr(test, ts(type = "number"))]
    number: u64,
    kind: String,
    #[serde(default)]
    data: Option<Raw>,
}

impl Games {
    /// The game that has this key, and whether it is new.
    pub fn meet(&self, key: &str, pack: &str, origin: Option<&str>) -> Result<(GameSummary, bool)> {
        ensure!(
            KEY_LENGTHS.contains(&key.len()),
            "a game's key is 32 to 64 random letters"
        );
        let mut games = locked(&self.0);
        let is_it = |game: &&Game| {
            bool::from(game.key.as_bytes().ct_eq(key.as_bytes()))
                && game.summary.pack == pack
                && game.summary.origin.as_deref() == origin
        };
        if let Some(game) = games.iter().find(is_it) {
            return Ok((game.summary.clone(), false));
        }
        if games.len() >= MOST_GAMES {
            let idle = (games.iter()).position(|game| game.summary.standing != Standing::Allowed);
            games.remove(idle.context("too many games are linked: unlink one in the Studio")?);
        }
        let start = getrandom::u32()?;
        let mut codes = (0..).map(|step| 1000 + (start.wrapping_add(step) % 9000) as u16);
        let code = codes.find(|code| games.iter().all(|game| game.summary.code != *code));
        let summary = GameSummary {
            code: code.unwrap_or_default(),
            origin: origin.map(str::to_owned),
            pack: pack.to_owned(),
            standing: Standing::Asking,
            sent: 0,
        };
        games.push(Game {
            key: key.to_owned(),
            summary: summary.clone(),
            facts: VecDeque::new(),
        });
        Ok((summary, true))
    }

    pub fn summaries(&self) -> Vec<GameSummary> {
        let games = locked(&self.0);
        games.iter().map(|game| game.summary.clone()).collect()
    }

    pub fn decide(&self, code: u16, standing: Standing) -> Result<()> {
        self.with(code, |game| game.summary.standing = standing)
    }

    /// Keeps the latest, and none that is too large to show.
    pub fn record(&self, code: u16, facts: Vec<SentFact>) -> Result<()> {
        let fits =
            |fact: &SentFact| serde_json::to_vec(fact).is_ok_and(|it| it.len() <= LARGEST_FACT);
        self.with(code, |game| {
            for fact in facts.into_iter().filter(fits) {
                game.summary.sent += 1;
                let number = game.summary.sent;
                game.facts.push_front(SentFact { number, ..fact });
                game.facts.truncate(MOST_FACTS);
            }
        })
    }

    /// Latest first.
    pub fn facts(&self, code: u16) -> Result<VecDeque<SentFact>> {
        self.with(code, |game| game.facts.clone())
    }

    fn with<T>(&self, code: u16, work: impl FnOnce(&mut Game) -> T) -> Result<T> {
        let mut games = locked(&self.0);
        let game = games.iter_mut().find(|game| game.summary.code == code);
        Ok(work(game.context("that game has gone: start it again")?))
    }
}
