//! All the rooms of one server. It leads each connection to its room, and says what to store.

use std::collections::BTreeMap;

use fanfare::Pack;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::deck::{Decks, Piles};
use crate::hub::{ConnectionId, Delivery, Hub, Post, secret};
use crate::protocol::{LARGEST_MESSAGE, Message, Request};
use crate::refusal::{Refusal, Verdict, require};
use crate::room::{Options, Room, Table};
use crate::store::{Changes, Fault, Records};
use crate::throttle::{Pace, Throttle};
use crate::{Millis, Viewer};

pub const MOST_ROOMS: usize = 1000;
/// A connection has this long to say who it is.
const INTRODUCTION: Millis = 10_000;

/// What the house remembers apart from its rooms. None of it came from a player.
#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    /// What the last room to close had been dealt, so that the next evening gets other cards.
    piles: Piles,
    port: Option<u16>,
}

struct Line {
    /// Its room's code, once it has said who it is.
    code: Option<String>,
    throttle: Throttle,
}

/// All that has happened since the last batch.
pub struct Batch {
    /// To be stored first, so that no device is shown what a restart would take back.
    pub changes: Changes,
    pub deliveries: Vec<(ConnectionId, Delivery)>,
}

pub struct House {
    options: Options,
    rng: Rng,
    ledger: Ledger,
    hubs: BTreeMap<String, Hub>,
    lines: BTreeMap<ConnectionId, Line>,
    /// When each connection that is in no room yet was opened.
    strangers: BTreeMap<ConnectionId, Millis>,
    opened: ConnectionId,
    post: Post,
    changes: Changes,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the ledger is plain data")
}

impl House {
    /// Carries on from `stored`. `seed` fixes the order of the prompts in new rooms.
    pub fn new(
        pack: Pack,
        options: Options,
        seed: u64,
        stored: &Records,
        now: Millis,
    ) -> Result<Self, Fault> {
        let mut hubs = BTreeMap::new();
        for (code, text) in &stored.rooms {
            let damaged = |fault| Fault::Damaged(format!("room {code}: {fault}"));
            let mut hub: Hub = serde_json::from_str(text).map_err(damaged)?;
            hub.resume(options, now);
            hubs.insert(code.clone(), hub);
        }
        let ledger = stored.ledger.as_deref().map(serde_json::from_str);
        let ledger = (ledger.transpose()).map_err(|fault| Fault::Damaged(fault.to_string()))?;
        let mut house = Self {
            options,
            rng: Rng::with_seed(seed),
            ledger: ledger.unwrap_or_default(),
            hubs,
            lines: BTreeMap::new(),
            strangers: BTreeMap::new(),
            opened: 0,
            post: Post {
                pack,
                address: String::new(),
                outbox: Vec::new(),
            },
            changes: Changes::default(),
        };
        house.tick(now);
        Ok(house)
    }

    /// The port at which seated phones will look for their room.
    pub fn awaited_port(&self) -> Option<u16> {
        (self.ledger.port).filter(|_| self.hubs.values().any(Hub::has_seats))
    }

    /// Says where phones find the server.
    pub fn set_address(&mut self, address: String, port: u16) {
        (self.post.address, self.ledger.port) = (address, Some(port));
        self.changes.ledger = Some(json(&self.ledger));
    }

    pub fn rooms(&self) -> usize {
        self.hubs.len()
    }

    /// The room whose links the server prints: the same as last time, if that is still open.
    pub fn home(&mut self, now: Millis) -> &Hub {
        let kept = self.hubs.values().find(|hub| hub.is_home);
        let code = kept.map(|hub| hub.code.clone());
        let code = code.unwrap_or_else(|| self.open_room(true, now));
        &self.hubs[&code]
    }

    fn open_room(&mut self, is_home: bool, now: Millis) -> String {
        let mut codes = std::iter::repeat_with(|| secret(4));
        let code = codes.find(|code| !self.hubs.contains_key(code));
        let code = code.expect("there are far more codes than rooms");
        let decks = Decks::after(self.ledger.piles.clone());
        let table = Table::new(self.options, secret(12), self.rng.fork(), decks);
        let mut hub = Hub::new(Room::new(table), code.clone(), now);
        hub.is_home = is_home;
        self.hubs.insert(code.clone(), hub);
        code
    }

    fn delete_room(&mut self, code: &str) {
        let Some(hub) = self.hubs.remove(code) else {
            return;
        };
        hub.shut(&mut self.post);
        (self.lines).retain(|_, line| line.code.as_deref() != Some(code));
        if hub.has_seats() {
            self.ledger.piles = hub.room.table.decks.piles;
            self.changes.ledger = Some(json(&self.ledger));
        }
        self.changes.deleted.push(code.to_owned());
    }

    pub fn connect(&mut self, now: Millis) -> ConnectionId {
        self.opened += 1;
        let (code, throttle) = (None, Throttle::default());
        self.lines.insert(self.opened, Line { code, throttle });
        self.strangers.insert(self.opened, now);
        self.opened
    }

    pub fn disconnect(&mut self, id: ConnectionId, now: Millis) {
        let Some(line) = self.lines.remove(&id) else {
            return;
        };
        self.strangers.remove(&id);
        self.post.outbox.push((id, Delivery::Close));
        if let Some(hub) = line.code.and_then(|code| self.hubs.get_mut(&code)) {
            hub.tick(now, &mut self.post);
            hub.release(id, &mut self.post);
        }
    }

    pub fn receive(&mut self, id: ConnectionId, message: &[u8], now: Millis) {
        let Some(line) = self.lines.get_mut(&id) else {
            return;
        };
        let request = match line.throttle.admit(now) {
            Pace::Allowed if message.len() > LARGEST_MESSAGE => {
                Err(Refusal::TooLarge(LARGEST_MESSAGE))
            }
            Pace::Allowed => serde_json::from_slice(message).map_err(Refusal::malformed),
            Pace::Refused => Err(Refusal::TooFrequent),
            Pace::StillRefused => return,
        };
        let code = line.code.clone();
        let verdict = request.and_then(|request| match &code {
            Some(code) => self.serve(id, code, request, now),
            None => self.greet(id, request, now),
        });
        if let Err(refusal) = verdict {
            self.post.send(id, refusal);
            // A stranger gets one try on a connection.
            if code.is_none() {
                self.disconnect(id, now);
            }
        }
    }

    fn greet(&mut self, id: ConnectionId, request: Request, now: Millis) -> Verdict {
        let (hub, viewer) = match request {
            Request::Open {} => {
                require(self.hubs.len() < MOST_ROOMS, Refusal::NoRooms(MOST_ROOMS))?;
                let code = self.open_room(false, now);
                let hub = self.hubs.get_mut(&code).expect("it has just opened");
                let key = hub.host_key.clone();
                self.post.send(id, Message::Opened { key });
                (hub, Viewer::Host)
            }
            Request::Host { key } => {
                let hub = self.hubs.values_mut().find(|hub| hub.host_key == key);
                (hub.ok_or(Refusal::WrongKey)?, Viewer::Host)
            }
            Request::Join { code, name } => {
                let hub = self.hubs.get_mut(&code.trim().to_ascii_uppercase());
                let hub = hub.ok_or(Refusal::WrongCode)?;
                let viewer = hub.seat(id, &name, &mut self.post)?;
                (hub, viewer)
            }
            Request::Resume { token } => (self.hubs.values_mut())
                .find_map(|hub| hub.holder_of(&token).map(|viewer| (hub, viewer)))
                .ok_or(Refusal::NoSeat)?,
            Request::Act { .. } | Request::Shut {} => return Err(Refusal::NoSeat),
        };
        hub.tick(now, &mut self.post);
        hub.admit(id, viewer, &mut self.post)?;
        self.strangers.remove(&id);
        (self.lines.entry(id)).and_modify(|line| line.code = Some(hub.code.clone()));
        Ok(())
    }

    fn serve(&mut self, id: ConnectionId, code: &str, request: Request, now: Millis) -> Verdict {
        let hub = self.hubs.get_mut(code).ok_or(Refusal::Shut)?;
        hub.tick(now, &mut self.post);
        match request {
            Request::Act { screen, command } => hub.act(id, screen, command, &mut self.post),
            Request::Shut {} => {
                hub.viewer(id)?.host()?;
                self.delete_room(code);
                Ok(())
            }
            _ => Err(Refusal::AlreadyJoined),
        }
    }

    /// Does what has come due in every room.
    pub fn tick(&mut self, now: Millis) {
        let silent = (self.strangers.iter()).filter(|(_, since)| now >= **since + INTRODUCTION);
        for id in silent.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.disconnect(id, now);
        }
        for hub in self.hubs.values_mut() {
            hub.tick(now, &mut self.post);
        }
        let expired = self.hubs.values().filter(|hub| hub.has_expired(now));
        for code in expired.map(|hub| hub.code.clone()).collect::<Vec<_>>() {
            self.delete_room(&code);
        }
    }

    pub fn take_batch(&mut self) -> Batch {
        let mut changes = std::mem::take(&mut self.changes);
        let hubs = self.hubs.iter_mut();
        let unsaved = hubs.filter_map(|(code, hub)| Some((hub.take_unsaved()?, code.clone())));
        changes.rooms = unsaved.map(|(text, code)| (code, text)).collect();
        let deliveries = std::mem::take(&mut self.post.outbox);
        Batch {
            changes,
            deliveries,
        }
    }
}
