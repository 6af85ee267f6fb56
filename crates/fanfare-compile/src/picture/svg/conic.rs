//! CSS's `conic-gradient()`, about the middle of its box.

use std::f64::consts::TAU;
use std::str::FromStr;

use color::{PremulColor, Srgb};
use image::RgbaImage;
use kurbo::Size;

const LONGER_SIDE: f64 = 1536.0;
const STEPS: usize = 4096;

/// Its place in turns, unless that is left to be spread out, and its colour.
type Stop = (Option<f64>, PremulColor<Srgb>);

/// `None` for any other background. Its colours must have been resolved, so that they hold no comma.
pub fn draw(background: &str, size: Size) -> Option<RgbaImage> {
    let inside = background
        .strip_prefix("conic-gradient(")?
        .strip_suffix(')')?;
    let mut start = 0.0;
    let mut stops: Vec<Stop> = Vec::new();
    for argument in inside.split(',') {
        match Vec::from_iter(argument.split_whitespace())[..] {
            ["from", angle] | ["from", angle, "at", "50%", "50%"] => start = turns(angle)?,
            [color, ref places @ ..] => {
                let color = color::parse_color(color)
                    .ok()?
                    .to_alpha_color()
                    .premultiply();
                stops.extend(places.is_empty().then_some((None, color)));
                for place in places {
                    stops.push((Some(turns(place)?), color));
                }
            }
            [] => return None,
        }
    }
    let stops = spread_out(stops)?;
    let ramp = Vec::from_iter((0..STEPS).map(|step| {
        let color = along(&stops, (step as f64 + 0.5) / STEPS as f64);
        color.un_premultiply().to_rgba8().to_u8_array()
    }));
    let size = (size * (LONGER_SIDE / size.max_side()))
        .round()
        .max(Size::new(1.0, 1.0));
    Some(RgbaImage::from_fn(
        size.width as u32,
        size.height as u32,
        |x, y| {
            let right = f64::from(x) + 0.5 - size.width / 2.0;
            let up = size.height / 2.0 - 0.5 - f64::from(y);
            let place = (libm::atan2(right, up) / TAU - start).rem_euclid(1.0);
            ramp[(place * STEPS as f64) as usize % STEPS].into()
        },
    ))
}

fn turns(text: &str) -> Option<f64> {
    let units = [
        ("deg", 360.0),
        ("%", 100.0),
        ("turn", 1.0),
        ("rad", TAU),
        ("", 1.0),
    ];
    let read = |(unit, a_turn)| Some(f64::from_str(text.strip_suffix(unit)?).ok()? / a_turn);
    units
        .into_iter()
        .find_map(read)
        .filter(|turns| turns.is_finite())
}

fn spread_out(mut stops: Vec<Stop>) -> Option<Vec<(f64, PremulColor<Srgb>)>> {
    let mut latest = *stops.first_mut()?.0.get_or_insert(0.0);
    stops.last_mut()?.0.get_or_insert(1.0);
    let mut placed = Vec::new();
    for run in stops.split_inclusive(|(place, _)| place.is_some()) {
        let step = (run.last()?.0? - latest).max(0.0) / run.len() as f64;
        for (_, color) in run {
            latest += step;
            placed.push((latest, *color));
        }
    }
    Some(placed)
}

fn along(stops: &[(f64, PremulColor<Srgb>)], place: f64) -> PremulColor<Srgb> {
    let next = stops.partition_point(|(at, _)| *at <= place);
    let (from, to) = (
        stops[next.saturating_sub(1)],
        stops[next.min(stops.len() - 1)],
    );
    let share = (place - from.0) / (to.0 - from.0).max(f64::EPSILON);
    from.1.lerp_rect(to.1, share.clamp(0.0, 1.0) as f32)
}
