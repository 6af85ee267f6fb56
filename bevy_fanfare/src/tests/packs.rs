use std::fs;

use fanfare::Files;
use tempfile::TempDir;

use super::*;

pub fn shows(game: &mut Game, words: &str) -> bool {
    game.fanfare().frame().text().any(|text| text == words)
}

pub fn copy_of_the_pack(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in Files::from_folder(format!("{SHARED}/pack")).unwrap().iter() {
        let path = folder.path().join(name).join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

#[test]
fn a_saved_file_reloads_the_pack_and_a_fault_keeps_the_last_one() {
    // The folder has the name of a built-in pack, which must not take its place.
    let assets = copy_of_the_pack("craft");
    let file = assets.path().join("craft/moments/win.toml");
    let source = fs::read_to_string(&file).unwrap();
    let mut game = Game::loading(assets.path(), "craft");
    game.send(SettingsChange::new().volume(0.5));
    game.send(win().id("first"));
    game.wait_for_pack();

    fs::write(&file, source.replace("{name}", "{nmae}")).unwrap();
    game.wait(|game| game.fanfare().fault().is_some());
    assert!(game.fanfare().fault().unwrap().contains("moments/win.toml"));
    game.step(200);
    assert!(shows(&mut game, "Ada wins"));

    fs::write(&file, source.replace("wins", "triumphs")).unwrap();
    game.wait(|game| game.fanfare().fault().is_none());
    assert_eq!(game.field("how"), ["cancelled"]);
    assert_eq!(game.fanfare().engine().unwrap().settings().volume, 0.5);
    game.send(win().id("first"));
    game.play(200);
    assert_eq!(game.field("reason"), ["earned", "duplicate", "earned"]);
    assert!(shows(&mut game, "Ada triumphs"));
}

#[test]
fn a_missing_or_damaged_pack_is_a_fault_and_inputs_wait_for_a_bundle() {
    let assets = TempDir::new().unwrap();
    let pack = fanfare::load(format!("{SHARED}/pack")).unwrap();
    fs::write(assets.path().join("game.fanfare"), pack.to_bundle()).unwrap();
    fs::write(assets.path().join("damaged.fanfare"), "junk").unwrap();
    let mut game = Game::loading(assets.path(), "crafts");
    game.send(win());
    for (cause, next) in [
        ("crafts", "damaged.fanfare"),
        ("bundle", "://"),
        ("://", "game.fanfare"),
    ] {
        game.wait(|game| game.fanfare().fault().is_some());
        assert!(game.fanfare().fault().unwrap().contains(cause), "{cause}");
        game.fanfare().load(next);
    }
    game.wait_for_pack();
    game.step(200);
    assert!(shows(&mut game, "Ada wins"));
}

#[test]
fn memory_can_be_restored_before_the_pack_has_loaded() {
    let mut earlier = Game::new();
    earlier.send(win().id(7));
    earlier.step(0);
    let memory = earlier.fanfare().engine().unwrap().memory().clone();

    let mut game = Game::loading(SHARED, "pack");
    game.fanfare().restore(memory);
    game.send(win().id(7));
    game.wait_for_pack();
    assert_eq!(game.field("reason"), ["duplicate"]);
}

#[test]
fn each_open_interruption_outlasts_a_change_of_pack() {
    let mut game = Game::new();
    game.send(Input::Interrupt);
    game.send(Input::interrupt_for("focus"));
    game.step(0);
    let pack = game.fanfare().engine().unwrap().pack().clone();
    game.fanfare().install(&pack);
    for (input, is_open) in [(Input::Resume, true), (Input::resume_from("focus"), false)] {
        game.send(input);
        game.step(0);
        assert_eq!(game.fanfare().engine().unwrap().is_interrupted(), is_open);
    }
}
