use fanfare_core::pack::sound::Voice;

use crate::support::*;

const STEADY: &str = "hold = '500ms'\ngain = 0.25\n";

fn steady(keys: &str) -> Vec<f32> {
    between(&voice(&format!("{STEADY}{keys}")), 100, 400).to_vec()
}

#[test]
fn notes_are_named_or_in_hertz() {
    for (notes, hertz) in [
        ("'A4'", 440.0),
        ("'f#5'", 739.99),
        ("'Bb3'", 233.08),
        ("'b3'", 246.94),
        ("'1200Hz'", 1200.0),
        ("392.5", 392.5),
    ] {
        assert_near(
            strength(&steady(&format!("notes = {notes}")), hertz),
            0.25,
            0.002,
        );
    }
}

#[test]
fn a_melody_has_steps_rests_holds_and_chords() {
    let tune =
        voice("notes = '500 . 1000+1500 - - 2000'\nhold = '80ms'\ndecay = '5ms'\ngain = 0.2");
    assert_near(strength(between(&tune, 10, 80), 500.0), 0.2, 0.01);
    assert!(peak(between(&tune, 140, 200)) < 1e-3);
    for hertz in [1000.0, 1500.0] {
        assert_near(strength(between(&tune, 400, 480), hertz), 0.141, 0.01);
    }
    assert_near(strength(between(&tune, 510, 580), 2000.0), 0.2, 0.01);
}

#[test]
fn lists_of_steps_and_gains_run_from_the_first_note_to_the_last() {
    let keys = "[[voice]]\nrepeat = 4\nstep = ['100ms', '20ms']\ngain = [1, 0.1]";
    let data = compile(files(&[("it.toml", keys)])).unwrap();
    let notes = &data.sounds["it"].voices[0].notes;
    let starts: Vec<f32> = notes.iter().map(|note| note.at).collect();
    assert_eq!(starts, [0.0, 100.0, 160.0, 180.0]);
    assert_near(notes[0].gain.into(), 1.0, 1e-6);
    assert_near(notes[3].gain.into(), 0.1, 1e-6);
}

#[test]
fn a_bend_ends_after_its_glide() {
    let bent = steady("notes = 500\npitch = [12, 0]\nglide = '90ms'");
    assert_near(strength(&bent, 500.0), 0.25, 0.002);
}

#[test]
fn each_partial_has_its_own_decay() {
    let bell = voice("notes = 500\ndecay = '2s'\npartials = [1, { ratio = 3, decay = '200ms' }]");
    assert!(strength(between(&bell, 0, 40), 1500.0) > 0.1);
    assert!(strength(between(&bell, 210, 300), 1500.0) < 1e-4);
    assert!(strength(between(&bell, 210, 300), 500.0) > 0.1);
}

#[test]
fn high_notes_do_not_alias() {
    for wave in ["saw", "square", "triangle"] {
        let high = steady(&format!("wave = '{wave}'\nnotes = 5100"));
        assert!(strength(&high, 15_300.0) > 0.01);
        // Where the seventh and the ninth harmonics would fold to.
        for alias in [12_300.0, 2100.0] {
            assert!(decibels(strength(&high, alias)) < -90.0, "{wave}");
        }
    }
}

#[test]
fn filters_keep_their_own_side() {
    let through = |filter: &str| {
        let both = steady(&format!("notes = '200+8000'\n{filter}"));
        [200.0, 8000.0].map(|hertz| strength(&both, hertz) > 0.1)
    };
    assert_eq!(through("lowpass = 1000"), [true, false]);
    assert_eq!(through("highpass = 1000"), [false, true]);
    assert_eq!(through("bandpass = 8000\nresonance = 4"), [false, true]);
    assert_eq!(
        through("lowpass = [20000, 1000]\nsweep = '50ms'"),
        [true, false]
    );
}

#[test]
fn drive_adds_harmonics_and_formants_pick_them_out() {
    assert!(strength(&steady("notes = 200\ndrive = 4"), 600.0) > 0.03);
    let vowel = steady("wave = 'saw'\nnotes = 100\nformants = [800, 2900]");
    assert!(strength(&vowel, 800.0) > 1.5 * strength(&vowel, 500.0));
    assert!(strength(&vowel, 2900.0) > 1.5 * strength(&vowel, 1800.0));
}

#[test]
fn tremolo_and_vibrato_waver_at_their_rates() {
    let trembling = steady("notes = 1000\ntremolo = { rate = 50, depth = 1 }");
    assert_near(strength(&trembling, 1050.0), 0.0625, 0.003);
    let singing = steady("notes = 1000\nvibrato = { rate = 30, depth = 0.5 }");
    assert!(strength(&singing, 1030.0) > 0.08);
}

#[test]
fn a_pan_sweep_crosses_from_left_to_right() {
    let pack = pack("[[voice]]\nwave = 'noise'\nhold = '1s'\ndecay = '5ms'\npan = [-1, 1]");
    let [left, right] = [0, 1].map(|side| channel(&pack, "it", side));
    assert!(rms(between(&left, 0, 50)) > 4.0 * rms(between(&right, 0, 50)));
    assert!(rms(between(&right, 950, 1000)) > 4.0 * rms(between(&left, 950, 1000)));
}

#[test]
fn loudness_is_in_lufs() {
    // BS.1770 reads a 1 kHz sine on both channels at its level in dBFS.
    let tone = channel(&pack(&format!("loudness = -23\n{TONE}")), "it", 0);
    assert_near(decibels(strength(&tone, 1000.0)), -23.0, 0.1);
}

#[test]
fn the_reverb_is_as_strong_as_its_send_and_lasts_its_time() {
    let hall = |send: f64| {
        let voice = "wave = 'noise'\nhold = '1.5s'\ndecay = '5ms'\nbandpass = 800\nresonance = 2";
        channel(
            &pack(&format!("reverb = {send}\n[[voice]]\n{voice}\ngain = 0.5")),
            "it",
            0,
        )
    };
    let (dry, wet) = (hall(0.0), hall(1.0));
    assert_near(
        decibels(rms(between(&wet, 1000, 1500)) / rms(&dry)),
        3.0,
        1.5,
    );
    let fall = rms(between(&wet, 2700, 2900)) / rms(between(&wet, 1600, 1800));
    assert_near(decibels(fall), -30.0, 3.0);
}

#[test]
fn a_silent_tail_is_trimmed_and_a_silent_sound_is_empty() {
    let keys = "decay = '100ms'\n[[voice]]\nat = '5s'\ngain = 0";
    assert!(voice(keys).len() < 150 * 48);
    assert!(channel(&pack("loudness = -20\n[[voice]]\ngain = 0"), "it", 0).is_empty());
}

#[test]
fn a_voice_plays_a_recording_at_a_note_and_a_time() {
    let recipe = b"[[voice]]\nplay = 'take'\nnotes = 'C5'\nat = '100ms'\ngain = 0.5".to_vec();
    let files = files(&[("take.wav", recorded_tone()), ("it.toml", recipe)]);
    let played = channel(&compile(files).unwrap().into_pack(), "it", 0);
    assert_eq!(peak(between(&played, 0, 100)), 0.0);
    assert_near(strength(between(&played, 110, 340), 2000.0), 0.25, 0.003);
}

#[test]
fn a_damaged_bundle_neither_panics_nor_hangs() {
    let mut random = fastrand::Rng::with_seed(7);
    let recipe = "reverb = 0.1\nloudness = -20\n[[voice]]\nwave = 'saw'\ndecay = '20ms'";
    let whole = compile(files(&[("it.toml", recipe)])).unwrap();
    let damages: [fn(&mut Voice, f32); 13] = [
        |voice, odd| voice.attack = odd,
        |voice, odd| voice.decay = Some(odd),
        |voice, odd| voice.notes[0].at = odd,
        |voice, odd| voice.notes[0].hold = odd,
        |voice, odd| voice.notes[0].hertz = vec![odd],
        |voice, odd| voice.notes[0].gain = odd,
        |voice, odd| voice.pitch = vec![odd, 0.0],
        |voice, odd| voice.lowpass = vec![odd, 100.0],
        |voice, odd| voice.formants = vec![odd],
        |voice, odd| voice.drive = odd,
        |voice, _| voice.unison.clear(),
        |voice, _| voice.play = Some("it".into()),
        |voice, _| voice.play = Some("nothing".into()),
    ];
    for _ in 0..150 {
        let mut data = whole.clone();
        for _ in 0..2 {
            let odd = random.choice([0.0, -1.0, -1e30, 1e30, f32::NAN, f32::INFINITY]);
            let voice = &mut data.sounds.get_mut("it").unwrap().voices[0];
            random.choice(damages).unwrap()(voice, odd.unwrap());
        }
        let samples = mix(&data.into_pack(), &[sound(0.0, serde_json::json!({}))]);
        assert!(samples.iter().all(|sample| sample.abs() < 1.0));
    }
}
