//! How long it takes to check each pack that ships.

use std::time::Instant;

use fanfare::check::Checker;

fn main() {
    let cores = rayon::current_num_threads();
    for name in fanfare_packs::names() {
        let pack = fanfare::load(&name).expect("a shipped pack compiles");
        let start = Instant::now();
        let examples = Checker::new(&pack).run().examples.len();
        let seconds = start.elapsed().as_secs_f64();
        println!("check, {name:<8} {examples:3} examples {seconds:6.1} s on {cores} cores");
    }
}
