//! The flash rules, on frames made here.

use std::f64::consts::TAU;

use fanfare_check::flash::{Analyzer, FaultKind, Ground, Options, Report, Standard};

type Pixel = [u8; 4];

const BLACK: Pixel = [0, 0, 0, 255];
const WHITE: Pixel = [255; 4];
const RED: Pixel = [255, 0, 0, 255];

fn analyse(options: Options, frames: usize, pixel: impl Fn(u32, u32, usize) -> Pixel) -> Report {
    let mut analyzer = Analyzer::new(options).unwrap();
    for frame in 0..frames {
        let places = (0..options.height).flat_map(|y| (0..options.width).map(move |x| (x, y)));
        let pixels: Vec<Pixel> = places.map(|(x, y)| pixel(x, y, frame)).collect();
        analyzer.push(pixels.as_flattened()).unwrap();
    }
    analyzer.finish()
}

/// Frames that are shown pixel for pixel.
fn unscaled(width: u32, height: u32) -> Options {
    let mut options = Options::new(width, height, 30.0);
    options.shown_at = Some([width, height]);
    options
}

fn tiny(fps: f64) -> Options {
    let mut options = Options::new(8, 8, fps);
    options.standard = Standard::Broadcast;
    options
}

/// What flashes when the whole screen shows these colours in turn.
fn kinds(fps: f64, frames: usize, pixel: impl Fn(usize) -> Pixel) -> Vec<FaultKind> {
    let report = analyse(tiny(fps), frames, |_, _, frame| pixel(frame));
    report.faults.iter().map(|fault| fault.kind).collect()
}

fn alternating(one: Pixel, other: Pixel) -> Vec<FaultKind> {
    kinds(30.0, 20, |frame| [one, other][frame % 2])
}

fn grey(code: u8) -> Pixel {
    [code, code, code, 255]
}

fn strobe(frame: usize) -> Pixel {
    [BLACK, WHITE][frame % 2]
}

fn pulse(hertz: f64, fps: f64) -> impl Fn(usize) -> Pixel {
    move |frame| grey((128.0 - 100.0 * (TAU * hertz * frame as f64 / fps).cos()).round() as u8)
}

#[test]
fn the_seventh_transition_in_a_second_is_the_fault() {
    assert_eq!(kinds(30.0, 7, strobe), []);
    let faults = analyse(tiny(30.0), 8, |_, _, frame| strobe(frame)).faults;
    assert_eq!((faults[0].at, faults[0].until), (233, 233));
}

#[test]
fn seven_transitions_that_span_a_whole_second_pass() {
    assert_eq!(kinds(30.0, 120, |frame| strobe(frame / 5)), []);
    assert_eq!(kinds(31.0, 120, |frame| strobe(frame / 5)).len(), 1);
}

#[test]
fn a_change_counts_from_a_tenth_of_full_luminance() {
    // Codes 89 and 90 have luminances of 0.0999 and 0.1022.
    assert_eq!(alternating(BLACK, grey(89)), []);
    assert_eq!(alternating(BLACK, grey(90)), [FaultKind::Luminance]);
}

#[test]
fn changes_between_two_bright_states_do_not_count() {
    // Codes 231 and 232 have luminances of 0.7991 and 0.8070.
    assert_eq!(alternating(WHITE, grey(232)), []);
    assert_eq!(alternating(WHITE, grey(231)), [FaultKind::Luminance]);
}

#[test]
fn red_counts_apart_from_luminance_and_only_when_saturated() {
    assert_eq!(alternating(RED, grey(127)), [FaultKind::Red]);
    assert_eq!(alternating([120, 0, 0, 255], BLACK), [FaultKind::Red]);
    assert_eq!(alternating([220, 90, 90, 255], grey(132)), []);
    assert_eq!(alternating(RED, [235, 60, 0, 255]), []);
}

#[test]
fn smooth_pulses_fail_above_three_a_second_at_any_frame_rate() {
    for fps in [24.0, 30.0, 60.0, 144.0, 240.0, 1200.0] {
        let frames = fps as usize * 3 + 1;
        assert_eq!(kinds(fps, frames, pulse(3.0, fps)), [], "{fps}");
        assert_eq!(kinds(fps, frames, pulse(3.3, fps)).len(), 1, "{fps}");
    }
}

#[test]
fn small_reversals_do_not_hide_a_pulse() {
    let dithered = |frame: usize| grey(pulse(4.0, 240.0)(frame)[0] + 6 * (frame % 2) as u8);
    assert_eq!(kinds(240.0, 480, dithered), [FaultKind::Luminance]);
}

#[test]
fn a_late_drift_does_not_excuse_a_burst() {
    let burst = |frame| match frame {
        0..8 => [BLACK, grey(200)][frame % 2],
        8..100 => grey(200),
        _ => grey(201),
    };
    assert_eq!(kinds(30.0, 110, burst), [FaultKind::Luminance]);
}

#[test]
fn transitions_far_apart_never_meet_when_the_clock_wraps() {
    let mut analyzer = Analyzer::new(tiny(30.0)).unwrap();
    for frame in 0..9 {
        analyzer.push(&strobe(frame).repeat(64)).unwrap();
        (0..65_536).for_each(|_| analyzer.repeat());
    }
    assert_eq!(analyzer.finish().faults, []);
}

#[test]
fn wcag_allows_a_quarter_of_its_rectangle_and_not_a_pixel_more() {
    let faults = |extra: bool| {
        let report = analyse(unscaled(500, 300), 8, |x, y, frame| {
            let is_inside = (100..276).contains(&x) && (150..274).contains(&y);
            let is_extra = extra && (x, y) == (440, 20);
            strobe(if is_inside || is_extra { frame } else { 0 })
        });
        report.faults
    };
    assert_eq!(faults(false), []);
    let fault = &faults(true)[0];
    assert_eq!((fault.pixels, fault.region), (21_825, [100, 20, 341, 254]));
}

#[test]
fn patches_too_far_apart_to_share_a_rectangle_pass() {
    let report = analyse(unscaled(600, 140), 8, |x, _, frame| {
        strobe(if (150..450).contains(&x) { 0 } else { frame })
    });
    assert_eq!(report.faults, []);
}

#[test]
fn patches_add_up_only_in_step() {
    let fails = |lag: usize| {
        let report = analyse(tiny(60.0), 70, |x, _, frame| match x {
            0..2 => strobe(frame / 6),
            2..4 => strobe(frame.saturating_sub(lag) / 6),
            _ => BLACK,
        });
        !report.faults.is_empty()
    };
    assert_eq!([0, 2, 3, 6].map(fails), [true, true, false, false]);
}

#[test]
fn moving_stripes_flash_and_a_passing_bar_does_not() {
    let options = unscaled(400, 260);
    let stripes = analyse(options, 30, |x, _, at| strobe((x as usize + at * 20) / 60));
    assert_eq!(stripes.faults.len(), 1);
    let bar = |x: u32, _, at: usize| strobe(usize::from((x as usize).abs_diff(at * 20) < 60));
    assert_eq!(analyse(options, 30, bar).faults, []);
}

#[test]
fn scrolling_bars_fail_above_three_a_second_at_any_frame_rate() {
    for fps in [
        24.0, 25.0, 29.97, 30.0, 50.0, 60.0, 120.0, 144.0, 240.0, 500.0,
    ] {
        let fails = |hertz: f64| {
            let mut options = Options::new(1024, 1, fps);
            options.shown_at = Some([1024, 256]);
            let report = analyse(options, fps as usize * 3, |x, _, frame| {
                let phase = f64::from(x) / 340.0 + frame as f64 / fps * hertz;
                strobe((phase * 2.0) as usize)
            });
            !report.faults.is_empty()
        };
        assert_eq!(
            [2.8, 3.3, 4.0, 8.0].map(fails),
            [false, true, true, true],
            "{fps}"
        );
    }
}

#[test]
fn a_capture_gets_the_same_verdict_however_small_it_is_made() {
    for (width, height) in [(1000, 560), (400, 240), (100, 60), (60, 100)] {
        let fails = |percent: u32| {
            let report = analyse(Options::new(width, height, 30.0), 8, |x, y, frame| {
                let is_inside = x < width * percent / 100 && y < height / 5;
                strobe(if is_inside { frame } else { 0 })
            });
            !report.faults.is_empty()
        };
        assert_eq!([12, 15].map(fails), [false, true], "{width}x{height}");
    }
}

#[test]
fn transparent_frames_are_judged_over_black_and_over_white() {
    for (code, ground) in [(0, Ground::White), (255, Ground::Black)] {
        let blink = |_, _, frame| [code, code, code, strobe(frame + 1)[0]];
        let faults = analyse(tiny(30.0), 10, blink).faults;
        assert_eq!(faults.len(), 1);
        assert_eq!(faults[0].over, Some(ground));
    }
}

#[test]
fn bursts_apart_in_time_are_separate_faults() {
    let bursts = |_, _, frame| strobe(if frame % 90 < 10 { frame } else { 0 });
    let faults = analyse(tiny(30.0), 120, bursts).faults;
    let times: Vec<_> = faults.iter().map(|fault| (fault.at, fault.until)).collect();
    assert_eq!(times, [(233, 333), (3233, 3333)]);
}

#[test]
fn the_heat_map_colours_only_what_flashed() {
    let mut options = Options::new(70, 4, 30.0);
    options.heat_map = true;
    let corner = |x, y, frame| strobe(if (x, y) == (66, 2) { frame } else { 1 });
    let map = analyse(options, 10, corner).heat_map.unwrap().rgba;
    let pixels = map.as_chunks::<4>().0.iter().enumerate();
    let coloured: Vec<_> = pixels.filter(|(_, pixel)| pixel[0] != pixel[2]).collect();
    assert_eq!(coloured.len(), 1);
    assert_eq!(coloured[0].0, 2 * 70 + 66);
}

#[test]
fn impossible_frames_are_refused() {
    let fault = |width, fps| {
        let refusal = Analyzer::new(Options::new(width, 8, fps)).err();
        refusal.unwrap().to_string()
    };
    assert!(fault(0, 30.0).contains("0x8"));
    assert!(fault(9000, 30.0).contains("from 1 to 8192"));
    assert!(fault(8, f64::NAN).contains("NaN frames a second"));
    let mut flat = tiny(30.0);
    flat.shown_at = Some([0, 8]);
    assert!(Analyzer::new(flat).is_err());
    let mut analyzer = Analyzer::new(tiny(30.0)).unwrap();
    assert!(
        analyzer
            .push_at(std::time::Duration::MAX, &[0; 256])
            .is_err()
    );
    let fault = analyzer.push(&[0; 5]).unwrap_err().to_string();
    assert!(fault.contains("5 bytes where its size needs 256"));
}
