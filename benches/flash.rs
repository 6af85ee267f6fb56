//! The cost of analysing a 1080p frame, in copies of that frame timed in the same run.

use std::hint::black_box;
use std::time::Instant;

use fanfare::check::flash::{Analyzer, Options};

const WIDTH: usize = 1920;
const HEIGHT: usize = 1080;
const LOOP: usize = 12;
const TURNS: usize = 17;
const MOST_COPIES: f64 = 15.0;

fn frames(mut pixel: impl FnMut(usize, usize, usize) -> [u8; 3]) -> Vec<Vec<u8>> {
    let mut frame = |time| {
        let pixels = (0..WIDTH * HEIGHT).map(|index| pixel(index % WIDTH, index / WIDTH, time));
        pixels.flat_map(|[r, g, b]| [r, g, b, 255]).collect()
    };
    (0..LOOP).map(&mut frame).collect()
}

/// The mean milliseconds for a frame, over a second of them.
fn time(frames: &[Vec<u8>], mut work: impl FnMut(&[u8])) -> f64 {
    let start = Instant::now();
    for frame in frames.iter().cycle().take(60) {
        work(black_box(frame));
    }
    start.elapsed().as_secs_f64() * 1000.0 / 60.0
}

fn measure(name: &str, frames: &[Vec<u8>]) {
    let mut copy = frames[0].clone();
    let options = Options::new(WIDTH as u32, HEIGHT as u32, 60.0);
    let mut analyzer = Analyzer::new(options).expect("1080p is in range");
    // They take turns, so that a busy spell of the machine slows both.
    let mut turns: [_; TURNS] = std::array::from_fn(|_| {
        let copying = time(frames, |frame| black_box(&mut copy).copy_from_slice(frame));
        let analysing = time(frames, |frame| analyzer.push(frame).expect("a whole frame"));
        (analysing, copying)
    });
    black_box(analyzer.finish());
    // The first second has no history yet, and so less to do.
    let warm = &mut turns[2..];
    warm.sort_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
    let (analysing, copying) = warm[warm.len() / 2];
    let copies = analysing / copying;
    let verdict = if copies <= MOST_COPIES { "ok" } else { "OVER" };
    println!(
        "flash, {name:<28} {analysing:6.2} ms = {copies:5.1} copies of {copying:.2} ms \
         (at most {MOST_COPIES}: {verdict})"
    );
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let square = |x: usize, y: usize, time: usize| {
        let is_inside = (400..700).contains(&y) && (time * 40..time * 40 + 300).contains(&x);
        [if is_inside { 230 } else { 20 }; 3]
    };
    let pan = |x: usize, y: usize, time: usize| [x + time * 3, y + time, x + y].map(|c| c as u8);
    let strobe = |_, _, time: usize| [[255, 0, 0], [0, 255, 255]][time % 2];
    measure("a moving square", &frames(square));
    measure("every pixel drifts", &frames(pan));
    measure("every pixel strobes in red", &frames(strobe));
    let noise = |_, _, _| [random.u8(..), random.u8(..), random.u8(..)];
    measure("every pixel is noise", &frames(noise));
}
