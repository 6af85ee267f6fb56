//! Talks to the Studio about one pack, on two threads: one waits for saves, and one reports facts.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use bevy::log::info;
use fanfare::{Input, Pack};
use ureq::http::{Response, StatusCode};
use ureq::{Agent, Body};

use crate::pack::PackAsset;

/// Between tries, while the Studio has yet to allow the game or to start.
const ASK_AGAIN: Duration = Duration::from_secs(1);
const LOOK_AGAIN: Duration = Duration::from_secs(5);
const REPORT_DELAY: Duration = Duration::from_millis(250);
/// Longer than the Studio keeps a request waiting for a save.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_UNREPORTED: usize = 200;

/// Its threads end once it is dropped.
pub struct Client(Arc<Shared>);

struct Shared {
    agent: Agent,
    port: u16,
    key: String,
    pack: String,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Of the last bundle. It is empty until the game has been allowed.
    revision: String,
    saved: Option<PackAsset>,
    /// The Studio names a pack after its folder, if its `pack.toml` gives no name.
    saved_as: String,
    unreported: VecDeque<Input>,
    status: String,
}

impl Client {
    pub fn start(port: u16, key: &str, pack: &str) -> Self {
        // A proxy that the environment names must not see the key.
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE));
        let shared = Arc::new(Shared {
            agent: config.build().into(),
            port,
            key: key.to_owned(),
            pack: pack.to_owned(),
            state: Mutex::default(),
        });
        repeat(Arc::downgrade(&shared), Shared::poll);
        repeat(Arc::downgrade(&shared), Shared::report);
        Self(shared)
    }

    pub fn follows(&self, pack: &str) -> bool {
        self.0.pack == pack || self.0.state().saved_as == pack
    }

    pub fn report(&self, fact: &Input) {
        let unreported = &mut self.0.state().unreported;
        if unreported.len() == MOST_UNREPORTED {
            unreported.pop_front();
        }
        unreported.push_back(fact.clone());
    }

    /// The pack, if it has been saved since the last call.
    pub fn saved(&self) -> Option<PackAsset> {
        self.0.state().saved.take()
    }
}

/// `step` gives the time to wait before the next, or nothing to stop.
fn repeat(shared: Weak<Shared>, step: fn(&Shared) -> Option<Duration>) {
    thread::spawn(move || {
        while let Some(pause) = shared.upgrade().and_then(|shared| step(&shared)) {
            thread::sleep(pause);
        }
    });
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn poll(&self) -> Option<Duration> {
        self.fetch().unwrap_or_else(|fault| {
            let remedy = "start `fanfare studio`";
            self.tell(format!("the Studio does not answer ({fault}): {remedy}"));
            Some(LOOK_AGAIN)
        })
    }

    fn fetch(&self) -> Result<Option<Duration>, ureq::Error> {
        let (head, mut body) = self.post("pack", &[])?.into_parts();
        let pause = match head.status {
            StatusCode::NO_CONTENT => return Ok(Some(Duration::ZERO)),
            StatusCode::OK => {
                let revision = head.headers.get("fanfare-revision");
                let revision = revision.and_then(|text| text.to_str().ok());
                let bundle = body.with_config().read_to_vec()?;
                self.keep(&bundle, revision.unwrap_or_default());
                return Ok(Some(REPORT_DELAY));
            }
            StatusCode::ACCEPTED => Some(ASK_AGAIN),
            StatusCode::FORBIDDEN => None,
            _ => Some(LOOK_AGAIN),
        };
        self.tell(body.read_to_string()?);
        Ok(pause)
    }

    /// A bundle that cannot be loaded becomes the game's fault, and is not asked for again.
    fn keep(&self, bundle: &[u8], revision: &str) {
        let pack = Pack::from_bundle(bundle);
        let name = pack.as_ref().map(|pack| pack.name().to_owned()).ok();
        let saved = PackAsset::new(pack);
        let mut state = self.state();
        if let Some(name) = name {
            state.saved_as = name;
        }
        (state.saved, state.revision) = (Some(saved), revision.to_owned());
        state.status.clear();
        info!("Fanfare: reloading `{}` from the Studio", self.pack);
    }

    fn report(&self) -> Option<Duration> {
        let mut state = self.state();
        if !state.revision.is_empty() && !state.unreported.is_empty() {
            let facts = std::mem::take(&mut state.unreported);
            drop(state);
            // If the Studio has gone, the next poll says so.
            let _ = self.post("facts", &serde_json::to_vec(&facts).ok()?);
        }
        Some(REPORT_DELAY)
    }

    fn post(&self, what: &str, body: &[u8]) -> Result<Response<Body>, ureq::Error> {
        let since = self.state().revision.clone();
        let query = [("key", &self.key), ("pack", &self.pack), ("since", &since)];
        let address = format!("http://127.0.0.1:{}/link/{what}", self.port);
        self.agent.post(address).query_pairs(query).send(body)
    }

    fn tell(&self, status: String) {
        let mut state = self.state();
        if state.status != status {
            info!("Fanfare: {status}");
            state.status = status;
        }
    }
}
