//! Every play on show, from back to front.

use std::ops::Range;

use super::context::Context;
use super::outcome::Casting;
use super::play::Play;
use super::roster::Lane;
use crate::time::Time;

/// A stage's one play, and those still leaving under it.
const MOST_ON_A_STAGE: usize = 8;

/// In order of lane, and then of arrival.
#[derive(Clone, Debug, Default)]
pub(super) struct Plays(Vec<Play>);

impl Plays {
    pub fn iter(&self) -> std::slice::Iter<'_, Play> {
        self.0.iter()
    }

    /// Lets `change` act on every play, and forgets those that are then gone.
    pub fn update(&mut self, mut change: impl FnMut(&mut Play)) {
        self.0.retain_mut(|play| {
            change(play);
            !play.is_gone()
        });
    }

    pub fn next_due(&self) -> Option<Time> {
        self.0.iter().filter_map(Play::due).min()
    }

    /// The play that has this stage.
    pub fn occupant(&self, lane: Lane) -> Option<&Play> {
        self.0[self.range(lane)]
            .last()
            .filter(|play| play.is_present())
    }

    pub fn take_occupant(&mut self, lane: Lane) -> Option<Play> {
        self.occupant(lane)?;
        Some(self.0.remove(self.range(lane).end - 1))
    }

    /// Removes the play that this casting updates in place, and lets the casting read its fact.
    pub fn take_updated(&mut self, casting: &mut Casting) -> Option<Play> {
        casting.key.as_ref()?;
        let mut lane = self.range(casting.lane);
        let index = lane.rfind(|index| casting.updates(&self.0[*index].casting))?;
        let old = self.0.remove(index);
        let outcome = &old.casting.outcome;
        if outcome.is_same_as(&casting.outcome) {
            casting.previous.clone_from(&old.casting.previous);
        } else if outcome.reading.kind == casting.outcome.reading.kind {
            casting.previous = Some(outcome.clone());
        }
        Some(old)
    }

    /// Ends the oldest play of a lane that is full.
    pub fn make_room(&mut self, lane: Lane, cx: &mut Context) {
        let most = match lane {
            Lane::Response => cx.data().policy.responses.max(1),
            _ => MOST_ON_A_STAGE,
        };
        let range = self.range(lane);
        if range.len() >= most {
            self.0.remove(range.start).supersede(cx);
        }
    }

    pub fn add(&mut self, play: Play) {
        self.0.insert(self.range(play.casting.lane).end, play);
    }

    fn range(&self, lane: Lane) -> Range<usize> {
        let start = self.0.partition_point(|play| play.casting.lane < lane);
        start..self.0.partition_point(|play| play.casting.lane <= lane)
    }
}
