//! The time at which a scene is drawn, and the spans that things move over.

use crate::pack::PlayTime;

/// A stretch of a play, in milliseconds. Either end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: f64,
    pub end: f64,
}

/// A span over which all motion runs at `rate`. Beats keep their times.
#[derive(Clone, Copy, Debug)]
pub struct Slow {
    pub span: Span,
    pub rate: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Clock<'a> {
    pub now: f64,
    /// Milliseconds since the exit began.
    pub exit: Option<f64>,
    pub slows: &'a [Slow],
    /// Whether this one frame stands for the whole play, as in reduced motion.
    pub is_still: bool,
}

pub fn hangs_on_exit(time: f64) -> bool {
    matches!(PlayTime::from_number(time), PlayTime::FromExit(_))
}

impl Span {
    pub const ALWAYS: Self = Self {
        start: f64::NEG_INFINITY,
        end: f64::INFINITY,
    };

    pub fn at(time: f64) -> Self {
        Self {
            start: time,
            end: time,
        }
    }

    pub fn length(self) -> f64 {
        self.end - self.start
    }

    #[must_use]
    pub fn within(self, outer: Self) -> Self {
        Self {
            start: self.start.max(outer.start),
            end: self.end.min(outer.end),
        }
    }

    /// When it stops changing the picture of a play that has not been dismissed.
    pub fn last_change(self) -> f64 {
        if hangs_on_exit(self.start) {
            0.0
        } else {
            self.end
        }
    }
}

impl Clock<'_> {
    /// A time of a play that is never slowed or dismissed.
    pub fn at(now: f64) -> Self {
        Self {
            now,
            exit: None,
            slows: &[],
            is_still: false,
        }
    }

    /// This clock as it was at `time`, which has come.
    #[must_use]
    pub fn back_at(&self, time: f64) -> Self {
        let (now, exit) = match (self.exit, PlayTime::from_number(time)) {
            (Some(exit), PlayTime::FromExit(then)) => (self.now - exit + then, Some(then)),
            _ => (time, None),
        };
        Self { now, exit, ..*self }
    }

    /// Whether words that take until `time` to be true, as a counter's do, are shown so.
    pub fn is_final(&self, time: f64) -> bool {
        self.is_still || self.reached(time)
    }

    /// Whether `time` has come.
    pub fn reached(&self, time: f64) -> bool {
        self.beside(time) >= time
    }

    pub fn is_in(&self, span: Span) -> bool {
        self.reached(span.start) && !self.reached(span.end)
    }

    /// Milliseconds of motion since `start`: negative before it.
    pub fn since(&self, start: f64) -> f64 {
        self.motion(self.beside(start)) - self.motion(start)
    }

    /// How many times over a span has passed: 1 at its end. An empty span passes at once.
    pub fn laps(&self, span: Span) -> f64 {
        let length = self.motion(span.end) - self.motion(span.start);
        match self.reached(span.start) {
            false => 0.0,
            true if length > 0.0 => self.since(span.start) / length,
            true => 1.0,
        }
    }

    /// From 0 to 1 across a span.
    pub fn progress(&self, span: Span) -> f64 {
        self.laps(span).min(1.0)
    }

    /// The same, quickly, for a span that is under way in a scene that is never slowed.
    #[inline]
    pub fn plain_progress(&self, span: Span) -> Option<f64> {
        let is_plain = self.slows.is_empty() && (span.start..span.end).contains(&self.now);
        let progress = (self.now - span.start) / span.length();
        (is_plain && progress < 1.0).then_some(progress)
    }

    /// The present, by the clock that `time` belongs to.
    fn beside(&self, time: f64) -> f64 {
        match self.exit {
            _ if !hangs_on_exit(time) => self.now,
            Some(since_exit) => PlayTime::FromExit(since_exit).to_number(),
            None => 0.0,
        }
    }

    fn motion(&self, time: f64) -> f64 {
        let lost =
            |slow: &Slow| (time.min(slow.span.end) - slow.span.start).max(0.0) * (1.0 - slow.rate);
        time - self.slows.iter().map(lost).sum::<f64>()
    }
}
