//! The game's clock, which hit stops and slow motion hold back by half of any second at most.

use crate::time::Time;

/// In microseconds.
const WINDOW: u64 = 1_000_000;
/// The milliseconds that the game may lose in any window.
const BUDGET: f64 = 500.0;
/// A shortened hit stop is a multiple of this many milliseconds. A shorter one would not be felt,
/// and could still cost a whole frame in a game that reads the rate.
const GRAIN: f64 = 5.0;
/// More than a second of any game's hits needs.
const SPARE_ROOM: usize = 256;

/// A play's number, and its moment.
pub type PlayId = (u64, usize);

#[derive(Clone, Debug, Default)]
pub struct GameClock {
    /// Each change of rate, from a window ago until the last request ends.
    changes: Vec<Change>,
    /// Those that have started and not ended.
    requests: Vec<Request>,
}

#[derive(Clone, Copy, Debug)]
struct Change {
    at: Time,
    rate: f64,
    /// Microseconds that the game had lost by then.
    lost: f64,
}

#[derive(Clone, Copy, Debug)]
struct Request {
    play: PlayId,
    until: Time,
    rate: f64,
}

impl GameClock {
    /// So that a play with this many cues allocates nothing once it has started.
    pub fn make_room(&mut self, cues: usize) {
        self.changes.reserve(2 * cues + SPARE_ROOM);
        self.requests.reserve(cues + SPARE_ROOM);
    }

    /// Slows the game from now, as far as the budget allows.
    ///
    /// Once half of it is spent, a request gets the same share of its wish as is left of the other
    /// half. So in a barrage each hit stops the game briefly, and none finds the budget gone.
    pub fn slow(&mut self, play: PlayId, now: Time, mut length: f64, mut rate: f64) {
        let counted = length.min(WINDOW as f64 / 1000.0);
        let (wished, left) = ((1.0 - rate) * counted, self.budget_left(now));
        let granted = (wished * (2.0 * left / BUDGET).min(1.0)).min(left);
        if granted < wished && rate == 0.0 {
            length = libm::floor(granted / GRAIN) * GRAIN;
        } else if granted < wished {
            rate = 1.0 - granted / counted;
        }
        if length > 0.0 && rate < 1.0 {
            let until = now.after(length);
            self.requests.push(Request { play, until, rate });
            self.plan(now);
        }
    }

    /// Ends what a play has asked for.
    pub fn release(&mut self, play: PlayId, now: Time) {
        let before = self.requests.len();
        self.requests.retain(|request| request.play != play);
        if self.requests.len() < before {
            self.plan(now);
        }
    }

    pub fn rate(&self, now: Time) -> f64 {
        self.change_at(now).map_or(1.0, |change| change.rate)
    }

    pub fn game_time(&self, now: Time) -> Time {
        let lost = libm::round(self.lost(now)) as u64;
        Time::from_micros(now.as_micros().saturating_sub(lost))
    }

    fn change_at(&self, time: Time) -> Option<&Change> {
        let begun = self.changes.partition_point(|change| change.at <= time);
        self.changes[..begun].last()
    }

    fn lost(&self, time: Time) -> f64 {
        match self.change_at(time) {
            Some(Change { at, rate, lost }) => {
                lost + (time.as_micros() - at.as_micros()) as f64 * (1.0 - rate)
            }
            None => self.changes.first().map_or(0.0, |first| first.lost),
        }
    }

    /// In the worst window that ends now or later. One of its edges lies on a change of rate.
    fn budget_left(&self, now: Time) -> f64 {
        let changes = self.changes.iter().map(|change| change.at.as_micros());
        let ends = changes.flat_map(|at| [at, at + WINDOW]);
        let spent = |end: u64| {
            let end = end.max(now.as_micros());
            let [start, end] = [end.saturating_sub(WINDOW), end].map(Time::from_micros);
            self.lost(end) - self.lost(start)
        };
        (BUDGET - ends.map(spent).fold(0.0, f64::max) / 1000.0).max(0.0)
    }

    /// Works out the rates from now on: at each time, the slowest.
    fn plan(&mut self, now: Time) {
        let (mut at, mut lost) = (now, self.lost(now));
        let window_start = now.as_micros().saturating_sub(WINDOW);
        let old = (self.changes).partition_point(|change| change.at.as_micros() <= window_start);
        self.changes.drain(..old.saturating_sub(1));
        self.changes.retain(|change| change.at < now);
        self.requests.retain(|request| request.until > now);
        loop {
            let running = self.requests.iter().filter(|request| request.until > at);
            let slowest = running.min_by(|one, other| one.rate.total_cmp(&other.rate));
            let rate = slowest.map_or(1.0, |request| request.rate);
            if self.changes.last().is_none_or(|last| last.rate != rate) {
                self.changes.push(Change { at, rate, lost });
            }
            let Some(slowest) = slowest else { break };
            at = slowest.until;
            lost = self.lost(at);
        }
    }
}
