//! The fact reader. An input is a fact's JSON, which goes to the built-in pack that it suits.

use fanfare::{Engine, Fact, Input, Script, Time};

use super::{Verdict, play, refusal, shipped};

pub fn run(input: &[u8]) -> Verdict {
    let fact: Fact = serde_json::from_slice(input).map_err(refusal)?;
    let mut story = String::new();
    for pack in shipped::packs_for(&String::from_utf8_lossy(input)) {
        fact.for_viewer(pack, Some("Ada")).map_err(refusal)?;
        let script = Script::from_iter([(Time::ZERO, fact.clone().into())]);
        story += &play::story(&play::script(Engine::new(pack), &script));
    }
    Ok(story)
}

/// The first fact of each built-in example.
pub fn seeds() -> Vec<Vec<u8>> {
    let first_fact = |script: Script| {
        script.lines().iter().find_map(|line| match &line.input {
            Input::Fact(fact) => serde_json::to_vec(fact).ok(),
            _ => None,
        })
    };
    let scripts = shipped::examples().filter_map(|example| Script::parse(&example.script).ok());
    scripts.filter_map(first_fact).collect()
}
