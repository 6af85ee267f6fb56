//! The game's camera, clock and objects, and markers that repeat.

use fanfare::{Camera, Engine, EventKind, Fact, Feedback, Files, Pack, Target, Time};
use serde_json::json;

use crate::story::{Story, ms, play_on};

pub const HIT: &str = "
    camera = [{ x = { from = 10, to = 0, for = '400ms', ease = 'linear' } }]
    time = [{ rate = 0, for = '60ms' }]
    [[target]]
    name = '{target}'
    x = { from = 20, to = 0, for = '400ms', ease = 'linear' }
    scale = { from = 2, to = 1, for = '400ms', ease = 'linear' }
    flash = { from = 1, to = 0, for = '80ms', ease = 'linear' }
";

fn files(level: &str, body: &str) -> Files {
    let head = format!("rule = {{ on = 'hit', level = '{level}' }}\nresult.headline = 'Hit'\n");
    let fields = "fields = { target = { type = 'text', default = 'slime' }, count = 3, \
                  a = 0.0, b = 0.0, c = 0.0 }";
    Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/hit.toml", fields),
        ("moments/hit.toml", &(head + body)),
    ])
}

fn compile(files: Files) -> Pack {
    fanfare::compile(files).unwrap_or_else(|faults| panic!("{faults}"))
}

/// A pack whose one moment, `hit`, has that level and body.
pub fn pack_of(level: &str, body: &str) -> Pack {
    compile(files(level, body))
}

fn felt(story: &Story, at: u64) -> Feedback {
    story.engine(at).feedback().clone()
}

#[track_caller]
fn assert_at_rest(feedback: &Feedback) {
    assert_eq!(feedback.camera(), Camera::REST);
    assert_eq!((feedback.time_scale(), feedback.targets().len()), (1.0, 0));
}

#[test]
fn offsets_add_scales_multiply_and_the_greatest_flash_wins() {
    let pack = pack_of("response", HIT);
    let story = play_on(
        Engine::new(&pack),
        "0 hit a; 0 hit b {'target': 'bat'}; 20 hit c",
    );
    let now = felt(&story, 40);
    assert_eq!((now.camera().x, now.time_scale()), (27.5, 0.0));
    let (slime, bat) = (now.target("slime"), now.target("bat"));
    assert_eq!((slime.x, slime.scale_y, slime.flash), (37.0, 3.705, 0.75));
    assert_eq!((bat.x, bat.flash), (18.0, 0.5));
    assert!(now.targets().map(|(name, _)| name).eq(["bat", "slime"]));
    assert_eq!(now.target("orc"), Target::REST);
    assert_at_rest(&felt(&story, 420));
    assert_eq!(felt(&story, 420).game_time().as_millis(), 340);
}

#[test]
fn settings_scale_the_camera_and_still_motion_but_never_change_the_game() {
    let pack = pack_of("response", HIT);
    let with = |settings: &str| {
        let story = play_on(
            Engine::new(&pack),
            &format!("0 settings {settings}; 0 hit a"),
        );
        assert_eq!(felt(&story, 500).game_time().as_millis(), 440, "{settings}");
        felt(&story, 40)
    };
    let gentle = with("{'shake': 0.5}");
    assert_eq!((gentle.camera().x, gentle.target("slime").x), (4.5, 18.0));
    assert_eq!(with("{'shake': 0}").camera(), Camera::REST);
    assert_eq!(with("{'speed': 4}").camera().x, 9.0);
    let reduced = with("{'reduced_motion': true}");
    let slime = reduced.target("slime");
    assert_eq!(
        (reduced.camera(), reduced.time_scale()),
        (Camera::REST, 0.0)
    );
    assert_eq!((slime.x, slime.scale_x, slime.flash), (0.0, 1.0, 0.5));
}

#[test]
fn a_skip_a_cancel_and_an_interruption_each_leave_all_at_rest() {
    let pack = pack_of(
        "result",
        &HIT.replace("'60ms' }", "'60ms', repeat = 2, stagger = '200ms' }"),
    );
    for stop in ["skip", "cancel", "interrupt", "interrupt; 35 resume"] {
        let story = play_on(Engine::new(&pack), &format!("0 hit a; 30 {stop}"));
        for at in [30, 40, 220] {
            let now = felt(&story, at);
            assert_eq!(
                (now.camera(), now.time_scale()),
                (Camera::REST, 1.0),
                "{stop}"
            );
            let slime = now.target("slime");
            assert_eq!(slime, Target::REST, "{stop} at {at}");
        }
        assert_eq!(felt(&story, 1000).game_time().as_millis(), 970, "{stop}");
    }
    assert_at_rest(&felt(&play_on(Engine::new(&pack), "0 hit a replay"), 10));
}

#[test]
fn a_value_rests_until_its_tween_and_eases_back_over_the_exit() {
    let body = "
        beats.reveal = '100ms'
        camera = [{ at = 'reveal', zoom = { to = 1.2, at = '50ms', for = '50ms' } }]
        target = [{ name = 'door', flash = { from = 1, to = 0, at = 'reveal', for = '80ms' } }]
    ";
    let story = play_on(
        Engine::new(&pack_of("result", body)),
        "0 hit a; 1000 dismiss",
    );
    let flashes = [99, 100].map(|at| felt(&story, at).target("door").flash);
    assert_eq!(flashes, [0.0, 1.0]);
    let zooms = [149, 200, 1000, 1100].map(|at| (felt(&story, at).camera().zoom * 100.0).round());
    assert_eq!(zooms, [100.0, 120.0, 120.0, 110.0]);
    assert_eq!(story.engine(900).next_wake(), None);
    assert_at_rest(&felt(&story, 1200));
}

#[test]
fn a_hit_stop_costs_the_same_at_any_frame_rate() {
    let pack = pack_of("response", HIT);
    for fps in [24_u64, 30, 60, 144] {
        let mut engine = Engine::new(&pack);
        engine.tick(ms(5000));
        assert!(engine.game_delta().is_zero());
        engine.send(ms(5003), Fact::new("hit", &())).unwrap();
        let step = |frame: u64| {
            engine.tick(Time::from_micros(5_000_000 + frame * 1_000_000 / fps));
            engine.game_delta().as_micros()
        };
        assert_eq!((1..=fps).map(step).sum::<u128>(), 940_000, "{fps} fps");
    }
}

#[test]
fn slow_motion_can_ease_and_is_softened_to_fit_its_budget() {
    let story = |cue: &str| {
        let pack = pack_of("response", &format!("time = [{cue}]"));
        play_on(Engine::new(&pack), "0 hit a")
    };
    let eased = story("{ rate = { from = 0.2, to = 1, for = '500ms', ease = 'linear' } }");
    assert_eq!(felt(&eased, 600).game_time().as_millis(), 400);
    let long = story("{ rate = 0.1, for = '2s' }");
    assert_eq!(
        [0, 1999, 2000].map(|at| felt(&long, at).time_scale()),
        [0.5, 0.5, 1.0]
    );
    let frozen = story("{ for = '2s' }");
    assert_eq!(
        [499, 500].map(|at| felt(&frozen, at).time_scale()),
        [0.0, 1.0]
    );
}

#[test]
fn ten_hits_a_second_each_stop_the_game_and_light_their_target() {
    let mut engine = Engine::new(&pack_of("response", HIT));
    let mut whole_flashes = 0;
    for hit in 0..50 {
        engine.send(ms(hit * 100), Fact::new("hit", &())).unwrap();
        let flash = engine.feedback().target("slime").flash;
        assert!(flash > 0.15, "hit {hit}");
        whole_flashes += u32::from(flash == 1.0);
        engine.tick(ms(hit * 100 + 9));
        assert_eq!(engine.feedback().time_scale(), 0.0, "hit {hit}");
    }
    assert!((13..=15).contains(&whole_flashes), "{whole_flashes}");
}

#[test]
fn a_host_sleeps_only_once_a_flash_has_ended() {
    let flash = "timing.duration = '1s'\n[[target]]\nname = 'slime'\n\
                 flash = { from = 1, to = 0, for = '82ms', ease = 'in-quad' }";
    let mut engine = Engine::new(&pack_of("response", flash));
    engine.send(ms(0), Fact::new("hit", &())).unwrap();
    let asleep = (1..200).find(|at| {
        engine.tick(ms(*at));
        engine.next_wake() != Some(engine.now())
    });
    assert_eq!(asleep, Some(85));
    assert_eq!(engine.feedback().target("slime").flash, 0.0);
}

#[test]
fn reading_feedback_allocates_nothing_and_keeps_the_host_awake() {
    let pack = pack_of(
        "response",
        &HIT.replace("'60ms' }", "'20ms', repeat = 6, stagger = '50ms' }"),
    );
    let mut engine = Engine::new(&pack);
    engine.input(ms(0), fanfare::SettingsChange::new().reduced_motion(true));
    for target in 0..20 {
        let hit = Fact::new("hit", &json!({ "target": target.to_string() }));
        engine.send(ms(0), hit).unwrap();
    }
    while engine.poll().is_some() {}
    assert_eq!(engine.feedback().targets().len(), 20);
    let allocations = allocation_counter::measure(|| {
        for frame in 1..30 {
            assert!(frame > 4 || engine.next_wake() == Some(engine.now()));
            engine.tick(ms(frame * 16));
            while engine.poll().is_some() {}
            std::hint::black_box(engine.feedback());
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_private_field_and_an_exit_are_refused_with_their_line() {
    let secret =
        "private_to = 'who'\nfields = { who = 'text', role = { type = 'int', private = true } }";
    for cue in [
        "camera = [{ x = 'role' }]",
        "time = [{ when = 'role > 1' }]",
        "target = [{ name = '{role}' }]",
        "marker = [{ name = 'a', repeat = 'role' }]",
    ] {
        let mut files = files("result", cue);
        files.insert("facts/hit.toml", secret);
        let fault = fanfare::compile(files).unwrap_err().to_string();
        assert!(
            fault.contains("private") && fault.contains("hit.toml:3"),
            "{fault}"
        );
    }
    let late = files("result", "time = [{ at = 'exit' }]\nexample = {}");
    let fault = fanfare::compile(late).unwrap_err().to_string();
    assert!(
        fault.contains("in the exit") && fault.contains("hit.toml:3"),
        "{fault}"
    );
}

#[test]
fn an_example_that_lists_its_targets_refuses_any_other() {
    let mut files = files("response", HIT);
    let example = "input = [{ at = 0, do = 'fact', kind = 'hit', data = { target = 'slimy' } }]\n\
                   target = [{ name = 'slime' }]";
    files.insert("examples/fight.toml", example);
    let fault = fanfare::compile(files).unwrap_err().to_string();
    assert!(fault.contains("`fight` has no target `slimy`"), "{fault}");
    assert!(
        fault.contains("did you mean `slime`") && fault.contains("hit.toml:6"),
        "{fault}"
    );
}

fn markers(story: &Story) -> Vec<(u64, u32)> {
    let markers = story.events.iter().filter_map(|event| match event.kind {
        EventKind::Marker { index, .. } => Some((event.at.as_millis(), index?)),
        _ => None,
    });
    markers.collect()
}

#[test]
fn each_copy_of_a_marker_fires_once_with_its_index_however_it_is_shown() {
    let body = "layer = [{ use = 'coin', repeat = 'count', stagger = '50ms' }, { circle = 1, repeat = 'a' }]";
    let mut files = files("result", body);
    files.insert(
        "parts/coin.toml",
        "marker = [{ name = 'coin', at = '100ms' }]",
    );
    let pack = compile(files);
    let of = |script| markers(&play_on(Engine::new(&pack), script));
    assert_eq!(of("0 hit a"), [(100, 0), (150, 1), (200, 2)]);
    assert_eq!(of("0 hit a; 120 skip"), [(100, 0), (120, 1), (120, 2)]);
    assert_eq!(
        of("0 settings {'reduced_motion': true}; 0 hit a"),
        [(0, 0), (0, 1), (0, 2)]
    );
    assert_eq!(
        of("0 settings {'speed': 2}; 0 hit a"),
        [(50, 0), (75, 1), (100, 2)]
    );
    assert_eq!(
        of("0 hit a; 100 settings {'speed': 0.5}"),
        [(100, 0), (200, 1), (300, 2)]
    );
    // Past a limit, the moment is its plain result.
    assert_eq!(of("0 hit a {'a': 5000}"), [(100, 0), (150, 1), (200, 2)]);
}
