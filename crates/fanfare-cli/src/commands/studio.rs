//! `fanfare studio`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fanfare_export::inputs::Inputs;
use fanfare_studio::{Listener, Site, Workspace, write_review};
use tempfile::NamedTempFile;

use super::Status;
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
    /// Only print the link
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
            let inputs = self.pack.as_deref().map(Inputs::of_pack);
            write_review(&site, &workspace, folder, &inputs.unwrap_or_default())?;
            output::note(format_args!(
                "Wrote a review site to {}. Put the folder on any web host.",
                folder.display()
            ));
            return Ok(Status::Done);
        }
        let listener = Listener::bind(self.port)?;
        let link = listener.link()?;
        output::print(&format!("The Studio is at {link}\n"))?;
        output::note("Whoever has that link can change the pack. Press Ctrl-C to stop.");
        let _forwarding_page = (!self.no_open).then(|| {
            open_in_browser(&link).inspect_err(|_| {
                output::warning("no browser could be started: open the link yourself");
            })
        });
        listener.serve(site, workspace, &stop)?;
        Ok(Status::Done)
    }
}

/// Every user of the machine can read a command line, so the browser is given a file that only
/// this user can read, and that leads on to the link.
fn open_in_browser(link: &str) -> io::Result<NamedTempFile> {
    let mut page = tempfile::Builder::new()
        .prefix("fanfare-studio-")
        .suffix(".html")
        .tempfile()?;
    write!(
        page,
        "<!doctype html><title>Fanfare Studio</title>\
         <meta http-equiv=\"refresh\" content=\"0;url={link}\"><a href=\"{link}\">Open the Studio</a>"
    )?;
    open::that_detached(page.path())?;
    Ok(page)
}
