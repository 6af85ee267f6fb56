//! `fanfare build`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use fanfare_compile::{Contents, Examples};
use fanfare_core::pack;
use fanfare_export::pending::PendingFiles;
use indicatif::DecimalBytes;

use super::Status;
use crate::source::PackArgument;
use crate::{interrupt, output};

/// Compile a pack to the one bundle file that a game ships
#[derive(Args)]
#[command(
    after_help = "Examples:\n  fanfare build my-pack -o assets/game.fanfare\n  fanfare build craft --only common,fine -o loot.fanfare"
)]
pub struct Build {
    #[command(flatten)]
    pack: PackArgument,
    /// The bundle to write, such as game.fanfare
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Also write its facts as TypeScript declarations, such as facts.d.ts
    #[arg(long, value_name = "FILE")]
    types: Option<PathBuf>,
    /// Keep only these moments. Several such bundles of one pack can be loaded together
    #[arg(long, value_name = "MOMENT", value_delimiter = ',')]
    only: Vec<String>,
    /// Keep the examples and their pictures, for previews of them
    #[arg(long)]
    with_examples: bool,
    /// First print the files and folders that the bundle comes from, for a build tool to watch
    #[arg(long)]
    list_sources: bool,
}

impl Build {
    pub fn run(self) -> Result<Status> {
        if self.list_sources {
            for source in self.pack.sources() {
                output::print(&format!("{}\n", source.display()))?;
            }
        }
        let whole = self.pack.load()?;
        let contents = Contents {
            only: self.only.clone(),
            examples: match self.with_examples {
                true => Examples::WithPictures,
                false => Examples::None,
            },
        };
        let pack = fanfare_compile::trim(&whole, &contents)?;
        let bundle = pack.to_bundle();
        interrupt::defer()?;
        // Both are ready before either is in place, so that a bad path for one changes neither.
        let inputs = self.pack.inputs();
        let prepare = |destination: &Path, contents: &[u8]| {
            inputs.protect(destination)?;
            let (pending, path) = PendingFiles::for_file(destination)?;
            std::fs::write(&path, contents)
                .with_context(|| format!("cannot write {}", destination.display()))?;
            let target = pending.destination(path.file_name().unwrap_or_default());
            anyhow::Ok((pending, target))
        };
        let (bundle_file, bundle_path) = prepare(&self.output, &bundle)?;
        if let Some(path) = &self.types {
            let types = fanfare_compile::typescript(&pack);
            let (types_file, types_path) = prepare(path, types.as_bytes())?;
            ensure!(
                !is_one_place(&bundle_path, &types_path),
                "-o and --types both name {}: give each a file of its own",
                path.display()
            );
            types_file.commit()?;
        }
        bundle_file.commit()?;
        let (whole, data) = (pack::data(&whole), pack::data(&pack));
        let images = whole.images.keys().map(String::as_str);
        let left_out = Vec::from_iter(images.filter(|name| !data.images.contains_key(*name)));
        if self.only.is_empty() && !left_out.is_empty() {
            output::note(format_args!(
                "Left out the images that no moment shows, or that are for examples: {}",
                left_out.join(", ")
            ));
        }
        let moments = data.moments.iter().filter(|moment| !moment.is_guest());
        output::note(format_args!(
            "Wrote {}: {}, {}",
            self.output.display(),
            output::counted(moments.count(), "moment"),
            DecimalBytes(bundle.len() as u64)
        ));
        Ok(Status::Done)
    }
}

/// Whether two files, which need not exist yet, are one on any file system.
fn is_one_place(one: &Path, other: &Path) -> bool {
    let place = |file: &Path| {
        let folder = file.parent().map(|folder| folder.canonicalize().ok());
        (
            folder,
            file.file_name()
                .map(|name| name.to_string_lossy().to_lowercase()),
        )
    };
    place(one) == place(other)
}
