//! A hall: sixteen delay lines that feed each other through a Hadamard matrix.
//!
//! fundsp's reverbs go sample by sample through 32 lines or more. Every line here is longer than
//! a block, so whole blocks go through at once, as vector arithmetic.

use fanfare_core::pack::sound::REVERB_TIME;

use super::filter::{HUM, highpass, lowpass};
use super::{RATE, frames};
use crate::clip::Stereo;

const BLOCK: usize = 128;
const LINES: usize = 16;
/// In frames. Primes, so that their echoes seldom coincide.
const DELAYS: [usize; LINES] = [
    1123, 1277, 1451, 1613, 1801, 1987, 2203, 2411, 2647, 2887, 3137, 3389, 3671, 3947, 4243, 4561,
];
const DIFFUSERS: [[usize; 4]; 2] = [[149, 233, 379, 587], [163, 251, 353, 613]];
/// How much of each neighbouring frame a line blends in: high tones die sooner.
const DAMPING: f32 = 0.12;
/// Gives the reverb, at a send of 1, about the power of the sound that feeds it.
const LEVEL: f32 = 0.7;

/// Adds reverb to the mix, and lengthens it by the tail.
pub fn add(mix: &mut Vec<Stereo>, send: f32) {
    let mut input = mix.clone();
    input.resize(mix.len() + frames(150.0), [0.0; 2]);
    // Bass in a reverb is mud, and the top octave is hiss.
    highpass(&mut input, 220.0, 0.6);
    lowpass(&mut input, 9000.0);
    diffuse(&mut input);
    mix.resize(
        (mix.len() + frames(REVERB_TIME)).next_multiple_of(BLOCK),
        [0.0; 2],
    );
    input.resize(mix.len(), [0.0; 2]);

    let mut lines = DELAYS.map(Line::new);
    let mut taps = [[0.0; BLOCK]; LINES];
    for (out, input) in mix.chunks_mut(BLOCK).zip(input.chunks(BLOCK)) {
        for (line, tap) in lines.iter().zip(&mut taps) {
            line.read(tap);
        }
        hadamard(&mut taps);
        for (frame, (left, right)) in out.iter_mut().zip(taps[5].iter().zip(&taps[10])) {
            frame[0] += left * send * LEVEL;
            frame[1] += right * send * LEVEL;
        }
        for (index, (line, tap)) in lines.iter_mut().zip(&mut taps).enumerate() {
            let sign = if index % 3 == 0 { -1.0 } else { 1.0 };
            for (sample, frame) in tap.iter_mut().zip(input) {
                *sample += sign * frame[index % 2] + HUM;
            }
            line.write(tap);
        }
    }
}

/// Smears each click into a dense burst, through a chain of all-pass filters.
fn diffuse(frames: &mut [Stereo]) {
    const FEEDBACK: f32 = 0.62;
    for (side, delays) in DIFFUSERS.into_iter().enumerate() {
        for delay in delays {
            let mut memory = vec![0.0; delay];
            for chunk in frames.chunks_mut(delay) {
                for (frame, held) in chunk.iter_mut().zip(&mut memory) {
                    let fed = frame[side] + FEEDBACK * *held + HUM;
                    frame[side] = *held - FEEDBACK * fed;
                    *held = fed;
                }
            }
        }
    }
}

/// Multiplies by four, which `Line::gain` takes back.
fn hadamard(taps: &mut [[f32; BLOCK]; LINES]) {
    for stride in [1, 2, 4, 8] {
        for group in taps.chunks_mut(2 * stride) {
            let (low, high) = group.split_at_mut(stride);
            for (a, b) in low
                .as_flattened_mut()
                .iter_mut()
                .zip(high.as_flattened_mut())
            {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
}

struct Line {
    /// Oldest first, from `start`.
    memory: Vec<f32>,
    start: usize,
    gain: f32,
}

impl Line {
    fn new(delay: usize) -> Self {
        let seconds = delay as f32 / RATE;
        Self {
            memory: vec![0.0; delay + 1],
            start: 0,
            gain: libm::powf(0.001, seconds * 1000.0 / REVERB_TIME) / 4.0,
        }
    }

    fn read(&self, tap: &mut [f32; BLOCK]) {
        let held = &self.memory[self.start..][..BLOCK + 2];
        for (index, sample) in tap.iter_mut().enumerate() {
            let around = held[index] + held[index + 2];
            *sample = self.gain * (held[index + 1] * (1.0 - 2.0 * DAMPING) + around * DAMPING);
        }
    }

    fn write(&mut self, tap: &[f32; BLOCK]) {
        self.memory.extend_from_slice(tap);
        self.start += BLOCK;
        if self.start >= 32 * BLOCK {
            self.memory.drain(..self.start);
            self.start = 0;
        }
    }
}
