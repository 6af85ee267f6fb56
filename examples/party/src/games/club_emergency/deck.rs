//! What goes wrong at the club, and the controls that put it right.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::shift::Control;
use crate::deck::{Heat, Topic};
use crate::refusal::Verdict;
use crate::room::Table;

/// What the stage draws all over the club.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Nuisance {
    Bats,
    Ducks,
    Geese,
    Foam,
    Plants,
    Penguins,
    Ghosts,
    Sheep,
    Saucers,
    Popcorn,
    Robots,
    Hearts,
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Mishap {
    pub title: String,
    pub story: String,
    pub nuisance: Nuisance,
    pub topic: Topic,
    /// How it ends either way. Neither blames anybody.
    pub saved: String,
    pub unsaved: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Switch,
    Dial,
    Slider,
    Button,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Switch, Self::Dial, Self::Slider, Self::Button];
}

/// `decks/club-emergency.json`. All of it is mild, and the controls are of no topic.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    mishaps: Vec<Mishap>,
    switches: Vec<String>,
    dials: Vec<String>,
    /// Sliders that share the names of their positions.
    sliders: Vec<Scale>,
    /// Each is a verb and a name, as in "Honk the Panic Goose".
    buttons: Vec<String>,
}

#[derive(Deserialize)]
struct Scale {
    positions: [String; 4],
    names: Vec<String>,
}

pub struct Stock {
    pub mishaps: Vec<Mishap>,
    pub controls: Vec<Control>,
}

pub static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let json = include_str!("../../../decks/club-emergency.json");
    let file: File = serde_json::from_str(json).expect("a built-in deck is valid");
    let mut controls = Vec::new();
    let mut add = |kind, name: &str, positions: &[&str]| {
        controls.push(Control {
            name: name.to_owned(),
            kind,
            positions: positions.iter().map(ToString::to_string).collect(),
            value: 0,
        });
    };
    for name in &file.switches {
        add(Kind::Switch, name, &["Off", "On"]);
    }
    for name in &file.dials {
        add(Kind::Dial, name, &["1", "2", "3", "4", "5"]);
    }
    for Scale { positions, names } in &file.sliders {
        for name in names {
            add(
                Kind::Slider,
                name,
                &positions.each_ref().map(String::as_str),
            );
        }
    }
    for order in &file.buttons {
        let (verb, name) = order.split_once(" the ").expect("a button has a verb");
        add(Kind::Button, name, &[verb]);
    }
    let mishaps = file.mishaps;
    Stock { mishaps, controls }
});

impl Mishap {
    pub fn deal(table: &mut Table) -> Verdict<Self> {
        let fits = |mishap: &Self| table.limits.allow(Heat::Mild, mishap.topic);
        let pile = &mut table.decks.piles.mishaps;
        pile.deal(&STOCK.mishaps, fits, &mut table.rng).cloned()
    }
}

/// One control of each kind for each player, and no name twice.
pub fn panels(table: &mut Table, players: usize) -> Verdict<Vec<Vec<Control>>> {
    let mut dealt: Vec<Control> = Vec::new();
    for kind in Kind::ALL.repeat(players) {
        let fits =
            |it: &Control| it.kind == kind && dealt.iter().all(|other| other.name != it.name);
        let pile = &mut table.decks.piles.controls;
        let mut control = pile.deal(&STOCK.controls, fits, &mut table.rng)?.clone();
        control.value = table.rng.usize(..control.positions.len());
        dealt.push(control);
    }
    Ok(dealt.chunks(Kind::ALL.len()).map(<[_]>::to_vec).collect())
}
