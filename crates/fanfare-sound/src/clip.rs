//! A finished sound in memory, and reading it at any speed.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// A left and a right sample.
pub type Stereo = [f32; 2];

/// How far the interpolation reaches to each side, in frames.
const REACH: usize = 8;
const STEPS: usize = 128;
/// Past this speed the kernel widens no more, which bounds the cost of a voice.
const WIDEST: f32 = 4.0;

/// One side of the kernel, with `STEPS` values a frame.
static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let value = |index| windowed_sinc(index as f32 / STEPS as f32, REACH);
    (0..=REACH * STEPS).map(value).collect()
});

/// A sinc under a Blackman window that ends `reach` frames away.
pub fn windowed_sinc(distance: f32, reach: usize) -> f32 {
    if distance == 0.0 {
        return 1.0;
    }
    let angle = std::f32::consts::PI * distance;
    let cosine = libm::cosf(angle / reach as f32);
    (0.34 + 0.5 * cosine + 0.16 * cosine * cosine) * libm::sinf(angle) / angle
}

/// The interpolation kernel. Getting it the first time allocates.
#[derive(Clone, Copy)]
pub struct Sinc(&'static [f32]);

impl Sinc {
    pub fn get() -> Self {
        Self(&KERNEL)
    }

    /// The weight of a frame that lies `distance` frames away.
    #[inline]
    fn weight(self, distance: f32) -> f32 {
        let place = distance.abs() * STEPS as f32;
        let index = place as u32;
        match self.0.get(index as usize..index as usize + 2) {
            Some(&[near, far]) => near + (far - near) * (place - index as f32),
            _ => 0.0,
        }
    }
}

/// Stereo frames, held at 16 bits of the sound's own peak.
#[derive(Debug, Default)]
pub struct Clip {
    frames: Vec<[i16; 2]>,
    scale: f32,
    rate: u32,
}

impl Clip {
    pub(crate) fn from_frames(frames: &[Stereo], gain: f32) -> Self {
        let peak = peak(frames).max(1e-9);
        let up = f32::from(i16::MAX) / peak;
        let narrow = |sample: f32| (sample * up + 0.5_f32.copysign(sample)) as i16;
        Self {
            frames: frames.iter().map(|frame| frame.map(narrow)).collect(),
            scale: gain / up,
            rate: crate::SAMPLE_RATE,
        }
    }

    pub(crate) fn from_pcm(pcm: &[u8], rate: u32, stereo: bool) -> Self {
        let frame = |bytes: &[u8]| {
            [0, bytes.len() - 2].map(|at| i16::from_le_bytes([bytes[at], bytes[at + 1]]))
        };
        let width = if stereo { 4 } else { 2 };
        Self {
            frames: pcm.chunks_exact(width).map(frame).collect(),
            scale: 1.0 / 32_768.0,
            rate: rate.clamp(1000, 384_000),
        }
    }

    /// Frames a second: 48,000 for a recipe, and a recording's own.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub fn milliseconds(&self) -> f32 {
        self.frames.len() as f32 * 1000.0 / self.rate.max(1) as f32
    }

    /// The samples of the left (0) or right (1) channel.
    pub fn channel(&self, channel: usize) -> impl Iterator<Item = f32> {
        let sample = move |frame: &[i16; 2]| f32::from(frame[channel & 1]) * self.scale;
        self.frames.iter().map(sample)
    }

    /// The same sound at the nearest rate that a device takes.
    #[must_use]
    pub fn within_rates(self, rates: RangeInclusive<u32>) -> Self {
        let rate = self.rate.clamp(*rates.start(), *rates.end());
        if rate == self.rate || self.frames.is_empty() {
            return Self { rate, ..self };
        }
        let speed = f64::from(self.rate) / f64::from(rate);
        let count = (self.frames.len() as f64 / speed) as usize;
        let frame = |index| self.read(index as f64 * speed, speed as f32, Sinc::get());
        let frames: Vec<_> = (0..count).map(frame).collect();
        Self {
            rate,
            ..Self::from_frames(&frames, 1.0)
        }
    }

    /// The value at a place between frames, without what would alias at that `speed`.
    #[inline]
    pub(crate) fn read(&self, place: f64, speed: f32, sinc: Sinc) -> Stereo {
        let whole = place as usize;
        let fraction = (place - whole as f64) as f32;
        if whole >= self.frames.len() {
            return [0.0; 2];
        }
        if speed == 1.0 && fraction == 0.0 {
            return self.frames[whole].map(|sample| f32::from(sample) * self.scale);
        }
        let width = speed.clamp(1.0, WIDEST);
        let reach = (REACH as f32 * width) as usize + 1;
        let first = whole.saturating_sub(reach - 1);
        let last = (whole + reach).min(self.frames.len() - 1);
        let narrowing = 1.0 / width;
        let mut distance = -((whole - first) as f32) - fraction;
        let mut sum = [0.0; 2];
        for frame in &self.frames[first..=last] {
            let weight = sinc.weight(distance * narrowing);
            sum[0] += weight * f32::from(frame[0]);
            sum[1] += weight * f32::from(frame[1]);
            distance += 1.0;
        }
        sum.map(|sample| sample * self.scale * narrowing)
    }
}

pub fn peak(frames: &[Stereo]) -> f32 {
    // Magnitudes order as their bits do, and a maximum of integers vectorises.
    let bits = frames.as_flattened().iter().map(|x| x.abs().to_bits());
    f32::from_bits(bits.fold(0, u32::max))
}

/// The gain of each side at equal power, from left at -1 to right at 1. The centre is 1 and 1.
pub fn pan_gains(pan: f32) -> Stereo {
    let pan = pan.clamp(-1.0, 1.0);
    [1.0 - pan, 1.0 + pan].map(f32::sqrt)
}

/// An S-curve from 0 to 1, flat outside.
pub fn smooth(progress: f32) -> f32 {
    fundsp::math::smooth3(progress.clamp(0.0, 1.0))
}
