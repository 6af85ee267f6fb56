//! `fanfare build`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fanfare_core::pack;
use indicatif::DecimalBytes;

use super::Status;
use crate::source::PackArgument;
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
}

impl Build {
    pub fn run(self) -> Result<Status> {
        let pack = self.pack.load()?;
        let bundle = pack.to_bundle();
        interrupt::defer()?;
        staging::write(&self.output, &bundle)?;
        output::note(format_args!(
            "Wrote {}: {}, {}",
            self.output.display(),
            output::counted(pack::data(&pack).moments.len(), "moment"),
            DecimalBytes(bundle.len() as u64)
        ));
        Ok(Status::Done)
    }
}
