//! Sprites, and the ways that particles start, move and end.

use fanfare::{Input, Time};
use fanfare_core::display::Particle;
use serde_json::json;

use crate::art::{list_at, pack, started};
use crate::{BLUE, GRAY, RED, assert_near, at, paint};

const STILL: &str = "speed = 0, life = '1s', fade = [0, 0]";

fn particles(keys: &str, milliseconds: u64) -> Vec<Particle> {
    let mut engine = started(&pack(&format!("{{ {keys} }}")), json!({}));
    list_at(&mut engine, milliseconds).particles
}

fn centers(keys: &str, milliseconds: u64) -> Vec<[i32; 2]> {
    let all = particles(keys, milliseconds).into_iter();
    all.map(|it| it.center.map(|along| along.round() as i32))
        .collect()
}

#[test]
fn a_sprite_is_multiplied_by_its_colour_and_keeps_its_proportions() {
    let layer = |keys| pack(&format!("{{ particles = 1, size = 900, {STILL}, {keys} }}"));
    let frame = paint(&layer("sprite = 'panel', color = '#808000'"), 500, 192);
    assert_near(at(&frame, 400, 400), [128, 0, 0], "its border");
    assert_near(at(&frame, 0, 0), [0; 3], "its middle");
    let frame = paint(&layer("sprite = 'coin'"), 500, 192);
    let seen = [(-200, 200), (200, 200), (200, 240)].map(|(x, y)| at(&frame, x, y));
    assert_eq!(seen, [RED, BLUE, GRAY]);
    let sheet = layer("sprite = 'coin', sheet = [2, 1]");
    let seen = [490, 510].map(|time| at(&paint(&sheet, time, 192), 440, 440));
    assert_eq!(seen, [RED, BLUE]);
}

#[test]
fn the_quick_loop_and_the_general_one_agree() {
    let keys = "particles = 300, sprite = 'coin', sheet = [7, 1], life = ['300ms', '900ms'], \
        drag = 2, gravity = 500, wind = 90, grow = 0.2, spin = [-90, 400], angle = [0, 90], \
        area = [40, 90], radius = [5, 50], color = ['gold', '#fff8']";
    for time in [0, 5, 400, 800] {
        let quick = particles(keys, time);
        let general = particles(&format!("{keys}, sizes = [1]"), time);
        assert_eq!(quick.len(), general.len());
        assert_eq!(quick.is_empty(), time == 0);
        for (one, other) in quick.iter().zip(&general) {
            let numbers = |it: &Particle| {
                let [x, y] = it.center;
                [
                    x,
                    y,
                    it.length,
                    it.width,
                    it.angle,
                    it.color.a,
                    it.frame as f32,
                ]
            };
            let mut pairs = numbers(one).into_iter().zip(numbers(other));
            assert!(
                pairs.all(|(a, b)| (a - b).abs() < 0.01),
                "{one:?} {other:?}"
            );
        }
    }
}

#[test]
fn they_start_on_a_line_and_face_their_way() {
    let keys = "particles = 4, line = 'M0 0 H100 V100', even = true, turn_with_line = true, \
        spread = 0, speed = 100, face = true, life = '1s'";
    assert_eq!(
        centers(keys, 100),
        [[25, -10], [75, -10], [110, 25], [110, 75]]
    );
    let degrees = particles(keys, 100)
        .into_iter()
        .map(|it| it.angle.to_degrees().round());
    assert_eq!(degrees.collect::<Vec<_>>(), [-90.0, -90.0, 0.0, 0.0]);
}

#[test]
fn they_bounce_lower_each_time_and_come_to_rest_on_the_floor() {
    let keys = "particles = 1, direction = 0, spread = 0, speed = 100, gravity = 2000, \
        floor = 250, bounce = 0.5, life = '5s'";
    let seen = [500, 750, 1000, 1125, 3000, 4000].map(|time| centers(keys, time)[0]);
    assert_eq!(seen.map(|[_, y]| y), [250, 188, 250, 234, 250, 250]);
    assert!(seen[3][0] < seen[4][0] && seen[4] == seen[5]);
}

#[test]
fn a_burst_follows_where_each_dies_and_takes_its_colour() {
    let keys = "particles = 1, direction = 90, spread = 0, speed = 1000, life = '2s', floor = 300, \
        vanish = true, color = '#0f0', \
        then = { particles = 2, even = true, speed = 100, life = '1s' }";
    assert_eq!(centers(keys, 200), [[0, 200]]);
    assert_eq!(centers(keys, 800), [[-50, 300], [50, 300]]);
    assert!(particles(keys, 800).iter().all(|it| it.color.r == 0.0));
    assert!(centers(keys, 1310).is_empty());
}

#[test]
fn followers_count_toward_the_limit() {
    let engine = started(&pack("{ particles = 200, then.particles = 50 }"), json!({}));
    let shown = fanfare_core::engine::showing(&engine);
    assert!(
        shown[0].scene.warnings()[0]
            .fault
            .cause
            .starts_with("10200 particles")
    );
}

#[test]
fn they_reach_the_anchor_that_attracts_them_as_they_die() {
    let layer = "{ particles = 9, life = '10s', scale = 2, fade = 0, attract.to = 'purse' }";
    let pack = pack(layer);
    let mut engine = started(&pack, json!({}));
    engine.input(
        Time::from_millis(5000),
        Input::move_anchor("purse", [1160.0, 140.0]),
    );
    let arriving = list_at(&mut engine, 9999).particles;
    let is_there = |it: &Particle| (it.center[0] - 100.0).hypot(it.center[1] + 200.0) < 3.0;
    assert!(arriving.len() == 9 && arriving.iter().all(is_there));
}

#[test]
fn those_that_stay_are_left_where_they_were_born_even_in_slowed_time() {
    let keys = "stream = 20, stay = true, speed = 0, life = '9s', fade = 0, \
        x = { from = 0, to = 900, for = '1s', ease = 'linear' }";
    for slow in ["", "slow = [{ at = '400ms', for = '300ms', rate = 0.25 }]"] {
        let pack = crate::art::try_pack("", &format!("{slow}\nlayer = [{{ {keys} }}]")).unwrap();
        let mut engine = started(&pack, json!({}));
        let [early, late] = [300, 900].map(|time| list_at(&mut engine, time).particles);
        assert!(early.len() >= 5 && late.len() > early.len());
        assert!(early[4].center[0] > early[0].center[0] + 100.0);
        let mut pairs = early.iter().zip(&late);
        assert!(pairs.all(|(one, other)| (one.center[0] - other.center[0]).abs() < 0.1));
    }
}

#[test]
fn size_follows_its_curve_and_eddies_stay_within_their_reach() {
    let keys = format!("particles = 1, size = 10, sizes = [0, 4, 1], {STILL}");
    let sizes = [250, 500, 999].map(|time| particles(&keys, time)[0].length.round());
    assert_eq!(sizes, [25.0, 40.0, 10.0]);
    let stirred = centers(&format!("particles = 50, turbulence = 30, {STILL}"), 900);
    assert!(stirred.iter().flatten().all(|along| along.abs() <= 30));
    assert!(stirred.iter().any(|[x, _]| x.abs() > 5));
}
