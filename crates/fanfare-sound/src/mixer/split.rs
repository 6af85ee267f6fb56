//! A mixer in two halves, joined by a lock-free ring.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::SeqCst};

use fanfare_core::event::Event;
use fanfare_core::time::Time;
use rtrb::{Consumer, Producer, RingBuffer};

use super::bank::Bank;
use super::command::Command;
use super::player::{Player, QUEUE};

/// The most milliseconds that a sound is held behind its beat to keep an even rhythm.
const SLACK: f64 = 28.0;

/// The game's half of a [`Mixer`](super::Mixer).
pub struct SoundSender {
    bank: Arc<Bank>,
    ring: Producer<(Time, Command)>,
    shared: Arc<Shared>,
}

/// The audio thread's half of a [`Mixer`](super::Mixer). It never allocates or waits.
///
/// It follows the clock that the [`SoundSender`] is given, so the two need not start together or
/// run at quite the same speed.
pub struct SoundStream {
    player: Player,
    ring: Consumer<(Time, Command)>,
    shared: Arc<Shared>,
    /// Frames from a time on the game's clock to where it is played.
    offset: i64,
}

#[derive(Default)]
struct Shared {
    /// The game's clock, in microseconds.
    now: AtomicU64,
    /// The ring was full, so a silence or a volume may have been lost.
    overflowed: AtomicBool,
    /// The bits of the latest volume, to recover from that.
    volume: AtomicU32,
}

pub fn split(player: Player) -> (SoundSender, SoundStream) {
    let (producer, consumer) = RingBuffer::new(QUEUE);
    let shared = Arc::new(Shared::default());
    shared
        .volume
        .store(player.wanted_volume().to_bits(), SeqCst);
    let sender = SoundSender {
        bank: player.bank().clone(),
        ring: producer,
        shared: shared.clone(),
    };
    let stream = SoundStream {
        player,
        ring: consumer,
        shared,
        offset: 0,
    };
    (sender, stream)
}

impl SoundSender {
    /// Passes on the events of one poll, with the time on the engine's clock.
    ///
    /// Call it each frame, with no events too: by that time the stream knows which sounds have
    /// gone stale while its device was paused.
    pub fn send<'a>(&mut self, now: Time, events: impl IntoIterator<Item = &'a Event>) {
        self.shared.now.store(now.as_micros(), SeqCst);
        for event in events.into_iter().filter(|event| !event.is_stale(now)) {
            let Some(command) = Command::of(event, &self.bank) else {
                continue;
            };
            if let Command::Volume(volume) = command {
                self.shared.volume.store(volume.to_bits(), SeqCst);
            }
            let lost = self.ring.push((event.at, command)).is_err();
            if lost && !matches!(command, Command::Start(_)) {
                self.shared.overflowed.store(true, SeqCst);
            }
        }
    }
}

impl SoundStream {
    /// Overwrites `samples` with what comes next: left, right, left, and so on.
    pub fn fill(&mut self, samples: &mut [f32]) {
        let overflowed = self.shared.overflowed.swap(false, SeqCst);
        // Counted before the clock is read, so that no command is newer than the clock.
        let waiting = self.ring.slots();
        let now = Time::from_micros(self.shared.now.load(SeqCst));
        for _ in 0..waiting {
            if overflowed {
                let _ = self.ring.pop();
            } else if self.player.has_room()
                && let Ok((at, command)) = self.ring.pop()
            {
                self.schedule(at, command, now);
            }
        }
        if overflowed {
            let volume = f32::from_bits(self.shared.volume.load(SeqCst));
            self.player.reset(volume);
        }
        self.player.fill(samples);
    }

    /// Events come in bursts, each a little late. The offset grows to cover the latest of them,
    /// after which sounds keep their exact spacing; it shrinks when it passes `SLACK`.
    fn schedule(&mut self, at: Time, command: Command, now: Time) {
        let player = &mut self.player;
        let beat = player.frame_of(at);
        let late = player.frame_of(now) - beat;
        if player.is_stale(&command, late) {
            return;
        }
        let wait = beat + self.offset - player.position();
        if wait < (-late).max(0) || wait + late > player.frames(SLACK) {
            self.offset += (-late).max(0) - wait;
        }
        player.schedule(beat + self.offset, command);
    }
}

impl fmt::Debug for SoundSender {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("SoundSender")
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for SoundStream {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("SoundStream")
            .finish_non_exhaustive()
    }
}
