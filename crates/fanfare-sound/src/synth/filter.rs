//! What colours a note: drive, swept filters and formants.

use fanfare_core::pack::sound::{Voice, geometric};
use fundsp::audionode::AudioNode;
use fundsp::svf::{BandpassMode, FixedSvf, HighpassMode, LowpassMode, SvfMode, SvfParams};

use super::{BLOCK, RATE, milliseconds};
use crate::clip::Stereo;

/// Keeps a filter's state out of the denormal numbers, which are slow.
pub const HUM: f32 = 1e-18;
const FORMANT_RESONANCE: f32 = 6.0;
/// How much of the plain wave sounds under the formants, as its chest tone.
const FORMANT_BODY: f32 = 0.35;

/// `length` is the note's, in milliseconds.
pub fn colour(note: &mut [Stereo], voice: &Voice, length: f32) {
    if voice.drive > 0.0 {
        saturate(note, voice.drive);
    }
    let span = voice.sweep.unwrap_or(length);
    let q = voice.resonance.max(0.1);
    if !voice.formants.is_empty() {
        formants(note, &voice.formants);
    }
    sweep(note, HighpassMode::new(), &voice.highpass, span, q, 1.0);
    sweep(note, BandpassMode::new(), &voice.bandpass, span, q, 1.0 / q);
    sweep(note, LowpassMode::new(), &voice.lowpass, span, q, 1.0);
}

/// The curve x / √(1 + x²), averaged between one sample and the next so that it aliases less.
fn saturate(note: &mut [Stereo], drive: f32) {
    let makeup = (1.0 + drive * drive).sqrt() / drive;
    let mut before = [(0.0, 1.0); 2];
    for frame in note {
        for (sample, before) in frame.iter_mut().zip(&mut before) {
            let x = *sample * drive;
            let integral = (1.0 + x * x).sqrt();
            *sample = makeup * (x + before.0) / (integral + before.1);
            *before = (x, integral);
        }
    }
}

fn formants(note: &mut [Stereo], centres: &[f32]) {
    let plain = note.to_vec();
    let chest = [centres[0] / 2.0];
    sweep(note, LowpassMode::new(), &chest, 1.0, 0.7, FORMANT_BODY);
    let q = FORMANT_RESONANCE;
    for (index, &centre) in centres.iter().enumerate() {
        let mut band = plain.clone();
        // Alternate signs keep neighbouring bands from cancelling between their peaks.
        let gain = if index % 2 == 0 { -2.0 } else { 2.0 } / q;
        sweep(&mut band, BandpassMode::new(), &[centre], 1.0, q, gain);
        super::mix_into(note, &band);
    }
}

#[inline(never)]
fn sweep<M: SvfMode<f32>>(
    frames: &mut [Stereo],
    mode: M,
    cutoffs: &[f32],
    span: f32,
    q: f32,
    gain: f32,
) {
    let cutoff_at = |time: f32| geometric(cutoffs, time / span).map(|hz| hz.clamp(5.0, 20_000.0));
    let Some(cutoff) = cutoff_at(0.0) else {
        return;
    };
    let parameters = SvfParams {
        sample_rate: RATE,
        cutoff,
        q,
        gain: 1.0,
    };
    let filter = FixedSvf::new(mode, &parameters);
    let [mut left, mut right] = [filter.clone(), filter];
    for (index, block) in frames.chunks_mut(BLOCK).enumerate() {
        if cutoffs.len() > 1
            && let Some(cutoff) = cutoff_at(milliseconds(index * BLOCK))
        {
            left.set_cutoff(cutoff);
            right.set_cutoff(cutoff);
        }
        for frame in block {
            frame[0] = gain * left.filter_mono(frame[0] + HUM);
            frame[1] = gain * right.filter_mono(frame[1] + HUM);
        }
    }
}

pub fn highpass(frames: &mut [Stereo], hertz: f32, q: f32) {
    sweep(frames, HighpassMode::new(), &[hertz], 1.0, q, 1.0);
}

pub fn lowpass(frames: &mut [Stereo], hertz: f32) {
    sweep(frames, LowpassMode::new(), &[hertz], 1.0, 0.6, 1.0);
}

/// Takes out what is too low to hear, and would only push a speaker's cone.
pub fn remove_offset(mix: &mut Vec<Stereo>) {
    mix.resize(mix.len() + super::frames(60.0), [0.0; 2]);
    highpass(mix, 18.0, 0.6);
}
