//! The checks of a pack, a file each. All that is slow is cut into jobs that run side by side.

mod coverage;
mod flashes;
mod haptics;
mod missing;
mod painters;
mod result;
mod shake;
mod sound;
mod text;
mod timing;

use fanfare_core::pack::{self, Example, PackData};
use painters::{Lent, Painters};

use crate::passes::Assets;
use crate::survey::{Play, Run, View};
use crate::{Checker, Finding, FindingKind};

pub type Job<'a> = Box<dyn Fn() -> Vec<Finding> + Send + Sync + 'a>;

/// What every check is given.
pub struct Context<'a> {
    pub checker: &'a Checker,
    pub pack: &'a PackData,
    pub runs: Vec<Run<'a>>,
    assets: Assets,
    painters: Painters,
}

impl<'a> Context<'a> {
    pub fn new(checker: &'a Checker, examples: impl Iterator<Item = &'a Example>) -> Self {
        Self {
            checker,
            pack: pack::data(&checker.pack),
            runs: (examples.map(|example| Run::new(&checker.pack, example))).collect(),
            assets: Assets::of(pack::data(&checker.pack)),
            painters: Painters::default(),
        }
    }

    /// A painter for one job.
    fn painter(&self) -> Lent<'_> {
        self.painters.lend(&self.checker.pack)
    }

    fn plays(&'a self, view: View<'a>) -> Vec<Play<'a>> {
        self.runs.iter().flat_map(|run| run.plays(view)).collect()
    }

    /// Both orientations, in each language, and in high contrast.
    fn views(&self) -> Vec<View<'a>> {
        let mut views = View::orientations().to_vec();
        for view in View::orientations() {
            let tags = self.pack.locales.iter().skip(1).map(|locale| &*locale.tag);
            views.extend(tags.map(|tag| View {
                locale: Some(tag),
                ..view
            }));
            views.push(View {
                high_contrast: true,
                ..view
            });
        }
        views
    }

    fn seeks_any(&self, kinds: &[FindingKind]) -> bool {
        kinds.iter().any(|kind| self.checker.seeks(*kind))
    }
}

pub fn jobs<'a>(cx: &'a Context<'a>) -> Vec<Job<'a>> {
    let mut jobs: Vec<Job> = Vec::new();
    if cx.seeks_any(&[FindingKind::TruePeak, FindingKind::Loudness]) {
        jobs.push(Box::new(|| sound::check(cx)));
    }
    jobs.extend(flashes::jobs(cx));
    jobs.extend(text::jobs(cx));
    for run in &cx.runs {
        jobs.push(Box::new(|| check_scenes(cx, run)));
    }
    if cx.checker.is_whole() {
        jobs.push(Box::new(|| {
            let plays = cx.plays(View::default());
            let mut findings = timing::ladders(cx.pack, &plays);
            findings.extend(coverage::unreached(cx.pack, &plays));
            findings.extend(missing::strings(cx.pack));
            findings
        }));
    }
    jobs
}

/// The checks of one example that need no pixels.
fn check_scenes<'a>(cx: &Context<'a>, run: &'a Run<'a>) -> Vec<Finding> {
    let mut findings = coverage::broken(run);
    for play in cx.views().into_iter().flat_map(|view| run.plays(view)) {
        findings.extend(timing::length(&play));
        findings.extend(timing::late_motion(&play));
        findings.extend(missing::images(&play));
        findings.extend(timing::reserved_cues(&play));
        findings.extend(haptics::check(&play));
        findings.extend(coverage::lost_actions(&play));
        findings.extend(coverage::staging(&play));
        findings.extend(coverage::anchors(&play));
        findings.extend(result::check(&play));
        findings.extend(shake::check(&play));
    }
    findings
}
