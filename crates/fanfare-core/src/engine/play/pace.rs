//! How a play's score lies on the engine's clock, at the viewer's speed.

use super::Play;
use crate::engine::context::Context;
use crate::time::Time;

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The engine's time, in microseconds, at the score's 0. A jump forward moves it back.
    origin: i64,
    speed: f64,
}

impl Pace {
    /// One by which the score is at `time` now.
    pub fn new(time: f64, now: Time, speed: f64) -> Self {
        let origin = now.as_micros() as i64 - micros(time / speed);
        Self { origin, speed }
    }

    pub fn score_time(self, now: Time) -> f64 {
        (now.as_micros() as i64 - self.origin) as f64 / 1000.0 * self.speed
    }

    pub fn engine_time(self, time: f64) -> Time {
        Time::from_micros((self.origin + micros(time / self.speed)).max(0) as u64)
    }
}

fn micros(millis: f64) -> i64 {
    Time::ZERO.after(millis).as_micros() as i64
}

impl Play {
    pub fn speed(&self) -> f64 {
        self.pace.speed
    }

    /// The viewer's speed is for what they wait for. A response keeps time with the game.
    pub fn wanted_speed(&self, cx: &Context) -> f64 {
        if self.candidate.lane.is_stage() {
            cx.settings.speed
        } else {
            1.0
        }
    }

    /// Goes on from where it is, at the viewer's new speed.
    pub fn follow_speed(&mut self, cx: &Context) {
        if self.is_live() {
            self.pace = Pace::new(self.time(cx.now), cx.now, self.wanted_speed(cx));
            self.reschedule();
        }
    }
}
