//! How often the engine allocates while the Legendary plays, on an engine that has played nothing.

use std::hint::black_box;
use std::time::Duration;

use fanfare::Time;
use fanfare_benches::{Outcome, example, quickest};

/// Six seconds at 60 frames a second: through every beat, and into the idle loop.
const STEPS: u64 = 360;

fn main() -> Outcome {
    let pack = fanfare::load("craft")?;
    let mut playback = example(&pack, "legendary")?;
    black_box(playback.seek(Time::ZERO));
    let mut play = || {
        for step in 1..=STEPS {
            black_box(playback.seek(Time::from_millis(step * 1000 / 60)));
        }
    };
    let allocations = allocation_counter::measure(&mut play).count_total;
    let step: Duration = quickest(9, || {
        play();
        Ok(())
    })? / STEPS as u32;
    println!("{STEPS} steps of the Legendary make {allocations} allocations; one takes {step:.1?}");
    Ok(())
}
