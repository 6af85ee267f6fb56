//! Scripts in shorthand, and their events in words.
//!
//! A line is `AT VERB`, then any JSON fields, and lines end in `;`. `0 show a cheer plain` is a
//! fact with the id and name `a` that matches those two moments.

use fanfare_core::engine::Engine;
use fanfare_core::event::Event;
use fanfare_core::script::{Playback, Script};
use fanfare_core::time::Time;
use serde_json::{Value, json};

use crate::fixture::{PACK, kind_of};

pub fn ms(millis: u64) -> Time {
    Time::from_millis(millis)
}

pub fn script(shorthand: &str) -> Script {
    let lines = shorthand.split(';').filter(|line| !line.trim().is_empty());
    let lines: Vec<String> = lines.map(|line| expand(line).to_string()).collect();
    Script::parse(lines.join("\n")).unwrap()
}

fn expand(line: &str) -> Value {
    let (words, fields) = line.split_at(line.find('{').unwrap_or(line.len()));
    let mut words = words.split_whitespace();
    let at: u64 = words.next().unwrap().parse().unwrap();
    let fields = if fields.is_empty() { "{}" } else { fields };
    let fields: Value = serde_json::from_str(&fields.replace('\'', "\"")).unwrap();
    let verb = words.next().unwrap();
    let Some(id) = words.next() else {
        let mut input = fields;
        (input["at"], input["do"]) = (json!(at), json!(verb));
        return input;
    };
    let mut fact = json!({ "at": at, "do": "fact", "kind": verb, "id": { "outcome": id } });
    if verb == "show" {
        fact["kind"] = json!(kind_of(&words.clone().collect::<Vec<_>>()));
    }
    fact["data"] = match verb {
        "show" => json!({ "name": id, "moments": [] }),
        _ => fields,
    };
    for word in words {
        match word.split_once('=') {
            Some(("set", set)) => fact["set"] = json!(set),
            Some((part, name)) => fact["id"][part] = json!(name),
            None if word == "replay" => fact["replay"] = json!(true),
            None => fact["data"]["moments"]
                .as_array_mut()
                .unwrap()
                .push(json!(word)),
        }
    }
    fact
}

pub fn drain(engine: &mut Engine) -> Vec<Event> {
    std::iter::from_fn(|| engine.poll()).collect()
}

pub fn play(shorthand: &str) -> Story {
    play_on(Engine::new(&PACK), shorthand)
}

pub fn play_on(engine: Engine, shorthand: &str) -> Story {
    let playback = Playback::new(engine, &script(shorthand));
    let events = playback.trace().events;
    Story { events, playback }
}

/// The events as `AT OUTCOME` and their main fields, for those whose kind is among `kinds`.
pub fn words(events: &[Event], kinds: &str) -> Vec<String> {
    let describe = |event: Value| {
        let keys = [
            "moment", "as", "reason", "how", "name", "action", "text", "message",
        ];
        let mut details: Vec<_> = keys.iter().filter_map(|key| event[key].as_str()).collect();
        if details.is_empty() {
            details.extend(event["event"].as_str());
        }
        let outcome = event["id"]["outcome"].as_str().unwrap_or("-");
        format!("{} {outcome} {}", event["at"], details.join(" "))
    };
    let is_wanted = |event: &Value| kinds.split(' ').any(|kind| event["event"] == kind);
    let events = events.iter().map(|event| json!(event));
    events.filter(is_wanted).map(describe).collect()
}

pub struct Story {
    pub events: Vec<Event>,
    pub playback: Playback,
}

impl Story {
    pub fn of(&self, kinds: &str) -> Vec<String> {
        words(&self.events, kinds)
    }

    /// The events of one time.
    pub fn at(&self, at: u64, kinds: &str) -> Vec<String> {
        let prefix = format!("{at} ");
        let all = self.of(kinds);
        let found = all.iter().filter_map(|line| line.strip_prefix(&prefix));
        found.map(str::to_owned).collect()
    }

    pub fn engine(&self, at: u64) -> Engine {
        let mut playback = self.playback.clone();
        playback.seek(ms(at));
        playback.engine().clone()
    }

    /// The visible strings, without buttons' labels.
    pub fn text(&self, at: u64) -> String {
        let mut engine = self.engine(at);
        let text = engine.frame().text();
        let text: Vec<_> = text
            .filter(|text| !text.eq_ignore_ascii_case("next"))
            .collect();
        text.join(", ")
    }

    pub fn digest(&self, at: u64) -> u64 {
        self.engine(at).frame().digest()
    }

    pub fn actions(&self, at: u64) -> Vec<String> {
        self.engine(at).actions().map(str::to_owned).collect()
    }
}
