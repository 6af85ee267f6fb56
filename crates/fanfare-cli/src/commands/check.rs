//! `fanfare check`: a pack, checked to be safe, readable and honest.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use fanfare::check::{Checker, Report};
use fanfare::{Pack, PackError};
use fanfare_compile::Problem;
use fanfare_core::preview;
use fanfare_export::bitmap::{Bitmap, PixelSize};
use fanfare_export::inputs::Inputs;
use fanfare_export::pending::PendingFiles;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::Status;
use crate::passes::KeptPasses;
use crate::source::PackArgument;
use crate::{interrupt, output, part};

/// Check a pack's flashes, lengths, text, sound and results
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pack: PackArgument,
    /// Play only these examples
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    example: Vec<String>,
    /// Play only these parts, each on its own
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        conflicts_with = "example"
    )]
    part: Vec<String>,
    /// Look only for these findings, such as flash or text-contrast
    #[arg(long, value_name = "FINDING", value_delimiter = ',')]
    only: Vec<String>,
    /// Look for flashes in every frame at full size, not only where a small copy is in doubt
    #[arg(long)]
    full_size: bool,
    /// Measure everything, and neither read nor write what has passed before
    #[arg(long)]
    fresh: bool,
    /// Write a PNG for each flash finding into this folder
    #[arg(long, value_name = "DIR")]
    heat_maps: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let pack = match self.load() {
            Ok(pack) => pack,
            Err(fault) => return self.report_uncompiled(fault),
        };
        let kept = KeptPasses::open(self.fresh);
        let report = run_with_progress(&self.checker(&pack)?.remembering(&kept.passes))?;
        kept.save();
        output::print(&if self.json {
            let mut value = json!(report);
            value["passed"] = report.passed().into();
            format!("{value:#}\n")
        } else {
            format!("{report}\n")
        })?;
        if let Some(folder) = &self.heat_maps {
            save_heat_maps(&report, folder, &self.pack.inputs())?;
        }
        Ok(if report.passed() {
            Status::Done
        } else {
            Status::Faults
        })
    }

    fn load(&self) -> Result<Pack> {
        if self.part.is_empty() {
            return self.pack.load();
        }
        let pack = self.pack.load_parts(&self.part)?;
        (self.part.iter()).try_fold(pack, |pack, name| part::with_example(&pack, name, &[]))
    }

    fn checker(&self, pack: &Pack) -> Result<Checker> {
        let mut checker = Checker::new(pack)
            .full_size(self.full_size)
            .heat_maps(self.heat_maps.is_some());
        for name in &self.example {
            checker = checker.example(name)?;
        }
        for name in &self.part {
            checker = checker.example(&preview::name_of(name))?;
        }
        for name in &self.only {
            checker = checker.only(name)?;
        }
        Ok(checker)
    }

    /// Faults in a pack's files are what a check is for. A pack that cannot be read is not.
    fn report_uncompiled(&self, fault: anyhow::Error) -> Result<Status> {
        let problems = fault.downcast_ref().map(PackError::problems);
        let is_in_file = |problem: &Problem| !problem.file.is_empty();
        let Some(problems) = problems.filter(|problems| problems.iter().any(is_in_file)) else {
            return Err(fault);
        };
        if self.json {
            let value = json!({ "passed": false, "findings": [], "problems": problems });
            output::print(&format!("{value:#}\n"))?;
        }
        output::error(&fault);
        Ok(Status::Faults)
    }
}

fn run_with_progress(checker: &Checker) -> Result<Report> {
    let style = ProgressStyle::with_template("Checking {wide_bar} {percent}% {elapsed}")?;
    let bar = ProgressBar::no_length().with_style(style);
    let ControlFlow::Continue(report) = checker.run_with(|progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        ControlFlow::<Infallible>::Continue(())
    });
    bar.finish_and_clear();
    Ok(report)
}

fn save_heat_maps(report: &Report, folder: &Path, inputs: &Inputs) -> Result<()> {
    interrupt::defer()?;
    let pending = PendingFiles::for_folder(folder)?;
    let mut written = Vec::new();
    for (number, finding) in (1..).zip(&report.findings) {
        let Some(map) = &finding.heat_map else {
            continue;
        };
        let picture = Bitmap::from_rgba(PixelSize::new(map.width, map.height), &map.rgba);
        let moment = finding.moment.as_deref().unwrap_or("pack");
        let moment = moment.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let name = format!("{number}-{moment}-{}.png", finding.kind.name());
        inputs.protect(&folder.join(&name))?;
        pending.write(&name, &picture.to_png()?)?;
        written.push(folder.join(name));
    }
    pending.commit()?;
    for path in written {
        output::note(format_args!("Wrote {}", path.display()));
    }
    Ok(())
}
