//! The parts of the project that are tested and linted with their own tools, a file each.

pub mod hosts;
pub mod party;
mod rust;
pub mod web;

use crate::run::{self, Outcome, choose};

pub const ALL: &[Area] = &[rust::AREA, web::AREA, party::AREA, hosts::AREA];

pub struct Area {
    pub name: &'static str,
    pub about: &'static str,
    pub test: fn() -> Outcome,
    pub lint: fn() -> Outcome,
}

/// Does a task in the named areas, or in all.
pub fn each(names: &[String], task: impl Fn(&Area) -> Outcome) -> Outcome {
    let named = Vec::from_iter(ALL.iter().map(|area| (area.name, area)));
    run::each(choose(&named, names, "area")?, |_, area| task(area))
}
