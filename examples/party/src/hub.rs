//! One room's devices: who each is, and what it is sent.

use std::collections::BTreeMap;

use fanfare::{Fact, Pack};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::protocol::{Door, Message};
use crate::refusal::{Refusal, Verdict, require};
use crate::room::{Options, Outcome, Room};
use crate::{Millis, Name, Viewer};

const MINUTE: Millis = 60_000;
/// How long a room is kept with no device in it.
const LIFETIME: Millis = 12 * 60 * MINUTE;
/// The same, for one that a page opened and nobody joined.
const UNUSED_LIFETIME: Millis = 60 * MINUTE;
/// Stages and phones, with their second tabs.
const MOST_DEVICES: usize = 64;

pub type ConnectionId = u64;

/// What the transport is to do with a connection.
#[derive(Debug)]
pub enum Delivery {
    Text(String),
    Close,
}

/// What the hubs share, and all that they have to say.
pub struct Post {
    pub pack: Pack,
    /// Where phones find the server.
    pub address: String,
    pub outbox: Vec<(ConnectionId, Delivery)>,
}

impl Post {
    pub fn send(&mut self, id: ConnectionId, message: impl Into<Message>) {
        self.outbox
            .push((id, Delivery::Text(message.into().text())));
    }

    pub fn turn_away(&mut self, id: ConnectionId, refusal: Refusal) {
        self.send(id, refusal);
        self.outbox.push((id, Delivery::Close));
    }

    fn facts_for(&self, viewer: &Viewer, outcomes: &[Outcome]) -> Vec<Fact> {
        let strip = |outcome: &Outcome| {
            let stripped = outcome.fact.for_viewer(&self.pack, viewer.name());
            // The view has the result too, so a pack that rejects a fact costs only its ceremony.
            stripped
                .inspect_err(|fault| eprintln!("warning: {fault}"))
                .ok()?
        };
        let theirs = outcomes.iter().filter(|outcome| outcome.is_for(viewer));
        theirs.filter_map(strip).collect()
    }
}

struct Device {
    viewer: Viewer,
    /// An unchanged view is not sent again, so that traffic alone gives no secret away.
    last_view: Option<String>,
}

/// A room as it is stored. A change to its shape needs a new [`crate::store::VERSION`].
#[derive(Serialize, Deserialize)]
pub struct Hub {
    pub room: Room,
    pub code: String,
    pub host_key: String,
    /// The server opened it, and prints its links.
    pub is_home: bool,
    tokens: BTreeMap<String, Name>,
    /// When a device was last in it.
    used_at: Millis,
    /// When the room's clock was last wound on.
    #[serde(skip)]
    wound_at: Millis,
    #[serde(skip)]
    saved_at: Millis,
    #[serde(skip)]
    is_saved: bool,
    #[serde(skip)]
    devices: BTreeMap<ConnectionId, Device>,
}

/// Consonants alone, so that a code spells no word.
pub fn secret(length: usize) -> String {
    const LETTERS: &[u8; 16] = b"BCDFGHJKLMNPRSTZ";
    let mut bytes = vec![0; length];
    getrandom::fill(&mut bytes).expect("the system supplies random numbers");
    let letter = |byte: u8| char::from(LETTERS[usize::from(byte) % LETTERS.len()]);
    bytes.into_iter().map(letter).collect()
}

impl Hub {
    pub fn new(room: Room, code: String, now: Millis) -> Self {
        Self {
            room,
            code,
            host_key: secret(32),
            is_home: false,
            tokens: BTreeMap::new(),
            used_at: now,
            wound_at: now,
            saved_at: now,
            is_saved: false,
            devices: BTreeMap::new(),
        }
    }

    /// Carries on from the store. Each phone has its usual time to come back.
    pub fn resume(&mut self, options: Options, now: Millis) {
        (self.wound_at, self.saved_at, self.is_saved) = (now, now, true);
        let table = &mut self.room.table;
        table.options = options;
        table.roster.await_all(table.now);
    }

    /// Its JSON, if that has changed since the last call.
    pub fn take_unsaved(&mut self) -> Option<String> {
        if std::mem::replace(&mut self.is_saved, true) {
            return None;
        }
        self.saved_at = self.wound_at;
        Some(serde_json::to_string(self).expect("a room is plain data"))
    }

    pub fn has_seats(&self) -> bool {
        !self.tokens.is_empty()
    }

    pub fn has_expired(&self, now: Millis) -> bool {
        let lifetime = if self.is_home || self.has_seats() {
            LIFETIME
        } else {
            UNUSED_LIFETIME
        };
        self.devices.is_empty() && now >= self.used_at + lifetime
    }

    pub fn holder_of(&self, token: &str) -> Option<Viewer> {
        self.tokens.get(token).cloned().map(Viewer::Player)
    }

    pub fn viewer(&self, id: ConnectionId) -> Verdict<&Viewer> {
        Ok(&self.devices.get(&id).ok_or(Refusal::NoSeat)?.viewer)
    }

    fn require_space(&self) -> Verdict {
        require(self.devices.len() < MOST_DEVICES, Refusal::Full)
    }

    /// Gives a new player a seat, and the token that is the way back to it.
    pub fn seat(&mut self, id: ConnectionId, name: &str, post: &mut Post) -> Verdict<Viewer> {
        self.require_space()?;
        let (name, token) = (self.room.table.roster.join(name)?, secret(32));
        self.tokens.insert(token.clone(), name.clone());
        post.send(id, Message::Seated { token });
        Ok(Viewer::Player(name))
    }

    pub fn admit(&mut self, id: ConnectionId, viewer: Viewer, post: &mut Post) -> Verdict {
        self.require_space()?;
        if let Some(name) = viewer.name() {
            self.room.table.roster.set_link(name, None);
        }
        let last_view = None;
        self.devices.insert(id, Device { viewer, last_view });
        self.refresh(post);
        Ok(())
    }

    pub fn release(&mut self, id: ConnectionId, post: &mut Post) {
        let Some(Device { viewer, .. }) = self.devices.remove(&id) else {
            return;
        };
        let has_another = self.devices.values().any(|other| other.viewer == viewer);
        if let (Some(name), false) = (viewer.name(), has_another) {
            let table = &mut self.room.table;
            table.roster.set_link(name, Some(table.now));
        }
        self.refresh(post);
    }

    pub fn shut(&self, post: &mut Post) {
        for id in self.devices.keys() {
            post.turn_away(*id, Refusal::Shut);
        }
    }

    pub fn act(&mut self, id: ConnectionId, screen: u32, what: Value, post: &mut Post) -> Verdict {
        let viewer = self.viewer(id)?.clone();
        self.room.act(&viewer, screen, what)?;
        self.refresh(post);
        Ok(())
    }

    /// Winds the clock on, and does what has come due. It goes before every other call, so that a
    /// deadline passes before the taps of its own millisecond, however late the timer is.
    pub fn tick(&mut self, now: Millis, post: &mut Post) {
        self.room.table.now += now.saturating_sub(self.wound_at);
        self.wound_at = now;
        if (self.room.next_wake()).is_some_and(|wake| wake <= self.room.table.now) {
            self.refresh(post);
        }
        let is_timed = self.room.deadline().is_some();
        if !self.devices.is_empty() {
            self.used_at = now;
        } else if !is_timed {
            return;
        }
        // A kill gives a running clock a second back at most, and never makes a room seem unused.
        let interval = if is_timed { 1000 } else { 10 * MINUTE };
        self.is_saved &= now < self.saved_at + interval;
    }

    /// Tells each device what has changed for it.
    fn refresh(&mut self, post: &mut Post) {
        self.room.settle();
        self.is_saved = false;
        let roster = &self.room.table.roster;
        self.tokens.retain(|_, name| roster.is_seated(name));
        self.devices.retain(|id, device| {
            let is_welcome = (device.viewer.name()).is_none_or(|name| roster.is_seated(name));
            if !is_welcome {
                post.turn_away(*id, Refusal::NoSeat);
            }
            is_welcome
        });
        let outcomes = self.room.take_outcomes();
        for (id, Device { viewer, last_view }) in &mut self.devices {
            let view = serde_json::value::to_raw_value(&self.room.view(viewer));
            let view = view.expect("a view is plain data");
            let facts = match last_view {
                None => post.facts_for(viewer, self.room.replay().as_slice()),
                Some(_) => post.facts_for(viewer, &outcomes),
            };
            if last_view.as_deref() == Some(view.get()) && facts.is_empty() {
                continue;
            }
            *last_view = Some(view.get().to_owned());
            let state = Message::State {
                now: self.room.table.now,
                door: Door {
                    code: self.code.clone(),
                    address: post.address.clone(),
                },
                view,
                facts,
            };
            post.send(*id, state);
        }
    }
}
