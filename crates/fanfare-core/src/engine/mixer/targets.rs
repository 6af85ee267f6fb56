//! Combines the cues of each target. A play finds its targets' slots as it starts, so that a frame
//! compares no names.

use std::sync::Arc;

use super::flash::{Flash, FlashLimiter};
use crate::engine::plays::Plays;
use crate::feedback::Target;
use crate::time::Time;
use crate::timeline::{LARGEST_SCALE, TargetCue};

#[derive(Clone, Debug, Default)]
pub struct Targets {
    slots: Vec<Slot>,
    /// The slots that have a name, in the order of those.
    named: Vec<usize>,
    free: Vec<usize>,
    /// The cues of all slots.
    cues: usize,
    /// Whether a play has started, jumped or ended since the last sample.
    pub has_news: bool,
}

#[derive(Clone, Debug)]
struct Slot {
    name: Arc<str>,
    /// How many name it.
    cues: usize,
    limiter: FlashLimiter,
    /// The time of its last sample, and the limiter before that.
    undo: (Time, FlashLimiter),
    /// What the cues come to, while they are being combined.
    flash: Flash,
    pose: Target,
}

impl Slot {
    /// Of two samples at one time, nobody sees the first, so it does not count.
    fn sample(&mut self, at: Time) {
        if self.undo.0 == at {
            self.limiter = self.undo.1;
        }
        self.undo = (at, self.limiter);
        self.limiter.sample(self.flash, at);
    }
}

impl Targets {
    pub fn are_driven(&self) -> bool {
        self.cues > 0
    }

    /// The slot of each cue, until it is released.
    pub fn bind(&mut self, cues: &[TargetCue], now: Time) -> Vec<usize> {
        if cues.is_empty() {
            return Vec::new();
        }
        self.named.retain(|index| {
            let slot = &self.slots[*index];
            let is_idle = slot.cues == 0 && slot.limiter.has_forgotten(now);
            self.free.extend(is_idle.then_some(*index));
            !is_idle
        });
        self.cues += cues.len();
        self.has_news = true;
        let bind = |cue: &TargetCue| {
            let index = self.slot_of(&cue.name);
            self.slots[index].cues += 1;
            index
        };
        cues.iter().map(bind).collect()
    }

    pub fn release(&mut self, slots: &[usize]) {
        self.cues -= slots.len();
        self.has_news |= !slots.is_empty();
        for index in slots {
            self.slots[*index].cues -= 1;
        }
    }

    /// Lets each limiter see what is asked of its target at that time.
    pub fn sample(&mut self, plays: &Plays, at: Time) {
        self.has_news = false;
        self.gather_flashes(plays, at);
        for index in &self.named {
            self.slots[*index].sample(at);
        }
    }

    pub fn mix(
        &mut self,
        plays: &Plays,
        now: Time,
        is_still: bool,
        mixed: &mut Vec<(Arc<str>, Target)>,
    ) {
        mixed.clear();
        if !self.are_driven() {
            return;
        }
        for (now, slots) in plays.iter().filter_map(|play| play.feedback(now)) {
            for (cue, index) in now.cues.targets.iter().zip(slots) {
                add(&mut self.slots[*index].pose, now.pose(cue), is_still);
            }
        }
        mixed.reserve(self.named.len());
        for index in &self.named {
            let slot = &mut self.slots[*index];
            if slot.cues > 0 {
                let mut target = std::mem::replace(&mut slot.pose, Target::REST);
                let flash = slot.limiter.limited();
                (target.flash, target.color) = (flash.amount, flash.color);
                mixed.push((slot.name.clone(), target));
            }
        }
    }

    /// The greatest wins, and of equal ones the newest.
    fn gather_flashes(&mut self, plays: &Plays, at: Time) {
        for index in &self.named {
            self.slots[*index].flash = Flash::NONE;
        }
        for (now, slots) in plays.iter().filter_map(|play| play.feedback(at)) {
            for (cue, index) in now.cues.targets.iter().zip(slots) {
                let (amount, color) = (now.flash(cue), cue.color);
                let greatest = &mut self.slots[*index].flash;
                if amount >= greatest.amount {
                    *greatest = Flash { amount, color };
                }
            }
        }
    }

    fn slot_of(&mut self, name: &Arc<str>) -> usize {
        let by_name = |index: &usize| self.slots[*index].name.cmp(name);
        let position = match self.named.binary_search_by(by_name) {
            Ok(position) => return self.named[position],
            Err(position) => position,
        };
        let slot = Slot {
            name: name.clone(),
            cues: 0,
            limiter: FlashLimiter::NEW,
            undo: (Time::ZERO, FlashLimiter::NEW),
            flash: Flash::NONE,
            pose: Target::REST,
        };
        let index = self.free.pop().unwrap_or(self.slots.len());
        match self.slots.get_mut(index) {
            Some(old) => *old = slot,
            None => self.slots.push(slot),
        }
        self.named.insert(position, index);
        index
    }
}

fn add(sum: &mut Target, more: Target, is_still: bool) {
    sum.opacity *= more.opacity;
    if !is_still {
        let times = |one: f64, other: f64| (one * other).clamp(-LARGEST_SCALE, LARGEST_SCALE);
        sum.x += more.x;
        sum.y += more.y;
        sum.rotate += more.rotate;
        sum.scale_x = times(sum.scale_x, more.scale_x);
        sum.scale_y = times(sum.scale_y, more.scale_y);
    }
}
