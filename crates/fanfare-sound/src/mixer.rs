//! From events to samples.

mod bank;
mod command;
mod limiter;
mod player;
mod split;
mod voice;

use std::fmt;
use std::sync::Arc;

use fanfare_core::event::Event;
use fanfare_core::pack::{self, Pack};
use fanfare_core::time::Time;

pub use split::{SoundSender, SoundStream};

use crate::SAMPLE_RATE;
use bank::Bank;
use command::Command;
use player::Player;

/// Turns the engine's events into interleaved stereo samples.
///
/// The first frame that it fills is [`Time::ZERO`], and each sound starts on the frame of its
/// event's time. The samples are the same for any size of block, and no true peak passes -1 dBTP.
///
/// To play on an audio device, [`split`](Self::split) it.
///
/// ```
/// use fanfare::{Engine, Mixer, Time};
///
/// let pack = fanfare::load("craft")?;
/// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
/// let (mut engine, mut mixer) = (Engine::new(&pack), Mixer::new(&pack));
/// engine.send(Time::ZERO, cup)?;
/// engine.tick(Time::from_millis(1000));
/// while let Some(event) = engine.poll() {
///     mixer.handle(&event);
/// }
/// let mut one_second = vec![0.0; 2 * 48_000];
/// mixer.fill(&mut one_second);
/// assert!(one_second.iter().any(|sample| sample.abs() > 0.01));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Mixer {
    player: Player,
}

impl Mixer {
    /// A mixer at 48 kHz. This synthesises the pack's sounds, so call it while the game loads.
    pub fn new(pack: &Pack) -> Self {
        Self::with_sample_rate(pack, SAMPLE_RATE)
    }

    /// As [`new`](Self::new), at a device's own rate, which is clamped to 8 to 384 kHz.
    pub fn with_sample_rate(pack: &Pack, sample_rate: u32) -> Self {
        Self::with_bank(pack, Bank::complete(pack), sample_rate)
    }

    fn with_bank(pack: &Pack, bank: Bank, sample_rate: u32) -> Self {
        let voices = pack::data(pack).policy.voices;
        Self {
            player: Player::new(Arc::new(bank), sample_rate.clamp(8000, 384_000), voices),
        }
    }

    /// Takes any event, and acts on sounds, silences and changes of volume.
    ///
    /// An event whose time has been filled already acts at once, unless it is a sound that is more
    /// than [`Event::STALE_AFTER`] late, which is dropped.
    pub fn handle(&mut self, event: &Event) {
        let player = &mut self.player;
        if let Some(command) = Command::of(event, player.bank()) {
            let due = player.frame_of(event.at);
            if !player.is_stale(&command, player.position() - due) {
                player.schedule(due, command);
            }
        }
    }

    /// Overwrites `samples` with what comes next: left, right, left, and so on.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.player.fill(samples);
    }

    /// Whether any sound is playing, or waiting for its time.
    pub fn is_playing(&self) -> bool {
        self.player.is_playing()
    }

    /// Splits it into a half for the game's thread and a half for the audio thread.
    ///
    /// ```
    /// use fanfare::{Engine, Mixer, Time};
    ///
    /// let pack = fanfare::load("craft")?;
    /// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "crude" }));
    /// let mut engine = Engine::new(&pack);
    /// let (mut sender, mut stream) = Mixer::new(&pack).split();
    /// engine.send(Time::ZERO, cup)?;
    ///
    /// let mut loudest = 0.0_f32;
    /// for step in 0..100 {
    ///     // On the game's thread.
    ///     engine.tick(Time::from_millis(step * 10));
    ///     let events: Vec<_> = std::iter::from_fn(|| engine.poll()).collect();
    ///     sender.send(engine.now(), &events);
    ///
    ///     // In the device's callback.
    ///     let mut block = [0.0; 2 * 480];
    ///     stream.fill(&mut block);
    ///     loudest = block.into_iter().fold(loudest, f32::max);
    /// }
    /// assert!(loudest > 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split(self) -> (SoundSender, SoundStream) {
        split::split(self.player)
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Mixer").finish_non_exhaustive()
    }
}

/// A [`Mixer`] at 48 kHz that has taken these events, and synthesises only what they play.
pub fn offline<'a>(pack: &Pack, events: impl IntoIterator<Item = &'a Event>) -> Mixer {
    let mut mixer = Mixer::with_bank(pack, Bank::on_demand(pack), SAMPLE_RATE);
    events.into_iter().for_each(|event| mixer.handle(event));
    mixer
}

/// For exports: a [`Mixer`]'s samples at 48 kHz, from zero through `until` and the end of the
/// sound. It synthesises only what the events play.
pub fn soundtrack<'a>(
    pack: &Pack,
    events: impl IntoIterator<Item = &'a Event>,
    until: Time,
) -> Vec<f32> {
    const MILLISECOND: usize = 2 * SAMPLE_RATE as usize / 1000;
    let mut mixer = offline(pack, events);
    let mut samples = vec![0.0; 2 * mixer.player.frame_of(until) as usize];
    mixer.fill(&mut samples);
    while mixer.is_playing() {
        let filled = samples.len();
        samples.resize(filled + MILLISECOND, 0.0);
        mixer.fill(&mut samples[filled..]);
    }
    samples
}
