//! A stage and some phones around one room of a house.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fanfare::Pack;
use party::house::House;
use party::hub::{ConnectionId, Delivery};
use party::room::Options;
use party::store::{Fault, Records};
use serde_json::{Value, json};

pub const STAGE: &str = "stage";
pub const FOUR: [&str; 4] = ["Maya", "Theo", "Ines", "Jun"];

static PACK: LazyLock<Pack> = LazyLock::new(|| fanfare::load("party").unwrap());

/// Sets are one round long.
pub fn house(stored: &Records, seed: u64, now: u64) -> Result<House, Fault> {
    let options = Options {
        rounds: 1,
        leg_seconds: 30,
    };
    House::new(PACK.clone(), options, seed, stored, now)
}

pub struct Table {
    pub house: House,
    /// What a store would hold.
    pub stored: Records,
    pub now: u64,
    pub code: String,
    pub key: String,
    pub lines: BTreeMap<String, ConnectionId>,
    /// What each device would say to come back.
    hellos: BTreeMap<String, Value>,
    inboxes: BTreeMap<ConnectionId, Vec<Value>>,
}

impl Table {
    pub fn new(players: &[&str]) -> Self {
        Self::seeded(players, 7)
    }

    pub fn seeded(players: &[&str], seed: u64) -> Self {
        Self::from_store(Records::default(), players, seed)
    }

    pub fn from_store(stored: Records, players: &[&str], seed: u64) -> Self {
        let mut house = house(&stored, seed, 0).unwrap();
        let home = house.home(0);
        let mut table = Self {
            code: home.code.clone(),
            key: home.host_key.clone(),
            house,
            stored,
            now: 0,
            lines: BTreeMap::new(),
            hellos: BTreeMap::new(),
            inboxes: BTreeMap::new(),
        };
        table.connect(STAGE, json!({ "type": "host", "key": table.key }));
        for name in players {
            assert_eq!(table.join(name, name), "ok");
        }
        table
    }

    pub fn join(&mut self, device: &str, name: &str) -> String {
        self.connect(
            device,
            json!({ "type": "join", "code": self.code, "name": name }),
        )
    }

    pub fn connect(&mut self, device: &str, hello: Value) -> String {
        self.lines
            .insert(device.into(), self.house.connect(self.now));
        let verdict = self.say(device, &hello.to_string());
        let first = &self.inbox(device)[0];
        let hello = match first["type"].as_str() {
            Some("seated") => json!({ "type": "resume", "token": first["token"] }),
            Some("opened") => json!({ "type": "host", "key": first["key"] }),
            _ => hello,
        };
        self.hellos.insert(device.into(), hello);
        verdict
    }

    pub fn disconnect(&mut self, device: &str) {
        self.house.disconnect(self.lines[device], self.now);
        self.collect();
    }

    pub fn reconnect(&mut self, device: &str) -> String {
        self.connect(device, self.hellos[device].clone())
    }

    /// The server is killed, and starts again after `pause` with only what it had stored.
    pub fn kill(&mut self, pause: u64) {
        self.now += pause;
        self.house = house(&self.stored, 0, self.now).unwrap();
        self.inboxes.clear();
    }

    /// Kills the server for a minute. Every device comes back.
    pub fn restart(&mut self) {
        self.kill(60_000);
        for device in std::mem::take(&mut self.lines).keys() {
            assert_eq!(self.reconnect(device), "ok");
        }
    }

    /// The code of the refusal, or "ok".
    pub fn say(&mut self, device: &str, text: &str) -> String {
        let before = self.inbox(device).len();
        self.house
            .receive(self.lines[device], text.as_bytes(), self.now);
        self.collect();
        let refusal = self.inbox(device)[before..]
            .iter()
            .find(|it| it["type"] == "refused");
        refusal
            .map_or("ok", |it| it["code"].as_str().unwrap())
            .into()
    }

    fn collect(&mut self) {
        let batch = self.house.take_batch();
        self.stored.apply(batch.changes);
        for (id, delivery) in batch.deliveries {
            if let Delivery::Text(text) = delivery {
                let message = serde_json::from_str(&text).unwrap();
                self.inboxes.entry(id).or_default().push(message);
            }
        }
    }

    pub fn wait(&mut self, millis: u64) {
        self.now += millis;
        self.house.tick(self.now);
        self.collect();
    }

    /// Taps at once, on the screen that the device last saw.
    pub fn tap(&mut self, device: &str, command: Value) -> String {
        let screen = &self.view(device)["screen_number"];
        self.say(
            device,
            &json!({ "type": "act", "screen": screen, "command": command }).to_string(),
        )
    }

    /// Taps after a human pause, and must be obeyed.
    #[track_caller]
    pub fn act(&mut self, device: &str, command: Value) {
        self.wait(400);
        assert_eq!(
            self.tap(device, command.clone()),
            "ok",
            "{device}: {command}"
        );
    }

    #[track_caller]
    pub fn play(&mut self, game: &str) {
        self.act(STAGE, json!({ "do": "play", "game": game }));
    }

    #[track_caller]
    pub fn next(&mut self) {
        self.act(STAGE, json!({ "do": "next" }));
    }

    #[track_caller]
    pub fn vote(&mut self, player: &str, choice: Option<usize>, prediction: Option<usize>) {
        let mut vote = json!({ "do": "vote", "choice": choice });
        if let Some(votes) = prediction {
            vote["prediction"] = json!(votes);
        }
        self.act(player, vote);
    }

    #[track_caller]
    pub fn write(&mut self, player: &str, text: &str, double_take: bool) {
        self.act(
            player,
            json!({ "do": "write", "text": text, "double_take": double_take }),
        );
    }

    #[track_caller]
    pub fn away(&mut self, player: &str, away: bool) {
        self.act(player, json!({ "do": "away", "away": away }));
    }

    pub fn entry(&self, text: &str) -> usize {
        let entries = self.screen(STAGE)["entries"].as_array().unwrap();
        entries
            .iter()
            .position(|it| it == text || it["text"] == text)
            .unwrap()
    }

    /// Everyone picks the first choice, and only `seer` predicts it.
    pub fn unanimous(&mut self, seer: &str) {
        for player in FOUR {
            self.vote(player, Some(0), Some(if player == seer { 4 } else { 1 }));
        }
    }

    pub fn inbox(&self, device: &str) -> &[Value] {
        self.inboxes
            .get(&self.lines[device])
            .map_or(&[], Vec::as_slice)
    }

    pub fn view(&self, device: &str) -> &Value {
        &self
            .inbox(device)
            .iter()
            .rfind(|it| it["type"] == "state")
            .unwrap()["view"]
    }

    pub fn screen(&self, device: &str) -> &Value {
        &self.view(device)["screen"]
    }

    pub fn showing(&self) -> &str {
        self.screen(STAGE)["is"].as_str().unwrap()
    }

    pub fn facts(&self, device: &str, kind: &str) -> Vec<&Value> {
        let lists = self
            .inbox(device)
            .iter()
            .filter_map(|it| it["facts"].as_array());
        lists
            .flatten()
            .filter(|fact| fact["kind"] == kind)
            .collect()
    }

    /// The data of the stage's latest fact of a kind. The hub sends none that the pack rejects.
    #[track_caller]
    pub fn fact(&self, kind: &str) -> &Value {
        &self.facts(STAGE, kind).last().expect(kind)["data"]
    }

    pub fn scores(&self) -> Vec<u64> {
        scores(&self.view(STAGE)["players"])
    }
}

pub fn scores(list: &Value) -> Vec<u64> {
    let totals = list.as_array().unwrap().iter();
    totals
        .map(|total| total["score"].as_u64().unwrap())
        .collect()
}
