//! The cost of analysing a 1080p frame, in copies of that frame timed in the same run.

use std::hint::black_box;
use std::time::Instant;

use fanfare::check::flash::{Analyzer, Options};

const WIDTH: usize = 1920;
const HEIGHT: usize = 1080;
const LOOP: usize = 12;
const MOST_COPIES: f64 = 15.0;

fn frames(mut pixel: impl FnMut(usize, usize, usize) -> [u8; 3]) -> Vec<Vec<u8>> {
    let mut frame = |time| {
        let pixels = (0..WIDTH * HEIGHT).map(|index| pixel(index % WIDTH, index / WIDTH, time));
        pixels.flat_map(|[r, g, b]| [r, g, b, 255]).collect()
    };
    (0..LOOP).map(&mut frame).collect()
}

/// The median milliseconds for a frame, over loops that follow a second and more of warming up.
fn time(frames: &[Vec<u8>], mut work: impl FnMut(&[u8])) -> f64 {
    let mut times: Vec<f64> = (0..LOOP * 15)
        .map(|index| {
            let start = Instant::now();
            work(black_box(&frames[index % LOOP]));
            start.elapsed().as_secs_f64() * 1000.0
        })
        .collect();
    let warm = &mut times[LOOP * 7..];
    warm.sort_by(f64::total_cmp);
    warm[warm.len() / 2]
}

fn measure(name: &str, frames: &[Vec<u8>]) {
    let mut copy = frames[0].clone();
    let copying = time(frames, |frame| black_box(&mut copy).copy_from_slice(frame));
    let options = Options::new(WIDTH as u32, HEIGHT as u32, 60.0);
    let mut analyzer = Analyzer::new(options).expect("1080p is in range");
    let analysing = time(frames, |frame| analyzer.push(frame).expect("a whole frame"));
    black_box(analyzer.finish());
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
