//! An event as the audio thread takes it: plain numbers, with nothing to free.

use fanfare_core::event::{Event, EventKind};

use super::bank::Bank;
use crate::clip::{Stereo, pan_gains};

const MOST_GAIN: f64 = 16.0;
/// Semitones, either way.
const MOST_PITCH: f64 = 48.0;

#[derive(Clone, Copy)]
pub enum Command {
    Start(Start),
    /// One play, or all.
    Silence(Option<u64>),
    Volume(f32),
}

#[derive(Clone, Copy)]
pub struct Start {
    pub clip: usize,
    pub play: Option<u64>,
    pub sides: Stereo,
    /// A factor on the frequency.
    pub pitch: f64,
    /// Milliseconds.
    pub length: Option<f64>,
}

impl Command {
    pub fn of(event: &Event, bank: &Bank) -> Option<Self> {
        match &event.kind {
            EventKind::Sound {
                name,
                gain,
                pitch,
                pan,
                length,
                ..
            } => {
                let gain = within(*gain, 0.0, MOST_GAIN) as f32;
                (gain > 0.0).then_some(Self::Start(Start {
                    clip: bank.find(name)?,
                    play: event.play,
                    sides: pan_gains(within(*pan, -1.0, 1.0) as f32).map(|side| side * gain),
                    pitch: libm::exp2(within(*pitch, -MOST_PITCH, MOST_PITCH) / 12.0),
                    length: *length,
                }))
            }
            EventKind::Silence => Some(Self::Silence(event.play)),
            EventKind::Settings(settings) => {
                Some(Self::Volume(within(settings.volume, 0.0, 1.0) as f32))
            }
            _ => None,
        }
    }

    /// Whether this calls off a command that came before it, but is not due before it.
    pub fn cancels(&self, waiting: &Self) -> bool {
        match (self, waiting) {
            (Self::Silence(play), Self::Start(start)) => play.is_none() || *play == start.play,
            (Self::Volume(_), Self::Volume(_)) => true,
            _ => false,
        }
    }
}

fn within(value: f64, least: f64, most: f64) -> f64 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(least, most)
    }
}
