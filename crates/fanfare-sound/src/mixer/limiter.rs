//! Keeps true peaks under -1 dBTP. It adds no delay, as the mixer can mix ahead of what it plays.

use crate::clip::{REACH, Sinc, Stereo, peak};

/// Frames that the gain takes to fall all the way.
const LOOK_AHEAD: usize = 64;
/// Frames limited at once.
pub const CHUNK: usize = 256;
/// The limiter sees `REACH` frames before a chunk, and the rest after it.
pub const WINDOW: usize = REACH + CHUNK + LOOK_AHEAD + REACH;
/// -1.7 dB, which leaves room for what falls between the points measured.
const CEILING: f32 = 0.82;
/// No value between samples is more than this many times the greatest of them.
const OVERSHOOT: f32 = 2.0;
/// Seconds that the gain takes to recover all the way.
const RELEASE: f32 = 0.25;

pub struct Limiter {
    /// Weights for the points a quarter, a half and three quarters of the way to the next frame.
    between: [[f32; 2 * REACH]; 3],
    release: f32,
}

impl Limiter {
    pub fn new(rate: u32, sinc: Sinc) -> Self {
        let weights = |part: f32| {
            std::array::from_fn(|tap| sinc.weight(tap as f32 - (REACH - 1) as f32 - part))
        };
        Self {
            between: [0.25, 0.5, 0.75].map(weights),
            release: 1.0 / (RELEASE * rate as f32),
        }
    }

    /// The gain for each frame of the window's chunk, given the gain of the frame before it.
    pub fn gains(&self, window: &[Stereo; WINDOW], mut gain: f32) -> [f32; CHUNK] {
        let mut most = [1.0; CHUNK + LOOK_AHEAD];
        if peak(window) * OVERSHOOT > CEILING {
            let mut later = 1.0_f32;
            for (index, most) in most.iter_mut().enumerate().rev() {
                let around = &window[index + 1..][..2 * REACH];
                let allowed = (CEILING / self.true_peak(around)).min(1.0);
                // A peak between two frames limits both.
                *most = allowed.min(later);
                later = allowed.min(*most * (1.0 + 1.0 / LOOK_AHEAD as f32) + 0.002);
            }
        }
        std::array::from_fn(|index| {
            gain = (gain + self.release).min(most[index]);
            gain
        })
    }

    fn true_peak(&self, around: &[Stereo]) -> f32 {
        let mut points = [around[REACH - 1]; 4];
        for (point, weights) in points.iter_mut().zip(&self.between) {
            *point = around
                .iter()
                .zip(weights)
                .fold([0.0; 2], |sum, (frame, weight)| {
                    [sum[0] + frame[0] * weight, sum[1] + frame[1] * weight]
                });
        }
        peak(&points)
    }
}
