//! Several tweens on one value.

use fanfare_compile::Files;
use fanfare_core::engine::Engine;
use fastrand::Rng;

use crate::story::{ms, play_on};

/// A curve's value at any time. Every tween is linear.
fn curve(tweens: &str, rest: &str, script: &str) -> impl FnMut(u64) -> f64 + use<> {
    let tweens = tweens.replace('}', ", ease = 'linear' }");
    let moment = format!(
        "rule.on = 'go'\ntiming = {{ duration = '1s', exit = 500 }}\nresult.headline = 'A'\ncurves.x = [{tweens}]\n{rest}"
    );
    let files = Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/go.toml", "fields = {}"),
        ("moments/go.toml", &moment),
    ]);
    let engine = Engine::new(&fanfare_compile::compile(files).unwrap());
    let mut playback = play_on(engine, &format!("0 go a; {script}")).playback;
    move |at| playback.seek(ms(at)).curves()[0].value
}

#[test]
fn a_tween_that_cuts_into_another_goes_on_from_where_the_value_is() {
    let x = curve(
        "{ from = 0, to = 800, for = 1000 }, { to = 0, at = 500, for = 500 }",
        "",
        "",
    );
    assert_eq!([250, 500, 750, 1000].map(x), [200.0, 400.0, 200.0, 0.0]);
}

#[test]
fn tweens_run_in_the_order_of_their_times() {
    let x = curve(
        "10, { to = 50, at = 600, for = 200 }, { to = 30, at = 200, for = 200 }",
        "",
        "",
    );
    assert_eq!(
        [0, 300, 500, 700, 900].map(x),
        [10.0, 20.0, 30.0, 40.0, 50.0]
    );
}

#[test]
fn an_exit_takes_over_from_a_loop() {
    let tweens = "{ to = 800, for = 1000, loop = true }, { to = 0, at = 'exit', for = 400 }";
    let x = curve(tweens, "", "2500 dismiss");
    assert_eq!([2500, 2700].map(x), [400.0, 200.0]);
}

#[test]
fn no_mix_of_tweens_jumps_also_in_slowed_time() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let tween = |_| {
            let (to, at, length) = (rng.u8(..100), rng.u16(..900), rng.u16(200..900));
            format!("{{ to = {to}, at = {at}, for = {length} }}")
        };
        let tweens = (0..5).map(tween).collect::<Vec<_>>().join(", ");
        let x = curve(&tweens, "slow = [{ at = 200, for = 300, rate = 0.3 }]", "");
        let values: Vec<f64> = (0..2000).map(x).collect();
        let is_smooth = values
            .windows(2)
            .all(|pair| (pair[1] - pair[0]).abs() < 2.0);
        assert!(is_smooth, "seed {seed}: {tweens}");
    }
}

#[test]
fn shapes_that_share_some_of_their_timing_each_keep_their_own() {
    let mut rng = Rng::with_seed(3);
    let mut layers = Vec::new();
    for _ in 0..40 {
        let tween = |key| {
            let ease = rng.choice(["linear", "in-quad", "out-quad", "out-cubic", "out-back"]);
            let (at, length) = (100 * rng.u16(..2), 300 * rng.u16(1..3));
            let timing = format!("at = {at}, for = {length}, ease = '{}'", ease.unwrap());
            format!(
                "{key} = {{ from = 0.5, to = 0.{}, {timing} }}\n",
                rng.u8(1..)
            )
        };
        layers.push(
            ["x", "y", "scale", "scale_x", "opacity"]
                .map(tween)
                .concat(),
        );
    }
    // A turn, even of nothing, takes a layer off the quick way.
    let [mut quick, mut general] = ["", "rotate = { from = 0, to = 0, for = 9 }"].map(|turn| {
        let layer = |keys| format!("[[layer]]\ncircle = 9\n{keys}{turn}\n");
        let layers: String = layers.iter().map(layer).collect();
        let moment =
            format!("rule.on = 'go'\ntiming.duration = '1s'\nresult.headline = 'A'\n{layers}");
        let files = Files::from_iter([
            ("pack.toml", "format = 1"),
            ("facts/go.toml", "fields = {}"),
            ("moments/go.toml", &moment),
        ]);
        let engine = Engine::new(&fanfare_compile::compile(files).unwrap());
        play_on(engine, "0 go a").playback
    });
    let mut digests = std::collections::HashSet::new();
    for at in (0..800).step_by(50) {
        let digest = quick.seek(ms(at)).digest();
        assert_eq!(digest, general.seek(ms(at)).digest(), "at {at}");
        digests.insert(digest);
    }
    assert_eq!(digests.len(), 15);
}
