//! Flashes in the painted frames of each example, and of each moment fired again and again.

mod blame;
mod search;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use blame::Culprit;
use fanfare_core::demo::Demo;
use fanfare_core::display::DisplayList;
use fanfare_core::engine::{self, Engine, SharedScenes};
use fanfare_core::fact::{Fact, Id};
use fanfare_core::frame::{Frame, display_list};
use fanfare_core::input::Input;
use fanfare_core::pack::Level;
use fanfare_core::script::{Playback, Script};
use fanfare_core::time::Time;
use search::{FlashSearch, FoundFlash};

use super::{Context, Job};
use crate::flash::{self, Fault, Ground};
use crate::survey::{Play, Run, View};
use crate::{Finding, FindingKind};

const FPS: u64 = 60;
/// Firings a second. Each divides `FPS`, so that every firing falls on a frame.
const RATES: [u64; 3] = [3, 10, 30];
/// Time enough for a loop to show seven transitions in a second.
const WATCH: Duration = Duration::from_millis(1500);

/// In one frame. An op takes the memory of about eight particles.
const MOST_KEPT_OPS: usize = 1000;

/// A script, and how it is watched.
struct Trial<'a> {
    run: &'a Run<'a>,
    view: View<'a>,
    playback: Playback,
    script: Script,
    end: Time,
    /// The moment that is fired, and how many times a second.
    repeats: Option<(usize, u64)>,
}

/// A script's frames: alone, or over what stands in for the game.
#[derive(Clone)]
struct Viewing {
    playback: Playback,
    demo: Option<Demo>,
}

impl Viewing {
    fn seek(&mut self, time: Time) -> &Frame {
        let frame = self.playback.seek(time);
        match &mut self.demo {
            Some(demo) => demo.around(frame, time),
            None => frame,
        }
    }
}

/// What is known of a frame before it is painted.
struct FrameSummary {
    /// Absent while nothing is watched: all has been at rest, or looping, for a while.
    digest: Option<u64>,
    /// The moment in front.
    moment: Option<usize>,
    /// Kept where working it out again would stage many moments again.
    list: Option<DisplayList>,
}

pub fn jobs<'a>(cx: &'a Context<'a>) -> Vec<Job<'a>> {
    let views = View::orientations().map(|view| [view, view.reduced()]);
    let mut jobs: Vec<Job<'a>> = Vec::new();
    if cx.checker.seeks(FindingKind::Flash) {
        for run in &cx.runs {
            for view in views.into_iter().flatten() {
                jobs.push(Box::new(move || Trial::of_example(run, view).check(cx)));
            }
        }
    }
    if cx.checker.seeks(FindingKind::FlashRepeated) {
        let mut fired = HashSet::new();
        // How often a part plays is for the moment that uses it to say.
        let is_sent = |play: &Play<'_>| !fanfare_core::preview::is_preview(cx.pack, play.rule());
        for play in cx.plays(View::default()).into_iter().filter(is_sent) {
            // Plays of one moment that have one length are taken to be alike.
            let likeness = (play.moment, play.scene.score.duration as u64);
            if let Some(fact) = play.fact.filter(|_| fired.insert(likeness)) {
                let play = Arc::new(play);
                for views in views {
                    let play = play.clone();
                    jobs.push(Box::new(move || check_repeats(cx, &play, fact, views)));
                }
            }
        }
    }
    jobs
}

/// At each rate, in views that stage the same scenes. Staging is most of the work of finding that
/// nothing has changed since the last check.
fn check_repeats<'a>(
    cx: &Context<'_>,
    play: &Play<'a>,
    fact: &Fact,
    views: [View<'a>; 2],
) -> Vec<Finding> {
    let scenes = SharedScenes::default();
    let ways = views
        .into_iter()
        .flat_map(|view| RATES.map(|rate| (view, rate)));
    let check = |(view, rate)| Trial::of_repeats(play, fact, view, rate, &scenes).check(cx);
    ways.flat_map(check).collect()
}

fn time_of(frame: u64) -> Time {
    Time::from_micros((frame * 1_000_000).div_ceil(FPS))
}

impl<'a> Trial<'a> {
    /// The example, its idle motion, and then its exit.
    fn of_example(run: &'a Run<'a>, view: View<'a>) -> Self {
        let dismissal = run.trace.end.max(run.trace.settled + WATCH);
        let lines = run.script.lines().iter();
        let inputs = lines.map(|line| (line.at, line.input.clone()));
        let script: Script = inputs.chain([(dismissal, Input::Dismiss)]).collect();
        Self {
            run,
            view,
            playback: Playback::new(run.engine(view), &script),
            script,
            end: dismissal + Duration::from_millis(550),
            repeats: None,
        }
    }

    /// For a player who has seen the example, so that no first sight protects the moment.
    fn of_repeats(
        play: &Play<'a>,
        fact: &Fact,
        view: View<'a>,
        rate: u64,
        scenes: &SharedScenes,
    ) -> Self {
        let run = play.run;
        // Responses overlap, so their picture builds up for as long as one lasts.
        let build_up = match play.rule().level {
            Level::Response => play.scene.score.duration.min(2000.0) as u64,
            _ => 200,
        };
        let end = Time::from_millis(build_up) + WATCH;
        let moves = play.anchors.inputs().map(|input| (Time::ZERO, input));
        let firings = (0..).map(|index| {
            let id = Id::new().session("repeats").round(index).outcome(index);
            let fact = fact.clone().id(id).replay(false);
            (time_of(index * FPS / rate), fact.into())
        });
        let script: Script = (moves.chain(firings.take_while(|(at, _)| *at <= end))).collect();
        let mut engine = run.engine(view).with_memory(run.trace.memory.clone());
        scenes.join(&mut engine);
        Self {
            run,
            view,
            playback: Playback::new(engine, &script),
            script,
            end,
            repeats: Some((play.moment, rate)),
        }
    }

    /// Alone, which is how it lies over any game, and then over this example's if feedback moves that.
    fn check(&self, cx: &Context<'_>) -> Vec<Finding> {
        let game = Demo::new(self.run.pack, self.run.example).with_stand_ins(&self.playback);
        let demos = std::iter::once(None).chain(game.for_checking().map(Some));
        let watch = |demo| {
            let playback = self.playback.clone();
            self.watch(&Viewing { playback, demo }, cx)
        };
        demos.flat_map(watch).collect()
    }

    fn watch(&self, viewing: &Viewing, cx: &Context<'_>) -> Vec<Finding> {
        let summaries = self.summaries(viewing.clone());
        if !changes_often(&summaries) {
            return Vec::new();
        }
        let search = FlashSearch {
            cx,
            viewing,
            summaries: &summaries,
            size: self.view.size(),
            is_repeating: self.repeats.is_some(),
        };
        let finding = |found: FoundFlash| {
            let (in_front, place) = (summaries[found.frame].moment, search.blame(&found));
            let mut finding = self
                .finding(&found.fault, in_front, place)
                .viewed(viewing.demo.as_ref().map(|_| "over the example's game"));
            finding.heat_map = found.heat_map;
            finding
        };
        let flashes = (cx.checker.passes).unless_passed(search.subject(), || search.flashes());
        flashes.into_iter().map(finding).collect()
    }

    fn summaries(&self, mut viewing: Viewing) -> Vec<FrameSummary> {
        let mut inputs = self.script.lines().iter().peekable();
        let mut last_active = Time::ZERO;
        let (mut moment, mut last_digest) = (None, None);
        let summarise = |now: Time| {
            let playback = &mut viewing.playback;
            let is_due = engine::next_due(playback.engine()).is_some_and(|due| due <= now);
            let heard = std::iter::from_fn(|| inputs.next_if(|line| line.at <= now)).count();
            playback.tick(now);
            let (front, is_live) = in_front(playback.engine());
            if is_due || is_live || heard > 0 {
                last_active = now;
            }
            moment = front.or(moment);
            let frame = (now <= last_active + WATCH).then(|| viewing.seek(now));
            let digest = frame.map(Frame::digest);
            let is_new = std::mem::replace(&mut last_digest, digest) != digest;
            let list = frame.map(display_list).filter(|list| {
                let items = list.ops.len() + (list.particles.len() + list.points.len()) / 8;
                is_new && self.repeats.is_some() && items <= MOST_KEPT_OPS
            });
            FrameSummary {
                digest,
                moment,
                list: list.cloned(),
            }
        };
        let times = (0..).map(time_of).take_while(|now| *now <= self.end);
        times.map(summarise).collect()
    }

    fn finding(&self, fault: &Fault, in_front: Option<usize>, place: Option<usize>) -> Finding {
        let pack = self.run.data();
        let culprit = place.map(|place| Culprit::at(place, pack));
        let [left, top, width, height] = fault.region;
        let (what, ease) = match fault.kind {
            flash::FaultKind::Luminance => ("luminance", "keep its luminance within 0.1"),
            flash::FaultKind::Red => ("saturated red", "make its red less pure"),
        };
        let source = culprit.map(|it| format!(", most of all from {}", it.words()));
        let source = source.unwrap_or_default();
        let message = format!(
            "{what} flashes over three times a second until {} ms, on {} px where {} may, \
             within {width}x{height} at ({left}, {top}){source}",
            fault.until, fault.pixels, fault.limit,
        );
        let kind = match self.repeats {
            None => FindingKind::Flash,
            Some(_) => FindingKind::FlashRepeated,
        };
        // An example may flash at its reveal and again at its exit. Repeats are one fault.
        let second = self.repeats.is_none().then_some(fault.at / 1000);
        let remedy = remedy(culprit, self.repeats.is_some(), ease);
        let mut finding = Finding::new(pack, kind, message, &remedy)
            .seen(&self.run.example.name, fault.at as f64)
            .viewed(
                self.repeats
                    .map(|(_, rate)| format!("fired {rate} times a second")),
            )
            .viewed(self.view.words())
            .viewed(fault.over.map(Ground::words))
            .about(format!("{what} {second:?}"));
        if let Some(moment) = self.repeats.map(|(moment, _)| moment).or(in_front) {
            finding = finding.of_moment(pack, moment);
        }
        match place {
            Some(place) => finding.placed(pack, place),
            None => finding,
        }
    }
}

/// Each still shows every result, as a `min_gap` would not.
fn remedy(culprit: Option<Culprit<'_>>, is_repeated: bool, ease: &str) -> String {
    const ONCE: &str = "give the moment a `key`, and this `when = \"previous == null\"` so that only the first of a run has it";
    match (culprit, is_repeated) {
        (Some(Culprit::Camera), false) => {
            "move the camera less far, or swing it fewer times".into()
        }
        (Some(Culprit::Camera), true) => format!("move the camera less far, or {ONCE}"),
        (Some(Culprit::Target), _) => "change its `opacity`, size and place less or more slowly, \
            and show the hit with `flash`, which never strobes"
            .into(),
        (_, false) => {
            format!("slow what pulses, spins or passes there, make it smaller, or {ease}")
        }
        (_, true) => format!("make it smaller, {ease}, or {ONCE}"),
    }
}

/// The moment in front, a live one if there is any, and whether there is.
fn in_front(engine: &Engine) -> (Option<usize>, bool) {
    let showing = engine::showing(engine);
    let live = showing.iter().rfind(|shown| shown.is_live);
    let front = live.or(showing.last()).map(|shown| shown.moment);
    (front, live.is_some())
}

/// Whether the picture ever changes seven times within a second. If not, it cannot flash.
fn changes_often(summaries: &[FrameSummary]) -> bool {
    let changes =
        (1..summaries.len()).filter(|at| summaries[*at].digest != summaries[at - 1].digest);
    let changes: Vec<usize> = changes.collect();
    (changes.windows(7)).any(|seven| seven[6] - seven[0] < FPS as usize)
}
