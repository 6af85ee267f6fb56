//! Keeps the engine's time running forward when the host's clock starts again.

use std::time::Duration;

use crate::time::Time;

/// A shorter step back is jitter, such as a frame's time that is older than the last click's.
const RESTART: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HostClock {
    /// How far the engine's time is ahead of the host's.
    lead: Duration,
}

impl HostClock {
    pub fn to_engine(self, host: Time) -> Time {
        host + self.lead
    }

    pub fn to_host(self, engine: Time) -> Time {
        (engine - Time::ZERO).saturating_sub(self.lead).into()
    }

    /// If the host's time has gone far back, lets it stand for the engine's `now`.
    pub fn follow(&mut self, host: Time, now: Time) {
        if now - self.to_engine(host) > RESTART {
            self.lead = now - host;
        }
    }
}
