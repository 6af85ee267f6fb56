use std::fs;

use fanfare::Input;

use super::*;

#[test]
#[ignore = "slow: run `cargo xtask rehearse hour`"]
fn an_hour_of_play_leaves_memory_flat() {
    const PAGES_IN_A_MEGABYTE: f64 = 256.0;
    let inputs = fs::read_to_string(format!("{SHARED}/busy-step.txt")).unwrap();
    let mut game = Game::in_a_window("busy");
    let mut sizes = Vec::new();
    for step in 1..=36_000 {
        for line in inputs.replace('#', &step.to_string()).lines() {
            game.send(serde_json::from_str::<Input>(line).unwrap());
        }
        game.step(100);
        assert!(game.field("as").len() >= 10);
        game.events.clear();
        if step % 6000 == 0 {
            let pages = fs::read_to_string("/proc/self/statm").unwrap();
            let resident: f64 = pages.split(' ').nth(1).unwrap().parse().unwrap();
            sizes.push(resident / PAGES_IN_A_MEGABYTE);
        }
    }
    println!("Bevy: {sizes:.1?} MB, every ten minutes");
    // Caches that fill out of step raise the peak now and then. A leak would add in every span.
    let has_rested = sizes.windows(2).any(|pair| pair[1] - pair[0] < 0.25);
    assert!(has_rested && sizes[5] - sizes[0] < 8.0, "{sizes:.1?} MB");
}
