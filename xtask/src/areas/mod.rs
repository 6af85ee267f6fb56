//! The parts of the project that are tested and linted with their own tools, a file each.

pub mod hosts;
pub mod party;
mod rust;
mod web;

use crate::run::Outcome;

pub const ALL: &[Area] = &[rust::AREA, web::AREA, party::AREA, hosts::AREA];

pub struct Area {
    pub name: &'static str,
    pub about: &'static str,
    pub test: fn() -> Outcome,
    pub lint: fn() -> Outcome,
}

/// Does a task in the named areas, or in all. One failure does not hide the next.
pub fn each(names: &[String], task: impl Fn(&Area) -> Outcome) -> Outcome {
    let mut faults = Vec::new();
    for area in chosen(names)? {
        if let Err(fault) = task(area) {
            faults.push(format!("{}: {fault}", area.name));
        }
    }
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.join("\n").into())
    }
}

fn chosen(names: &[String]) -> Outcome<Vec<&'static Area>> {
    if names.is_empty() {
        return Ok(ALL.iter().collect());
    }
    let find = |name: &String| {
        ALL.iter().find(|area| area.name == name).ok_or_else(|| {
            let known: Vec<_> = ALL.iter().map(|area| area.name).collect();
            format!(
                "there is no area `{name}`: choose from {}",
                known.join(", ")
            )
            .into()
        })
    };
    names.iter().map(find).collect()
}
