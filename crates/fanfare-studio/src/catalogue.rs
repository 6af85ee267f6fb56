//! What the gallery and the colour picker need to know of a pack.

use fanfare_core::pack::Example;
use serde::Serialize;

use super::compiled::CompiledPack;
use super::project::slug;
use super::samples::css;
use super::timeline::{LivePlay, Viewing};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    examples: Vec<ExampleCard>,
    palette: Vec<Swatch>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExampleCard {
    name: String,
    slug: String,
    moment: Option<String>,
    duration: Option<f64>,
    /// The time of the frame that stands for it.
    poster: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Swatch {
    name: String,
    /// As CSS.
    swatch: String,
}

pub fn catalogue(compiled: &CompiledPack) -> Catalogue {
    let data = compiled.data();
    let palette = &data.theme.palette;
    let swatch = |name: &String| {
        Some(Swatch {
            name: name.clone(),
            swatch: css(name, palette)?,
        })
    };
    Catalogue {
        examples: data
            .examples
            .iter()
            .map(|example| card(compiled, example))
            .collect(),
        palette: palette.keys().filter_map(swatch).collect(),
    }
}

fn card(compiled: &CompiledPack, example: &Example) -> ExampleCard {
    let moment = |play: &LivePlay| &compiled.data().moments[play.moment];
    let plays = Viewing::of(example, false)
        .plays(&compiled.pack)
        .unwrap_or_default();
    // The moment that an example is about is its namesake, or else the grandest and longest.
    let rank = |play: &&LivePlay| {
        let length = play.scene.score.duration as u64;
        (
            moment(play).name == example.name,
            moment(play).level,
            length,
        )
    };
    let subject = plays.iter().max_by_key(rank);
    ExampleCard {
        name: example.name.clone(),
        slug: slug(&example.name),
        moment: subject.map(|play| moment(play).name.clone()),
        duration: subject.map(|play| play.scene.score.duration),
        poster: subject.map_or(0.0, |play| play.start + play.scene.score.still),
    }
}
