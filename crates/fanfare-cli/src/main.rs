//! The `fanfare` command.

mod commands;
mod interrupt;
mod omissions;
mod output;
mod part;
mod passes;
mod source;

use std::process::ExitCode;

use clap::Parser;
use commands::{Command, Status};

const AFTER_HELP: &str = "\
PACK is a folder, a bundle file, or a built-in name: juice, craft, party, arcade, puzzle.

Start here:
  fanfare studio
  fanfare list craft
  fanfare render craft --example legendary -o legendary.gif
  fanfare new my-pack

Exit status: 0 done; 1 a check found faults or a fact was rejected; 2 could not run.";

/// Write, trace, check and export game moments.
#[derive(Parser)]
#[command(name = "fanfare", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let outcome = Arguments::parse().command.run();
    interrupt::end_if_signalled();
    match outcome {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Faults) => ExitCode::from(1),
        Err(fault) => {
            output::error(&fault);
            ExitCode::from(2)
        }
    }
}
