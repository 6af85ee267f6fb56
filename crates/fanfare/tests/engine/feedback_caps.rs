//! The caps on feedback hold for any cues and inputs. Each failure prints its seed.

use fanfare::{Camera, Engine, Fact, Feedback, Input, Playback, Script, SettingsChange};
use fastrand::Rng;
use serde_json::json;

use crate::feedback::pack_of;
use crate::story::ms;

const LENGTH: u64 = 3000;

/// Three random numbers from 0 to 1 make it anything from a tap to a strobe.
const WILD: &str = "
    [[camera]]
    x = { wobble = '400 * a', hz = '30 * b', for = '50 + 500 * c' }
    y = { punch = '-300 * b' }
    rotate = { wobble = '90 * c' }
    zoom = { punch = '4 * a - 0.9' }
    [[time]]
    rate = 'b < 0.6 ? 0 : c'
    for = '10 + 900 * a * a * a'
    [[time]]
    when = 'c > 0.8'
    rate = { from = 0, to = 1, for = '700ms' }
    at = '200 * b'
    [[target]]
    name = '{target}'
    color = \"{b < 0.8 ? 'white' : '#ff0000'}\"
    flash = [
      { when = 'c < 0.8', from = '0.3 + a', to = 0, for = '20 + 200 * b', ease = 'linear' },
      { when = 'c >= 0.8', sine = 1, period = '15 + 300 * a', for = '900ms' },
    ]
";

fn barrage(seed: u64) -> Script {
    let mut rng = Rng::with_seed(seed);
    let count = rng.u32(5..60);
    let line = |_| {
        let input = match rng.u8(..40) {
            0 => Input::Cancel,
            1 => SettingsChange::new().reduced_motion(rng.bool()).into(),
            _ => {
                let data = json!({ "a": rng.f64(), "b": rng.f64(), "c": rng.f64() });
                Fact::new("hit", &data).into()
            }
        };
        (ms(rng.u64(..LENGTH)), input)
    };
    (0..count).map(line).collect()
}

fn read(playback: &mut Playback, at: u64) -> Feedback {
    playback.tick(ms(at));
    playback.feedback().clone()
}

/// The milliseconds at which a sprite's luminance reaches a peak or a valley 0.1 from the last.
fn transitions(frames: &[Feedback], grey: f64) -> Vec<usize> {
    let luminance = |frame: &Feedback| {
        let target = frame.target("slime");
        let linear = |to: f64| ((grey + (to - grey) * target.flash + 0.055) / 1.055).powf(2.4);
        let [red, green, blue] = target.color.map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    };
    let (mut found, mut way) = (Vec::<usize>::new(), 0.0);
    let mut extreme = luminance(&Feedback::default());
    for (at, level) in frames.iter().map(luminance).enumerate() {
        if (level - extreme) * way > 0.0 {
            found.pop();
        } else if (level - extreme).abs() < 0.1 {
            continue;
        }
        found.push(at);
        (way, extreme) = ((level - extreme).signum(), level);
    }
    found
}

#[test]
fn no_barrage_passes_a_cap_and_seeking_agrees_with_playing() {
    let pack = pack_of("response", WILD);
    // In 190 a lit sprite changes colour, and in 337 one flash starts as another ends.
    for seed in (0..24).chain([190, 337]) {
        let start = Playback::new(Engine::new(&pack), &barrage(seed));
        let mut playback = start.clone();
        let frames: Vec<_> = (0..LENGTH + 1000)
            .map(|at| read(&mut playback, at))
            .collect();
        for camera in frames.iter().map(Feedback::camera) {
            assert!(camera.x.hypot(camera.y) <= 60.0, "seed {seed}");
            assert!(camera.rotate.abs() <= 12.0, "seed {seed}");
            assert!((1.0 / 1.5..=1.5).contains(&camera.zoom), "seed {seed}");
        }
        for (earlier, later) in frames.iter().zip(&frames[1000..]) {
            let run = later.game_time() - earlier.game_time();
            assert!(run.as_micros() >= 499_999, "seed {seed}: {run:?}");
        }
        for grey in [0.1, 0.5, 0.9] {
            for seven in transitions(&frames, grey).windows(7) {
                // A flash is sampled every 5 ms.
                assert!(seven[6] - seven[0] >= 995, "seed {seed}, {grey}: {seven:?}");
            }
        }
        for at in [777, 2345] {
            assert_eq!(
                read(&mut start.clone(), at),
                frames[at as usize],
                "seed {seed}"
            );
        }
        let last = read(&mut playback, LENGTH + 1000);
        assert_eq!((last.camera(), last.time_scale()), (Camera::REST, 1.0));
        assert_eq!(last.targets().len(), 0, "seed {seed}");
    }
}

#[test]
fn reduced_motion_and_shake_never_change_the_games_clock() {
    let pack = pack_of("response", WILD);
    for seed in 0..10 {
        let [full, reduced] = [false, true].map(|is_reduced| {
            let mut engine = Engine::new(&pack);
            let settings = SettingsChange::new().reduced_motion(is_reduced);
            engine.input(ms(0), settings.shake(f64::from(!is_reduced)));
            let mut playback = Playback::new(engine, &barrage(seed));
            let times = (0..LENGTH).step_by(37);
            Vec::from_iter(times.map(|at| read(&mut playback, at).game_time()))
        });
        assert_eq!(full, reduced, "seed {seed}");
    }
}
