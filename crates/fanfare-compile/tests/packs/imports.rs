use std::fs;

use fanfare_compile::{PackError, load};
use fanfare_core::display::{Op, Paint};
use fanfare_core::engine::Engine;
use fanfare_core::fact::Fact;
use fanfare_core::frame::display_list;
use fanfare_core::pack::{Pack, data};
use fanfare_core::settings::SettingsChange;
use fanfare_core::time::Time;
use serde_json::{Value, json};

use crate::support::*;

pub const ART: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8"/></svg>"#;
pub const RED: [f32; 3] = [1.0, 0.0, 0.0];
pub const GREEN: [f32; 3] = [0.0, 1.0, 0.0];
pub const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

/// A library whose `accent` is red.
const KIT: &[(&str, &str)] = &[
    (
        "kit/pack.toml",
        "format = 1\npalette = { accent = '#f00', glow = 'accent' }\nhigh_contrast.glow = '#00f'\n\
         fonts.body = 'lilita-one'\nhaptics.buzz = [{ for = '9ms' }]\nchannels.toast.mode = 'queue'",
    ),
    ("kit/strings/en.toml", "cheer = 'Hooray'"),
    ("kit/images/coin.svg", ART),
    ("kit/images/gem.svg", ART),
    ("kit/sounds/ping.toml", "[[voice]]\nplay = 'pop'"),
    (
        "kit/facts/hit.toml",
        "fields = { tint = { type = 'color', default = 'glow' }, art = 'image?' }",
    ),
    (
        "kit/moments/hit.toml",
        "rule = { on = 'hit', weight = 900 }\nresult.headline = '{t.cheer}'\nexample = {}\n\
         layer = [{ id = 'ring', circle = 9, fill = '{tint}' }, { image = '{art}' }, { text = '{t.cheer}' }]\n\
         sound = [{ play = 'ping' }]\nhaptic = [{ play = 'buzz' }]",
    ),
    (
        "kit/moments/echo.toml",
        "rule = { on = 'hit', when = 'false', channel = 'toast' }\nresult.headline = 'Echo'\n\
         layer = [{ play = 'hit' }]",
    ),
    (
        "kit/parts/dot.toml",
        "[params]\ncolor = { type = 'color', default = 'accent' }\nart = { type = 'image', default = 'coin' }\nsize = 9\n\
         [[layer]]\nid = 'dot'\ncircle = 'size'\nfill = 'mix({color}, {color})/100%'\n\
         [[layer]]\ncircle = 3\nfill = 'glow'\n[[layer]]\nimage = '{art}'\n[[sound]]\nplay = 'ping'",
    ),
    (
        "kit/parts/dots.toml",
        "params.all = { type = 'list', of = { tint = 'color', rim = { type = 'color', default = 'glow' } } }\n\
         layer = [{ repeat = 'all', circle = 9, fill = '{it.tint}' }, { repeat = 'all', circle = 9, fill = '{it.rim}' }]",
    ),
    ("kit/parts/unused.toml", "this is not TOML"),
    ("kit/images/unused.png", "nor is this a PNG"),
];

/// A game whose `accent` is green, which imports the kit, and shows `body` on the fact `win`.
pub fn try_game(manifest: &str, body: &str, extra: &[(&str, &str)]) -> Result<Pack, PackError> {
    let root = tempfile::tempdir().unwrap();
    let manifest = format!("format = 1\nimports = ['../kit']\npalette.accent = '#0f0'\n{manifest}");
    let moment = format!("{HEAD}{body}");
    let own = [
        ("game/pack.toml", manifest.as_str()),
        ("game/facts/win.toml", "fields.name = 'text?'"),
        ("game/moments/win.toml", &moment),
        ("game/images/coin.svg", ART),
    ];
    // The kit's moments can name any of its images.
    let is_meant =
        |(path, _): &&(&str, &str)| !path.ends_with(".png") || !manifest.contains("kit/");
    for (path, text) in KIT.iter().filter(is_meant).chain(&own).chain(extra) {
        fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), text).unwrap();
    }
    load(root.path().join("game"))
}

/// As a game has it: from its bundle.
pub fn game(manifest: &str, body: &str, extra: &[(&str, &str)]) -> Pack {
    let pack = try_game(manifest, body, extra).unwrap();
    let pack = fanfare_compile::trim(&pack, &Default::default()).unwrap();
    Pack::from_bundle(&pack.to_bundle()).unwrap()
}

/// Its one fault, as "file:line cause | remedy".
pub fn fault(manifest: &str, body: &str, extra: &[(&str, &str)]) -> String {
    let error = try_game(manifest, body, extra).unwrap_err();
    let [problem] = error.problems() else {
        panic!("{error}");
    };
    let file = problem.file.rsplit('/').next().unwrap();
    format!(
        "{file}:{} {} | {}",
        problem.line, problem.message, problem.remedy
    )
}

pub fn sent(pack: &Pack, kind: &str, fields: Value) -> Engine {
    let mut engine = Engine::new(pack);
    engine.send(Time::ZERO, Fact::new(kind, &fields)).unwrap();
    engine
}

pub fn colors(engine: &Engine) -> Vec<[f32; 3]> {
    let solid = |paint| match paint {
        Paint::Solid(color) => [color.r, color.g, color.b],
        _ => panic!("a gradient"),
    };
    let shapes = shapes(&frame_at(engine, 1)).into_iter();
    shapes.map(|shape| solid(shape.paint)).collect()
}

/// The name of each, and of a slot with a question mark.
pub fn images(engine: &Engine) -> Vec<String> {
    let name = |op: &Op| match op {
        Op::Drawing(_, how) => Some(how.name.to_string()),
        Op::Raster(how) => Some(format!("{}?", how.name)),
        _ => None,
    };
    let frame = frame_at(engine, 1);
    display_list(&frame).ops.iter().filter_map(name).collect()
}

fn keys<T>(map: &std::collections::BTreeMap<String, T>) -> Vec<&str> {
    map.keys().map(String::as_str).collect()
}

#[test]
fn an_imported_part_keeps_its_theme_and_costs_only_what_it_uses() {
    let pack = game("", "layer = [{ use = 'kit/dot' }]", &[]);
    let engine = sent(&pack, "win", json!({}));
    assert_eq!(colors(&engine), [RED, RED]);
    assert_eq!(images(&engine), ["kit/coin"]);
    assert_eq!(cues(&engine), ["kit/ping@0"]);
    assert_eq!(keys(&data(&pack).images), ["kit/coin"]);
    assert_eq!(keys(&data(&pack).sounds), ["kit/ping", "kit/pop"]);
    assert!(fault("", "layer = [{ use = 'kit/unused' }]", &[]).starts_with("unused.toml:1 "));
}

#[test]
fn what_the_importer_passes_means_the_importers() {
    let body = "let.art = \"'coin'\"\nlayer = [{ use = 'kit/dot', with = { color = 'accent', art = '{name ?? art}' } },\
                { use = 'kit/dots', with.all = [{ tint = 'accent' }, { tint = 'kit/accent/100%' }] }]";
    let pack = game("", body, &[]);
    let engine = sent(&pack, "win", json!({}));
    assert_eq!(colors(&engine), [GREEN, RED, GREEN, RED, RED, RED]);
    assert_eq!(images(&engine), ["coin"]);
    assert_eq!(
        images(&sent(&pack, "win", json!({ "name": "gem" }))),
        ["gem?"]
    );
}

#[test]
fn a_tag_means_the_pack_that_wrote_it_wherever_it_is_shown() {
    let part = "params = { words = 'text', color = 'color' }\nlet.own = \"'[icon=gem]'\"\n\
                layer = [{ rich = true, text = '{words}{own}[color={color}]b[/][color=accent]c[/]' }]";
    let body = "layer = [{ use = 'kit/say', with = { words = '[icon=coin][color=accent]a[/]', color = 'accent' } }]";
    let pack = game("", body, &[("kit/parts/say.toml", part)]);
    assert_eq!(keys(&data(&pack).images), ["coin", "kit/gem"]);
    let frame = frame_at(&sent(&pack, "win", json!({})), 1);
    let shown = format!("{:?}", display_list(&frame).ops);
    let count = |text: &str| shown.matches(text).count();
    assert_eq!([count("\"coin\""), count("\"kit/gem\"")], [1, 1], "{shown}");
    let fills = ["r: 0.0, g: 1.0, b: 0.0", "r: 1.0, g: 0.0, b: 0.0"];
    assert_eq!(fills.map(count), [2, 1], "{shown}");
}

#[test]
fn a_facts_names_mean_the_included_moments_pack_and_then_the_games() {
    let sword = ("game/images/sword.svg", ART);
    let pack = game("include = ['kit/hit']", "", &[sword]);
    let engine = sent(&pack, "hit", json!({ "tint": "accent" }));
    assert_eq!(colors(&engine), [RED]);
    assert_eq!(text_at(&engine, 1), ["Hooray"]);
    for (art, shown) in [("coin", "kit/coin"), ("sword", "sword"), ("face", "face?")] {
        assert_eq!(images(&sent(&pack, "hit", json!({ "art": art }))), [shown]);
    }
    assert_eq!(keys(&data(&pack).fonts), ["lilita-one", "nunito"]);
    assert_eq!(keys(&data(&pack).haptics), ["kit/buzz"]);
    let mut engine = sent(&pack, "hit", json!({}));
    engine.input(ms(0), SettingsChange::new().high_contrast(true));
    assert_eq!(colors(&engine), [BLUE]);
}

#[test]
fn the_importer_overrides_colours_strings_fonts_and_files() {
    let manifest =
        "include = ['kit/hit']\npalette.'kit/accent' = 'accent'\nfonts.'kit/body' = 'nunito'";
    let extra = [
        ("game/strings/de.toml", "'kit/cheer' = 'Hurra'"),
        ("game/sounds/kit/ping.toml", "[[voice]]"),
    ];
    let pack = game(manifest, "", &extra);
    let mut engine = sent(&pack, "hit", json!({}));
    engine.input(ms(0), SettingsChange::new().locale("de"));
    assert_eq!(colors(&engine), [GREEN]);
    assert_eq!(text_at(&engine, 1), ["Hurra"]);
    assert_eq!(keys(&data(&pack).fonts), ["nunito"]);
    assert_eq!(keys(&data(&pack).sounds), ["kit/ping"]);
}

#[test]
fn an_svg_takes_its_own_packs_colours_and_follows_overrides() {
    let art = ART.replace(
        "<rect",
        "<rect style='--palette-glow: white' fill='var(--palette-glow, #888)'",
    );
    let extra = [("kit/images/gem.svg", art.as_str())];
    for (manifest, wanted) in [("", RED), ("palette.'kit/accent' = '#00f'", BLUE)] {
        let pack = game(manifest, "layer = [{ image = 'kit/gem' }]", &extra);
        let stored = serde_json::to_string(&data(&pack).images["kit/gem"]).unwrap();
        let [r, g, b] = wanted;
        assert!(
            stored.contains(&format!(r#""r":{r:?},"g":{g:?},"b":{b:?}"#)),
            "{stored}"
        );
    }
    let misspelt = ART.replace("<rect", "<rect fill='var(--palette-acent, red)'");
    assert_eq!(
        fault("", "", &[("game/images/coin.svg", &misspelt)]),
        "coin.svg:0 line 1: unknown colour `acent` | did you mean `accent`?"
    );
}

#[test]
fn a_moment_that_is_only_played_is_never_earned_and_takes_no_fact() {
    let own = ("game/facts/hit.toml", "fields = {}");
    let pack = game(
        "# kit/",
        "layer = [{ play = 'kit/hit', with.tint = 'accent' }]",
        &[own],
    );
    assert_eq!(colors(&sent(&pack, "win", json!({}))), [GREEN]);
    assert!(colors(&sent(&pack, "hit", json!({}))).is_empty());
    let heard = data(&pack).heard_facts().map(|(_, kind)| &*kind.name);
    assert_eq!(heard.collect::<Vec<_>>(), ["hit", "win"]);
}

#[test]
fn imported_weights_rank_below_the_games_until_it_gives_one() {
    let own = "rule = { on = 'kit/hit', weight = -3 }\nresult.headline = 'Ours'\nexample = {}\n\
               layer = [{ circle = 9, fill = '{tint}' }]";
    let extra = [("game/moments/ours.toml", own)];
    let mut engine = sent(&game("include = ['kit/*']", "", &extra), "hit", json!({}));
    assert_eq!(colors(&engine), [RED]);
    assert_eq!(engine.announcement(), Some("Ours"));
    engine.send(ms(10), Fact::new("win", &json!({}))).unwrap();
    assert_eq!(engine.announcement(), Some("Won"));

    let manifest = "include = ['kit/*']\noverride.moments.'kit/hit'.rule.weight = 1";
    let engine = sent(&game(manifest, "", &extra), "hit", json!({}));
    assert_eq!(engine.announcement(), Some("Hooray"));
}

#[test]
fn each_packs_channels_are_its_own() {
    let pack = game(
        "include = ['kit/echo']\nchannels.toast.mode = 'stack'",
        "",
        &[],
    );
    let channels = data(&pack).policy.channels.iter();
    let channels: Vec<_> = channels.map(|it| (&*it.name, it.max)).collect();
    assert_eq!(channels, [("kit/toast", 1), ("toast", 3)]);
    assert_eq!(data(&pack).moments[0].channel, "kit/toast");
}

#[test]
fn imports_of_imports_keep_apart() {
    let extra = [
        (
            "ui/pack.toml",
            "format = 1\nimports = ['../kit']\npalette.'kit/glow' = '#00f'\npalette.accent = '#000'",
        ),
        (
            "ui/parts/pair.toml",
            "params.color = 'color'\nlayer = [{ use = 'kit/dot', with.color = '{color}' }]",
        ),
        (
            "game/pack.toml",
            "format = 1\nimports = ['../kit', { pack = '../ui', as = 'menus' }]\npalette.accent = '#0f0'",
        ),
    ];
    let body = "layer = [{ use = 'menus/pair', with.color = 'accent' }, { use = 'kit/dot' }]";
    let engine = sent(&game("", body, &extra), "win", json!({}));
    assert_eq!(colors(&engine), [GREEN, BLUE, RED, RED]);
    assert_eq!(images(&engine), ["menus/kit/coin", "kit/coin"]);
}

#[test]
fn faults_of_imports_give_their_line_and_a_remedy() {
    let with_imports = |list: &str| {
        let manifest = format!("format = 1\nimports = {list}");
        fault(
            "",
            "layer = [{ use = 'kit/dot' }]",
            &[("game/pack.toml", &manifest)],
        )
    };
    let circle = ("kit/pack.toml", "format = 1\n\nimports = '../game'");
    let taken = ("game/facts/hit.toml", "");
    let string = ("game/strings/en.toml", "'kit/cheers' = ''");
    let many = (0..65).map(|n| format!("{{ pack = 'base', as = 'a{n}' }}"));
    let many = format!("[{}]", many.collect::<Vec<_>>().join(", "));
    for (fault, start, end) in [
        (
            with_imports("['carft']"),
            "pack.toml:2 there is no built-in pack `carft`",
            "`craft`?",
        ),
        (with_imports("['kit']"), "pack.toml:2", "write \"../kit\""),
        (
            with_imports("['craft', { pack = '../kit', as = 'craft' }]"),
            "pack.toml:2 two imports",
            "\"menus\" }",
        ),
        (
            with_imports("[{ pack = '../kit', as = 'my kit' }]"),
            "pack.toml:2 `my kit` cannot",
            "\"menus\" }",
        ),
        (
            with_imports(&many),
            "pack.toml:2",
            "limit of 64 | import fewer packs",
        ),
        (
            fault("", "", &[circle]),
            "pack.toml:2 packs import each other in a circle: game → kit → game",
            "own",
        ),
        (
            fault("include = ['kit/hit']", "", &[taken]),
            "pack.toml:4 two packs take the fact `hit`",
            "facts/kit/hit.toml, where it replaces that one",
        ),
        (
            fault("include = ['kit/hti']", "", &[]),
            "pack.toml:4 there is no moment",
            "`kit/hit`?",
        ),
        (
            fault("include = ['craft/fine']", "", &[]),
            "pack.toml:4 `craft` is not",
            "[\"craft\"]",
        ),
        (
            fault("palette.'kit/glwo' = '#fff'", "", &[]),
            "pack.toml:4 there is no colour",
            "`kit/glow`?",
        ),
        (
            fault("", "", &[string]),
            "en.toml:1 there is no string",
            "`kit/cheer`?",
        ),
        (
            fault("", "layer = [{ use = 'dot' }]", &[]),
            "win.toml:5 there is no part",
            "`kit/dot`?",
        ),
        (
            fault("", "layer = [{ use = 'craft/card' }]", &[]),
            "win.toml:5",
            "[\"craft\"]` to pack.toml",
        ),
        (
            fault("", "sound = [{ play = 'ping' }]", &[]),
            "win.toml:5 there is no sound",
            "`kit/ping`?",
        ),
    ] {
        assert!(fault.starts_with(start) && fault.ends_with(end), "{fault}");
    }
}
