//! When it is fair to judge text: where a moment settles, and where passing text has come to rest.

use std::collections::BTreeMap;

use fanfare_core::display::{DisplayList, Op, Text};
use fanfare_core::frame::display_list;
use kurbo::Affine;

use crate::survey::Play;

const STEP: f64 = 100.0;
/// Text that rests for fewer samples is not there to be read.
const LEAST_SAMPLES: usize = 4;

/// A text's layer and its words.
pub type Identity = (usize, String);

pub fn identity(text: &Text, list: &DisplayList) -> Identity {
    let words = list.chars.get(text.range.clone()).unwrap_or_default();
    (text.source, words.to_owned())
}

/// The fewest times at which to see each text that rests for a while and is gone by the end.
pub fn passing(play: &Play<'_>) -> Vec<(f64, Vec<Identity>)> {
    let settled = play.frame(play.settled());
    let staying = arrived(display_list(&settled));
    // The samples of each text's first rest that is long enough, and where it last was.
    let mut rests: BTreeMap<Identity, (std::ops::Range<usize>, Affine)> = BTreeMap::new();
    for sample in 0..=(play.scene.score.duration / STEP) as usize {
        let frame = play.frame(sample as f64 * STEP);
        for (text, place) in arrived(display_list(&frame)) {
            if staying.contains_key(&text) {
                continue;
            }
            let (rest, last) = rests.entry(text).or_insert((sample..sample, place));
            if rest.end == sample && is_near(*last, place) {
                rest.end += 1;
            } else if rest.len() < LEAST_SAMPLES {
                *rest = sample..sample + 1;
            }
            *last = place;
        }
    }
    rests.retain(|_, (rest, _)| rest.len() >= LEAST_SAMPLES);
    let mut times: Vec<(f64, Vec<Identity>)> = Vec::new();
    for (text, (rest, _)) in rests {
        let [first, last] = [rest.start, rest.end - 1].map(|sample| sample as f64 * STEP);
        // Late in a rest, whatever flared as the text arrived has died down.
        let late = first + (last - first) / 2.0..=last - STEP;
        match times.iter_mut().find(|(time, _)| late.contains(time)) {
            Some((_, texts)) => texts.push(text),
            None => times.push((*late.end(), vec![text])),
        }
    }
    times.sort_by(|one, other| one.0.total_cmp(&other.0));
    times
}

/// The texts that are whole, opaque and facing the viewer, with their places.
fn arrived(list: &DisplayList) -> BTreeMap<Identity, Affine> {
    let mut texts = BTreeMap::new();
    for item in list.items() {
        if let Op::Text(text) = item.op
            && text.letters.are_whole()
            && item.opacity > 0.98
            && item.turn <= 0.05
        {
            texts.insert(identity(text, list), item.transform);
        }
    }
    texts
}

fn is_near(one: Affine, other: Affine) -> bool {
    const TOLERANCES: [f64; 6] = [0.02, 0.02, 0.02, 0.02, 8.0, 8.0];
    let pairs = one.as_coeffs().into_iter().zip(other.as_coeffs());
    (pairs.zip(TOLERANCES)).all(|((one, other), tolerance)| (one - other).abs() <= tolerance)
}
