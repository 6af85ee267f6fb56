//! The CPU's share of the Legendary as meshes at 1080p, beside a memory copy of the frame.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fanfare::{Engine, Pack, Painter, Time};
use fanfare_benches::{HEIGHT, Outcome, WIDTH, example_script, mean, quickest, worst};

/// Five seconds at 60 frames a second.
const FRAMES: usize = 300;
/// Each frame counts at its quickest, which leaves out the machine's other work.
const ROUNDS: usize = 5;

#[derive(Clone, Copy, Default)]
struct Cost {
    time: Duration,
    uploaded: u32,
    triangles: usize,
    batches: usize,
}

fn main() -> Outcome {
    let pack = fanfare::load("craft")?;
    let mut painter = Painter::new(&pack);
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| play(&pack, &mut painter))
        .collect::<Outcome<_>>()?;
    let least = |frame: usize| {
        rounds
            .iter()
            .map(move |round: &Vec<Cost>| round[frame].time)
            .min()
    };
    let times: Vec<_> = (0..FRAMES).filter_map(least).collect();

    let screen = vec![1_u8; (WIDTH * HEIGHT * 4) as usize];
    let mut copied = screen.clone();
    let copy = quickest(50, || {
        black_box(&mut copied).copy_from_slice(black_box(&screen));
        Ok(())
    })?;
    println!("Meshing the Legendary at {WIDTH} by {HEIGHT}; one frame copy takes {copy:.2?}");
    for (name, time) in [("mean", mean(&times)), ("worst", worst(&times))] {
        let ratio = time.div_duration_f64(copy);
        println!("  {name:<6}{ratio:>6.2} copies ({time:.2?})");
    }
    let costs = &rounds[0];
    let uploaded: f64 = costs.iter().map(|cost| f64::from(cost.uploaded)).sum();
    let share = uploaded / FRAMES as f64 / f64::from(WIDTH * HEIGHT);
    println!("  uploads {:.2}% of a screen a frame", 100.0 * share);
    let most = |count: fn(&Cost) -> usize| costs.iter().map(count).max().unwrap_or(0);
    let (batches, triangles) = (most(|cost| cost.batches), most(|cost| cost.triangles));
    println!("  at most {batches} draw calls and {triangles} triangles");
    Ok(())
}

/// From an empty atlas. A frame's time has the sampling, the meshing and the rasterising.
fn play(pack: &Pack, painter: &mut Painter) -> Outcome<Vec<Cost>> {
    let mut engine = Engine::new(pack);
    painter.forget_atlas();
    for line in example_script(pack, "legendary")?.lines() {
        engine.input(line.at, line.input.clone());
    }
    let frame = |frame: usize| {
        let start = Instant::now();
        engine.tick(Time::from_millis(frame as u64 * 1000 / 60));
        let mesh = painter.mesh(&mut engine, WIDTH, HEIGHT)?;
        Ok(Cost {
            time: start.elapsed(),
            uploaded: mesh.updates().map(|it| it.width * it.height).sum(),
            triangles: mesh.indices().len() / 3,
            batches: mesh.batches().len(),
        })
    };
    (0..FRAMES).map(frame).collect()
}
