//! Keeps the player's types of inputs and events the same as the engine's.

use fanfare_core::engine::RuleOutcome;
use fanfare_core::event::{Ending, Event, Form, Reason};
use fanfare_core::fact::{Fact, Id};
use fanfare_core::feedback::{Camera, Feedback, Target};
use fanfare_core::input::Input;
use fanfare_core::pack::{Level, Place, Pulse};
use fanfare_core::settings::{Settings, SettingsChange};
use fanfare_core::viewport::{Insets, Viewport};
use fanfare_core::world::WorldCamera;
use ts_rs::{Config, TS};

use crate::bundle::Inventory;
use crate::info;

/// An input's names may also be numbers, which the engine reads as their digits.
const OPENING: &str = "\
// Written from the Rust types by `cargo xtask generate`.

/** A name. A number is the same as its digits. */
export type Name = string | number | bigint;

/** An id, as an input gives it. */
export type IdParts = { [Part in keyof Id]?: Name };
";

fn declaration<T: TS>() -> String {
    let config = Config::new().with_large_int("number");
    let mut docs = T::docs().unwrap_or_default();
    // An example, which comes last, is in Rust.
    if let Some(example) = docs.find(" *\n * ```") {
        docs.replace_range(example.., " */\n");
    }
    format!("\n{docs}export {}\n", T::decl(&config))
}

fn declarations() -> String {
    let all = [
        declaration::<Input>,
        declaration::<Fact>,
        declaration::<Id>,
        declaration::<SettingsChange>,
        declaration::<Settings>,
        declaration::<Viewport>,
        declaration::<Insets>,
        declaration::<WorldCamera>,
        declaration::<Event>,
        declaration::<Level>,
        declaration::<Form>,
        declaration::<Reason>,
        declaration::<Ending>,
        declaration::<Pulse>,
        declaration::<Feedback>,
        declaration::<Camera>,
        declaration::<Target>,
        declaration::<RuleOutcome>,
        declaration::<Place>,
        declaration::<Inventory>,
        declaration::<info::PackInfo>,
        declaration::<info::MomentInfo>,
        declaration::<info::FactInfo>,
        declaration::<info::FieldInfo>,
        declaration::<info::FieldType>,
        declaration::<info::ExampleInfo>,
        declaration::<info::LadderInfo>,
        declaration::<info::Trace>,
        declaration::<info::Overlay>,
        declaration::<info::LayerProbe>,
    ];
    let text = OPENING.to_owned() + &all.map(|declare| declare()).concat();
    text.lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

#[test]
fn the_typescript_types_are_up_to_date() {
    assert_generated("wire.ts", &declarations());
}

/// Checks one of the player's files, after writing it if `cargo xtask generate` is running.
pub fn assert_generated(file: &str, current: &str) {
    let path = format!("{}/../../web/player/src/{file}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("FANFARE_GENERATE").is_some() {
        std::fs::write(&path, current).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        written == current,
        "{file} is out of date: run `cargo xtask generate`"
    );
}
