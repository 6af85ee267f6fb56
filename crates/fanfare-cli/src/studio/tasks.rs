//! The work that jobs do: checks and exports.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Error, Result, bail, ensure};
use fanfare::check::Checker;
use fanfare::{Image, Input, Pack, Time};
use fanfare_core::demo::CAPTURE;
use fanfare_core::pack::Example;
use fanfare_core::script::Script;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::jobs::Job;
use super::locked;
use super::timeline::Take;
use crate::export::{Export, Format, Look, Progress, Show, Watch};
use crate::source::find_example;

const MOST_PICTURES: usize = 32;
const MOST_FPS: u32 = 240;

/// The user's own pictures, by slot, for the next export. They are never written to disk.
#[derive(Default)]
pub struct Pictures(Mutex<BTreeMap<String, Image>>);

#[derive(Deserialize)]
pub struct CheckOrder {
    /// The whole pack, when absent.
    example: Option<String>,
}

#[derive(Deserialize)]
pub struct ExportOrder {
    /// Such as `.mp4`.
    ending: String,
    #[serde(default)]
    sheet: bool,
    take: Take,
    example: Option<String>,
    /// An input to give before the script.
    settings: Option<Input>,
    size: String,
    fps: Option<u32>,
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

impl CheckOrder {
    pub fn run(&self, pack: &Pack, job: &Job) -> Result<Json> {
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
        Ok(json!(
            outcome
                .continue_value()
                .context("the check was cancelled")?
        ))
    }
}

impl ExportOrder {
    pub fn run(&self, pack: &Pack, pictures: &Pictures, job: &Job) -> Result<Json> {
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
        let fps = self.fps.unwrap_or(format.usual_fps());
        ensure!(
            (1..=MOST_FPS).contains(&fps),
            "use 1 to {MOST_FPS} frames a second"
        );
        let show = self.show(pack, format, pictures)?;
        if let Some((_, message)) = show.rejections().next() {
            bail!("{message}");
        }
        let export = Export {
            show: &show,
            format,
            fps,
            times: self.at.as_slice(),
        };
        let folder = tempfile::Builder::new().prefix("fanfare-").tempdir()?;
        let file = folder.path().join(name);
        let watch = Watch {
            on_progress: &|Progress { stage, done, total }| job.advance(stage, done, total),
            cancel: &job.cancel,
        };
        export.save(&file, watch)?;
        let bytes = file.metadata()?.len();
        job.offer(folder, file);
        Ok(json!({"bytes": bytes}))
    }

    fn show(&self, pack: &Pack, format: Format, pictures: &Pictures) -> Result<Show> {
        let mut example = match &self.example {
            Some(name) => find_example(pack, name)?.clone(),
            None => Example::default(),
        };
        if self.bare {
            (example.backdrop, example.before) = (None, None);
        }
        let mut look = Look::new(format);
        look.size = Some(self.size.parse().map_err(Error::msg::<String>)?);
        look.ground = self.ground;
        look.is_before = self.before;
        for slot in &self.pictures {
            match pictures.take(slot)? {
                image if slot == CAPTURE => look.capture = Some(image),
                image => look.slots.push((slot.clone(), image)),
            }
        }
        let mut engine = self.take.engine(pack);
        if let Some(settings) = &self.settings {
            engine.input(Time::ZERO, settings.clone());
        }
        Ok(Show::new(
            engine,
            &Script::parse(&self.take.script)?,
            &example,
            look,
        ))
    }
}
