//! Plays a voice's notes: source and envelope, then colour, then gain and pan.

use fanfare_core::hash::Hash;
use fanfare_core::pack::sound::{LONGEST, MOST_WORK, Note, Partial, Voice, Wave, linear};

use super::oscillator::Oscillator;
use super::shape::{Envelope, amplify, wobble};
use super::{BLOCK, Synth, fade_out, filter, frames, milliseconds, mix_into};
use crate::clip::{Clip, Stereo, pan_gains};

/// Milliseconds after a note, in which its filters ring out.
const RING: f32 = 4.0;
/// How far to each side the outermost copies of a unison stand.
const UNISON_WIDTH: f32 = 0.7;

impl Synth<'_> {
    pub(super) fn voice(
        &mut self,
        voice: &Voice,
        played: Option<&Clip>,
        seed: Hash,
        mix: &mut Vec<Stereo>,
    ) {
        for (index, note) in voice.notes.iter().enumerate() {
            let length = voice.length(note, played.map_or(0.0, Clip::milliseconds));
            self.work += voice.work(note, length);
            let fits = length > 0.0 && f64::from(note.at.abs() + length) <= LONGEST;
            if !fits || self.work > MOST_WORK {
                continue;
            }
            let mut sounded = self.source(voice, note, length, played, seed.word(index as u64));
            filter::colour(&mut sounded, voice, length);
            fade_out(&mut sounded, frames(RING));
            amplify(&mut sounded, &|time| {
                let progress = time / length;
                let [rate, depth] = voice.tremolo;
                let tremolo = 1.0 - depth * (0.5 - 0.5 * wobble(rate, time, 0.25));
                let gain = note.gain * tremolo * linear(&voice.gain, progress).unwrap_or(1.0);
                let pan = note.pan + linear(&voice.pan, progress).unwrap_or(0.0);
                pan_gains(pan).map(|side| side * gain)
            });
            let first = frames(note.at);
            mix.resize(mix.len().max(first + sounded.len()), [0.0; 2]);
            mix_into(&mut mix[first..], &sounded);
        }
    }

    /// Every tone of a chord, in every partial and every copy, under its envelope.
    fn source(
        &mut self,
        voice: &Voice,
        note: &Note,
        length: f32,
        played: Option<&Clip>,
        seed: Hash,
    ) -> Vec<Stereo> {
        let blocks = frames(length + RING).div_ceil(BLOCK);
        let mut out = vec![[0.0; 2]; blocks * BLOCK];
        let plain = [Partial {
            ratio: 1.0,
            gain: 1.0,
            decay: voice.decay.unwrap_or(f32::MAX),
        }];
        let partials = match voice.partials.is_empty() {
            true => &plain[..],
            false => &voice.partials,
        };
        let copies = voice.unison.len();
        // Unrelated tones add by power, so a thicker note is about as loud.
        let share = 1.0 / ((copies * note.hertz.len()) as f32).sqrt();
        let levels: Vec<Vec<f32>> = partials
            .iter()
            .map(|partial| {
                let envelope = Envelope {
                    attack: voice.attack,
                    hold: note.hold,
                    decay: partial.decay,
                };
                let blocks = frames(envelope.length().min(length)).div_ceil(BLOCK);
                per_block(blocks + 1, &|time| envelope.at(time) * partial.gain * share)
            })
            .collect();

        for (copy, detune) in voice.unison.iter().enumerate() {
            let seed = seed.word(copy as u64);
            let bend = bend(voice, *detune, length, blocks, (copy > 0).then_some(seed));
            let across = (2 * copy + 1) as f32 - copies as f32;
            let sides = pan_gains(UNISON_WIDTH * across / (copies.max(2) - 1) as f32);
            for (tone, hertz) in note.hertz.iter().enumerate() {
                for (index, (partial, level)) in partials.iter().zip(&levels).enumerate() {
                    let oscillator = Oscillator {
                        hertz: hertz * partial.ratio,
                        bend: &bend,
                        level,
                        sides,
                    };
                    let seed = seed.word(tone as u64).word(index as u64);
                    // A pair starts nearly in step, so that a struck tone cannot cancel itself.
                    let phase = match copy {
                        0 => 0.0,
                        _ if copies == 2 => 0.2 * seed.unit(0) as f32,
                        _ => seed.unit(0) as f32,
                    };
                    match (played, voice.wave) {
                        (Some(clip), _) => oscillator.add_clip(&mut out, clip),
                        (None, Wave::Noise) => oscillator.add_noise(&mut out, seed),
                        (None, wave) => {
                            oscillator.add_wave(&mut out, &mut self.tables, wave, phase)
                        }
                    }
                }
            }
        }
        out
    }
}

/// The factor on a note's frequency in each block. A `seed` gives it a vibrato of its own.
fn bend(voice: &Voice, detune: f32, length: f32, blocks: usize, seed: Option<Hash>) -> Vec<f32> {
    let [rate, depth] = voice.vibrato;
    let random = |index| seed.map_or(0.0, |seed| seed.unit(index) as f32 - 0.5);
    let (rate, phase) = (rate * (1.0 + 0.3 * random(0)), random(1));
    let factor_at = |time: f32| {
        let glide = linear(&voice.pitch, time / voice.glide.unwrap_or(length)).unwrap_or(0.0);
        libm::exp2f((detune + glide + depth * wobble(rate, time, phase)) / 12.0)
    };
    if depth == 0.0 && voice.pitch.len() < 2 {
        return vec![factor_at(0.0); blocks];
    }
    per_block(blocks, &factor_at)
}

fn per_block(blocks: usize, value_at: &dyn Fn(f32) -> f32) -> Vec<f32> {
    (0..blocks)
        .map(|block| value_at(milliseconds(block * BLOCK)))
        .collect()
}
