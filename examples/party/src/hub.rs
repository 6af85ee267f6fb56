//! The room's messages: who each connection is, what it may send, and what it is sent.

use std::collections::BTreeMap;

use fanfare::{Fact, Pack};
use serde_json::{Value, json};

use crate::protocol::Request;
use crate::refusal::{Refusal, Verdict, require};
use crate::room::{Options, Outcome, Room};
use crate::throttle::{Pace, Throttle};
use crate::{Millis, Name, Viewer};

/// In bytes. The longest honest message is under a quarter of it.
pub const LARGEST_MESSAGE: usize = 2048;
/// A connection has this long to say who it is.
const INTRODUCTION: Millis = 10_000;

pub type ConnectionId = u64;

/// What the transport is to do with a connection.
#[derive(Debug)]
pub enum Delivery {
    Text(String),
    Close,
}

struct Connection {
    viewer: Option<Viewer>,
    opened_at: Millis,
    throttle: Throttle,
    /// An unchanged view is not sent again, so that traffic alone gives no secret away.
    last_view: Option<Value>,
}

pub struct Hub {
    room: Room,
    pack: Pack,
    code: String,
    host_key: String,
    /// Where phones find the room.
    address: String,
    tokens: BTreeMap<String, Name>,
    connections: BTreeMap<ConnectionId, Connection>,
    opened: ConnectionId,
    outbox: Vec<(ConnectionId, Delivery)>,
}

/// Consonants alone, so that a code spells no word.
fn secret(length: usize) -> String {
    const LETTERS: &[u8; 16] = b"BCDFGHJKLMNPRSTZ";
    let mut bytes = vec![0; length];
    getrandom::fill(&mut bytes).expect("the system supplies random numbers");
    let letter = |byte: u8| char::from(LETTERS[usize::from(byte) % LETTERS.len()]);
    bytes.into_iter().map(letter).collect()
}

pub fn refusal_message(refusal: &Refusal) -> String {
    let code = &json!(refusal)["code"];
    json!({ "type": "refused", "code": code, "message": refusal.to_string() }).to_string()
}

impl Hub {
    pub fn new(pack: Pack, options: Options, address: String) -> Self {
        Self {
            room: Room::new(options, secret(12)),
            pack,
            code: secret(4),
            host_key: secret(32),
            address,
            tokens: BTreeMap::new(),
            connections: BTreeMap::new(),
            opened: 0,
            outbox: Vec::new(),
        }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn host_key(&self) -> &str {
        &self.host_key
    }

    pub fn open(&mut self, now: Millis) -> ConnectionId {
        self.opened += 1;
        let connection = Connection {
            viewer: None,
            opened_at: now,
            throttle: Throttle::default(),
            last_view: None,
        };
        self.connections.insert(self.opened, connection);
        self.opened
    }

    pub fn close(&mut self, id: ConnectionId, now: Millis) {
        let Some(closed) = self.connections.remove(&id) else {
            return;
        };
        self.outbox.push((id, Delivery::Close));
        let has_another = (self.connections.values()).any(|other| other.viewer == closed.viewer);
        if let (Some(Viewer::Player(name)), false) = (&closed.viewer, has_another) {
            self.room.disconnected(name, now);
        }
    }

    pub fn receive(&mut self, id: ConnectionId, message: &[u8], now: Millis) {
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        let viewer = connection.viewer.clone();
        let verdict = match connection.throttle.admit(now) {
            Pace::Allowed => self.handle(id, viewer.as_ref(), message, now),
            Pace::Refused => Err(Refusal::TooFrequent),
            Pace::StillRefused => return,
        };
        if let Err(refusal) = verdict {
            self.send(id, refusal_message(&refusal));
            // A stranger gets one try on a connection.
            if viewer.is_none() {
                self.close(id, now);
            }
        }
        self.tick(now);
    }

    /// Does what has come due, and tells each device what has changed for it.
    pub fn tick(&mut self, now: Millis) {
        self.room.tick(now);
        self.tokens.retain(|_, name| self.room.is_seated(name));
        let outcomes = self.room.take_outcomes();
        for id in self.connections.keys().copied().collect::<Vec<_>>() {
            let connection = &self.connections[&id];
            match connection.viewer.clone() {
                None if now >= connection.opened_at + INTRODUCTION => self.close(id, now),
                None => {}
                Some(Viewer::Player(name)) if !self.room.is_seated(&name) => {
                    self.send(id, refusal_message(&Refusal::NoSeat));
                    self.close(id, now);
                }
                Some(viewer) => self.update(id, &viewer, &outcomes, now),
            }
        }
    }

    pub fn take_deliveries(&mut self) -> Vec<(ConnectionId, Delivery)> {
        std::mem::take(&mut self.outbox)
    }

    fn send(&mut self, id: ConnectionId, text: String) {
        self.outbox.push((id, Delivery::Text(text)));
    }

    fn handle(
        &mut self,
        id: ConnectionId,
        viewer: Option<&Viewer>,
        message: &[u8],
        now: Millis,
    ) -> Verdict {
        require(
            message.len() <= LARGEST_MESSAGE,
            Refusal::TooLarge(LARGEST_MESSAGE),
        )?;
        let request = serde_json::from_slice(message)
            .map_err(|fault| Refusal::Malformed(fault.to_string()))?;
        let viewer = match (request, viewer) {
            (Request::Act { screen, command }, viewer) => {
                return self
                    .room
                    .act(viewer.ok_or(Refusal::NoSeat)?, screen, command, now);
            }
            (_, Some(_)) => return Err(Refusal::AlreadyJoined),
            (Request::Host { key }, None) => {
                require(key == self.host_key, Refusal::WrongKey)?;
                Viewer::Host
            }
            (Request::Join { code, name }, None) => {
                require(
                    code.trim().eq_ignore_ascii_case(&self.code),
                    Refusal::WrongCode,
                )?;
                let (name, token) = (self.room.join(&name)?, secret(32));
                self.send(id, json!({ "type": "seated", "token": token }).to_string());
                self.tokens.insert(token, name.clone());
                Viewer::Player(name)
            }
            (Request::Resume { token }, None) => {
                let name = self.tokens.get(&token).ok_or(Refusal::NoSeat)?;
                self.room.connected(name);
                Viewer::Player(name.clone())
            }
        };
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.viewer = Some(viewer);
        }
        Ok(())
    }

    fn update(&mut self, id: ConnectionId, viewer: &Viewer, outcomes: &[Outcome], now: Millis) {
        let view = self.room.view(viewer);
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        let before = connection.last_view.replace(view.clone());
        let facts = match &before {
            None => self.facts_for(viewer, self.room.replay().as_slice()),
            Some(_) => self.facts_for(viewer, outcomes),
        };
        if before.as_ref() != Some(&view) || !facts.is_empty() {
            let door = json!({ "code": self.code, "address": self.address });
            let state =
                json!({ "type": "state", "now": now, "door": door, "view": view, "facts": facts });
            self.send(id, state.to_string());
        }
    }

    fn facts_for(&self, viewer: &Viewer, outcomes: &[Outcome]) -> Vec<Fact> {
        let strip = |outcome: &Outcome| {
            let stripped = outcome.fact.for_viewer(&self.pack, viewer.name());
            // The view has the result too, so a pack that rejects a fact costs only its ceremony.
            stripped
                .inspect_err(|fault| eprintln!("warning: {fault}"))
                .ok()?
        };
        (outcomes.iter())
            .filter(|outcome| outcome.is_for_phones || *viewer == Viewer::Host)
            .filter_map(strip)
            .collect()
    }
}
