use fanfare_compile::{Contents, Examples, compile, compile_parts, trim};
use fanfare_core::bundle::BundleError;
use fanfare_core::engine::Engine;
use fanfare_core::pack::{Pack, data};
use fanfare_core::preview;
use fanfare_core::script::{Playback, Script};
use serde_json::json;

use crate::imports::{ART, colors, images, sent};
use crate::support::*;

const IMAGES: [&str; 6] = ["a", "b", "frame-large", "frame-small", "level-1", "level-x"];

fn only(pack: &Pack, moments: &[&str]) -> Vec<u8> {
    let contents = Contents {
        only: moments.iter().map(|name| (*name).to_owned()).collect(),
        ..Contents::default()
    };
    trim(pack, &contents).unwrap().to_bundle()
}

#[test]
fn a_bundle_keeps_each_image_that_a_fact_can_lead_to_and_no_other() {
    let part = "params.art = { type = 'image', default = 'b' }\nlayer = [{ image = '{art}' }]";
    for (layer, wanted) in [
        ("circle = 9", ""),
        ("image = 'a'", "a"),
        ("image = 'a', when = false", ""),
        ("image = 'frame-{size}'", "frame-large frame-small"),
        ("image = 'level-{big + 1}'", "level-1"),
        ("image = 'level-{name}'", "level-1 level-x"),
        (
            "image = '{name}'",
            "a b frame-large frame-small level-1 level-x",
        ),
        (
            "image = '{lower(name)}'",
            "a b frame-large frame-small level-1 level-x",
        ),
        ("image = '{it}', repeat = ['a', 'b']", "a b"),
        (
            "image = 'level-{it}', repeat = 'friends'",
            "level-1 level-x",
        ),
        (
            "image = '{own}', let.own = \"lucky ? 'a' : 'level-x'\"",
            "a level-x",
        ),
        ("use = 'art'", "b"),
        (
            "use = 'art', with.art = 'frame-{size}'",
            "frame-large frame-small",
        ),
    ] {
        let moment = format!("{HEAD}layer = [{{ {layer} }}]");
        let mut files = files(&[("moments/win.toml", &moment), ("parts/art.toml", part)]);
        for name in IMAGES {
            files.insert(&format!("images/{name}.svg"), ART);
        }
        files.insert("examples/images/stand-in.svg", ART);
        let pack = Pack::from_bundle(&only(&compile(files).unwrap(), &[])).unwrap();
        let kept = Vec::from_iter(data(&pack).images.keys().cloned());
        assert_eq!(kept.join(" "), wanted, "{layer}");
    }
}

fn presets() -> Pack {
    let response =
        |on: &str, body: &str| format!("rule = {{ on = '{on}', level = 'response' }}\n{body}");
    compile(files(&[
        ("facts/pop.toml", ""),
        ("facts/say.toml", ""),
        ("images/a.svg", ART),
        ("images/a.LICENSE", "Free"),
        ("sounds/spare.toml", "[[voice]]"),
        ("moments/pop.toml", &response("pop", "example = {}\nlayer = [{ use = 'confetti' }, { glow = 99 }]\nsound = [{ play = 'pop' }]")),
        ("moments/say.toml", &response("say", "example = {}\nlayer = [{ text = 'Hi', font = 'display', mask = 'm' }, { id = 'm', image = 'a' }]")),
        ("moments/win.toml", &format!("{HEAD}example = {{}}\nlayer = [{{ play = 'pop' }}, {{ use = 'sparks' }}]")),
    ]))
    .unwrap()
}

#[test]
fn a_response_without_words_ships_no_font_badge_or_example() {
    let bundle = only(&presets(), &["pop"]);
    let pack = Pack::from_bundle(&bundle).unwrap();
    let pack = data(&pack);
    assert!(pack.fonts.is_empty() && pack.images.is_empty() && pack.licenses.is_empty());
    assert!(pack.examples.is_empty() && pack.haptics.is_empty());
    assert_eq!(Vec::from_iter(pack.sounds.keys()), ["pop"]);
    assert_eq!(
        (pack.facts.len(), pack.compositions.len(), pack.lights.len()),
        (1, 2, 1)
    );
    assert!(bundle.len() < 15_000, "{}", bundle.len());
}

#[test]
fn bundles_of_single_moments_join_in_any_order_and_play_as_the_whole_does() {
    let whole = presets();
    let script = r#"{"at":0,"do":"fact","kind":"pop","data":{}} {"at":5,"do":"fact","kind":"say","data":{}}
        {"at":9,"do":"fact","kind":"win","data":{}} {"at":20,"do":"fact","kind":"win","data":{}} {"at":90,"do":"look"}"#;
    let script = Script::parse(script.replace("} {", "}\n{")).unwrap();
    let events = |pack: &Pack| json!(Playback::new(Engine::new(pack), &script).trace().events);
    for order in [["pop", "say", "win", "pop"], ["win", "win", "say", "pop"]] {
        let joined = Pack::from_bundles(&order.map(|name| only(&whole, &[name]))).unwrap();
        assert_eq!(events(&joined), events(&whole));
        assert_eq!(joined.licenses().count(), 3);
    }
    let strangers = [only(&whole, &["pop"]), only(&pack_of(""), &["win"])];
    assert_eq!(
        Pack::from_bundles(&strangers).err(),
        Some(BundleError::Unrelated)
    );
}

#[test]
fn examples_are_kept_on_request() {
    let example = "backdrop = 'board'\ninput = [{ do = 'fact', kind = 'win', data = {} }]";
    let extra = [
        ("moments/win.toml", HEAD),
        ("examples/one.toml", example),
        ("examples/images/board.svg", ART),
    ];
    let pack = compile(files(&extra)).unwrap();
    for (examples, wanted) in [
        (Examples::None, (0, 0)),
        (Examples::Scripts, (1, 0)),
        (Examples::WithPictures, (1, 1)),
    ] {
        let pack = trim(
            &pack,
            &Contents {
                examples,
                ..Contents::default()
            },
        )
        .unwrap();
        assert_eq!(
            (data(&pack).examples.len(), data(&pack).images.len()),
            wanted
        );
    }
}

#[test]
fn a_part_plays_alone_with_its_example_and_the_values_given() {
    let part = "group = 'impact'\nexample.art = 'a'\n[params]\nlabel = 'text' # its words\nart = 'image'\n\
                color = { type = 'color', default = '#f00' }\n\
                [[layer]]\ncircle = { from = 1, to = 9, for = '300ms' }\nfill = '{color}'\n\
                [[layer]]\ntext = '{label}'\n[[layer]]\nimage = '{art}'";
    let endless = "group = 'screen'\nlayer = [{ circle = 9, rotate = { rate = 9 } }]";
    let extra = [
        ("parts/hit.toml", part),
        ("parts/spin.toml", endless),
        ("images/a.svg", ART),
    ];
    let mut alone = files(&extra);
    alone.insert("parts/other.toml", "layer = [{ cirlce = 9 }]");
    let pack = compile_parts(alone, &["hit".to_owned()]).unwrap();
    assert_eq!(
        preview::find(&pack, "hit").unwrap().params[0].about,
        "its words"
    );
    let with = |values: serde_json::Value| {
        preview::with_part(&pack, "hit", values.as_object().unwrap().clone())
    };
    let shown = with(json!({ "color": "#00f" })).unwrap();
    let input: serde_json::Value = serde_json::from_str(&data(&shown).examples[0].script).unwrap();
    let engine = sent(&shown, "parts/hit", input["data"].clone());
    assert_eq!(colors(&engine), [[0.0, 0.0, 1.0]]);
    assert_eq!(
        (images(&engine), text_at(&engine, 1)),
        (vec!["a".to_owned()], vec!["label".to_owned()])
    );
    assert!(
        with(json!({ "colour": "red" }))
            .unwrap_err()
            .to_string()
            .contains("`color`?")
    );

    let gallery = preview::with_grouped_parts(&compile(files(&extra)).unwrap());
    let lengths = data(&gallery).examples.iter().map(|example| {
        let script = Script::parse(&example.script).unwrap();
        (
            &*example.name,
            Playback::new(Engine::new(&gallery), &script)
                .trace()
                .settled
                .as_millis(),
        )
    });
    let holds = data(&gallery).examples.iter().map(|example| example.length);
    assert_eq!(holds.collect::<Vec<_>>(), [Some(1300.0), None]);
    assert_eq!(
        lengths.collect::<Vec<_>>(),
        [("parts/hit", 300), ("parts/spin", 2000)]
    );
}
