use fanfare_compile::{Files, compile, reference};
use fanfare_core::pack::data;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{DOCS}/{name}"))
        .unwrap()
        .replace("\r\n", "\n")
}

fn toml_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```toml\n")
        .skip(1)
        .filter_map(|block| block.split("```").next())
}

#[test]
fn the_reference_is_up_to_date() {
    if std::env::var_os("FANFARE_GENERATE").is_some() {
        std::fs::write(format!("{DOCS}/reference/keys.md"), reference()).unwrap();
    }
    assert!(
        page("reference/keys.md") == reference(),
        "run `cargo xtask generate`"
    );
}

#[test]
fn the_files_that_a_page_shows_make_a_pack_whose_examples_play() {
    for (name, examples) in [
        ("guides/format.md", 1),
        ("start/tutorial.md", 3),
        ("guides/recipes.md", 6),
        ("guides/text.md", 6),
    ] {
        let page = page(name);
        let named =
            toml_blocks(&page).filter_map(|block| block.strip_prefix("# ")?.split_once('\n'));
        let coin =
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle r='1'/></svg>";
        let files: Files = named
            .chain([("pack.toml", "format = 1"), ("images/coin.svg", coin)])
            .collect();
        assert_eq!(
            data(&compile(files).unwrap()).examples.len(),
            examples,
            "{name}"
        );
    }
}

#[test]
fn the_card_tally_takes_at_most_forty_lines() {
    let page = page("guides/recipes.md");
    let files = toml_blocks(&page).filter(|block| block.lines().next().unwrap().contains("/hand."));
    assert!((20..=40).contains(&files.flat_map(str::lines).count()));
}

#[test]
fn the_recipes_for_imports_make_one_pack() {
    let page = page("guides/imports.md");
    let mut files = std::collections::BTreeMap::<&str, String>::new();
    for (path, text) in toml_blocks(&page).flat_map(|it| it.strip_prefix("# ")?.split_once('\n')) {
        files.entry(path).or_default().push_str(text);
    }
    let art = page
        .split("```svg\n")
        .nth(1)
        .and_then(|rest| rest.split("```").next());
    files.insert("images/gem.svg", art.unwrap().to_owned());
    let pack = compile(files.into_iter().collect()).unwrap();
    let examples = data(&pack).examples.iter().map(|example| &example.name);
    assert_eq!(
        Vec::from_iter(examples),
        ["craft/fine", "party/ready", "win"]
    );
}

#[test]
fn the_reskin_recipe_replaces_every_font_and_a_sound() {
    let page = page("guides/recipes.md");
    let manifest = toml_blocks(&page)
        .find(|block| block.contains("extends"))
        .unwrap();
    let mut files = Files::from_iter([
        ("pack.toml", manifest),
        ("sounds/legendary-crack.toml", "[[voice]]"),
    ]);
    files.insert(
        "fonts/my-font.ttf",
        fanfare_packs::read("base", "fonts/lilita-one.ttf").unwrap(),
    );
    let pack = compile(files).unwrap();
    assert_eq!(data(&pack).fonts.keys().collect::<Vec<_>>(), ["my-font"]);
    assert!(data(&pack).sounds.contains_key("legendary-crack"));
}

#[test]
fn the_guide_to_adding_a_kind_shows_a_real_one() {
    let star = page("../crates/fanfare-core/src/timeline/kinds/star.rs");
    assert!(page("../CONTRIBUTING.md").contains(&format!("```rust\n{star}```")));
}

#[test]
fn the_recipes_for_feedback_and_channels_make_packs_that_do_what_they_say() {
    let pack_of = |name| {
        let page = page(name);
        let named = toml_blocks(&page).flat_map(|it| it.strip_prefix("# ")?.split_once('\n'));
        let files = [("pack.toml", "format = 1")].into_iter().chain(named);
        compile(files.collect()).unwrap()
    };
    let (feedback, channels) = (pack_of("guides/feedback.md"), pack_of("guides/channels.md"));
    assert!(data(&feedback).has_feedback() && data(&feedback).examples.len() == 3);
    assert_eq!(data(&channels).policy.channels[0].max, 3);
}

/// A fragment of a moment, in one that has all that such fragments name.
fn moment_around(fragment: &str) -> String {
    let head = "rule.on = 'sample'\nresult.headline = 'Sample'\nexample = {}";
    let mut moment: toml_edit::DocumentMut = head.parse().unwrap();
    let fragment: toml_edit::DocumentMut = fragment.parse().unwrap();
    let mut layer = toml_edit::Table::from_iter([("circle", 9)]);
    for (key, item) in fragment.iter() {
        match key {
            "when" => moment["rule"][key] = item.clone(),
            "headline" => moment["result"][key] = item.clone(),
            _ if item.is_value() => layer[key] = item.clone(),
            _ => moment[key] = item.clone(),
        }
    }
    moment["beats"]["reveal"] = "400ms".into();
    moment["beats"]["settle"] = "3s".into();
    format!("{moment}\n[[layer]]\n{layer}")
}

#[test]
fn each_fragment_of_a_moment_compiles() {
    let fact = "[fields]
        locked = false
        critical = false
        name = { type = 'text', default = 'Ada' }
        score = 7
        hand = { type = 'text', default = 'pair' }
        eligible = 4
        players = { type = 'list', of = 'text', default = [] }
        tally = { type = 'list', of = { votes = 'int' }, default = [{ votes = 4 }] }
        items = { type = 'list', of = { band = ['common'], critical = 'bool' }, default = [] }
        card = { type = 'record', of = { rank = 'text' }, default = { rank = 'ace' } }";
    let others = [
        ("pack.toml", "format = 1"),
        ("facts/sample.toml", fact),
        (
            "facts/craft.toml",
            "fields = { band = 'text', critical = false }",
        ),
        (
            "moments/common.toml",
            "rule.on = 'craft'\nresult.headline = 'Common'",
        ),
        ("parts/fine-reveal.toml", ""),
        ("strings/en.toml", "hand-pair = 'A pair'"),
        (
            "images/card.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'/>",
        ),
    ];
    let pages = ["format", "expressions", "sound"].map(|it| page(&format!("guides/{it}.md")));
    let blocks = pages.iter().flat_map(|page| toml_blocks(page));
    let is_fragment = |block: &&str| !block.starts_with("# ") && !block.contains("[[voice]]");
    let moments = Vec::from_iter(blocks.filter(is_fragment).map(moment_around));
    assert!(moments.len() >= 8);
    for moment in moments {
        let files = others
            .into_iter()
            .chain([("moments/sample.toml", &*moment)]);
        if let Err(fault) = compile(files.collect()) {
            panic!("{moment}\n{fault}");
        }
    }
}
