//! Shafts of light from a centre.

use std::f32::consts::TAU;

use super::{Levels, Ramp, Sprite, scaled, smooth_step};
use crate::hash::Hash;

/// The steps of a whole turn.
const TURN: usize = 8192;
const MOST_RAYS: u32 = 512;
/// A ray ends at one of these radii. The last is beyond the sprite, where only the ramp fades it.
const LENGTHS: [f32; 4] = [0.6, 0.78, 0.98, 1.5];

pub fn render(
    ramp: &Ramp,
    size: usize,
    count: u32,
    width: [f32; 2],
    softness: f32,
    variant: u32,
) -> Sprite {
    let strengths = strengths(count.min(MOST_RAYS), width, softness, variant);
    let totals = running_totals(&strengths);
    Sprite::by_quarters(size, |x, y| {
        let radius = libm::sqrtf(x * x + y * y);
        if radius >= 1.0 {
            return [[0.0; 4]; 4];
        }
        // The mean over the angle that a pixel spans keeps thin rays whole near the centre.
        let span = TURN as f32 / TAU * 1.5 / (radius * size as f32);
        let span = (span as u32 as usize).clamp(1, TURN / 4);
        let fade = |length: f32| smooth_step(length, length * 0.3, radius) / (2 * span) as f32;
        let fades = LENGTHS.map(fade);
        let color = ramp.at(radius);
        // Rays run together at their source, which would otherwise be dimmer than they are.
        let heart = smooth_step(0.14, 0.0, radius);
        let heart = heart * heart;
        let shade = |angle: usize| {
            let middle = angle + TURN / 4;
            let (to, from) = (totals[middle + span], totals[middle - span]);
            let part = |length: usize| (to[length] - from[length]) * fades[length];
            let strength = (part(0) + part(1) + part(2) + part(3)).min(1.0);
            scaled(color, strength + (1.0 - strength) * heart)
        };
        let angle = (turns(x, y) * TURN as f32 + 0.5) as u32 as usize;
        [
            shade(angle),
            shade(TURN / 2 - angle),
            shade(TURN / 2 + angle),
            shade(TURN - angle),
        ]
    })
}

/// For each step of the turn, how strong the rays of each length are there.
fn strengths(count: u32, width: [f32; 2], softness: f32, variant: u32) -> Vec<Levels> {
    let feather = softness.clamp(0.04, 1.0);
    let seed = Hash(count.into()).word(variant.into());
    let mut strengths = vec![[0.0; 4]; TURN];
    for ray in 0..count {
        let random = |index| seed.word(ray.into()).unit(index) as f32;
        // Each keeps to its own sector, so that no side is left dark.
        let sector = ray as f32 + 0.1 + 0.8 * random(0);
        let middle = (sector / count as f32 * TURN as f32) as usize;
        let degrees = width[0] + (width[1] - width[0]) * random(1);
        let half = degrees.clamp(0.1, 180.0) / 720.0 * TURN as f32;
        let strength = 0.35 + 0.65 * random(2);
        let length = ((random(3) * 4.6) as usize).min(LENGTHS.len() - 1);
        let reach = half * (1.0 + feather);
        for away in -(reach as isize)..=reach as isize {
            let share = smooth_step(reach, half * (1.0 - feather), away.abs() as f32);
            strengths[(middle + TURN).saturating_add_signed(away) % TURN][length] +=
                strength * share;
        }
    }
    strengths
}

/// Starts a quarter turn early and ends one late, so that no span wraps.
fn running_totals(strengths: &[Levels]) -> Vec<Levels> {
    let mut total = [0.0; 4];
    let steps = (0..=TURN + TURN / 2).map(|step| {
        let before = total;
        for (sum, strength) in total
            .iter_mut()
            .zip(strengths[(step + TURN * 3 / 4) % TURN])
        {
            *sum += strength;
        }
        before
    });
    steps.collect()
}

/// The angle of a point in the first quadrant, in turns, to within a step.
#[inline]
fn turns(x: f32, y: f32) -> f32 {
    // The arctangent of `off` is the angle from the diagonal.
    let off = (y - x) / (y + x);
    let square = off * off;
    let series = 0.999_214 + square * (-0.321_175 + square * (0.146_264 - square * 0.038_986));
    (0.125 + off * series / TAU).max(0.0)
}
