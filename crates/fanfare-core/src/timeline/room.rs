//! How much of a frame a scene can fill, so that the frame grows when a play starts and never after.

use crate::frame::Frame;

#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    pub ops: usize,
    pub particles: usize,
    pub points: usize,
    pub effects: usize,
    pub chars: usize,
    pub flows: usize,
    pub buttons: usize,
}

impl Room {
    pub fn add(&mut self, more: Self) {
        self.ops += more.ops;
        self.particles += more.particles;
        self.points += more.points;
        self.effects += more.effects;
        self.chars += more.chars;
        self.flows += more.flows;
        self.buttons += more.buttons;
    }

    /// The frame is empty.
    pub fn make_in(self, frame: &mut Frame) {
        frame.list.ops.reserve(self.ops);
        frame.list.layers.reserve(self.ops);
        frame.list.effects.reserve(self.effects);
        frame.list.particles.reserve(self.particles);
        frame.list.points.reserve(self.points);
        frame.list.chars.reserve(self.chars);
        frame.list.flows.reserve(self.flows);
        frame.buttons.reserve(self.buttons);
    }
}
