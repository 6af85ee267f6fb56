//! What `trace` and `render` play: a pack, a script or an example, and who is watching.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::{ArgGroup, Args};
use fanfare::{Engine, Pack, SettingsChange, Time};
use fanfare_core::language::Language;
use fanfare_core::pack::{self, Example};
use fanfare_core::script::{LARGEST_SCRIPT, Script};
use fanfare_core::{decode, preview};
use fanfare_export::find_example;
use fanfare_export::inputs::{Inputs, read_all, read_within};

use crate::{output, part};

#[derive(Args)]
pub struct PackArgument {
    /// A pack's folder, a bundle file, or a built-in name: juice, craft, party, arcade, puzzle
    #[arg(value_name = "PACK")]
    pack: PathBuf,
}

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "What to play")]
#[command(group = ArgGroup::new("played").args(["script", "example", "part"]).required(true))]
pub struct Source {
    /// A file of inputs, one JSON object a line; - for standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// One of the pack's examples; `fanfare list PACK` names them
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// One of the pack's parts, on its own
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
    /// Give the part a parameter; may be given more than once
    #[arg(long, value_name = "NAME=VALUE", value_parser = part::parameter)]
    #[arg(conflicts_with_all = ["script", "example"])]
    with: Vec<(String, String)>,
}

#[derive(Args)]
#[command(next_help_heading = "Who is watching")]
pub struct Audience {
    /// Be this player's phone, and not the stage
    #[arg(long, value_name = "PLAYER")]
    viewer: Option<String>,
    /// Use the pack's strings for a language, such as pt-BR
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
    /// Open each moment on its settled frame
    #[arg(long)]
    reduced_motion: bool,
    /// Use the theme's high-contrast palette
    #[arg(long)]
    high_contrast: bool,
    /// Play no sound
    #[arg(long)]
    muted: bool,
}

impl PackArgument {
    pub fn load(&self) -> Result<Pack> {
        Ok(fanfare::load(&self.pack)?)
    }

    /// Only these parts, and what they use.
    pub fn load_parts(&self, parts: &[String]) -> Result<Pack> {
        Ok(fanfare_compile::load_parts(&self.pack, parts)?)
    }

    pub fn inputs(&self) -> Inputs {
        Inputs::of_pack(&self.pack)
    }

    pub fn sources(&self) -> Vec<PathBuf> {
        fanfare_export::inputs::pack_sources(&self.pack)
    }
}

impl Source {
    pub fn is_part(&self) -> bool {
        self.part.is_some()
    }

    /// As much of the pack as is to be played.
    pub fn load(&self, pack: &PackArgument) -> Result<Pack> {
        let Some(name) = &self.part else {
            return pack.load();
        };
        let pack = pack.load_parts(std::slice::from_ref(name))?;
        part::with_example(&pack, name, &self.with)
    }

    /// The script's file, and those of the pack.
    pub fn inputs(&self, pack: &PackArgument) -> Inputs {
        let mut inputs = pack.inputs();
        if let Some(script) = &self.script {
            inputs.add(script, "the script");
        }
        inputs
    }

    /// The script, and the example that it belongs to. A file's example has only a name.
    pub fn read(&self, pack: &Pack) -> Result<(Script, Example)> {
        let name = (self.part.as_deref().map(preview::name_of)).or(self.example.clone());
        let example = match &self.script {
            Some(path) => from_file(path)?,
            None => find_example(pack, &name.unwrap_or_default())?.clone(),
        };
        let script = Script::parse(&example.script).map_err(|faults| {
            let faults = faults.to_string().replace('\n', "\n  ");
            anyhow!("cannot play {}:\n  {faults}", example.name)
        })?;
        if self.script.is_some() && script.lines().is_empty() {
            output::warning(format!("{} has no inputs, so nothing plays", example.name));
        }
        Ok((script, example))
    }
}

impl Audience {
    /// An engine that has yet to hear the example's first input.
    pub fn engine(&self, pack: &Pack, example: &Example) -> Engine {
        let mut engine = Engine::new(pack);
        if let Some(viewer) = self.viewer.as_ref().or(example.viewer.as_ref()) {
            engine = engine.with_viewer(viewer);
        }
        let mut settings = SettingsChange::new()
            .reduced_motion(self.reduced_motion)
            .high_contrast(self.high_contrast)
            .muted(self.muted);
        if let Some(tag) = &self.locale {
            warn_of_missing_locale(pack, tag);
            settings = settings.locale(tag);
        }
        engine.input(Time::ZERO, settings);
        // These stand for settings made before the script began, which are no event of it.
        while engine.poll().is_some() {}
        engine
    }
}

fn from_file(path: &Path) -> Result<Example> {
    let (name, bytes) = if path == Path::new("-") {
        let bytes = read_all(io::stdin(), LARGEST_SCRIPT).context("cannot read standard input")?;
        ("the script".to_owned(), bytes)
    } else {
        (
            path.display().to_string(),
            read_within(path, LARGEST_SCRIPT)?,
        )
    };
    let text = decode::text(&bytes).map_err(|fault| anyhow!("cannot read {name}: {fault}"))?;
    Ok(Example {
        name,
        script: text.to_string(),
        ..Example::default()
    })
}

fn warn_of_missing_locale(pack: &Pack, tag: &str) {
    let language = Language::new(&pack::data(pack).locales, Some(tag));
    if !language.is_translated() {
        output::warning(format!(
            "the pack has no strings for `{tag}`: using `{}`",
            language.tag()
        ));
    }
}
