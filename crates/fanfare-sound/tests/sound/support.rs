//! Packs of sounds alone, events, and meters.

use std::f64::consts::{PI, TAU};

use fanfare_compile::{Files, PackError};
use fanfare_core::event::Event;
use fanfare_core::pack::{Pack, PackData};
use fanfare_core::time::Time;
use serde_json::{Value, json};

/// Two seconds of a steady 1 kHz, at 0.25.
pub const TONE: &str = "[[voice]]\nnotes = 1000\nhold = '2s'\ndecay = '10ms'\ngain = 0.25";

pub fn compile(files: Files) -> Result<PackData, PackError> {
    fanfare_compile::compile(files).map(|pack| fanfare_core::pack::data(&pack).clone())
}

pub fn files(sounds: &[(&str, impl AsRef<[u8]>)]) -> Files {
    let mut files = Files::default();
    files.insert("pack.toml", "format = 1");
    for (name, contents) in sounds {
        files.insert(&format!("sounds/{name}"), contents);
    }
    files
}

/// A pack whose one sound is called `it`.
pub fn pack(recipe: &str) -> Pack {
    compile(files(&[("it.toml", recipe)])).unwrap().into_pack()
}

pub fn channel(pack: &Pack, name: &str, side: usize) -> Vec<f32> {
    let clip = fanfare_sound::synthesize(pack, name).unwrap();
    clip.channel(side).collect()
}

/// The left channel of a recipe of one voice.
pub fn voice(keys: &str) -> Vec<f32> {
    channel(&pack(&format!("[[voice]]\n{keys}")), "it", 0)
}

fn event(mut event: Value, more: Value) -> Event {
    let more = more.as_object().unwrap().clone();
    event.as_object_mut().unwrap().extend(more);
    serde_json::from_value(event).unwrap()
}

pub fn sound(at: f64, more: Value) -> Event {
    let plain = json!({
        "at": at, "event": "sound", "name": "it", "gain": 1, "pitch": 0, "pan": 0, "play": 1,
    });
    event(plain, more)
}

pub fn silence(at: f64, play: Option<u64>) -> Event {
    event(json!({"at": at, "event": "silence"}), json!({"play": play}))
}

pub fn volume(at: f64, volume: f64) -> Event {
    let mut settings = fanfare_core::settings::Settings::default();
    settings.volume = volume;
    event(json!({"at": at, "event": "settings"}), json!(settings))
}

pub fn side(interleaved: &[f32], side: usize) -> Vec<f32> {
    interleaved.iter().skip(side).step_by(2).copied().collect()
}

/// The left channel of an export of at least a second.
pub fn mix(pack: &Pack, events: &[Event]) -> Vec<f32> {
    side(
        &fanfare_sound::soundtrack(pack, events, Time::from_millis(1000)),
        0,
    )
}

pub fn between(samples: &[f32], from_ms: usize, until_ms: usize) -> &[f32] {
    &samples[from_ms * 48..until_ms * 48]
}

pub fn peak(samples: &[f32]) -> f64 {
    samples.iter().fold(0.0, |most, x| x.abs().max(most)).into()
}

pub fn rms(samples: &[f32]) -> f64 {
    let energy: f64 = samples.iter().map(|x| f64::from(x * x)).sum();
    (energy / samples.len() as f64).sqrt()
}

pub fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

/// The amplitude of one frequency in samples at 48 kHz, through a Hann window.
pub fn strength(samples: &[f32], hertz: f64) -> f64 {
    let count = samples.len() as f64;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, sample) in samples.iter().enumerate() {
        let windowed = f64::from(*sample) * (1.0 - (TAU * index as f64 / count).cos());
        let (sine, cosine) = (TAU * hertz * index as f64 / 48_000.0).sin_cos();
        real += windowed * cosine;
        imaginary += windowed * sine;
    }
    2.0 * real.hypot(imaginary) / count
}

/// At eight points a sample, with a kernel three times as long as the limiter's.
pub fn true_peak(samples: &[f32]) -> f64 {
    let peak_at = |eighth: u8| {
        let weight = |tap: u8| {
            let angle = PI * (f64::from(tap) - 23.0 - f64::from(eighth) / 8.0);
            (angle.sin() / angle * (0.5 + 0.5 * (angle / 24.0).cos())) as f32
        };
        let weights: Vec<f32> = (0..48).map(weight).collect();
        let value = |around: &[f32]| around.iter().zip(&weights).map(|(x, w)| x * w).sum();
        peak(&samples.windows(48).map(value).collect::<Vec<f32>>())
    };
    (1..8).map(peak_at).fold(peak(samples), f64::max)
}

pub fn largest_step(samples: &[f32]) -> f64 {
    let steps: Vec<f32> = samples.windows(2).map(|pair| pair[1] - pair[0]).collect();
    peak(&steps)
}

#[track_caller]
pub fn assert_near(value: f64, wanted: f64, tolerance: f64) {
    assert!(
        (value - wanted).abs() <= tolerance,
        "{value} is not {wanted}"
    );
}

/// A 16-bit WAV file.
pub fn wav(rate: u32, channels: u16, samples: &[i16]) -> Vec<u8> {
    let size = 2 * samples.len() as u32;
    let mut file = [
        b"RIFF",
        &(36 + size).to_le_bytes()[..],
        b"WAVEfmt \x10\0\0\0\x01\0",
    ]
    .concat();
    file.extend(channels.to_le_bytes());
    file.extend(rate.to_le_bytes());
    file.extend((rate * 2 * u32::from(channels)).to_le_bytes());
    file.extend((2 * channels).to_le_bytes());
    file.extend(b"\x10\0data");
    file.extend(size.to_le_bytes());
    file.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    file
}

/// Half a second of 1 kHz at 0.5, in mono at 22.05 kHz.
pub fn recorded_tone() -> Vec<u8> {
    let sample = |index| (16_384.0 * (TAU * 1000.0 * f64::from(index) / 22_050.0).sin()) as i16;
    wav(22_050, 1, &(0..11_025).map(sample).collect::<Vec<_>>())
}
