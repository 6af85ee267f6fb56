//! The kinds of export, and what each can hold.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use fanfare_core::suggest;

use super::bitmap::PixelSize;
use super::video::Container;
use super::{Export, FrameRate, gif, sequence, sprites};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Sheet,
    Sequence,
    Sprites,
    Gif,
    Video(Container),
    Raw,
    Wav,
    Ahap,
    Android,
}

const ENDINGS: [(&str, Format); 9] = [
    (".png", Format::Png),
    (".gif", Format::Gif),
    (".mp4", Format::Video(Container::Mp4)),
    (".webm", Format::Video(Container::WebM)),
    (".mov", Format::Video(Container::QuickTime)),
    (".rgba", Format::Raw),
    (".wav", Format::Wav),
    (".ahap", Format::Ahap),
    (".android.json", Format::Android),
];

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let lower = name.to_lowercase();
        match ENDINGS.iter().find(|(ending, _)| lower.ends_with(ending)) {
            Some((_, Self::Png)) if sequence::Pattern::find(&name).is_some() => Ok(Self::Sequence),
            Some((_, format)) => Ok(*format),
            None => {
                let ending = lower.rfind('.').map_or("", |dot| &lower[dot..]);
                bail!(
                    "the ending of `{}` names no format: {}",
                    path.display(),
                    suggest::remedy(ending, ENDINGS.map(|(ending, _)| ending))
                )
            }
        }
    }

    pub fn has_picture(self) -> bool {
        !matches!(self, Self::Wav | Self::Ahap | Self::Android)
    }

    pub fn usual_size(self) -> PixelSize {
        match self {
            Self::Gif => PixelSize::new(800, 450),
            Self::Sprites => PixelSize::new(480, 270),
            _ => PixelSize::new(1920, 1080),
        }
    }

    pub fn usual_fps(self) -> FrameRate {
        FrameRate::whole(match self {
            Self::Gif => 25,
            Self::Sprites => 30,
            _ => 60,
        })
    }

    /// Refuses what the format cannot hold, before any work is done.
    pub(super) fn check(self, export: &Export) -> Result<()> {
        let size = export.presentation.size();
        let is_transparent = export.presentation.is_transparent();
        let with_alpha = "use .webm, .mov or PNG frames, or leave out --transparent";
        match self {
            Self::Gif => ensure!(!is_transparent, "GIF has no soft alpha: {with_alpha}"),
            Self::Video(Container::Mp4) => {
                ensure!(!is_transparent, "H.264 (.mp4) has no alpha: {with_alpha}");
                let even = |side: u32| side.next_multiple_of(2);
                let fitting = PixelSize::new(even(size.width), even(size.height));
                ensure!(
                    size == fitting,
                    "H.264 (.mp4) needs even sides, and {size} has an odd one: try {fitting}"
                );
            }
            Self::Sprites => ensure!(
                size.width.max(size.height) <= sprites::LONGEST_SIDE,
                "a page of a sprite sheet is at most {} pixels a side: lower --size",
                sprites::LONGEST_SIDE
            ),
            _ => {}
        }
        ensure!(
            self != Self::Gif || export.fps.per_second() <= gif::MOST_FPS,
            "browsers slow down a GIF of more than {0} frames a second: use --fps {0}, or .mp4",
            gif::MOST_FPS
        );
        Ok(())
    }
}
