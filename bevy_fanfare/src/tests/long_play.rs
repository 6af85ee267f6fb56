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
    // The caches of text fill and empty out of step, so their highest peak still creeps up.
    assert!(sizes[5] - sizes[2] < 4.0, "{sizes:.1?} MB");
}
