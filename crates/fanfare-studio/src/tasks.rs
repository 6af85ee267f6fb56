//! The work that jobs do: checks and exports.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Error, Result, bail, ensure};
use fanfare::check::{Checker, Finding};
use fanfare::{Image, Input, Pack, Time};
use fanfare_core::demo::CAPTURE;
use fanfare_core::pack::Example;
use fanfare_core::script::Script;
use fanfare_export::inputs::Inputs;
use fanfare_export::{
    Export, ExportProgress, Format, FrameRate, Framing, Monitor, Presentation, find_example,
};
use serde::{Deserialize, Serialize};

use super::jobs::Job;
use super::locked;
use super::timeline::Viewing;

const MOST_PICTURES: usize = 32;

/// The user's own pictures, by slot, for the next export. They are never written to disk.
#[derive(Default)]
pub struct Pictures(Mutex<BTreeMap<String, Image>>);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckRequest {
    /// The whole pack, when absent.
    example: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckResult {
    examples: Vec<String>,
    findings: Vec<ShownFinding>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownFinding {
    name: &'static str,
    message: String,
    remedy: String,
    file: String,
    line: u32,
    example: Option<String>,
    at: Option<u64>,
    view: Vec<String>,
    allowed: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ExportRequest {
    /// Such as `.mp4`.
    ending: String,
    #[serde(default)]
    sheet: bool,
    viewing: Viewing,
    example: Option<String>,
    /// An input to give before the script.
    #[cfg_attr(test, ts(type = "Input", optional))]
    settings: Option<Input>,
    size: String,
    fps: Option<f64>,
    /// The time of a still.
    at: Option<f64>,
    /// With none, the export keeps its alpha.
    ground: Option<[u8; 3]>,
    /// Leaves out the example's picture of the game.
    #[serde(default)]
    bare: bool,
    #[serde(default)]
    before: bool,
    /// The slots to fill from the pictures that were sent.
    #[serde(default)]
    pictures: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportResult {
    bytes: u64,
}

impl From<Finding> for ShownFinding {
    fn from(finding: Finding) -> Self {
        Self {
            name: finding.kind.name(),
            message: finding.message,
            remedy: finding.remedy,
            file: finding.file,
            line: finding.line,
            example: finding.example,
            at: finding.at,
            view: finding.view,
            allowed: finding.allowed,
        }
    }
}

impl Pictures {
    pub fn keep(&self, slot: String, file: &[u8]) -> Result<()> {
        let image = Image::decode(file)?;
        let mut all = locked(&self.0);
        if all.len() >= MOST_PICTURES {
            all.pop_first();
        }
        all.insert(slot, image);
        Ok(())
    }

    fn take(&self, slot: &str) -> Result<Image> {
        let image = locked(&self.0).remove(slot);
        image.with_context(|| format!("no picture was sent for `{slot}`"))
    }
}

impl CheckRequest {
    pub fn run(&self, pack: &Pack, job: &Job) -> Result<CheckResult> {
        let mut checker = Checker::new(pack);
        if let Some(example) = &self.example {
            checker = checker.example(example)?;
        }
        let outcome = checker.run_with(|progress| {
            job.advance("Checking", progress.done, progress.total);
            if job.is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let report = outcome
            .continue_value()
            .context("the check was cancelled")?;
        Ok(CheckResult {
            examples: report.examples,
            findings: report.findings.into_iter().map(Into::into).collect(),
        })
    }
}

impl ExportRequest {
    pub fn run(&self, pack: &Pack, pictures: &Pictures, job: &Job) -> Result<ExportResult> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '.';
        ensure!(
            self.ending.chars().all(is_plain),
            "`{}` is no file ending",
            self.ending
        );
        let name = format!("export{}", self.ending);
        let format = match Format::of(Path::new(&name))? {
            Format::Png if self.sheet => Format::Sheet,
            format => format,
        };
        let fps = self
            .fps
            .map_or(Ok(format.usual_fps()), FrameRate::new)
            .map_err(Error::msg)?;
        let presentation = self.presentation(pack, format, pictures)?;
        if let Some((_, message)) = presentation.rejections().next() {
            bail!("{message}");
        }
        let export = Export {
            presentation: &presentation,
            format,
            fps,
            times: self.at.as_slice(),
            inputs: &Inputs::default(),
        };
        let folder = private_folder()?;
        let file = folder.path().join(name);
        let monitor = Monitor {
            on_progress: &|ExportProgress { stage, done, total }| job.advance(stage, done, total),
            cancel: &job.cancel,
        };
        export.save(&file, monitor)?;
        let bytes = file.metadata()?.len();
        job.offer(folder, file);
        Ok(ExportResult { bytes })
    }

    fn presentation(
        &self,
        pack: &Pack,
        format: Format,
        pictures: &Pictures,
    ) -> Result<Presentation> {
        let mut example = match &self.example {
            Some(name) => find_example(pack, name)?.clone(),
            None => Example::default(),
        };
        if self.bare {
            (example.backdrop, example.before) = (None, None);
        }
        let mut framing = Framing::new(format);
        framing.size = Some(self.size.parse().map_err(Error::msg::<String>)?);
        framing.ground = self.ground;
        framing.is_before = self.before;
        for slot in &self.pictures {
            match pictures.take(slot)? {
                image if slot == CAPTURE => framing.capture = Some(image),
                image => framing.slots.push((slot.clone(), image)),
            }
        }
        let mut engine = self.viewing.engine(pack);
        if let Some(settings) = &self.settings {
            engine.input(Time::ZERO, settings.clone());
        }
        Ok(Presentation::new(
            engine,
            &Script::parse(&self.viewing.script)?,
            &example,
            framing,
        ))
    }
}

/// A temporary folder that the machine's other users cannot read.
fn private_folder() -> std::io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("fanfare-").tempdir()
}
