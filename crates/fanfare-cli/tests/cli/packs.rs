use std::path::Path;

use serde_json::Value;

use crate::support::{Desk, assert_says};

fn listing(desk: &Desk, pack: &str) -> Value {
    serde_json::from_str(&desk.ok(&format!("list {pack} --json"))).unwrap()
}

#[test]
fn list_names_moments_fields_and_examples() {
    let text = Desk::new().ok("list PACK");
    assert_says(
        &text,
        &["cheer", "highlight", "on show", "image, optional", "demo"],
    );
}

#[test]
fn a_bundle_plays_and_draws_as_its_folder_does() {
    let desk = Desk::new();
    desk.ok("build PACK -o game.fanfare --with-examples");
    let trace = |pack| desk.ok(&format!("trace {pack} --example patches --json"));
    assert_eq!(trace("game.fanfare"), trace("PACK"));
    desk.ok("render game.fanfare --example demo --size 192x108 -o a.png");
    assert_eq!(desk.picture("a.png"), desk.still("--example demo"));
}

#[test]
fn a_bundle_has_no_picture_that_only_stands_behind_examples() {
    let desk = Desk::new();
    desk.ok("new mine");
    for folder in ["mine/images", "mine/examples"] {
        std::fs::create_dir_all(desk.path(folder)).unwrap();
    }
    let names = ["capture", "dialog", "drawn", "room-2", "loot"];
    for (time, name) in names.iter().enumerate() {
        desk.still(&format!("--example disc --at {}", time * 50));
        desk.write(&format!("mine/images/{name}.png"), desk.read("still.png"));
    }
    desk.write(
        "mine/examples/a.toml",
        "backdrop = 'capture'\nbefore = 'dialog'\ninput = [{ do = 'skip' }]",
    );
    desk.write(
        "mine/examples/b.toml",
        "backdrop = 'drawn'\nbefore = 'room-2'\ninput = [{ do = 'skip' }]",
    );
    let moment = "[rule]\non = 'win'\n[result]\nheadline = 'Won'\n\
        [[layer]]\nimage = 'drawn'\n[[layer]]\nimage = 'room-{player}'\n";
    desk.write("mine/moments/win.toml", moment);
    let said = desk.run("build mine -o game.fanfare", 0).stderr;
    assert_says(
        &String::from_utf8_lossy(&said),
        &["capture, dialog, loot\n"],
    );
    let bundle = desk.read("game.fanfare");
    let is_shipped = |name| {
        let file = desk.read(&format!("mine/images/{name}.png"));
        bundle.windows(file.len()).any(|bytes| bytes == file)
    };
    assert_eq!(names.map(is_shipped), [false, false, true, true, false]);
    desk.ok("build mine -o game.fanfare --with-examples");
    desk.ok("render game.fanfare --example a --size 32x18 -o a.png");
}

#[test]
fn a_bundle_of_chosen_moments_has_no_other() {
    let desk = Desk::new();
    desk.ok("build PACK -o two.fanfare --only disc,nudge");
    let listed: serde_json::Value =
        serde_json::from_str(&desk.ok("list two.fanfare --json")).unwrap();
    let moments = listed["moments"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(moments.map(|it| &it["name"])),
        ["disc", "nudge"]
    );
    let said = desk.run("build PACK -o two.fanfare --only dics", 2).stderr;
    assert_says(
        &String::from_utf8_lossy(&said),
        &["no moment `dics`", "`disc`?"],
    );
}

#[test]
fn a_part_is_listed_drawn_and_checked_on_its_own() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("kit/parts")).unwrap();
    desk.write("kit/pack.toml", "format = 1");
    desk.write(
        "kit/parts/wash.toml",
        "group = 'screen'\nabout = 'A wash.'\n[params]\ncolor = { type = 'color', default = '#f00' } # its paint\n\
         length = { type = 'time', default = '1s' }\n\
         [[layer]]\nground = '{color}'\nshow = '..length'\nshake = { px = 9 }",
    );
    let listed: serde_json::Value = serde_json::from_str(&desk.ok("list kit --json")).unwrap();
    let wash = listed["parts"].as_array().unwrap().last().unwrap();
    assert_eq!(
        [&wash["name"], &wash["group"], &wash["about"]],
        ["wash", "screen", "A wash."]
    );
    let [color, length] = [0, 1].map(|index| &wash["params"][index]);
    assert_eq!(
        [&color["default"], &color["about"], &length["type"]],
        ["#f00", "its paint", "time"]
    );
    assert_eq!(listed["palette"]["text"], "#ffffff");

    let picture = |options: &str| {
        desk.ok(format!("render kit --part wash --size 16x9 -o a.png {options}").trim());
        desk.picture("a.png")
    };
    let (red, blue) = (picture(""), picture("--with color=#00f --with length=0.3s"));
    assert_ne!(red, blue);
    assert_eq!(blue, picture("--with color=#00f --at 900"));
    for (options, words) in [
        ("--part wsah", "`wash`?"),
        ("--part wash --with colour=red", "`color`?"),
    ] {
        let said = desk
            .run(&format!("render kit -o a.png {options}"), 2)
            .stderr;
        assert_says(&String::from_utf8_lossy(&said), &[words]);
    }
    for options in ["", "--part wash"] {
        let said = desk
            .run(format!("check kit --only shake-bounds {options}").trim(), 1)
            .stdout;
        assert_says(&String::from_utf8_lossy(&said), &["kit/parts/wash.toml"]);
    }
}

#[test]
fn a_new_pack_plays_the_example_that_it_suggests() {
    let desk = Desk::new();
    let advice = desk.ok("new games/mine");
    let render = advice
        .lines()
        .find_map(|line| line.trim().strip_prefix("fanfare render"));
    desk.ok(&format!("render{} --size 64x36", render.unwrap()));
    assert!(desk.names(".").iter().any(|name| name.ends_with(".gif")));
}

#[test]
fn each_file_of_a_new_pack_points_at_its_schema() {
    let desk = Desk::new();
    desk.ok("new mine");
    let first_in = |folder: &str| format!("{folder}/{}", desk.names(folder)[0]);
    for (file, key) in [
        ("mine/pack.toml".to_owned(), "palette"),
        (first_in("mine/facts"), "fields"),
        (first_in("mine/moments"), "rule"),
    ] {
        let text = String::from_utf8(desk.read(&file)).unwrap();
        let link = text
            .lines()
            .next()
            .unwrap()
            .strip_prefix("#:schema ")
            .unwrap();
        let schema = desk.json(Path::new(&file).with_file_name(link).to_str().unwrap());
        assert!(schema["properties"][key].is_object(), "{file}");
    }
    assert_eq!(
        desk.ok("schema moment").as_bytes(),
        desk.read("mine/schemas/moment.schema.json")
    );
}

#[test]
fn an_extension_has_its_parents_moments_and_colours_to_uncomment() {
    let desk = Desk::new();
    desk.ok("new mine --from craft");
    let manifest = String::from_utf8(desk.read("mine/pack.toml")).unwrap();
    let (head, palette) = manifest.split_once("[palette]").unwrap();
    assert_says(palette, &["# accent = "]);
    desk.write(
        "mine/pack.toml",
        format!("{head}[palette]{}", palette.replace("\n# ", "\n")),
    );
    assert_eq!(
        listing(&desk, "mine")["moments"],
        listing(&desk, "craft")["moments"]
    );
    assert_says(
        &desk.refusal("new other --from crafts"),
        &["did you mean `craft`"],
    );
}

#[test]
fn new_never_overwrites() {
    let desk = Desk::new();
    desk.write("pack.toml", "mine");
    assert_says(&desk.refusal("new ."), &["pack.toml already exists"]);
    assert_says(&desk.refusal("new pack.toml"), &["is a file"]);
    assert_eq!(desk.names("."), ["pack.toml"]);
    assert_eq!(desk.read("pack.toml"), b"mine");
}

#[test]
fn a_broken_pack_is_shown_in_place_and_keeps_the_old_bundle() {
    let desk = Desk::new();
    desk.write("pack.toml", "format = 1\nabuot = \"x\"\n");
    desk.write("game.fanfare", "old");
    assert_says(
        &desk.refusal("build . -o game.fanfare"),
        &["pack.toml:2", "about"],
    );
    assert_eq!(desk.read("game.fanfare"), b"old");
}

#[test]
fn build_writes_typescript_for_the_facts_or_else_nothing() {
    let desk = Desk::new();
    desk.refusal("build PACK -o game.fanfare --types nowhere/facts.d.ts");
    assert!(!desk.path("game.fanfare").exists());

    desk.ok("build PACK -o game.fanfare --types facts.d.ts");
    let types = std::fs::read_to_string(desk.path("facts.d.ts")).unwrap();
    assert!(types.contains("export interface Facts {"), "{types}");
    assert!(types.contains(r#"what: "patches" | "disc" |"#), "{types}");
    assert!(types.contains("art?: string | null;"), "{types}");
}
