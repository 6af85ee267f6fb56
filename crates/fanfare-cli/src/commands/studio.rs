//! `fanfare studio`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Status;
use crate::studio::{self, Site, Workspace};
use crate::{interrupt, output};

const EXAMPLES: &str = "\
Examples:
  fanfare studio
  fanfare studio my-pack
  fanfare studio my-pack --export review";

/// Open the Studio in a browser: play, compare, edit, check and export moments
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Studio {
    /// A pack's folder, a bundle file, or a built-in name [default: all that are built in]
    #[arg(value_name = "PACK")]
    pack: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any free one [default: 4747, or else any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// Write a read-only review site for any web host to this folder, and serve nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["port", "no_open"])]
    export: Option<PathBuf>,
}

impl Studio {
    pub fn run(self) -> Result<Status> {
        let site = Site::find()?;
        let workspace = Workspace::open(self.pack.as_deref())?;
        let stop = interrupt::defer()?;
        if let Some(folder) = &self.export {
            studio::write_review(&site, &workspace, folder)?;
            output::note(format_args!(
                "Wrote a review site to {}. Put the folder on any web host.",
                folder.display()
            ));
            return Ok(Status::Done);
        }
        let listener = studio::listen(self.port)?;
        let address = format!("http://{}/", listener.local_addr()?);
        output::print(&format!("The Studio is at {address}\n"))?;
        output::note("Press Ctrl-C to stop it.");
        if !self.no_open && open::that_detached(&address).is_err() {
            output::warning("no browser could be started: open the address yourself");
        }
        studio::serve(listener, site, workspace, &stop)?;
        Ok(Status::Done)
    }
}
