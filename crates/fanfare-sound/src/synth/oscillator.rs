//! The sources of a voice: band-limited waves, noise, and other sounds.

use std::f32::consts::{PI, TAU};

use fanfare_core::hash::Hash;
use fanfare_core::pack::sound::{ROOT, Wave};
use fundsp::audionode::AudioNode;
use fundsp::noise::Noise;

use super::{BLOCK, RATE};
use crate::clip::{Clip, Sinc, Stereo};

const TABLE_BITS: u32 = 11;
const TABLE: usize = 1 << TABLE_BITS;
const MOST_HARMONICS: usize = 256;
/// No harmonic is made above this, in hertz.
const HIGHEST: f32 = 20_000.0;

/// One cycle, with its first value again at the end.
type Table = [f32; TABLE + 1];

/// The cycles made so far, each with only the harmonics that fit under `HIGHEST`.
pub struct Tables {
    sine: Box<Table>,
    made: Vec<(Wave, usize, Box<Table>)>,
}

impl Tables {
    pub fn new() -> Self {
        let mut sine = Box::new([0.0; TABLE + 1]);
        for (index, value) in sine.iter_mut().enumerate() {
            *value = libm::sinf(TAU * index as f32 / TABLE as f32);
        }
        Self {
            sine,
            made: Vec::new(),
        }
    }

    fn get(&mut self, wave: Wave, top_hertz: f32) -> &Table {
        let fitting = ((HIGHEST / top_hertz) as usize).clamp(1, MOST_HARMONICS);
        // Four sizes an octave, so that neighbouring notes share a table.
        let coarse = fitting.ilog2().saturating_sub(2);
        let harmonics = fitting >> coarse << coarse;
        if wave == Wave::Sine {
            return &self.sine;
        }
        let mut made = self.made.iter();
        let found = made.position(|made| (made.0, made.1) == (wave, harmonics));
        let index = found.unwrap_or_else(|| {
            self.made.push((wave, harmonics, self.sum(wave, harmonics)));
            self.made.len() - 1
        });
        &self.made[index].2
    }

    fn sum(&self, wave: Wave, harmonics: usize) -> Box<Table> {
        let mut table = Box::new([0.0; TABLE + 1]);
        for harmonic in (1..=harmonics).step_by(if wave == Wave::Saw { 1 } else { 2 }) {
            let n = harmonic as f32;
            let strength = match wave {
                Wave::Triangle if harmonic % 4 == 1 => 8.0 / (PI * PI * n * n),
                Wave::Triangle => -8.0 / (PI * PI * n * n),
                Wave::Saw => 2.0 / (PI * n),
                _ => 3.0 / (PI * n),
            };
            for (index, value) in table.iter_mut().enumerate() {
                *value += strength * self.sine[index * harmonic % TABLE];
            }
        }
        table
    }
}

/// One tone of a note. `bend` and `level` hold a factor for each block, and `level` one more.
pub struct Oscillator<'a> {
    pub hertz: f32,
    pub bend: &'a [f32],
    pub level: &'a [f32],
    pub sides: Stereo,
}

impl Oscillator<'_> {
    /// `phase` is in turns.
    pub fn add_wave(&self, out: &mut [Stereo], tables: &mut Tables, wave: Wave, phase: f32) {
        let top = self.hertz * self.bend.iter().copied().fold(0.0, f32::max);
        if top > HIGHEST {
            return;
        }
        let table = tables.get(wave, top);
        const TURN: f32 = (1_u64 << 32) as f32;
        const FRACTION_BITS: u32 = 32 - TABLE_BITS;
        let mut phase = (phase * TURN) as u32;
        self.add(out, |hertz| {
            let step = (hertz * (TURN / RATE)) as u32;
            std::array::from_fn(|_| {
                let index = (phase >> FRACTION_BITS) as usize;
                let part = (phase % (1 << FRACTION_BITS)) as f32 / (1 << FRACTION_BITS) as f32;
                phase = phase.wrapping_add(step);
                [table[index] + (table[index + 1] - table[index]) * part; 2]
            })
        });
    }

    pub fn add_noise(&self, out: &mut [Stereo], seed: Hash) {
        let mut noise = Noise::new();
        noise.set_hash(seed.0);
        self.add(out, |_| std::array::from_fn(|_| [noise.get_mono(); 2]));
    }

    pub fn add_clip(&self, out: &mut [Stereo], clip: &Clip) {
        let sinc = Sinc::get();
        let mut place = 0.0;
        self.add(out, |hertz| {
            let speed = hertz / ROOT * (clip.rate() as f32 / RATE);
            std::array::from_fn(|_| {
                let frame = clip.read(place, speed, sinc);
                place += f64::from(speed);
                frame
            })
        });
    }

    fn add(&self, out: &mut [Stereo], mut block_at: impl FnMut(f32) -> [Stereo; BLOCK]) {
        let controls = self.bend.iter().zip(self.level.windows(2));
        for (block, (bend, level)) in out.as_chunks_mut::<BLOCK>().0.iter_mut().zip(controls) {
            let source = block_at(self.hertz * bend);
            let slope = (level[1] - level[0]) / BLOCK as f32;
            for (index, (frame, source)) in block.iter_mut().zip(source).enumerate() {
                let gain = level[0] + slope * index as f32;
                frame[0] += source[0] * gain * self.sides[0];
                frame[1] += source[1] * gain * self.sides[1];
            }
        }
    }
}
