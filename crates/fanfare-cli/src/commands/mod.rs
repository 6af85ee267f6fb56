//! The commands, a file each: its arguments, and a `run` method on them.

mod build;
mod check;
mod flash;
mod list;
mod new;
pub mod render;
mod schema;
mod studio;
mod trace;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    Studio(studio::Studio),
    New(new::New),
    List(list::List),
    Trace(trace::Trace),
    Render(Box<render::Render>),
    Check(check::Check),
    Flash(flash::Flash),
    Build(build::Build),
    Schema(schema::Schema),
}

/// How a command that could run came out.
pub enum Status {
    Done,
    /// A check found faults, or a fact was rejected.
    Faults,
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Studio(command) => command.run(),
            Self::New(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Trace(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Flash(command) => command.run(),
            Self::Build(command) => command.run(),
            Self::Schema(command) => command.run(),
        }
    }
}
