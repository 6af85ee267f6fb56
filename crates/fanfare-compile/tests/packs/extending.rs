use std::fs;
use std::path::Path;

use fanfare_compile::{compile, load};
use fanfare_core::display::Paint;
use fanfare_core::pack::data;
use fanfare_core::settings::SettingsChange;
use serde_json::json;

use crate::support::*;

const WIN: &str = r#"layer = [{ circle = 9, fill = "accent" }, { text = "{t.hello}" }]"#;

fn write(folder: &Path, entries: &[(&str, &[u8])]) {
    for (path, bytes) in entries {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
}

fn original(folder: &Path) {
    let moment = format!("{HEAD}{WIN}");
    let files = files(&[
        ("moments/win.toml", &moment),
        ("strings/en.toml", "hello = \"Héllo {name}\""),
    ]);
    write(folder, &files.iter().collect::<Vec<_>>());
}

#[test]
fn a_pack_overrides_the_theme_and_strings_of_the_one_it_extends() {
    let root = tempfile::tempdir().unwrap();
    original(&root.path().join("original"));
    let manifest = b"format = 1\nextends = \"../original\"\npalette.accent = \"#00FF00\"";
    write(
        &root.path().join("skin"),
        &[
            ("pack.toml", manifest),
            ("strings/de.toml", b"hello = \"Hallo {name}\""),
        ],
    );
    let mut engine = started(&load(root.path().join("skin")).unwrap(), json!({}));
    let Paint::Solid(color) = shapes(engine.frame())[0].paint else {
        panic!()
    };
    assert_eq!([color.r, color.g], [0.0, 1.0]);
    assert_eq!(text_at(&engine, 0), ["Héllo Ada"]);
    engine.input(ms(10), SettingsChange::new().locale("de-AT"));
    assert_eq!(text_at(&engine, 10), ["Hallo Ada"]);
}

#[test]
fn packs_that_extend_each_other_are_refused() {
    let root = tempfile::tempdir().unwrap();
    write(
        root.path(),
        &[
            ("a/pack.toml", b"format = 1\nextends = \"../b\""),
            ("b/pack.toml", b"format = 1\nextends = \"../a\""),
        ],
    );
    assert!(
        load(root.path().join("a"))
            .unwrap_err()
            .to_string()
            .contains("in a circle")
    );
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let text = "# A comment\n\nhello = \"\"\"\nHéllo\n{name}\"\"\"\n";
    let utf16: Vec<u8> = [0xfeff]
        .into_iter()
        .chain(text.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        utf16,
    ] {
        let mut files = files(&[("moments/win.toml", &format!("{HEAD}{WIN}"))]);
        files.insert("strings\\en.toml", saved);
        assert_eq!(
            text_at(&started(&compile(files).unwrap(), json!({})), 0),
            ["Héllo\nAda"]
        );
    }
}

#[test]
#[cfg(unix)]
fn a_link_cannot_lead_outside_the_pack() {
    let root = tempfile::tempdir().unwrap();
    original(&root.path().join("pack"));
    write(root.path(), &[("outside.toml", b"a = \"b\"")]);
    std::os::unix::fs::symlink(
        root.path().join("outside.toml"),
        root.path().join("pack/strings/fr.toml"),
    )
    .unwrap();
    assert!(
        load(root.path().join("pack"))
            .unwrap_err()
            .to_string()
            .contains("leads outside the pack")
    );
}

#[test]
fn a_pack_carries_only_the_inherited_sounds_and_fonts_that_it_uses() {
    let pack = pack_of("sound = [{ play = \"pop\" }]");
    assert_eq!(data(&pack).sounds.keys().collect::<Vec<_>>(), ["pop"]);
    assert_eq!(data(&pack).fonts.keys().collect::<Vec<_>>(), ["nunito"]);
    assert_eq!(
        data(&pack).licenses.keys().collect::<Vec<_>>(),
        ["fonts/nunito.LICENSE"]
    );
}
