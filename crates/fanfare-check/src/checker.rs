//! Chooses the checks, and runs them on every core.

use std::ops::ControlFlow;
use std::sync::Mutex;

use fanfare_core::pack::{self, Pack};
use fanfare_core::{preview, suggest};
use rayon::prelude::*;

use crate::checks::{self, Context, Job};
use crate::report::unused_allowances;
use crate::{Finding, FindingKind, Passes, Report};

/// Checks that a pack is safe, readable and honest, by playing its examples.
///
/// ```
/// use fanfare::Files;
/// use fanfare::check::{Checker, FindingKind};
///
/// let moment = "rule.on = 'win'\nresult.headline = 'Won'\nbeats.settle = '9s'\nexample = {}";
/// let pack = fanfare::compile(Files::from_iter([
///     ("pack.toml", "format = 1"),
///     ("facts/win.toml", "fields = {}"),
///     ("moments/win.toml", moment),
/// ]))?;
/// let report = Checker::new(&pack).only("length")?.run();
///
/// assert!(!report.passed());
/// let finding = &report.findings[0];
/// assert_eq!((finding.kind, finding.file.as_str()), (FindingKind::Length, "moments/win.toml"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    pub(crate) pack: Pack,
    /// All, when empty.
    examples: Vec<usize>,
    /// All, when empty.
    kinds: Vec<FindingKind>,
    pub(crate) is_full_size: bool,
    pub(crate) keeps_heat_maps: bool,
    pub(crate) passes: Passes,
}

/// How far a check has come, in pieces of work of unequal size.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// How many are done.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

/// A name that is not one of the pack's examples, or not a finding's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

impl Checker {
    /// Every check, on every example, and on each part that has a `group`, as the example
    /// `parts/NAME`.
    pub fn new(pack: &Pack) -> Self {
        Self {
            pack: preview::with_grouped_parts(pack),
            examples: Vec::new(),
            kinds: Vec::new(),
            is_full_size: false,
            keeps_heat_maps: false,
            passes: Passes::default(),
        }
    }

    /// Plays only this example, and any others so named. The checks that need all are left out.
    pub fn example(mut self, name: &str) -> Result<Self, UnknownName> {
        let pack = pack::data(&self.pack);
        let names = || pack.examples.iter().map(|example| example.name.as_str());
        let Some(index) = names().position(|known| known.eq_ignore_ascii_case(name)) else {
            let (pack, remedy) = (&pack.name, suggest::remedy(name, names()));
            let message = format!("the pack `{pack}` has no example `{name}`: {remedy}");
            return Err(UnknownName(message));
        };
        self.examples.push(index);
        Ok(self)
    }

    /// Looks only for the finding of this name, and any others so named.
    pub fn only(mut self, name: &str) -> Result<Self, UnknownName> {
        let unknown = || {
            format!(
                "there is no finding `{name}`: {}",
                FindingKind::remedy(name)
            )
        };
        let kind = FindingKind::named(name).ok_or_else(|| UnknownName(unknown()))?;
        self.kinds.push(kind);
        Ok(self)
    }

    /// Looks for flashes in every frame at full size, and not only where a small copy is in doubt.
    pub fn full_size(mut self, is_full_size: bool) -> Self {
        self.is_full_size = is_full_size;
        self
    }

    /// Gives each flash finding a heat map.
    pub fn heat_maps(mut self, keeps_heat_maps: bool) -> Self {
        self.keeps_heat_maps = keeps_heat_maps;
        self
    }

    /// Skips what is among these passes, and adds to them. The report is the same.
    pub fn remembering(mut self, passes: &Passes) -> Self {
        self.passes = passes.clone();
        self
    }

    /// Runs the checks. The report is the same on any number of cores.
    pub fn run(&self) -> Report {
        match self.run_with(|_| ControlFlow::<std::convert::Infallible>::Continue(())) {
            ControlFlow::Continue(report) => report,
        }
    }

    /// As [`run`](Self::run), and tells `watch` of its progress. A break from it ends the check.
    pub fn run_with<B: Send>(
        &self,
        watch: impl FnMut(Progress) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B, Report> {
        let pack = pack::data(&self.pack);
        let is_chosen = |index: &usize| self.is_whole() || self.examples.contains(index);
        let chosen = (0..pack.examples.len()).filter(is_chosen);
        let context = Context::new(self, chosen.map(|index| &pack.examples[index]));
        let mut findings = perform(&checks::jobs(&context), watch)?;
        findings.retain(|finding| self.seeks(finding.kind));
        if self.is_whole() && self.seeks(FindingKind::UnusedAllowance) {
            findings.extend(unused_allowances(pack, &findings, |kind| self.seeks(kind)));
        }
        let examples = context.runs.iter().map(|run| run.example.name.clone());
        ControlFlow::Continue(Report::new(pack, examples.collect(), findings))
    }

    pub(crate) fn seeks(&self, kind: FindingKind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    /// Whether every example is played.
    pub(crate) fn is_whole(&self) -> bool {
        self.examples.is_empty()
    }
}

/// The findings of all the jobs, in the jobs' order.
fn perform<B: Send>(
    jobs: &[Job<'_>],
    watch: impl FnMut(Progress) -> ControlFlow<B> + Send,
) -> ControlFlow<B, Vec<Finding>> {
    let total = jobs.len();
    let state = Mutex::new((0, watch));
    let perform = |job: &Job<'_>| {
        let findings = job();
        let mut state = state.lock().unwrap_or_else(|poison| poison.into_inner());
        let (done, watch) = &mut *state;
        *done += 1;
        match watch(Progress { done: *done, total }) {
            ControlFlow::Continue(()) => Ok(findings),
            ControlFlow::Break(reason) => Err(reason),
        }
    };
    let findings: Result<Vec<_>, B> = jobs.par_iter().with_max_len(1).map(perform).collect();
    match findings {
        Ok(findings) => ControlFlow::Continue(findings.into_iter().flatten().collect()),
        Err(reason) => ControlFlow::Break(reason),
    }
}
