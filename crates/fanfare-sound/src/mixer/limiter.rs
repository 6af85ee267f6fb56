//! Keeps true peaks under -1 dBTP. It adds no delay, as the mixer can mix ahead of what it plays.

use crate::clip::{Stereo, peak, smooth, windowed_sinc};

/// Frames to each side that a value between two frames is worked out from.
pub const HISTORY: usize = 16;
/// Frames that the gain takes to fall by about two thirds.
const LOOK_AHEAD: usize = 64;
/// Frames limited at once.
const CHUNK: usize = 256;
/// The last frames of a chunk, which are kept to cross over to the next.
const OVERLAP: usize = 24;
/// The limiter sees `HISTORY` frames before a chunk, and the rest after it.
pub const WINDOW: usize = HISTORY + CHUNK + LOOK_AHEAD + HISTORY;
/// -1.9 dB, which leaves room for what falls between the points measured.
const CEILING: f32 = 0.8;
/// Samples under this have no true peak near the ceiling.
const QUIET: f32 = 0.33;
/// Seconds that the gain takes to recover all the way.
const RELEASE: f32 = 0.25;

pub struct Limiter {
    /// Weights for the points a quarter, a half and three quarters of the way to the next frame.
    between: [[Stereo; 2 * HISTORY]; 3],
    release: f32,
    /// Limited frames with the gain that each had, and how many of them have been taken.
    chunk: [Stereo; CHUNK],
    gains: [f32; CHUNK],
    taken: usize,
    is_outdated: bool,
}

impl Limiter {
    pub fn new(rate: u32) -> Self {
        let weights = |part: f32| {
            let distance = |tap| tap as f32 - (HISTORY - 1) as f32 - part;
            std::array::from_fn(|tap| [windowed_sinc(distance(tap), HISTORY); 2])
        };
        Self {
            between: [0.25, 0.5, 0.75].map(weights),
            release: 1.0 / (RELEASE * rate as f32),
            chunk: [[0.0; 2]; CHUNK],
            gains: [1.0; CHUNK],
            taken: 0,
            is_outdated: true,
        }
    }

    /// Says that what was mixed ahead no longer holds.
    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    pub fn needs_window(&self) -> bool {
        self.is_outdated || self.taken == CHUNK - OVERLAP
    }

    pub fn take(&mut self) -> Stereo {
        self.taken += 1;
        self.chunk[self.taken - 1]
    }

    /// Limits the next chunk, given the mix from `HISTORY` frames before it.
    pub fn limit(&mut self, window: &[Stereo; WINDOW]) {
        let planned: [Stereo; OVERLAP] = std::array::from_fn(|i| self.chunk[self.taken + i]);
        let is_fresh = peak(&window[..HISTORY]) == 0.0;
        let mut gain = if is_fresh {
            1.0
        } else {
            self.gains[self.taken] - self.release
        };
        for (index, most) in self.allowed(window).into_iter().take(CHUNK).enumerate() {
            gain = (gain + self.release).min(most);
            self.gains[index] = gain;
            self.chunk[index] = window[HISTORY + index].map(|sample| sample * gain);
        }
        // A new sound comes with no warning, and a sudden drop in gain would ring over the
        // ceiling. The old chunk and the new are each under it, and so is a fade between them.
        if self.gains[..OVERLAP].iter().any(|gain| *gain < 1.0) || peak(&planned) > QUIET {
            for (index, (frame, old)) in self.chunk.iter_mut().zip(planned).enumerate() {
                let part = smooth((index + 1) as f32 / (OVERLAP + 1) as f32);
                *frame = [0, 1].map(|side| old[side] + (frame[side] - old[side]) * part);
            }
        }
        (self.taken, self.is_outdated) = (0, false);
    }

    /// The most gain that each frame can have, and still fall smoothly to what later ones need.
    fn allowed(&self, window: &[Stereo; WINDOW]) -> [f32; CHUNK + LOOK_AHEAD] {
        let mut allowed = [1.0; CHUNK + LOOK_AHEAD];
        if peak(window) > QUIET {
            let mut later = 1.0_f32;
            for (index, most) in allowed.iter_mut().enumerate().rev() {
                let here = (CEILING / self.true_peak(&window[index + 1..])).min(1.0);
                // A peak between two frames limits both.
                *most = here.min(later);
                later = here.min(*most * (1.0 + 1.0 / LOOK_AHEAD as f32) + 0.002);
            }
        }
        allowed
    }

    /// Between the two frames in the middle of the first `2 * HISTORY`.
    fn true_peak(&self, frames: &[Stereo]) -> f32 {
        let around = frames[..2 * HISTORY].as_flattened().as_chunks::<8>().0;
        let mut points = [frames[HISTORY - 1]; 4];
        for (point, weights) in points.iter_mut().zip(&self.between) {
            let mut sums = [0.0; 8];
            for (samples, weights) in around.iter().zip(weights.as_flattened().as_chunks::<8>().0) {
                sums = std::array::from_fn(|lane| sums[lane] + samples[lane] * weights[lane]);
            }
            *point = [0, 1].map(|side| sums[side..].iter().step_by(2).sum());
        }
        peak(&points)
    }
}
