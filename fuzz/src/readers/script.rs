//! The script reader. What it accepts is played on the built-in packs that it suits.

use fanfare::{Engine, Script};

use super::{Verdict, play, refusal, shipped};

/// The inputs that the built-in examples seldom have.
const CONTROLS: &str = r#"{"at":9000,"do":"viewport","width":390,"height":844,"safe":{"top":47}}
{"at":9100,"do":"settings","volume":0.5,"locale":"pt-BR","muted":false}
{"at":9200,"do":"move","anchor":"hero","x":10,"y":20}
{"at":9210,"do":"camera","x":5,"y":6,"zoom":2,"rotate":10,"unit":32,"y_up":true}
{"at":9220,"do":"move","anchor":"foe","x":1,"y":2,"world":true}
{"at":9230,"do":"skip","channel":"toast"}
{"at":9240,"do":"interrupt","cause":"menu"}
{"at":9250,"do":"resume","cause":"menu"}
{"at":9300,"do":"interrupt"}
{"at":9400,"do":"resume"}
{"at":9500,"do":"look"}
{"at":9600,"do":"cancel","round":{"session":"a","game":1,"round":2}}
"#;

pub fn run(input: &[u8]) -> Verdict {
    let script = Script::parse(input).map_err(refusal)?;
    let text = script.to_string();
    Script::parse(&text).expect("a script reads as it prints");
    let play = |pack| play::story(&play::script(Engine::new(pack), &script));
    Ok(shipped::packs_for(&text).map(play).collect())
}

pub fn seeds() -> Vec<Vec<u8>> {
    let opening = |script: &str| script.lines().take(3).collect::<Vec<_>>().join("\n");
    let seed = |script| format!("{}\n{CONTROLS}", opening(script)).into_bytes();
    let examples = shipped::examples();
    examples.map(|example| seed(&example.script)).collect()
}
