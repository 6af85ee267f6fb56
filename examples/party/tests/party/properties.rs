//! Seeded evenings of 3 to 12 players, who fumble, leave and return while the server is killed.
//! Every message to every device is searched for what that device must not know.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::chain::{draw, line, start_chains};
use crate::emergency::{answer_to, fix, start_shift};
use crate::table::{STAGE, Table};

const NAMES: [&str; 12] = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"];

struct Evening {
    table: Table,
    players: &'static [&'static str],
    rng: Rng,
    /// How many of each device's messages have been searched.
    read: BTreeMap<String, usize>,
}

impl Evening {
    /// `PARTY_SEEDS` asks for more evenings of each size than one.
    fn each(play: impl Fn(Self)) {
        let seeds = std::env::var("PARTY_SEEDS").map_or(1, |it| it.parse().unwrap());
        for (seed, size) in (0..10 * seeds).zip((3..=12).cycle()) {
            println!("seed {seed}, with {size} players");
            let players = &NAMES[..size];
            let (table, rng) = (Table::seeded(players, seed), Rng::with_seed(!seed));
            play(Self {
                table,
                players,
                rng,
                read: BTreeMap::new(),
            });
        }
    }

    fn present(&self) -> Vec<&'static str> {
        let seats = &self.table.view(STAGE)["players"];
        let here = (0..self.players.len()).filter(|at| seats[at]["away"] == false);
        here.map(|at| self.players[at]).collect()
    }

    /// Now and then somebody leaves or returns, or the server is killed. Two always stay.
    fn disturb(&mut self) {
        let (present, player) = (self.present(), *self.rng.choice(self.players).unwrap());
        match self.rng.u8(..40) {
            0..3 if present.len() > 2 && present.contains(&player) => self.table.away(player, true),
            0..8 => self.table.away(player, false),
            8 => {
                self.table.restart();
                self.read.clear();
            }
            _ => {}
        }
    }

    fn unread(&mut self) -> Vec<(String, Value)> {
        let mut all = Vec::new();
        for device in self.table.lines.keys() {
            let inbox = self.table.inbox(device);
            let from = self.read.insert(device.clone(), inbox.len()).unwrap_or(0);
            all.extend(inbox[from..].iter().map(|it| (device.clone(), it.clone())));
        }
        all
    }
}

fn check_shift(evening: &mut Evening, owners: &BTreeMap<String, &str>) {
    for (device, mut message) in evening.unread() {
        let screen = &mut message["view"]["screen"];
        let (controls, order) = (screen["controls"].take(), screen["instruction"].take());
        let mut controls = controls.as_array().into_iter().flatten();
        assert!(controls.all(|it| owners[it["name"].as_str().unwrap()] == device));
        if let Some(control) = order["control"].as_str() {
            assert!(device != STAGE && owners[control] != device);
        }
        let rest = message.to_string();
        assert_eq!(owners.keys().find(|name| rest.contains(*name)), None);
    }
    let (table, present) = (&evening.table, evening.present());
    if table.showing() != "shift-work" {
        return;
    }
    let mut named = BTreeSet::new();
    for reader in &present {
        let (owner, touch) = answer_to(table, reader);
        let control =
            &table.screen(&owner)["controls"][touch["control"].as_u64().unwrap() as usize];
        assert!(present.contains(&owner.as_str()), "its owner is away");
        assert!(named.insert(control["name"].to_string()), "named twice");
        assert!(
            control["kind"] == "button" || control["value"] != touch["value"],
            "already true"
        );
    }
    let fixes = table.screen(STAGE)["fixes"].as_u64().unwrap() as usize;
    assert_eq!(
        table.screen(STAGE)["goal"],
        (4 * present.len()).max(fixes + 1)
    );
}

#[test]
fn every_instruction_is_untrue_unique_secret_and_for_another_phone() {
    Evening::each(|mut evening| {
        start_shift(&mut evening.table, evening.players, true);
        let mut owners = BTreeMap::new();
        for player in evening.players {
            for control in evening.table.screen(player)["controls"].as_array().unwrap() {
                owners.insert(control["name"].as_str().unwrap().to_owned(), *player);
            }
        }
        assert_eq!(owners.len(), 4 * evening.players.len());
        while evening.table.showing() == "shift-work" {
            evening.disturb();
            check_shift(&mut evening, &owners);
            let player = evening.rng.choice(evening.present()).unwrap();
            let Evening { table, rng, .. } = &mut evening;
            match rng.u8(..8) {
                0 => {
                    let (control, value) = (rng.usize(..3), rng.usize(..2));
                    table.act(
                        player,
                        json!({ "do": "touch", "control": control, "value": value }),
                    );
                }
                1 => {
                    let number = table.screen(player)["instruction"]["number"].clone();
                    table.wait(10_000);
                    table.act(player, json!({ "do": "pass", "instruction": number }));
                }
                _ => fix(table, player, 1),
            }
            check_shift(&mut evening, &owners);
        }
        assert_eq!(evening.table.scores(), vec![2; evening.players.len()]);
    });
}

/// Each link is marked with its number: as the words "link N", or as a dot whose x is N.
fn marks(value: &Value) -> Vec<usize> {
    match value {
        Value::String(text) => (text.strip_prefix("link ").iter())
            .map(|it| it.parse().unwrap())
            .collect(),
        Value::Object(it) if it.contains_key("points") => {
            vec![it["points"][0].as_u64().unwrap() as usize]
        }
        Value::Object(fields) => fields.values().flat_map(marks).collect(),
        Value::Array(items) => items.iter().flat_map(marks).collect(),
        _ => Vec::new(),
    }
}

struct Made {
    author: &'static str,
    turn: u64,
    /// The mark of the link that began its chain.
    chain: usize,
    is_withdrawn: bool,
    is_revealed: bool,
}

/// The chains as the players know them, from what each was handed.
#[derive(Default)]
struct Model {
    links: Vec<Made>,
    /// The turn in which a player first had a chain.
    held: BTreeMap<(String, usize), u64>,
}

impl Model {
    fn hold(&mut self, player: &str, chain: usize, turn: u64) {
        let first = *self.held.entry((player.into(), chain)).or_insert(turn);
        assert_eq!(first, turn, "{player} had a chain twice");
    }

    fn check(&mut self, evening: &mut Evening) {
        for (device, mut message) in evening.unread() {
            if let Some(cue) = message
                .pointer_mut("/view/screen/task/cue")
                .map(Value::take)
            {
                let turn = message["view"]["round"]["number"].as_u64().unwrap() - 1;
                for mark in marks(&cue) {
                    let chain = self.links[mark].chain;
                    let mut links = self.links.iter();
                    let last = links.rposition(|it| it.chain == chain && !it.is_withdrawn);
                    assert_eq!(last, Some(mark), "the cue is not the last link");
                    self.hold(&device, chain, turn);
                }
            }
            for link in marks(&message).into_iter().map(|mark| &self.links[mark]) {
                assert!(!link.is_withdrawn && (link.is_revealed || link.author == device));
            }
        }
    }

    fn add_link(&mut self, table: &mut Table, author: &'static str) {
        let (task, mark) = (table.screen(author)["task"].clone(), self.links.len());
        let turn = table.view(author)["round"]["number"].as_u64().unwrap() - 1;
        let chain = marks(&task["cue"])
            .first()
            .map_or(mark, |cue| self.links[*cue].chain);
        self.hold(author, chain, turn);
        self.links.push(Made {
            author,
            turn,
            chain,
            is_withdrawn: false,
            is_revealed: false,
        });
        if task["may_draw"] == true && !mark.is_multiple_of(5) {
            assert_eq!(draw(table, author, &[0, 0, 1, mark as u16, 0]), "ok");
        } else {
            table.act(author, line(&format!("link {mark}")));
        }
    }

    fn maybe_withdraw(&mut self, Evening { table, rng, .. }: &mut Evening) {
        let link = rng.choice(&mut self.links).filter(|_| rng.u8(..25) == 0);
        if let Some(link) = link.filter(|it| !it.is_withdrawn && !it.is_revealed) {
            link.is_withdrawn = true;
            table.act(link.author, json!({ "do": "withdraw", "turn": link.turn }));
        }
    }

    /// Plays a whole game, and gives the length of each chain that was shown.
    fn play(&mut self, evening: &mut Evening, is_troubled: bool) -> Vec<usize> {
        start_chains(
            &mut evening.table,
            ["pictures", "pictures", "story"][evening.rng.usize(..3)],
        );
        let mut lengths = Vec::new();
        while evening.table.showing() != "menu" {
            let (mut present, table) = (evening.present(), &mut evening.table);
            let screen = table.screen(STAGE).clone();
            match screen["is"].as_str().unwrap() {
                "chain-turn" => {
                    present.retain(|it| !table.screen(it)["task"].is_null());
                    self.add_link(
                        table,
                        evening
                            .rng
                            .choice(present)
                            .expect("a turn waits for nobody"),
                    );
                }
                "chain-circle" => table.act(STAGE, json!({ "do": "close" })),
                _ => {
                    lengths.extend(screen["links"].as_array().map(Vec::len));
                    let next = &screen["upcoming"];
                    let is_next =
                        |it: &&mut Made| next["author"] == it.author && next["turn"] == it.turn;
                    self.links
                        .iter_mut()
                        .filter(is_next)
                        .for_each(|it| it.is_revealed = true);
                    table.next();
                }
            }
            self.check(evening);
            if is_troubled {
                evening.disturb();
                self.check(evening);
                self.maybe_withdraw(evening);
                self.check(evening);
            }
        }
        assert!(
            self.links
                .iter()
                .all(|it| it.is_revealed != it.is_withdrawn)
        );
        assert_eq!(evening.table.view(STAGE)["sets"], 1);
        lengths
    }
}

#[test]
fn nobody_gets_a_chain_twice_or_sees_more_than_its_last_link() {
    Evening::each(|mut evening| {
        let longest = evening.players.len().min(6);
        let lengths = Model::default().play(&mut evening, true);
        assert!(lengths.iter().all(|length| *length <= longest));
    });
}

#[test]
fn an_untroubled_chain_has_a_link_for_each_player_up_to_six() {
    Evening::each(|mut evening| {
        let size = evening.players.len();
        if size <= 7 {
            assert_eq!(
                Model::default().play(&mut evening, false),
                vec![size.min(6); size]
            );
        }
    });
}
