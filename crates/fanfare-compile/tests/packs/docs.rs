use fanfare_compile::{Files, compile, reference};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");

#[test]
fn the_reference_is_up_to_date() {
    let path = format!("{DOCS}/reference.md");
    if std::env::var_os("FANFARE_WRITE_DOCS").is_some() {
        std::fs::write(&path, reference()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == reference(), "run `cargo xtask docs`");
}

#[test]
fn the_files_shown_in_the_format_page_make_a_pack() {
    let page = std::fs::read_to_string(format!("{DOCS}/format.md")).unwrap();
    let blocks = page
        .split("```toml")
        .skip(1)
        .filter_map(|block| block.split("```").next());
    let named = blocks.filter_map(|block| block.trim_start().strip_prefix("# ")?.split_once('\n'));
    let files: Files = named
        .map(|(path, text)| (path.trim(), text))
        .chain([("pack.toml", "format = 1")])
        .collect();
    let pack = compile(files).unwrap();
    assert_eq!(
        fanfare_core::pack::data(&pack).examples[0].name,
        "landslide"
    );
}
