//! When each layer is shown and moves, over a whole script.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use fanfare::{Engine, Pack, Time, Viewport};
use fanfare_core::engine;
use fanfare_core::pack::{self, Example};
use fanfare_core::script::{Playback, Script};
use fanfare_core::timeline::{CueKind, Outline, Scene};
use serde::{Deserialize, Serialize};

use super::compiled::CompiledPack;

const MOST_STEPS: usize = 5000;
/// Stands for "never ends", which JSON has no number for.
const FOREVER: f64 = 1e9;

/// A script, and who watches it on what.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Viewing {
    pub script: String,
    pub viewer: Option<String>,
    #[serde(default)]
    pub portrait: bool,
}

/// A moment that played live. Times are the script's.
pub struct LivePlay {
    pub number: u64,
    pub moment: usize,
    pub start: f64,
    /// When it was last drawn.
    pub end: f64,
    pub scene: Arc<Scene>,
}

/// A moment or a layer, with all its plays and copies merged.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Track {
    name: String,
    kind: &'static str,
    file: String,
    /// Of a layer, in that file.
    identity: Option<String>,
    line: u32,
    /// How many there are of it in one play, at most.
    copies: usize,
    shown: Vec<[f64; 2]>,
    moves: Vec<[f64; 2]>,
    /// Of a moment: what the time expressions of its file come to, from the start of its play.
    times: BTreeMap<String, f64>,
    children: Vec<Track>,
    #[serde(skip)]
    place: usize,
}

impl Viewing {
    pub fn of(example: &Example, portrait: bool) -> Self {
        Self {
            script: example.script.clone(),
            viewer: example.viewer.clone(),
            portrait,
        }
    }

    /// An engine that has yet to hear the script.
    pub fn engine(&self, pack: &Pack) -> Engine {
        let mut engine = Engine::new(pack);
        if let Some(viewer) = &self.viewer {
            engine = engine.with_viewer(viewer);
        }
        if self.portrait {
            engine.input(Time::ZERO, Viewport::new(1080.0, 1920.0));
        }
        engine
    }

    /// In the order in which they began.
    pub fn plays(&self, pack: &Pack) -> Result<Vec<LivePlay>> {
        let script = Script::parse(&self.script)?;
        let mut playback = Playback::new(self.engine(pack), &script);
        let mut plays: BTreeMap<(u64, usize), LivePlay> = BTreeMap::new();
        let mut now = Time::ZERO;
        for _ in 0..MOST_STEPS {
            playback.tick(now);
            let next_line = script
                .lines()
                .iter()
                .map(|line| line.at)
                .find(|at| *at > now);
            let next = next_line
                .into_iter()
                .chain(engine::next_due(playback.engine()))
                .min();
            let end = next.map_or(FOREVER, Time::as_millis_f64);
            for showing in engine::showing(playback.engine()) {
                let key = (showing.play, showing.moment);
                if let Some(play) = plays.get_mut(&key) {
                    play.end = end;
                } else if showing.is_live {
                    let play = LivePlay {
                        number: showing.play,
                        moment: showing.moment,
                        start: now.as_millis_f64(),
                        end,
                        scene: showing.scene.clone(),
                    };
                    plays.insert(key, play);
                }
            }
            let Some(next) = next else { break };
            now = next;
        }
        Ok(plays.into_values().collect())
    }

    /// Those of the moment that `file` defines.
    pub fn plays_of(&self, pack: &Pack, file: &str) -> Vec<LivePlay> {
        let data = pack::data(pack);
        let mut plays = self.plays(pack).unwrap_or_default();
        plays.retain(|play| {
            let place = data.places.get(data.moments[play.moment].place);
            place.is_some_and(|place| place.file == file)
        });
        plays
    }

    /// When a beat falls, in one play of the moment that `file` defines.
    pub fn beat_time(&self, pack: &Pack, number: u64, file: &str, beat: &str) -> Option<f64> {
        let mut plays = self.plays_of(pack, file).into_iter();
        let play = plays.find(|play| play.number == number)?;
        let mut cues = play.scene.score.cues.iter();
        let marker = cues.find(
            |cue| matches!(&cue.kind, CueKind::Marker { name, index: None } if **name == *beat),
        );
        marker.map(|cue| cue.at)
    }

    /// A track for each moment that plays, with its layers inside.
    pub fn tracks(&self, compiled: &CompiledPack) -> Result<Vec<Track>> {
        let mut top = Track::default();
        for play in self.plays(&compiled.pack)? {
            let moment = &compiled.data().moments[play.moment];
            let track = top.child(moment.place, compiled);
            (track.name, track.kind) = (moment.name.clone(), "moment");
            track.shown.push([play.start, play.end]);
            track
                .moves
                .extend(play.within([0.0, play.scene.score.duration]));
            track.gather(&play.scene.outline(), &play, compiled);
        }
        top.merge_spans();
        Ok(top.children)
    }
}

impl LivePlay {
    /// A span of its own time, in the script's.
    fn within(&self, [start, end]: [f64; 2]) -> Option<[f64; 2]> {
        let span = [self.start + start, (self.start + end).min(self.end)];
        (span[0] < span[1]).then(|| span.map(f64::round))
    }
}

impl Track {
    /// For a moment's track. It has none if they cannot be worked out.
    pub fn add_times(&mut self, compiled: &CompiledPack, viewing: &Viewing) {
        self.times = crate::edit::times(compiled, &self.file, viewing).unwrap_or_default();
    }

    fn gather(&mut self, layers: &[Outline], play: &LivePlay, compiled: &CompiledPack) {
        for copies in layers.chunk_by(|one, next| one.place == next.place) {
            let track = self.child(copies[0].place, compiled);
            track.copies = track.copies.max(copies.len());
            for copy in copies {
                track.shown.extend(play.within(copy.shown));
                track
                    .moves
                    .extend(copy.moves.iter().filter_map(|span| play.within(*span)));
                track.gather(&copy.children, play, compiled);
            }
        }
    }

    fn child(&mut self, place: usize, compiled: &CompiledPack) -> &mut Self {
        let known = self.children.iter().position(|child| child.place == place);
        let index = known.unwrap_or_else(|| {
            self.children.push(Self::new(place, compiled));
            self.children.len() - 1
        });
        &mut self.children[index]
    }

    fn new(place: usize, compiled: &CompiledPack) -> Self {
        let at = compiled
            .data()
            .places
            .get(place)
            .cloned()
            .unwrap_or_default();
        let source = compiled.sources.get(&at.file).into_iter();
        let layer = source
            .flat_map(|source| source.layers())
            .find(|layer| at.layer.as_ref() == Some(&layer.identity));
        Self {
            name: layer.map_or_else(|| format!("line {}", at.line), |layer| layer.name.clone()),
            kind: layer.map_or("group", |layer| layer.kind),
            file: at.file,
            identity: at.layer,
            line: at.line,
            place,
            ..Self::default()
        }
    }

    /// Joins the spans that overlap. Motion that never ends stays apart, as it would hide the rest.
    fn merge_spans(&mut self) {
        let is_endless = |span: &[f64; 2]| span[1] >= FOREVER;
        let (endless, passing) = self.moves.drain(..).partition(is_endless);
        self.moves = [merged(endless), merged(passing)].concat();
        self.shown = merged(std::mem::take(&mut self.shown));
        self.children.iter_mut().for_each(Self::merge_spans);
    }
}

fn merged(mut spans: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    spans.sort_by(|one, other| one[0].total_cmp(&other[0]));
    spans.dedup_by(|next, kept| {
        let overlaps = next[0] < kept[1];
        if overlaps {
            kept[1] = kept[1].max(next[1]);
        }
        overlaps
    });
    spans
}
