use super::{Color, Ease, Ink, Palette, Stop};
use crate::diagnosis::Diagnosis;

fn parse(text: &str) -> Result<Ink, Diagnosis> {
    let palette = |entries: &[(&str, &str)]| -> Palette {
        entries
            .iter()
            .map(|&(name, ink)| (name.into(), ink.into()))
            .collect()
    };
    let contrast = palette(&[("gold", "#ff0")]);
    let theme = palette(&[
        ("gold", "#fc0"),
        ("Deep-Sea", "#00f"),
        ("accent", "gold"),
        ("metal", "linear(black, white)"),
        ("ping", "pong"),
        ("pong", "mix(ping, white)"),
    ]);
    Ink::parse(text, &[&contrast, &theme])
}

fn channels(color: Color) -> [f32; 4] {
    [color.r, color.g, color.b, color.a]
}

fn stops(text: &str) -> Vec<Stop> {
    match parse(text).unwrap() {
        Ink::Linear { stops, .. } | Ink::Radial { stops, .. } => stops.to_vec(),
        Ink::Solid(_) => panic!("{text} is solid"),
    }
}

#[test]
fn colours_read_in_every_notation() {
    for (text, expected) in [
        ("#F03", [1.0, 0.0, 0.2, 1.0]),
        ("#f033", [1.0, 0.0, 0.2, 0.2]),
        ("#ff003366", [1.0, 0.0, 0.2, 0.4]),
        (" deep-SEA / 40%\n", [0.0, 0.0, 1.0, 0.4]),
        ("accent/0.5", [1.0, 1.0, 0.0, 0.5]),
        (
            "mix(black, mix(White, black, 50%), 50%)",
            [0.25, 0.25, 0.25, 1.0],
        ),
        ("mix(metal, white, 0%)", [0.5, 0.5, 0.5, 1.0]),
        ("mix(#f00, #00f0, 50%)", [1.0, 0.0, 0.0, 0.5]),
    ] {
        assert_eq!(channels(parse(text).unwrap().middle()), expected, "{text}");
    }
}

#[test]
fn gradients_place_their_stops_as_css_does() {
    let offsets = |text| -> Vec<f32> { stops(text).iter().map(|stop| stop.offset).collect() };
    assert_eq!(
        offsets("linear(gold, white, black 50%, gold)"),
        [0.0, 0.25, 0.5, 1.0]
    );
    assert_eq!(offsets("radial(gold 20% 60%, white 10%)"), [0.2, 0.6, 0.6]);
    assert!(stops("metal/50%").iter().all(|stop| stop.color.a == 0.5));
    assert!(matches!(
        parse("metal"),
        Ok(Ink::Linear { degrees: 180.0, .. })
    ));
    assert!(matches!(
        parse("linear(\n-45deg, gold, white)"),
        Ok(Ink::Linear { degrees: -45.0, .. })
    ));
    assert!(matches!(
        parse("radial(at 30% 25%, gold, white)"),
        Ok(Ink::Radial {
            focus: [0.3, 0.25],
            ..
        })
    ));
}

#[test]
fn straight_and_premultiplied_interpolation_agree() {
    for text in ["linear(#f00, #00f1)", "radial(#f00, clear, #0f08, white)"] {
        for pair in stops(text).windows(2) {
            let (from, to) = (pair[0].color, pair[1].color);
            let exact = from.mix(to, 0.5);
            for index in 0..3 {
                let straight = (channels(from)[index] + channels(to)[index]) / 2.0;
                assert!((straight - channels(exact)[index]).abs() * exact.a < 1.01 / 255.0);
            }
        }
    }
    let halfway = parse("linear(#f00, #00f0)").unwrap().middle();
    assert_eq!(channels(halfway), [1.0, 0.0, 0.0, 0.5]);
}

#[test]
fn a_bad_ink_names_its_cause() {
    for (text, cause) in [
        ("glod", "did you mean `gold`"),
        ("ffcc00", "`#ffcc00`"),
        ("#ffcc0", "hex digits"),
        ("#ééé", "hex digits"),
        ("ping", "ping → pong → ping"),
        ("gold/40", "0% to 100%"),
        ("linear(gold)", "second colour"),
        ("linear(90, gold, white)", "`deg`"),
        ("radial(gold, white 120%)", "outside"),
        ("gold white", "at `white`"),
        ("", "expected a colour"),
        (&"mix(".repeat(9999), "simplify"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

fn curve(text: &str) -> Vec<f64> {
    let ease = Ease::parse(text).unwrap();
    (0..=1000)
        .map(|step| ease.at(f64::from(step) / 1000.0))
        .collect()
}

#[test]
fn easings_meet_values_worked_out_from_their_definitions() {
    for (text, progress, expected) in [
        ("in-quad", 0.5, 0.25),
        ("easeOutCubic", 0.5, 0.875),
        ("inOutQuart", 0.25, 1.0 / 32.0),
        ("IN-OUT-QUINT", 0.75, 63.0 / 64.0),
        ("out-sine", 1.0 / 3.0, 0.5),
        ("in-circ", 0.6, 0.2),
        ("in-expo", 0.5, 31.0 / 1023.0),
        ("out-back( 3 )", 0.5, 1.25),
        ("out-bounce", 6.0 / 11.0, 0.75),
        ("out-elastic", 0.075, 1.0),
        ("ease-in-out", 0.5, 0.5),
        // The curve's own parameter is a half here.
        ("ease", 0.3125, 0.5375),
        ("cubic-bezier(0, 1, 0, 1)", 0.001, 0.271),
        ("steps(5)", 0.39, 0.2),
        ("steps(5, start)", 0.0, 0.2),
        ("steps(3, jump-none)", 0.5, 0.5),
        ("steps(3, jump-both)", 0.9, 0.75),
        ("linear(0, 2, 1)", 0.75, 1.5),
        ("linear(0, 20% 60% 0.4, 1)", 0.8, 0.7),
        ("linear(0 50%, 1)", 0.25, -0.5),
    ] {
        let eased = Ease::parse(text).unwrap().at(progress);
        assert!((eased - expected).abs() < 1e-9, "{text}: {eased}");
    }
}

#[test]
fn smooth_easings_run_from_0_to_1_without_a_jump() {
    let shapes = "quad cubic quart quint sine expo circ back elastic bounce".split(' ');
    let penner =
        shapes.flat_map(|shape| ["in", "out", "in-out"].map(|way| format!("{way}-{shape}")));
    for text in penner.chain(["spring", "spring(0)", "spring(1)", "ease-out"].map(String::from)) {
        let values = curve(&text);
        assert!(
            values
                .windows(2)
                .all(|pair| (pair[1] - pair[0]).abs() < 0.05),
            "{text}"
        );
        let ease = Ease::parse(&text).unwrap();
        let ends = [f64::NAN, -1.0, 0.0, 1.0, f64::INFINITY].map(|progress| ease.at(progress));
        assert_eq!(ends, [0.0, 0.0, 0.0, 1.0, 1.0], "{text}");
    }
}

#[test]
fn a_spring_overshoots_more_with_more_bounce_and_comes_to_rest() {
    assert!(curve("spring(0)").is_sorted());
    let mut last_peak = 1.0;
    for bounce in [0.3, 0.5, 0.8, 1.0] {
        let values = curve(&format!("spring({bounce})"));
        let peak = values.iter().copied().fold(0.0, f64::max);
        assert!(
            peak > last_peak && (values[999] - 1.0).abs() < 2e-4,
            "{bounce}"
        );
        last_peak = peak;
    }
}

#[test]
fn a_bad_easing_names_its_cause() {
    for (text, cause) in [
        ("out-cubci", "did you mean `out-cubic`"),
        ("out-quad(2)", "takes no number"),
        ("cubic-bezier(2, 0, 1, 1)", "from 0 to 1"),
        ("steps(1, jump-none)", "from 2"),
        ("steps(2.5)", "whole count"),
        ("linear(1)", "2 to"),
        ("spring(2)", "from 0 to 1"),
        ("spring(0.5", "`)`"),
        ("é", "unknown easing"),
    ] {
        let error = Ease::parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
