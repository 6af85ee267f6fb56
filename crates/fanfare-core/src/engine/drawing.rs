//! Draws all that is on show into the frame.

use std::sync::Arc;

use kurbo::{Affine, Vec2};

use super::Engine;
use super::mixer::last_sample;
use super::play::Play;
use crate::frame::Frame;
use crate::timeline::{Anchors, Pose, Room, Scene};

#[derive(Clone, Debug, Default)]
pub(super) struct Drawing {
    pub frame: Frame,
    pub ahead: Frame,
    pub anchors: Anchors,
    /// The progress of a long press, staged when first drawn.
    pub press: Option<Arc<Scene>>,
}

impl Engine {
    pub(super) fn draw(&mut self) {
        self.mix();
        let press_time = self.press_time();
        let (cx, drawing) = (&self.cx, &mut self.drawing);
        let frame = &mut drawing.frame;
        frame.clear();
        (frame.list.view, frame.list.pixel) = (cx.viewport.view(), cx.data().pixel);
        let shake =
            (frame.feedback().camera()).matrix(<(f64, f64)>::from(frame.list.view.center()).into());
        drawing.anchors.tick(cx.now, Affine::new(shake));
        if self.interruption.is_some() {
            return;
        }
        let mut room = Room::default();
        self.plays.iter().for_each(|play| room.add(play.scene.room));
        room.make_in(frame);
        let at_rest = Pose::alone(0.0, cx.viewport.safe_area(), &drawing.anchors);
        for play in self.plays.iter() {
            let pose = Pose {
                exit: play.exit_time(cx.now),
                speed: play.speed(),
                play: play.candidate.outcome.play,
                ..at_rest
            };
            let (ops, buttons) = (frame.list.ops.len(), frame.buttons.len());
            if play.is_frozen(cx) {
                play.scene.draw_still(&pose, frame);
            } else {
                let (time, shake) = (play.time(cx.now), cx.settings.shake);
                play.scene.draw(
                    &Pose {
                        time,
                        shake,
                        ..pose
                    },
                    frame,
                );
            }
            if let Some((place, channel)) = play.place.zip(cx.channel(play.candidate.lane)) {
                let [across, down] = channel.step;
                frame.shift(ops, buttons, Vec2::new(across, down) * place.position(cx));
            }
            if !play.is_present() {
                frame.buttons.truncate(buttons);
            }
        }
        self.badges
            .for_each_scene(cx, |scene| scene.draw_still(&at_rest, frame));
        if let Some(time) = press_time {
            let stage = || Arc::new(Scene::of_press(cx.data(), cx.audience(false)));
            let scene = drawing.press.get_or_insert_with(stage);
            scene.draw(&Pose { time, ..at_rest }, frame);
        }
    }

    /// Whether the next frame may differ from this one although nothing is due.
    pub(super) fn is_moving(&self) -> bool {
        let cx = &self.cx;
        // A flash shows its last sample, so it takes one more to end.
        let sampled = last_sample(cx.now);
        let moves = |play: &Play| {
            let is_trailing = play.scene.trails_after(&self.drawing.anchors, cx.now);
            let is_animated =
                !play.is_frozen(cx) && (play.time(cx.now) < play.scene.still_from() || is_trailing);
            let is_sliding = play.place.is_some_and(|place| place.is_sliding(cx));
            is_animated || is_sliding || play.feedback_moves(sampled) || !play.is_present()
        };
        let is_busy = self.press_time().is_some() || cx.mixer.clock.rate(cx.now) < 1.0;
        self.interruption.is_none() && (is_busy || self.plays.iter().any(moves))
    }

    /// How long a press has been held, while there is something for it to skip.
    fn press_time(&self) -> Option<f64> {
        let pressed_at = self.pressed_at?;
        let has_target = self.plays.iter().any(|play| play.is_skippable(&self.cx));
        has_target.then(|| self.cx.now.since(pressed_at))
    }
}
