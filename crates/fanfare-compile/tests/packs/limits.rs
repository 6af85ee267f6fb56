//! The limits of docs/reference/limits.md that the compiler and staging keep.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use fanfare_compile::{Files, compile, load};
use fanfare_core::engine::{Engine, showing};
use fanfare_core::fact::Fact;
use fanfare_core::time::Time;
use serde_json::json;

use crate::support::*;

/// An expression of nearly two million steps, which are quick to take.
const HEAVY: &str = "range(1900000 + big).size()";
const TOO_MANY_STEPS: &str = "limit of 10000000 steps";

#[track_caller]
fn assert_says(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "`{phrase}` is not in:\n{text:.2000}");
}

fn refusal(files: Files) -> String {
    compile(files).map(drop).unwrap_err().to_string()
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn folder_refusal(arrange: impl FnOnce(&Path)) -> String {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("pack.toml"), "format = 1").unwrap();
    fs::create_dir(root.path().join("images")).unwrap();
    arrange(&root.path().join("images"));
    load(root.path()).map(drop).unwrap_err().to_string()
}

fn sparse_file(path: &Path, megabytes: u64) {
    File::create(path)
        .unwrap()
        .set_len(megabytes << 20)
        .unwrap();
}

#[test]
fn a_folder_is_limited_in_size_and_depth() {
    let large = folder_refusal(|images| sparse_file(&images.join("a.png"), 33));
    assert_says(&large, "limit of 32 MB");
    let heavy = folder_refusal(|images| {
        (0..9).for_each(|index| sparse_file(&images.join(index.to_string()), 32));
    });
    assert_says(&heavy, "limit of 256 MB");
    let deep = folder_refusal(|images| fs::create_dir_all(images.join("a/".repeat(8))).unwrap());
    assert_says(&deep, "8 folders deep");
}

#[test]
#[cfg(unix)]
fn links_that_multiply_empty_folders_count_as_files() {
    let refusal = folder_refusal(|images| {
        for level in 0..5 {
            let folder = images.join(level.to_string());
            fs::create_dir(&folder).unwrap();
            for link in (0..30).filter(|_| level > 0) {
                let below = format!("../{}", level - 1);
                std::os::unix::fs::symlink(below, folder.join(link.to_string())).unwrap();
            }
        }
    });
    assert_says(&refusal, "limit of 5000 files and folders");
}

#[test]
fn a_bundle_is_limited_in_size() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("a.fanfare");
    sparse_file(&path, 513);
    assert_says(&load(path).unwrap_err().to_string(), "limit of 512 MB");
}

#[test]
fn a_chain_of_extends_is_limited() {
    let root = tempfile::tempdir().unwrap();
    for index in 0..20 {
        let folder = root.path().join(index.to_string());
        let manifest = format!("format = 1\nextends = \"../{}\"", index + 1);
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("pack.toml"), manifest).unwrap();
    }
    let refusal = load(root.path().join("0")).unwrap_err().to_string();
    assert_says(&refusal, "limit of 16 deep");
}

#[test]
fn toml_is_limited_in_size_width_and_depth() {
    for (text, limit) in [
        ("#".repeat(2 << 20), "limit of 1 MB"),
        ("#".repeat(17 << 20), "limit of 16 MB of TOML"),
        (format!("a = [{}]", "1,".repeat(10_001)), "10000 entries"),
        (format!("a = {}", "[".repeat(100)), "64 deep"),
        (format!("{0}a = {{ {0}a = 1 }}", "a.".repeat(40)), "64 deep"),
    ] {
        assert_says(&refusal(files(&[("parts/a.toml", &text)])), limit);
    }
}

#[test]
fn a_moment_is_limited_in_its_layers_and_its_work() {
    let nested = numbered(26, |n| {
        format!("[[layer]]\nid = '{}'\nparent = '{n}'", n + 1)
    });
    let crowd = |layer: &str| {
        format!("layer = [{{ id = 'a', repeat = 19 }}, {{ parent = 'a', repeat = 1000, {layer} }}]")
    };
    for (body, limit) in [
        ("[[layer]]\n".repeat(2001), "2000 layers"),
        (format!("[[layer]]\nid = '0'\n{nested}"), "24 deep"),
        ("layer = [{ repeat = 1e15 }]".into(), "limit of 1000"),
        (
            "beats.settle = 1e6\nlayer = [{ play = 'long' }]".into(),
            "limit of 600000 ms",
        ),
        (crowd("particles = 10000"), "limit of 20000 layers"),
        (crowd("image = 'busy'"), "limit of 20000 layers"),
        (
            "layer = [{ repeat = 500, cloud = 9, variant = 'index' }]".into(),
            "limit of 20000 layers",
        ),
        ("slow = [{ repeat = 300 }]".into(), "limit of 20000 layers"),
        (crowd(&format!("x = '{HEAVY}'")), TOO_MANY_STEPS),
        (
            "layer = [{ x = 'range(3000000 + big).size()' }]".into(),
            "2000000 in one expression",
        ),
        (
            crowd(&format!("shake = [{}]", "{},".repeat(999))),
            TOO_MANY_STEPS,
        ),
        (
            crowd(&format!("text = '{}'", "a".repeat(9999))),
            TOO_MANY_STEPS,
        ),
    ] {
        let moment = format!("{HEAD}example = {{}}\n{body}");
        let long = "rule = { on = 'win', weight = -1 }\nresult.headline = 'A'\nbeats.settle = 1e6";
        let shapes = "<circle r='1'/>".repeat(100);
        let busy = format!("<svg xmlns='http://www.w3.org/2000/svg'>{shapes}</svg>");
        let files = files(&[
            ("moments/win.toml", &moment),
            ("moments/long.toml", long),
            ("images/busy.svg", &busy),
        ]);
        assert_says(&refusal(files), limit);
    }
}

#[test]
fn parts_are_limited_in_depth() {
    let moment = format!("{HEAD}example = {{}}\nlayer = [{{ use = 'p0' }}]");
    let mut files = files(&[("moments/win.toml", &moment), ("parts/p30.toml", "")]);
    for index in 0..30 {
        let part = format!("layer = [{{ use = 'p{}' }}]", index + 1);
        files.insert(&format!("parts/p{index}.toml"), part);
    }
    assert_says(&refusal(files), "limit of 48");
}

#[test]
fn a_fact_that_takes_a_moment_past_a_limit_still_has_its_result_told() {
    let friends = json!({ "friends": vec!["Bo"; 1000] });
    for (inner, limit) in [
        ("repeat = 'friends'".to_owned(), "limit of 20000 layers"),
        (format!("x = '{HEAVY}'"), TOO_MANY_STEPS),
    ] {
        let body =
            format!("layer = [{{ id = 'a', repeat = 'friends' }}, {{ parent = 'a', {inner} }}]");
        let mut engine = started(&pack_of(&body), friends.clone());
        assert_says(&showing(&engine)[0].scene.warnings()[0].fault.cause, limit);
        engine.tick(ms(1000));
        assert_eq!(engine.announcement(), Some("Won"));
    }
}

#[test]
fn the_constants_of_a_pack_share_one_limit_and_one_complaint() {
    let made = numbered(99, |n| format!("let.a{n} = 'range(1900000).size()'"));
    assert_says(&fault_of(&made), TOO_MANY_STEPS);
    let copied = numbered(99, |n| format!("let.a{n} = 'wide'"));
    let copied = format!("let.wide = 'range(500000)'\n{copied}");
    assert_says(&fault_of(&copied), TOO_MANY_STEPS);
}

#[test]
fn the_derived_values_of_a_fact_share_one_limit() {
    let derived = numbered(99, |n| format!("derived.a{n} = '{HEAVY}'"));
    let fact = format!("fields.big = 0\n{derived}");
    let pack = compile(files(&[("facts/win.toml", &fact)])).unwrap();
    let sent = Engine::new(&pack).send(Time::ZERO, Fact::new("win", &json!({})));
    assert_says(&sent.unwrap_err().to_string(), TOO_MANY_STEPS);
}

#[test]
fn the_sounds_of_a_pack_are_limited_in_all() {
    let thick = "[[voice]]\ndecay = '1s'\nnotes = 'C4+D4+E4+F4+G4+A4+B4'\nunison = 16\n";
    for (recipe, limit) in [
        ("[[voice]]\ndecay = '29s'".to_owned(), "256 MB of samples"),
        (thick.repeat(16), "100000 s of tones"),
    ] {
        let mut files = files(&[]);
        (0..70).for_each(|index| files.insert(&format!("sounds/s{index}.toml"), &recipe));
        assert_says(&refusal(files), limit);
    }
}

#[test]
fn a_recipe_is_limited_in_its_voices_and_chords() {
    let chord = ["C4"; 17].join("+");
    for (recipe, limit) in [
        ("[[voice]]\n".repeat(65), "64"),
        (format!("[[voice]]\nnotes = '{chord}'"), "16"),
    ] {
        let problem = &problems(&[("sounds/a.toml", &recipe)])[0];
        assert_says(&format!("{} {}", problem.message, problem.remedy), limit);
    }
}

#[test]
fn colours_and_easings_are_limited() {
    let mixed = format!("{}ink{}", "mix(".repeat(40), ", ink)".repeat(40));
    let colours = format!("linear({})", ["ink"; 1100].join(","));
    let points = format!("linear({})", ["0"; 1100].join(","));
    for (keys, limit) in [
        (format!("fill = '{mixed}'"), "32"),
        (format!("fill = '{colours}'"), "1024"),
        (format!("x = {{ to = 1, ease = '{points}' }}"), "1024"),
    ] {
        assert_says(&fault_of(&format!("[[layer]]\ncircle = 9\n{keys}")), limit);
    }
}

#[test]
fn the_images_of_a_pack_are_limited_in_all() {
    let mut png = Cursor::new(Vec::new());
    let blank = image::GrayImage::new(4096, 4096);
    blank.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut files = files(&[]);
    (0..17).for_each(|index| files.insert(&format!("images/{index}.png"), png.get_ref()));
    assert_says(&refusal(files), "past 1024 MB");
}
