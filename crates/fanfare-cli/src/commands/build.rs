//! `fanfare build`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use fanfare_core::pack::{self, Pack};
use indicatif::DecimalBytes;

use super::Status;
use crate::source::PackArgument;
use crate::staging::Staging;
use crate::{interrupt, output, staging};

/// Compile a pack to the one bundle file that a game ships
#[derive(Args)]
#[command(after_help = "Example:\n  fanfare build my-pack -o assets/game.fanfare")]
pub struct Build {
    #[command(flatten)]
    pack: PackArgument,
    /// The bundle to write, such as game.fanfare
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Also write its facts as TypeScript declarations, such as facts.d.ts
    #[arg(long, value_name = "FILE")]
    types: Option<PathBuf>,
}

impl Build {
    pub fn run(self) -> Result<Status> {
        let pack = self.pack.load()?;
        let bundle = pack.to_bundle();
        interrupt::defer()?;
        // Staged first, so that a bad path for either file changes neither.
        let types = self.types.as_deref().map(|path| stage_types(&pack, path));
        let types = types.transpose()?;
        staging::write(&self.output, &bundle)?;
        types.map(Staging::commit).transpose()?;
        output::note(format_args!(
            "Wrote {}: {}, {}",
            self.output.display(),
            output::counted(pack::data(&pack).moments.len(), "moment"),
            DecimalBytes(bundle.len() as u64)
        ));
        Ok(Status::Done)
    }
}

fn stage_types(pack: &Pack, destination: &Path) -> Result<Staging> {
    let (staging, path) = Staging::for_file(destination)?;
    std::fs::write(path, fanfare_compile::typescript(pack))
        .with_context(|| format!("cannot write {}", destination.display()))?;
    Ok(staging)
}
