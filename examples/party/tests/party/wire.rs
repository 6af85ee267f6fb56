//! Keeps the pages' types and limits the same as the server's.

use std::collections::BTreeMap;

use party::games::GameCommand;
use party::games::relay_chain::{LONGEST_LINE, drawing};
use party::protocol::{Message, Request, RoomCommand};
use serde_json::json;
use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/pages/wire.ts");
const OPENING: &str = "\
// Written from the server's Rust types by `cargo xtask generate`.

import type { Fact } from 'fanfare';

";

/// Of every type that is reached, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() {
            let docs = T::docs().unwrap_or_default();
            let text = format!("\n{docs}export {}\n", T::decl(&config));
            self.0.insert(T::ident(&config), text);
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

#[test]
fn the_party_pages_types_are_up_to_date() {
    let constants = [
        ("SIDE", json!(drawing::SIDE)),
        ("INKS", json!(drawing::INKS)),
        ("NIBS", json!(drawing::NIBS)),
        ("MOST_STROKES", json!(drawing::MOST_STROKES)),
        ("MOST_POINTS", json!(drawing::MOST_POINTS)),
        ("LONGEST_STROKE", json!(drawing::LONGEST_STROKE)),
        ("PIECE", json!(drawing::PIECE)),
        ("LONGEST_LINE", json!(LONGEST_LINE)),
    ];
    let mut types = Declarations::default();
    types.visit::<(Message, Request, RoomCommand, GameCommand)>();
    let mut text = OPENING.to_owned();
    text.extend(constants.map(|(name, value)| format!("export const {name} = {value};\n")));
    text.extend(types.0.into_values());
    let lines = text.lines().map(|line| line.trim_end().to_owned() + "\n");
    let current: String = lines.collect();
    if std::env::var_os("FANFARE_GENERATE").is_some() {
        std::fs::write(PATH, &current).unwrap();
    }
    let written = std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(written == current, "run `cargo xtask generate`");
}
