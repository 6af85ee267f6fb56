//! Each reader has `seeds`, and a `run` that reads an input and goes on to use what it accepts.

pub mod bundle;
pub mod expression;
pub mod fact;
pub mod memory;
pub mod mutate;
pub mod pack;
mod play;
pub mod script;
mod shipped;

/// What an accepted input did, or why it was refused.
pub type Verdict = Result<String, String>;

fn refusal(fault: impl ToString) -> String {
    fault.to_string()
}
