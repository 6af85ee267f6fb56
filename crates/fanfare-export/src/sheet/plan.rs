//! Which frames a contact sheet shows.

use std::collections::BTreeMap;

use fanfare::{Ending, EventKind, Form};

use crate::Presentation;

pub const MOST_CELLS: usize = 60;
/// A long moment gets a frame for about every so many milliseconds.
const USUAL_STEP: f64 = 250.0;

#[derive(Clone)]
pub struct Cell {
    pub time: f64,
    /// The beats at that time. Empty for a frame between beats.
    pub label: String,
}

/// The times at which something begins, by whole milliseconds.
pub struct Beats {
    labels: BTreeMap<u64, Vec<String>>,
    /// When each live moment began and ended.
    pub plays: Vec<(f64, f64)>,
}

impl Beats {
    pub fn of(presentation: &Presentation) -> Self {
        let mut labels = BTreeMap::<u64, Vec<String>>::new();
        let mut starts = BTreeMap::new();
        let mut plays = Vec::new();
        for event in presentation.events() {
            let now = event.at.as_millis_f64();
            let millisecond = now.ceil() as u64;
            let label = match &event.kind {
                EventKind::Decision {
                    moment: Some(moment),
                    form,
                    ..
                } => match form {
                    Form::Live => {
                        starts.insert((event.play, moment), now);
                        moment.to_string()
                    }
                    Form::Still => format!("{moment} (still)"),
                    Form::Badge => format!("{moment} (badge)"),
                    _ => continue,
                },
                EventKind::Marker { name, .. } => name.to_string(),
                EventKind::Action { action, .. } => action.to_string(),
                EventKind::Ended { moment, how, .. } => {
                    plays.extend(
                        starts
                            .remove(&(event.play, moment))
                            .map(|start| (start, now)),
                    );
                    match how {
                        // A beat at the very end already says so.
                        Ending::Finished if !labels.contains_key(&millisecond) => {
                            "settled".to_owned()
                        }
                        Ending::Skipped => "skipped".to_owned(),
                        _ => continue,
                    }
                }
                _ => continue,
            };
            let here = labels.entry(millisecond).or_default();
            if !here.contains(&label) {
                here.push(label);
            }
        }
        labels
            .entry(presentation.settled().ceil() as u64)
            .or_default();
        Self { labels, plays }
    }

    /// The frame at a time of the user's choosing.
    pub fn cell(&self, time: f64) -> Cell {
        let labels = self
            .labels
            .get(&(time as u64))
            .filter(|_| time.fract() == 0.0);
        let label = labels.map(|labels| labels.join(" · ")).unwrap_or_default();
        Cell { time, label }
    }

    /// Every beat, and enough frames between them to fill the rows.
    pub fn cells(&self, columns_for: impl Fn(usize) -> usize) -> Vec<Cell> {
        let step = self.labels.len().div_ceil(MOST_CELLS);
        let mut beats: Vec<u64> = self.labels.keys().rev().step_by(step).copied().collect();
        beats.reverse();
        let live: f64 = self.plays.iter().map(|(start, end)| end - start).sum();
        let wanted = (2 * beats.len()).max((live / USUAL_STEP) as usize);
        let wanted = wanted.clamp(12, 24).max(beats.len());
        let wanted = wanted.next_multiple_of(columns_for(wanted));
        let mut times = self.between(&beats, wanted - beats.len());
        times.extend(beats);
        times.sort_unstable();
        times
            .into_iter()
            .map(|time| self.cell(time as f64))
            .collect()
    }

    /// Shares frames among the gaps in which a moment is live. Long gaps get more, but by the
    /// root of their length, since the quick ones are where the most happens.
    fn between(&self, beats: &[u64], count: usize) -> Vec<u64> {
        let is_live = |pair: &&[u64]| {
            let time = pair[0] as f64;
            self.plays
                .iter()
                .any(|&(start, end)| (start..end).contains(&time))
        };
        let gaps = beats.windows(2).filter(is_live);
        let mut gaps: Vec<_> = gaps.map(|pair| (pair[0], pair[1] - pair[0], 1)).collect();
        let need = |&(_, length, parts): &(u64, u64, u64)| (length as f64).sqrt() / parts as f64;
        for _ in 0..count {
            let open = gaps.iter_mut().filter(|(_, length, parts)| length > parts);
            if let Some((.., parts)) = open.max_by(|one, other| need(one).total_cmp(&need(other))) {
                *parts += 1;
            }
        }
        let cuts = |(start, length, parts): (u64, u64, u64)| {
            // Round times are easier to read, and to type back into `--at`.
            let grain = if length / parts >= 30 { 10 } else { 1 };
            (1..parts).map(move |part| (start + length * part / parts) / grain * grain)
        };
        gaps.into_iter().flat_map(cuts).collect()
    }
}
