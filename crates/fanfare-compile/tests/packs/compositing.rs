use fanfare_compile::compile;
use fanfare_core::display::{Blend, DisplayList, Effect, Group, Op};
use fanfare_core::frame::display_list;
use fanfare_core::pack::Pack;
use fanfare_core::style::Color;
use serde_json::json;

use crate::support::{HEAD, fault_of, files, frame_at, pack_of, problems, started};

fn list_at(body: &str, milliseconds: u32) -> DisplayList {
    display_list(&frame_at(&started(&pack_of(body), json!({})), milliseconds)).clone()
}

/// The list as text: each group with what it holds, and each shape by its place there.
fn sketch(list: &DisplayList) -> String {
    fn within(list: &DisplayList, range: std::ops::Range<usize>) -> String {
        let ops = list.children(range).map(|child| {
            let inside = within(list, child.inside);
            let place = child.op.place().map_or(String::new(), |place| {
                let at = place.transform.translation().round();
                format!("{},{}*{}", at.x + 0.0, at.y + 0.0, place.opacity)
            });
            match child.op {
                Op::Group(Group::Isolated(_), _) => format!("{place}({inside})"),
                Op::Group(Group::Mask { is_inverted: true }, _) => format!("unmask({inside})"),
                Op::Group(Group::Mask { .. }, _) => format!("mask({inside})"),
                Op::Group(Group::Clip(..), _) => format!("clip({inside})"),
                Op::Drawing(..) => "image".to_owned(),
                _ => place,
            }
        });
        ops.collect::<Vec<_>>().join(" ")
    }
    within(list, 0..list.ops.len())
}

#[test]
fn an_isolated_layer_takes_the_opacity_of_what_it_holds() {
    let pair = |keys| {
        let layers = format!(
            "layer = [{{ id = 'pair', opacity = 0.5, {keys} }}, {{ parent = 'pair', rect = 9, x = 5 }}]"
        );
        sketch(&list_at(&layers, 0))
    };
    assert_eq!(pair("isolate = false"), "965,540*0.5");
    assert_eq!(pair("isolate = true"), "960,540*0.5(5,0*1)");
}

#[test]
fn a_mask_moves_with_its_own_parents_and_is_not_drawn() {
    let layers = "layer = [
        { id = 'all', opacity = 0.5 },
        { parent = 'all', rect = 400, x = 100, mask = 'hole', invert_mask = true },
        { parent = 'all', id = 'arm', y = { from = 0, to = 100, for = '1s', ease = 'linear' }, opacity = 0.5 },
        { parent = 'arm', id = 'hole', circle = 50, x = 10 },
    ]";
    assert_eq!(
        sketch(&list_at(layers, 300)),
        "1060,540*0.5(0,0*1 unmask(-90,30*0.5))"
    );
}

#[test]
fn each_copy_has_its_own_mask_and_an_absent_mask_hides() {
    let layers = "layer = [
        { id = 'seat', repeat = 2, row = 200 },
        { parent = 'seat', id = 'hole', circle = 50, y = 7, when = 'index == 1' },
        { parent = 'seat', rect = 90, mask = 'hole' },
    ]";
    assert_eq!(
        sketch(&list_at(layers, 0)),
        "860,540*1(0,0*1 mask()) 1060,540*1(0,0*1 mask(0,7*1))"
    );
}

#[test]
fn a_mask_can_be_a_child_that_repeats_and_is_masked_itself() {
    let layers = "layer = [
        { id = 'card', rect = 400, mask = 'slat' },
        { parent = 'card', id = 'slat', rect = 20, repeat = 2, row = 40, mask = 'spot' },
        { id = 'spot', circle = 9, anchor = 'stage', x = 960, y = 500 },
    ]";
    assert_eq!(
        sketch(&list_at(layers, 0)),
        "960,540*1(0,0*1 mask(-20,0*1(0,0*1 mask(20,-40*1)) 20,0*1(0,0*1 mask(-20,-40*1))))"
    );
}

#[test]
fn what_stands_on_the_stage_stays_there_inside_a_picture() {
    let layers = "layer = [
        { id = 'group', x = 300, scale = 2, rotate = 30, isolate = true },
        { parent = 'group', rect = 9, anchor = 'stage', x = 40, y = 50 },
    ]";
    let list = list_at(layers, 0);
    let at = list.items().next().unwrap().transform.translation().round();
    assert_eq!((at.x, at.y), (40.0, 50.0));
}

#[test]
fn the_numbers_and_colours_of_effects_move() {
    let over = "for = '1s', ease = 'linear'";
    let layers = format!(
        "[[layer]]
        rect = 9
        effects = [
            {{ blur = {{ from = 0, to = 10, {over} }} }},
            {{ saturate = 0, when = 'lucky' }},
            {{ outline = 3, color = {{ from = 'black', to = 'white', {over} }} }},
        ]"
    );
    let outline = |color| Effect::Outline { width: 3.0, color };
    let black = Color {
        a: 1.0,
        ..Color::CLEAR
    };
    assert_eq!(list_at(&layers, 0).effects, [outline(black)]);
    assert_eq!(
        list_at(&layers, 500).effects,
        [Effect::Blur(5.0), outline(black.mix(Color::WHITE, 0.5))]
    );
}

#[test]
fn every_effect_takes_its_defaults_and_its_limits() {
    let layers = "[[layer]]
        rect = 9
        effects = [
            { blur = 1e9 }, { tint = 'accent' }, { flash = 'white' }, { outline = 1e9 },
            { dissolve = 1e9, burn = 'accent' }, { saturate = 1e9 }, { shadow = 1e9 },
            { bloom = 1e9 }, { pixelate = 1e9 }, { split = 1e9 }, { ripple = 1e9 },
        ]";
    Pack::from_bundle(&pack_of(layers).to_bundle()).unwrap();
    let effects = list_at(layers, 0).effects;
    assert_eq!(effects.len(), 11);
    assert_eq!(effects[0], Effect::Blur(Effect::LONGEST));
    assert!(
        effects
            .iter()
            .all(|one| one.reach() <= 4.0 * Effect::LONGEST)
    );
}

#[test]
fn blurred_light_still_adds() {
    let blend = |second: &str| {
        let layers = format!(
            "layer = [{{ id = 'a', glow = 90, effects = {{ blur = 4 }} }}, {{ parent = 'a', {second} }}]"
        );
        list_at(&layers, 0).ops[0].place().unwrap().blend
    };
    assert_eq!(blend("rays = 90"), Blend::Add);
    assert_eq!(blend("rect = 90"), Blend::Normal);
}

#[test]
fn an_images_shine_and_clip_can_follow_its_alpha() {
    let gem =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle r="4"/></svg>"#;
    let drawn = |follows: bool| {
        let moment = format!(
            "{HEAD}layer = [
                {{ id = 'gem', image = 'gem', clip = true, shine = 0, follow_alpha = {follows} }},
                {{ parent = 'gem', rect = 9, x = 3 }},
            ]"
        );
        let pack = compile(files(&[
            ("moments/win.toml", &moment),
            ("images/gem.svg", gem),
        ]));
        sketch(display_list(&frame_at(
            &started(&pack.unwrap(), json!({})),
            300,
        )))
    };
    assert_eq!(drawn(false), "image clip(963,540*1) 960,540*1");
    assert_eq!(
        drawn(true),
        "image 960,540*1(mask(image) 3,0*1) 960,540*1(mask(image) 0,0*1)"
    );
}

#[test]
fn what_could_never_be_drawn_is_refused_with_a_remedy() {
    let link = |id: usize| format!("{{ id = 'm{id}', rect = 9, mask = 'm{}' }},", id + 1);
    let chain = |length| {
        format!(
            "{} {{ id = 'm{length}' }}",
            (0..length).map(link).collect::<String>()
        )
    };
    let many = format!("{{ effects = [{}] }}", "{ blur = 1 },".repeat(17));
    for (layers, expected) in [
        (
            "{ id = 'hole' }, { mask = 'hoel' }",
            "no layer with the id `hoel` | did you mean `hole`",
        ),
        (
            "{ id = 'a', mask = 'a' }",
            "its own mask: a → a | name another",
        ),
        (
            "{ id = 'a' }, { parent = 'a', mask = 'a' }",
            "its own mask: a → a",
        ),
        (
            "{ id = 'a', mask = 'b' }, { id = 'b', mask = 'a' }",
            "its own mask: a → b → a",
        ),
        (&chain(5), "4 deep at most"),
        ("{ invert_mask = true }", "no mask to invert | add `mask`"),
        (
            "{ effects = [{ blurr = 2 }] }",
            "no effect `blurr` | did you mean `blur`",
        ),
        ("{ effects = ['blur'] }", "expected an effect"),
        (
            "{ effects = [{ blur = 2, tint = 'white' }] }",
            "two effects | give each",
        ),
        (&many, "16 effects at most"),
    ] {
        let fault = fault_of(&format!("layer = [{layers}]"));
        assert!(fault.contains(expected), "{fault}");
    }
    pack_of(&format!("layer = [{}]", chain(4)));
}

#[test]
fn masks_and_pictures_count_toward_the_limits() {
    let refusal = |layers: &str| {
        let moment = format!("{HEAD}example = {{}}\nlayer = [{layers}]");
        problems(&[("moments/win.toml", &moment)]).remove(0).message
    };
    let product =
        "{ id = 'dots', circle = 1, repeat = 900 }, { rect = 9, repeat = 900, mask = 'dots' }";
    assert!(refusal(product).contains("counts again for each layer"));
    let nest = |id| {
        format!(
            "{{ id = 'g{}', parent = 'g{id}', isolate = true }},",
            id + 1
        )
    };
    let nested: String = (0..200).map(nest).collect();
    assert!(refusal(&format!("{{ id = 'g0' }}, {nested}")).contains("nest 24 deep"));
}
