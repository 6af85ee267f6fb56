//! All that a check found, with the pack's allowances applied.

use std::collections::HashSet;
use std::fmt;

use fanfare_core::pack::{Allowance, PackData};
use fanfare_core::suggest;
use serde::Serialize;

use crate::{Finding, FindingKind};

/// The findings of a check. It displays as the command line prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The pack's name.
    pub pack: String,
    /// The examples that were played.
    pub examples: Vec<String>,
    /// Faults first, then what the pack allows.
    pub findings: Vec<Finding>,
}

impl Report {
    /// Keeps the first finding of each kind, place and subject.
    pub(crate) fn new(pack: &PackData, examples: Vec<String>, mut findings: Vec<Finding>) -> Self {
        let mut known = HashSet::new();
        findings.retain(|finding| {
            let place = (finding.pack.clone(), finding.file.clone(), finding.line);
            let subject = (finding.moment.clone(), finding.subject.clone());
            known.insert((finding.kind, place, subject))
        });
        for finding in &mut findings {
            let mut allowances = pack.allowances.iter();
            let allowance = allowances.find(|allowance| covers(allowance, finding));
            let reason = allowance.map(|allowance| allowance.reason.clone());
            finding.allowed = reason.or(finding.allowed.take());
        }
        findings.sort_by_key(|finding| (finding.allowed.is_some(), finding.kind as u8));
        Self {
            pack: pack.name.clone(),
            examples,
            findings,
        }
    }

    /// The findings that the pack does not allow.
    pub fn faults(&self) -> impl Iterator<Item = &Finding> {
        (self.findings.iter()).filter(|finding| finding.allowed.is_none())
    }

    /// Whether there is no fault.
    pub fn passed(&self) -> bool {
        self.faults().next().is_none()
    }
}

fn covers(allowance: &Allowance, finding: &Finding) -> bool {
    allowance.finding.eq_ignore_ascii_case(finding.kind.name())
        && (allowance.moment.is_none() || allowance.moment == finding.moment)
}

/// The pack's own allowances that match nothing, of those whose kind was looked for.
pub(crate) fn unused_allowances(
    pack: &PackData,
    findings: &[Finding],
    was_sought: impl Fn(FindingKind) -> bool,
) -> Vec<Finding> {
    let judge = |allowance: &Allowance| {
        let name = &allowance.finding;
        let (message, remedy) = match FindingKind::named(name) {
            Some(kind) if !was_sought(kind) => return None,
            Some(_) if findings.iter().any(|finding| covers(allowance, finding)) => return None,
            Some(_) => (
                format!("`{name}` is allowed, but was not found"),
                "remove the allowance, so that it cannot hide a later fault".to_owned(),
            ),
            None => (
                format!("there is no finding `{name}` to allow"),
                FindingKind::remedy(name),
            ),
        };
        let finding = Finding::new(pack, FindingKind::UnusedAllowance, message, &remedy);
        let finding = finding.placed(pack, allowance.place).about(name);
        (finding.pack == pack.name).then_some(finding)
    };
    pack.allowances.iter().filter_map(judge).collect()
}

impl FindingKind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let mut kinds = Self::ALL.iter().copied();
        kinds.find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn remedy(name: &str) -> String {
        suggest::remedy(name, Self::ALL.iter().map(|kind| kind.name()))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            writeln!(out, "{finding}\n")?;
        }
        let counted = |count: usize, noun: &str| match count {
            0 => format!("no {noun}"),
            1 => format!("1 {noun}"),
            _ => format!("{count} {noun}s"),
        };
        let faults = self.faults().count();
        let examples = counted(self.examples.len(), "example");
        let verdict = counted(faults, "fault");
        write!(out, "Checked {examples} of `{}`: {verdict}", self.pack)?;
        match self.findings.len() - faults {
            0 => out.write_str("."),
            allowed => write!(out, ", and {allowed} allowed."),
        }
    }
}
