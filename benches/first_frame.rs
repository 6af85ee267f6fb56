//! From a fact to its first frame and samples, beside the same moment's worst later frame.
//!
//! The first frame has a new engine, painter and mixer. The later ones are timed when the example
//! plays again, so that nothing which is made late can pass for the cost of a frame.

use std::hint::black_box;
use std::time::Duration;

use fanfare::{Mixer, Pack, Painter, Time};
use fanfare_benches::{HEIGHT, Outcome, WIDTH, example, time, worst};
use fanfare_core::script::Playback;

/// The heaviest moment of each pack, and the lightest of all.
const EXAMPLES: [(&str, &str); 6] = [
    ("craft", "legendary"),
    ("craft", "crude"),
    ("party", "same-brain"),
    ("arcade", "chest"),
    ("arcade", "damage"),
    ("puzzle", "three-misses"),
];
/// Each frame counts at its quickest, which leaves out the machine's other work.
const ROUNDS: usize = 3;
const SAMPLES_A_FRAME: usize = 2 * 48_000 / 60;

fn main() -> Outcome {
    println!("The first frame, and the worst of a first play, over the worst of a second play");
    for (pack, name) in EXAMPLES {
        let (first, again) = play_twice(&fanfare::load(pack)?, name)?;
        let later = worst(&again[1..]);
        let [opening, slowest] = [first[0], worst(&first)];
        println!(
            "  {name:<14}{:>5.2} ({opening:>8.2?}){:>7.2} ({slowest:>8.2?}) of {later:.2?}",
            opening.div_duration_f64(later),
            slowest.div_duration_f64(later),
        );
    }
    Ok(())
}

fn play_twice(pack: &Pack, name: &str) -> Outcome<(Vec<Duration>, Vec<Duration>)> {
    let playback = example(pack, name)?;
    let trace = playback.trace();
    let start = trace
        .events
        .first()
        .ok_or("it shows nothing")?
        .at
        .as_millis();
    let frames = (0..).map(|frame| Time::from_millis(start + frame * 1000 / 60));
    let times: Vec<Time> = frames.take_while(|time| *time <= trace.settled).collect();

    let mut plays = [(); 2].map(|()| vec![Duration::MAX; times.len()]);
    for _ in 0..ROUNDS {
        let mut painter = Painter::new(pack);
        // A game's first frame has no moment, and gives the painter its size.
        painter.paint(&fanfare::Frame::default(), WIDTH, HEIGHT)?;
        for quickest in &mut plays {
            let (mut playback, mut mixer) = (playback.clone(), Mixer::new(pack));
            mixer.fill(&mut vec![0.0; start as usize * 96]);
            for (now, quickest) in times.iter().zip(quickest) {
                let took = time(|| frame(*now, &mut playback, &mut painter, &mut mixer))?;
                *quickest = took.min(*quickest);
            }
        }
    }
    Ok(plays.into())
}

fn frame(now: Time, playback: &mut Playback, painter: &mut Painter, mixer: &mut Mixer) -> Outcome {
    playback.tick(now);
    while let Some(event) = playback.poll() {
        mixer.handle(&event);
    }
    black_box(painter.paint(playback.seek(now), WIDTH, HEIGHT)?);
    mixer.fill(black_box(&mut [0.0; SAMPLES_A_FRAME]));
    Ok(())
}
