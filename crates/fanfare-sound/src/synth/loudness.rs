//! Momentary loudness, as ITU-R BS.1770 measures it.

use fundsp::audionode::AudioNode;
use fundsp::biquad::{Biquad, BiquadCoefs};

use super::filter::HUM;
use super::frames;
use crate::clip::Stereo;

/// The standard's K-weighting at 48 kHz, a shelf and then a high-pass: a1, a2, b0, b1, b2.
const WEIGHTING: [[f32; 5]; 2] = [
    [
        -1.690_659_3,
        0.732_480_8,
        1.535_124_9,
        -2.691_696_2,
        1.198_392_8,
    ],
    [-1.990_047_5, 0.990_072_25, 1.0, -2.0, 1.0],
];
const WINDOW: f32 = 400.0;
const HOPS: usize = 16;

/// The gain that brings the loudest 400 ms to `target` LUFS.
pub fn gain_for(mix: &[Stereo], target: f32) -> f32 {
    let stage = |[a1, a2, b0, b1, b2]: [f32; 5]| {
        Biquad::with_coefs(BiquadCoefs::arbitrary(a1, a2, b0, b1, b2))
    };
    let mut filters = [WEIGHTING.map(stage), WEIGHTING.map(stage)];
    let mut recent = [0.0; HOPS];
    let mut loudest = 0.0_f32;
    for (index, hop) in mix.chunks(frames(WINDOW) / HOPS).enumerate() {
        let mut energy = 0.0;
        for frame in hop {
            for (sample, [shelf, highpass]) in frame.iter().zip(&mut filters) {
                let weighted = highpass.filter_mono(shelf.filter_mono(sample + HUM));
                energy += weighted * weighted;
            }
        }
        recent[index % HOPS] = energy;
        loudest = loudest.max(recent.iter().sum());
    }
    let wanted = libm::powf(10.0, (target + 0.691) / 10.0);
    (wanted * frames(WINDOW) as f32 / loudest).sqrt()
}
