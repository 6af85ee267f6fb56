//! Finds the layer or cue that does most of a fault's flashing, and what would mend it.

use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::display::{DisplayList, Group, Op};
use fanfare_core::frame::display_list;
use fanfare_core::pack::PackData;
use fanfare_paint::inspect::{self, TextFills};

use super::search::{FlashSearch, FoundFlash};
use super::{FPS, time_of};

const SHRINK: u32 = 8;
/// How many of the largest changes from one frame to the next are shared out among the layers.
const CHANGES: usize = 4;

/// What is written at one of the pack's places.
#[derive(Clone, Copy)]
pub enum Culprit<'a> {
    /// With its `id`, if it has one.
    Layer(Option<&'a str>),
    Camera,
    Target,
}

impl<'a> Culprit<'a> {
    pub fn at(place: usize, pack: &'a PackData) -> Self {
        let mut cues = pack.compositions.iter().flat_map(|body| &body.cues);
        match cues.find(|cue| cue.place == place) {
            Some(cue) if cue.kind == "camera" => Self::Camera,
            Some(_) => Self::Target,
            None => {
                let identity = pack.places.get(place).and_then(|it| it.layer.as_deref());
                // One with no `id` is known by its parent, its kind and a number.
                Self::Layer(identity.filter(|identity| !identity.contains('#')))
            }
        }
    }

    pub fn words(self) -> String {
        match self {
            Self::Layer(Some(id)) => format!("the layer `{id}`"),
            Self::Layer(None) => "this layer".to_owned(),
            Self::Camera => "this camera cue".to_owned(),
            Self::Target => "this target cue".to_owned(),
        }
    }
}

impl FlashSearch<'_> {
    /// The place of the layer that, painted alone, changes most where and when the picture does.
    pub fn blame(&self, found: &FoundFlash) -> Option<usize> {
        let (mut viewing, mut painter) = (self.viewing.clone(), self.cx.painter());
        let size = self.size.map(|side| side / SHRINK);
        let mut region_of = |list: &DisplayList| {
            let painted = inspect::paint(&mut painter, list, size, TextFills::Shown);
            let pixels = painted.map(|(pixels, _)| pixels.premultiplied());
            region(pixels.unwrap_or_default(), size[0], found.fault.region)
        };
        let lists: Vec<DisplayList> = (found.frame.saturating_sub(FPS as usize)..=found.frame)
            .map(|frame| display_list(viewing.seek(time_of(frame as u64))).clone())
            .collect();
        let pictures: Vec<_> = lists.iter().map(&mut region_of).collect();
        let mut changes: Vec<(&[DisplayList], Vec<u32>)> = (lists.windows(2))
            .zip(pictures.windows(2))
            .map(|(lists, pair)| (lists, change(&pair[0], &pair[1]).collect()))
            .collect();
        changes.sort_by_cached_key(|(_, change)| change.iter().sum::<u32>());

        let mut shares = BTreeMap::<usize, u32>::new();
        for (pair, whole) in changes.iter().rev().take(CHANGES) {
            let layers = pair.iter().flat_map(|list| list.layers.iter().flatten());
            for layer in BTreeSet::from_iter(layers) {
                let [before, after] = [0, 1].map(|it| region_of(&alone(&pair[it], *layer)));
                let shared = (change(&before, &after).zip(whole)).map(|(own, all)| own.min(*all));
                *shares.entry(*layer).or_default() += shared.sum::<u32>();
            }
        }
        let (place, share) = shares.into_iter().max_by_key(|(_, share)| *share)?;
        (share > 0).then_some(place)
    }
}

/// Groups and masks stay, as they decide how the layer looks.
fn alone(list: &DisplayList, layer: usize) -> DisplayList {
    let (mut alone, mut mask_end) = (list.clone(), 0);
    for (index, op) in alone.ops.iter_mut().enumerate() {
        match op {
            Op::Group(Group::Mask { .. }, held) => mask_end = mask_end.max(index + 1 + *held),
            Op::Group(..) => {}
            _ if index < mask_end || list.layers.get(index) == Some(&Some(layer)) => {}
            _ => op.place_mut().into_iter().for_each(|it| it.opacity = 0.0),
        }
    }
    alone
}

/// The pixels of a small picture that lie in a region of the stage.
fn region(rgba: &[u8], width: u32, [left, top, wide, tall]: [u32; 4]) -> Vec<[u8; 4]> {
    let span = |start: u32, length: u32| start / SHRINK..(start + length).div_ceil(SHRINK);
    let is_inside = |index: u32| {
        span(left, wide).contains(&(index % width)) && span(top, tall).contains(&(index / width))
    };
    let pixels = (0..).zip(rgba.as_chunks().0);
    (pixels.filter_map(|(index, pixel)| is_inside(index).then_some(*pixel))).collect()
}

/// Of each pixel, in the channel that changes most. Alpha counts, as it shows over a bright game.
fn change(before: &[[u8; 4]], after: &[[u8; 4]]) -> impl Iterator<Item = u32> {
    before.iter().zip(after).map(|(before, after)| {
        let channels = before.iter().zip(after);
        let changes = channels.map(|(before, after)| before.abs_diff(*after));
        changes.max().unwrap_or_default().into()
    })
}
