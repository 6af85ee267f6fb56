//! Sums the camera cues, within the policy's caps and the viewer's `shake`.

use crate::engine::context::Context;
use crate::engine::plays::Plays;
use crate::feedback::Camera;
use crate::timeline::LARGEST_SCALE;

pub fn mix(plays: &Plays, cx: &Context) -> Camera {
    let mut sum = Camera::REST;
    for (now, _) in plays.iter().filter_map(|play| play.feedback(cx.now)) {
        for cue in &now.cues.cameras {
            let camera = now.camera(cue);
            sum.x += camera.x;
            sum.y += camera.y;
            sum.rotate += camera.rotate;
            sum.zoom = (sum.zoom * camera.zoom).clamp(1.0 / LARGEST_SCALE, LARGEST_SCALE);
        }
    }
    let (policy, shake) = (&cx.data().policy, cx.settings.shake);
    let distance = (sum.x * sum.x + sum.y * sum.y).sqrt();
    let moved = share(distance, policy.camera_reach) * shake;
    let turned = share(sum.rotate.abs(), policy.camera_rotate) * shake;
    // In and out alike, so that a factor of 2 is capped as one of a half is.
    let excess = sum.zoom.max(1.0 / sum.zoom) - 1.0;
    let zoom = 1.0 + excess * share(excess, policy.camera_zoom - 1.0) * shake;
    Camera {
        // Adding zero turns -0 into 0.
        x: sum.x * moved + 0.0,
        y: sum.y * moved + 0.0,
        rotate: sum.rotate * turned + 0.0,
        zoom: if sum.zoom < 1.0 { 1.0 / zoom } else { zoom },
    }
}

/// How much of an amount is kept: all up to half the cap, and then ever less, so that the result
/// nears the cap without a corner and never reaches it.
fn share(amount: f64, cap: f64) -> f64 {
    let knee = cap.max(0.0) / 2.0;
    if amount <= knee {
        1.0
    } else {
        knee * (2.0 - knee / amount) / amount
    }
}
