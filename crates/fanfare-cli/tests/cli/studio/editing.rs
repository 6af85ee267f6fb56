//! Reading and changing a pack's files.

use super::*;

#[test]
fn a_change_made_elsewhere_is_never_overwritten() {
    let studio = Studio::start(desk(), "mine");
    assert_eq!(
        studio
            .post("transaction", &studio.resize("mine", json!(200)))
            .0,
        200
    );
    let stale = studio.resize("mine", json!(100));
    let elsewhere = studio.text() + "# Mine.\n";
    studio.desk.write(ON_DISK, &elsewhere);
    for (action, body) in [("transaction", &stale), ("undo", &Value::Null)] {
        let (status, reason) = studio.post(action, body);
        assert_eq!(status, 409, "{reason}");
        assert_says(&reason, &[MOMENT, "changed elsewhere"]);
    }
    assert_eq!(studio.text(), elsewhere);
}

#[test]
fn a_save_replaces_the_file_whole_and_can_be_undone() {
    let studio = Studio::start(desk(), "mine");
    let before = studio.text();
    // A second name for the file would show any write made in place.
    fs::hard_link(studio.desk.path(ON_DISK), studio.desk.path("twin")).unwrap();
    assert_eq!(
        studio
            .post("transaction", &studio.resize("mine", json!(200)))
            .0,
        200
    );
    let after = before.replace("circle = 330", "circle = 200");
    assert_ne!(after, before);
    assert_eq!(studio.text(), after);
    assert_eq!(studio.desk.read("twin"), before.as_bytes());
    assert_eq!(studio.desk.names("mine/moments"), ["win.toml"]);
    for (action, expected) in [("undo", &before), ("redo", &after)] {
        assert_eq!(studio.post(action, &Value::Null).0, 200);
        assert_eq!(studio.text(), *expected);
    }
}

#[test]
fn an_edit_that_would_not_compile_is_not_written() {
    let studio = Studio::start(desk(), "mine");
    let before = studio.text();
    let (status, reason) = studio.post("transaction", &studio.resize("mine", json!("playr")));
    assert_eq!(status, 400);
    assert_says(&reason, &["playr", "player"]);
    assert_eq!(studio.text(), before);
}

#[test]
fn an_inherited_file_is_copied_on_its_first_edit() {
    let desk = desk();
    fs::rename(desk.path("mine"), desk.path("parent")).unwrap();
    fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/pack.toml", "format = 1\nextends = \"../parent\"\n");
    let studio = Studio::start(desk, "mine");
    assert_eq!(
        studio
            .post("transaction", &studio.resize("mine", json!(200)))
            .0,
        200
    );
    let parent = String::from_utf8(studio.desk.read("parent/moments/win.toml")).unwrap();
    assert_eq!(
        studio.text().replace("circle = 200", "circle = 330"),
        parent
    );
    assert_says(&studio.text(), &["circle = 200"]);
    assert_eq!(studio.post("undo", &Value::Null).0, 200);
    assert!(!studio.desk.path(ON_DISK).exists());
}

#[test]
fn an_imported_file_is_watched_and_is_copied_on_its_first_edit() {
    let desk = desk();
    fs::rename(desk.path("mine"), desk.path("kit")).unwrap();
    fs::create_dir(desk.path("mine")).unwrap();
    desk.write(
        "mine/pack.toml",
        "format = 1\nimports = ['../kit']\ninclude = ['kit/win']",
    );
    let studio = Studio::start(desk, "mine");
    let file = "moments/kit/win.toml";
    let version =
        || studio.get(&format!("/api/packs/mine/document?name={file}"))["version"].clone();
    let before = version();
    studio
        .desk
        .write("kit/moments/win.toml", format!("{RING}\n# Saved\n"));
    let mut waits = (0..3000).map(|_| std::thread::sleep(std::time::Duration::from_millis(20)));
    assert!(waits.any(|()| version() != before));

    let edit = studio.resize_in("mine", file, json!(200));
    assert_eq!(studio.post("transaction", &edit).0, 200);
    let text = |path: &str| String::from_utf8(studio.desk.read(path)).unwrap();
    assert_says(
        &text("mine/moments/kit/win.toml"),
        &["circle = 200", "# Saved"],
    );
    assert_says(&text("kit/moments/win.toml"), &["circle = 330"]);
}

#[test]
fn a_built_in_pack_is_copied_only_to_a_new_folder_here() {
    let studio = Studio::start(desk(), "starter");
    let edit = studio.resize("starter", json!(1));
    assert_says(
        &studio.ask("POST /api/packs/starter/transaction", &edit).1,
        &["your own copy"],
    );
    let copy = |name| {
        studio
            .ask("POST /api/packs/starter/copy", &json!({"name": name}))
            .0
    };
    assert_eq!(
        ["mine", "mine/inner", "..", "", "ours"].map(copy),
        [400, 400, 400, 400, 200]
    );
    assert_eq!(studio.desk.names(""), ["mine", "ours", "pages"]);
    studio.desk.ok("list ours");
}

#[test]
fn the_timeline_tells_when_each_layer_is_shown_and_moves() {
    let desk = desk();
    let moment = "[rule]\non = 'win'\n[result]\nheadline = 'Won'\n[timing]\nduration = 400\n\
        [[layer]]\nid = 'dots'\nrepeat = 2\nstagger = 20\ncircle = 9\nshow = '100..300'\n\
        x = { to = 5, at = 150, for = 50 }\n\
        [[layer]]\ntext = 'Won'\nleave = 'exit'\n";
    desk.write(ON_DISK, moment);
    let studio = Studio::start(desk, "mine");
    let fact = json!({"at": 1000, "do": "fact", "kind": "win", "data": {"player": "Maya"}});
    let (_, tracks) = studio.post("tracks", &json!({"script": fact.to_string()}));
    let tracks: Value = serde_json::from_str(&tracks).unwrap();
    let [dots, words] = [0, 1].map(|index| &tracks[0]["children"][index]);
    assert_eq!(tracks[0]["moves"], json!([[1000.0, 1400.0]]));
    assert_eq!(tracks[0]["times"], json!({"100": 100.0, "300": 300.0}));
    assert_eq!(
        [&dots["name"], &dots["copies"]],
        [&json!("dots"), &json!(2)]
    );
    assert_eq!(dots["shown"], json!([[1100.0, 1320.0]]));
    assert_eq!(dots["moves"], json!([[1150.0, 1220.0]]));
    assert_eq!(
        [&words["name"], &words["moves"]],
        [&json!("Won"), &json!([])]
    );
}

#[test]
fn a_draft_is_played_and_not_written() {
    let studio = Studio::start(desk(), "mine");
    let op = json!({"op": "add_layers", "file": MOMENT, "layers": [{"star": 9}]});
    let (status, answer) = studio.post("draft", &json!({"label": "", "ops": [op]}));
    assert_eq!(status, 200);
    assert_says(&answer, &["\"swapped\":[0]"]);
    let fact = json!({"at": 0, "do": "fact", "kind": "win", "data": {"player": "Maya"}});
    let has_star = |action| {
        let (_, tracks) = studio.post(action, &json!({"script": fact.to_string()}));
        tracks.contains("/star#1")
    };
    assert_eq!(["tracks", "tracks?draft"].map(has_star), [false, true]);
    assert_eq!(studio.text(), RING);
}
