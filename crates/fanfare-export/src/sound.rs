//! The soundtrack as WAV, mixed a block at a time.

use std::path::Path;

use anyhow::Result;
use fanfare_sound::{SAMPLE_RATE, offline};
use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Monitor, Presentation};

const CHANNELS: u16 = 2;
const SAMPLES_PER_MS: usize = SAMPLE_RATE as usize / 1000 * CHANNELS as usize;

/// The millisecond by which all sound is over, or `least` if that is later.
pub fn end(presentation: &Presentation, least: f64) -> f64 {
    let mut mixer = offline(presentation.pack(), presentation.events());
    let mut block = [0.0; SAMPLES_PER_MS];
    let (mut now, mut end) = (0.0, least);
    while mixer.is_playing() {
        mixer.fill(&mut block);
        now += 1.0;
        if block.iter().any(|sample| *sample != 0.0) {
            end = end.max(now);
        }
    }
    end
}

/// Writes that many milliseconds from 0.
pub fn write(
    presentation: &Presentation,
    length: f64,
    path: &Path,
    monitor: Monitor,
) -> Result<()> {
    let spec = WavSpec {
        channels: CHANNELS,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = WavWriter::create(path, spec)?;
    let mut mixer = offline(presentation.pack(), presentation.output_events());
    let total = (length * f64::from(SAMPLE_RATE) / 1000.0).round() as usize * usize::from(CHANNELS);
    let mut block = vec![0.0; 100 * SAMPLES_PER_MS];
    for done in (0..total).step_by(block.len()) {
        monitor.report("Mixing", done, total)?;
        block.truncate(total - done);
        mixer.fill(&mut block);
        for sample in &block {
            file.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
    }
    Ok(file.finalize()?)
}
