//! Every sound of a pack, ready to play.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;

use fanfare_core::pack::sound::MOST_BYTES_IN_A_PACK;
use fanfare_core::pack::{self, Pack};

use crate::{Clip, synthesize};

pub struct Bank {
    pack: Pack,
    /// In the order of their names.
    sounds: Vec<(String, OnceLock<Clip>)>,
}

impl Bank {
    /// Makes each sound when it is first asked for.
    pub fn on_demand(pack: &Pack) -> Self {
        let names = pack::data(pack).sounds.keys();
        Self {
            pack: pack.clone(),
            sounds: names.map(|name| (name.clone(), OnceLock::new())).collect(),
        }
    }

    /// Makes every sound now, on every core.
    pub fn complete(pack: &Pack) -> Self {
        let bank = Self::on_demand(pack);
        let waiting = Mutex::new(0..bank.sounds.len());
        let frames = AtomicUsize::new(0);
        let work = || {
            while let Some(index) = waiting.lock().ok().and_then(|mut range| range.next()) {
                // Only a damaged bundle has more. The rest of its sounds are made on demand.
                let made = frames.fetch_add(bank.clip(index).frame_count(), Ordering::Relaxed);
                if made > MOST_BYTES_IN_A_PACK / size_of::<i16>() {
                    break;
                }
            }
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            for _ in 1..cores.min(bank.sounds.len()) {
                // Where no thread can be had, this one does it all.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        bank
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let order = |sound: &(String, _)| sound.0.as_str().cmp(name);
        self.sounds.binary_search_by(order).ok()
    }

    pub fn clip(&self, index: usize) -> &Clip {
        let (name, clip) = &self.sounds[index];
        clip.get_or_init(|| synthesize(&self.pack, name).unwrap_or_default())
    }
}
