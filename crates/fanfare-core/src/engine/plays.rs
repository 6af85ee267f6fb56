//! Every play on show, from back to front.

use std::ops::Range;

use super::context::Context;
use super::index::Lane;
use super::outcome::Candidate;
use super::play::Play;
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

    /// Removes the play that this candidate updates in place, and lets the candidate read its fact.
    pub fn take_updated(&mut self, candidate: &mut Candidate) -> Option<Play> {
        candidate.key.as_ref()?;
        let mut lane = self.range(candidate.lane);
        let index = lane.rfind(|index| candidate.updates(&self.0[*index].candidate))?;
        let old = self.0.remove(index);
        candidate.follow(&old.candidate);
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
        let lane = self.range(play.candidate.lane);
        let index = play.place.map(|place| lane.start + place.index);
        self.0.insert(index.unwrap_or(lane.end), play);
    }

    pub fn in_lane(&self, lane: Lane) -> &[Play] {
        &self.0[self.range(lane)]
    }

    /// Moves each play of a stack to the first place that is free.
    pub fn close_up(&mut self, lane: Lane, cx: &Context) {
        let range = self.range(lane);
        let places = self.0[range].iter_mut().flat_map(|play| &mut play.place);
        for (index, place) in places.enumerate() {
            place.close_up(index, cx);
        }
    }

    fn range(&self, lane: Lane) -> Range<usize> {
        let start = self.0.partition_point(|play| play.candidate.lane < lane);
        start..self.0.partition_point(|play| play.candidate.lane <= lane)
    }
}
