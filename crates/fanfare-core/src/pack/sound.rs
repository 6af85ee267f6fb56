//! Sound recipes, recorded samples and haptic patterns.

use serde::{Deserialize, Serialize};

use super::Blob;

/// The longest sound, in milliseconds, before its reverb.
pub const LONGEST: f64 = 30_000.0;
/// Milliseconds for the reverb to fall by 60 dB.
pub const REVERB_TIME: f32 = 2200.0;
/// How deep sounds may play other sounds.
pub const DEEPEST: usize = 8;
/// The most that one sound may cost to make: its oscillators' milliseconds, added up.
pub const MOST_WORK: f64 = 2_000_000.0;
/// The most that all of a pack's sounds may take in memory, at 16 bits a sample.
pub const MOST_BYTES_IN_A_PACK: usize = 256 << 20;
/// The note at which a voice plays another sound unchanged: middle C, in hertz.
pub const ROOT: f32 = 261.625_55;

/// A recipe or a recording. Times are in milliseconds, and gains are factors.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sound {
    pub about: String,
    /// Stands in for all that follows.
    pub recording: Option<Recording>,
    pub voices: Vec<Voice>,
    /// The send to the reverb.
    pub reverb: f32,
    /// What the loudest 400 ms are scaled to, in LUFS, before `gain`.
    pub loudness: Option<f32>,
    pub gain: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// Interleaved 16-bit little-endian samples.
    pub pcm: Blob,
    pub rate: u32,
    pub stereo: bool,
}

/// Values spread evenly over a span of time. Empty when the recipe sets none.
pub type Sweep = Vec<f32>;

/// One instrument, and the notes that it plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Voice {
    pub wave: Wave,
    /// The name of a sound that stands in for the wave.
    pub play: Option<String>,
    pub notes: Vec<Note>,
    pub partials: Vec<Partial>,
    /// Each copy's distance from the note, in semitones, from left to right.
    pub unison: Vec<f32>,
    pub attack: f32,
    /// When absent, the sound in `play` runs to its end.
    pub decay: Option<f32>,
    /// Semitones, over `glide` or else each note.
    pub pitch: Sweep,
    pub glide: Option<f32>,
    /// Hertz and semitones.
    pub vibrato: [f32; 2],
    /// Hertz, and a depth from 0 to 1.
    pub tremolo: [f32; 2],
    pub drive: f32,
    /// Hertz, over `sweep` or else each note.
    pub lowpass: Sweep,
    pub highpass: Sweep,
    pub bandpass: Sweep,
    pub sweep: Option<f32>,
    pub resonance: f32,
    pub formants: Vec<f32>,
    /// Over each note.
    pub gain: Sweep,
    pub pan: Sweep,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wave {
    #[default]
    Sine,
    Triangle,
    Saw,
    Square,
    Noise,
}

/// A note or a chord, with its melody's timing and scatter already worked out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub at: f32,
    pub hold: f32,
    pub hertz: Vec<f32>,
    pub gain: f32,
    pub pan: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Partial {
    pub ratio: f32,
    pub gain: f32,
    pub decay: f32,
}

impl Voice {
    /// How long a note lasts. `played` is the length of the sound in `play`.
    pub fn length(&self, note: &Note, played: f32) -> f32 {
        let decays = self.partials.iter().map(|partial| partial.decay);
        let enveloped = self
            .decay
            .map(|decay| self.attack + note.hold + decays.reduce(f32::max).unwrap_or(decay));
        if self.play.is_none() {
            return enveloped.unwrap_or_default();
        }
        let least = |values: &[f32]| values.iter().copied().reduce(f32::min);
        let semitones = least(&self.pitch).unwrap_or_default()
            + least(&self.unison).unwrap_or_default()
            - self.vibrato[1];
        let slowest = least(&note.hertz).unwrap_or(ROOT) / ROOT * libm::exp2f(semitones / 12.0);
        (played / slowest).min(enveloped.unwrap_or(f32::MAX))
    }

    /// What a note of that length adds towards `MOST_WORK`.
    pub fn work(&self, note: &Note, length: f32) -> f64 {
        let oscillators = note.hertz.len() * self.partials.len().max(1) * self.unison.len();
        (oscillators + self.formants.len() + 1) as f64 * f64::from(length.max(1.0))
    }
}

/// The two values of a sweep around `progress`, and how far it is between them.
fn segment(values: &[f32], progress: f32) -> Option<(f32, f32, f32)> {
    let last = values.len().checked_sub(1)?;
    let place = progress.clamp(0.0, 1.0) * last as f32;
    let index = (place as usize).min(last);
    let next = (index + 1).min(last);
    Some((values[index], values[next], place - index as f32))
}

/// The value of a sweep, from its start at 0 to its end at 1.
pub fn linear(values: &[f32], progress: f32) -> Option<f32> {
    segment(values, progress).map(|(from, to, part)| from + (to - from) * part)
}

/// As `linear`, for frequencies, which the ear hears by ratio.
pub fn geometric(values: &[f32], progress: f32) -> Option<f32> {
    segment(values, progress).map(|(from, to, part)| from * libm::powf(to / from, part))
}
