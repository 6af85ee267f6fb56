//! Turns a recipe into samples. Only `libm` and plain arithmetic, so that every host agrees.

mod filter;
mod loudness;
mod oscillator;
mod reverb;
mod shape;
mod voice;

use fanfare_core::hash::Hash;
use fanfare_core::pack::sound::{DEEPEST, MOST_WORK};
use fanfare_core::pack::{self, Pack, PackData};

use crate::clip::{Clip, Stereo, peak, smooth};

const RATE: f32 = crate::SAMPLE_RATE as f32;
/// Pitches, envelopes and filters are worked out once in this many frames.
const BLOCK: usize = 16;
/// No recipe peaks higher, so a host that plays one as it is has room for true peaks.
const CEILING: f32 = 0.8;
/// A mix that peaks under this is empty.
const SILENT: f32 = 1e-9;
/// A tail ends where it is 60 dB under the sound's peak.
const FLOOR: f32 = 0.001;

/// Makes the pack's sound of that name, reverb included.
pub fn synthesize(pack: &Pack, name: &str) -> Option<Clip> {
    let mut synth = Synth {
        pack: pack::data(pack),
        tables: oscillator::Tables::new(),
        work: 0.0,
    };
    synth.sound(name, 0)
}

/// The compiler refuses what passes the limits; they are kept here too, for a damaged bundle.
struct Synth<'a> {
    pack: &'a PackData,
    tables: oscillator::Tables,
    work: f64,
}

impl Synth<'_> {
    fn sound(&mut self, name: &str, depth: usize) -> Option<Clip> {
        let sound = self.pack.sounds.get(name)?;
        if depth > DEEPEST || self.work > MOST_WORK {
            return None;
        }
        if let Some(recording) = sound.recording {
            let pcm = self.pack.blob(recording.pcm)?;
            return Some(Clip::from_pcm(pcm, recording.rate, recording.stereo));
        }
        let mut mix = Vec::new();
        for (index, voice) in sound.voices.iter().enumerate() {
            let played = match &voice.play {
                Some(name) => Some(self.sound(name, depth + 1)?),
                None => None,
            };
            let seed = Hash::default().word(index as u64);
            self.voice(voice, played.as_ref(), seed, &mut mix);
        }
        if sound.reverb > 0.0 {
            reverb::add(&mut mix, sound.reverb);
        }
        filter::remove_offset(&mut mix);
        let peak = peak(&mix);
        if !(SILENT..f32::MAX).contains(&peak) {
            return Some(Clip::from_frames(&[], 0.0));
        }
        trim(&mut mix, peak * FLOOR);
        let level = |target| loudness::gain_for(&mix, target);
        let gain = sound.gain * sound.loudness.map_or(1.0, level);
        Some(Clip::from_frames(&mix, gain.max(0.0).min(CEILING / peak)))
    }
}

fn frames(milliseconds: f32) -> usize {
    (milliseconds * (RATE / 1000.0) + 0.5) as usize
}

fn milliseconds(frames: usize) -> f32 {
    frames as f32 * (1000.0 / RATE)
}

fn trim(mix: &mut Vec<Stereo>, floor: f32) {
    let audible = |frame: &Stereo| frame[0].abs().max(frame[1].abs()) > floor;
    let fade = frames(2.0);
    mix.truncate(mix.iter().rposition(audible).unwrap_or(0) + fade);
    fade_out(mix, fade);
}

fn fade_out(frames: &mut [Stereo], length: usize) {
    for (left, frame) in frames.iter_mut().rev().take(length).enumerate() {
        let gain = smooth(left as f32 / length as f32);
        *frame = frame.map(|sample| sample * gain);
    }
}

fn mix_into(mix: &mut [Stereo], frames: &[Stereo]) {
    for (sum, sample) in mix.as_flattened_mut().iter_mut().zip(frames.as_flattened()) {
        *sum += sample;
    }
}
