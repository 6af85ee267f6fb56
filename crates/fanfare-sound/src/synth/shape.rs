//! How a value moves in time. Times are milliseconds.

use std::f32::consts::TAU;

use super::{BLOCK, milliseconds};
use crate::clip::{Stereo, smooth};

/// The logarithm of 60 dB.
const DECAY_DEPTH: f32 = 6.907_755;
const DECAY_END: f32 = 0.001;

/// Rises to 1, holds, and falls by 60 dB to exactly nothing.
#[derive(Clone, Copy)]
pub struct Envelope {
    pub attack: f32,
    pub hold: f32,
    pub decay: f32,
}

impl Envelope {
    pub fn length(self) -> f32 {
        self.attack + self.hold + self.decay
    }

    pub fn at(self, time: f32) -> f32 {
        let falling = time - self.attack - self.hold;
        if time < self.attack {
            smooth(time / self.attack)
        } else if falling <= 0.0 {
            1.0
        } else {
            (libm::expf(-DECAY_DEPTH * falling / self.decay) - DECAY_END).max(0.0)
        }
    }
}

/// A sine of that rate, in hertz, from a phase in turns.
pub fn wobble(rate: f32, time: f32, phase: f32) -> f32 {
    libm::sinf(TAU * (rate * time / 1000.0 + phase))
}

/// Multiplies frames by gains that are asked for once a block, and joined by straight lines.
pub fn amplify(frames: &mut [Stereo], gains_at: &dyn Fn(f32) -> Stereo) {
    let mut from = gains_at(0.0);
    for (index, block) in frames.chunks_mut(BLOCK).enumerate() {
        let to = gains_at(milliseconds((index + 1) * BLOCK));
        let slope = [0, 1].map(|side| (to[side] - from[side]) / BLOCK as f32);
        for frame in block {
            for side in 0..2 {
                frame[side] *= from[side];
                from[side] += slope[side];
            }
        }
        from = to;
    }
}
