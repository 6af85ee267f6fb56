//! What the gallery and the colour picker need to know of a pack.

use fanfare_compile::edit::css;
use fanfare_core::pack::Example;
use fanfare_core::style::Ink;
use serde_json::{Value as Json, json};

use super::build::Build;
use super::project::slug;
use super::timeline::{Play, Take};

pub fn catalogue(build: &Build) -> Json {
    let data = build.data();
    let palette = &data.theme.palette;
    let swatch = |name: &String| {
        let ink = Ink::parse(name, &[palette]).ok()?;
        Some(json!({"name": name, "swatch": css(&ink)}))
    };
    json!({
        "examples": data.examples.iter().map(|example| card(build, example)).collect::<Json>(),
        "palette": palette.keys().filter_map(swatch).collect::<Json>(),
    })
}

fn card(build: &Build, example: &Example) -> Json {
    let moment = |play: &Play| &build.data().moments[play.moment];
    let plays = Take::of(example, false)
        .plays(&build.pack)
        .unwrap_or_default();
    // The moment that an example is about is its namesake, or else the grandest and longest.
    let rank = |play: &&Play| {
        let length = play.scene.score.duration as u64;
        (
            moment(play).name == example.name,
            moment(play).level,
            length,
        )
    };
    let star = plays.iter().max_by_key(rank);
    json!({
        "name": example.name,
        "slug": slug(&example.name),
        "moment": star.map(|play| &moment(play).name),
        "duration": star.map(|play| play.scene.score.duration),
        "poster": star.map_or(0.0, |play| play.start + play.scene.score.still),
    })
}
