//! One sound as it plays. Its samples depend only on the frame, so any stretch can be mixed twice.

use crate::clip::{Clip, Sinc, Stereo, smooth};

#[derive(Clone, Copy)]
pub struct Voice {
    /// An index into the bank.
    pub clip: usize,
    pub play: Option<u64>,
    pub sides: Stereo,
    /// Frames of the clip for each frame of the output.
    pub speed: f64,
    pub start: i64,
    /// Where the clip runs out, or the cue's length does.
    pub end: i64,
    /// How many frames before `end` it starts to fade.
    pub fade: i64,
    pub stop: Option<Stop>,
}

/// The quick fade of a voice that is silenced, or that makes room for another.
#[derive(Clone, Copy)]
pub struct Stop {
    pub end: i64,
    pub fade: i64,
}

impl Voice {
    pub fn silent_from(&self) -> i64 {
        self.stop.map_or(self.end, |stop| stop.end.min(self.end))
    }

    /// Adds this voice to `out`, whose first frame is `first`.
    pub fn mix(&self, clip: &Clip, sinc: Sinc, first: i64, out: &mut [Stereo]) {
        let fading = |frame: i64, end: i64, fade: i64| match end - frame {
            left if left < fade => smooth(left as f32 / fade as f32),
            _ => 1.0,
        };
        for frame in first.max(self.start)..self.silent_from().min(first + out.len() as i64) {
            let stopping = self.stop.map(|stop| fading(frame, stop.end, stop.fade));
            let gain = fading(frame, self.end, self.fade) * stopping.unwrap_or(1.0);
            let place = (frame - self.start) as f64 * self.speed;
            let [left, right] = clip.read(place, self.speed as f32, sinc);
            let sum = &mut out[(frame - first) as usize];
            sum[0] += left * gain * self.sides[0];
            sum[1] += right * gain * self.sides[1];
        }
    }
}
