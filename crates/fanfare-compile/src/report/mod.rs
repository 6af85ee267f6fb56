//! Collects a pack's faults, so that all are reported at once.

mod read;

use std::cell::{Cell, RefCell};

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::expr::{SHARED_FUEL, too_many_steps};
use fanfare_core::suggest;

use crate::node::{Node, Source, Spot};
use crate::problem::{PackError, Problem};

const MOST_PROBLEMS: usize = 200;

#[derive(Default)]
pub struct Problems {
    problems: RefCell<Vec<Problem>>,
    /// How many of the first problems are of files that could not be read.
    unread: Cell<usize>,
    /// The steps that the pack's expressions have taken so far.
    work: Cell<usize>,
    is_overworked: Cell<bool>,
}

impl Problems {
    pub fn error(&self, spot: &Spot, message: impl Into<String>, remedy: impl Into<String>) {
        self.add(|| {
            Problem::in_file(&spot.source.shown, message.into(), remedy.into())
                .at(&spot.source.text, &spot.span)
        });
    }

    /// A fault of a whole file, such as an image that cannot be decoded.
    pub fn file_error(
        &self,
        source: &Source,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) {
        self.add(|| Problem::in_file(&source.shown, message.into(), remedy.into()));
    }

    /// Reports a fault found elsewhere, which may have a remedy of its own.
    pub fn diagnosed(&self, spot: &Spot, fault: Diagnosis, usual_remedy: &str) {
        let remedy = fault.remedy.as_deref().unwrap_or(usual_remedy);
        self.error(spot, fault.cause, remedy);
    }

    /// The same, for a whole file.
    pub fn diagnosed_file(&self, source: &Source, fault: Diagnosis, usual_remedy: &str) {
        let remedy = fault.remedy.as_deref().unwrap_or(usual_remedy);
        self.file_error(source, fault.cause, remedy);
    }

    /// Complains of a name that is not among the `known` ones.
    pub fn unknown<'a>(
        &self,
        spot: &Spot,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        if !self.has_given_up() {
            let remedy = suggest::remedy(name, known);
            self.error(spot, format!("there is no {what} `{name}`"), remedy);
        }
    }

    /// Complains of a value of the wrong kind.
    pub fn expected<T>(&self, node: &Node, wanted: &str, example: &str) -> Option<T> {
        let message = format!("expected {wanted}, but this is {}", node.describe());
        self.error(&node.spot, message, format!("write it like {example}"));
        None
    }

    pub fn is_clean(&self) -> bool {
        self.problems.borrow().is_empty()
    }

    /// Whether the pack has so many faults, or so much work, that it is read no further.
    pub fn has_given_up(&self) -> bool {
        self.is_overworked.get() || self.problems.borrow().len() >= MOST_PROBLEMS
    }

    pub fn note_work(&self, steps: usize) {
        self.work.set(self.work.get() + steps);
    }

    /// Complains if the expression just compiled took the pack's work past its limit.
    pub fn check_work(&self, spot: &Spot) {
        if self.work.get() > SHARED_FUEL && !self.has_given_up() {
            self.diagnosed(spot, too_many_steps(), "");
            self.is_overworked.set(true);
        }
    }

    /// Every file has been opened and parsed, or has failed to be.
    pub fn end_reading(&self) {
        self.unread.set(self.problems.borrow().len());
    }

    /// Files that could not be read come first, as other faults may only follow from them.
    pub fn into_error(self) -> PackError {
        let mut problems = self.problems.into_inner();
        let order = |problem: &Problem| {
            (
                problem.line > 0,
                problem.file.clone(),
                problem.line,
                problem.column,
            )
        };
        let (unread, rest) = problems.split_at_mut(self.unread.get());
        unread.sort_by_cached_key(order);
        rest.sort_by_cached_key(order);
        PackError { problems }
    }

    fn add(&self, problem: impl FnOnce() -> Problem) {
        if !self.has_given_up() {
            let mut problems = self.problems.borrow_mut();
            let problem = problem();
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
    }
}
