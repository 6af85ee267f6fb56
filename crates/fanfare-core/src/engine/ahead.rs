//! A look at what is soon to show, so that a mesher can draw its pictures before they are due.

use super::Engine;
use crate::lower::Frames;
use crate::timeline::Pose;

/// In milliseconds: enough frames to spread a reveal's pictures over.
const LOOK_AHEAD: f64 = 400.0;
/// A play with less than this to go has nothing new to show in time.
const NEAREST: f64 = 100.0;

/// More would cost each frame more than looking ahead saves one.
const MOST_PARTICLES: usize = 4000;

/// The engine's frame, and what its live plays will show if nothing disturbs them.
pub fn frames(engine: &mut Engine) -> Frames<'_> {
    engine.draw();
    let is_still = !engine.is_moving();
    let (cx, drawing) = (&engine.cx, &mut engine.drawing);
    let (now, ahead) = (&drawing.frame.list, &mut drawing.ahead);
    ahead.clear();
    (ahead.list.view, ahead.list.pixel) = (now.view, now.pixel);
    let mut particles = 0;
    for play in engine.plays.iter().filter(|_| !is_still) {
        let (time, duration) = (play.time(cx.now), play.scene.score.duration);
        let has_more = play.is_present() && !play.is_frozen(cx) && time + NEAREST < duration;
        if has_more && particles + play.scene.room.particles <= MOST_PARTICLES {
            particles += play.scene.room.particles;
            let time = duration.min(time + LOOK_AHEAD);
            let pose = Pose::alone(time, cx.viewport.safe_area(), &drawing.anchors);
            play.scene.draw(&pose, ahead);
        }
    }
    Frames {
        now,
        ahead: Some(&ahead.list),
        is_still,
    }
}
