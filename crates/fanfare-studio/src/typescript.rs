//! Keeps the pages' types the same as the server's.

use fanfare_compile::edit;
use ts_rs::{Config, TS};

use crate::{catalogue, compiled, editing, jobs, project, tasks, timeline, workspace};

const PATH: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../web/studio/src/data/wire.ts"
);

const OPENING: &str = "\
// Written from the server's Rust types by `cargo xtask generate`.

import type { Input } from 'fanfare';

/** A value of a pack's file that is no table or list. */
export type Plain = string | number | boolean;
";

fn declaration<T: TS>() -> String {
    let config = Config::new().with_large_int("number");
    let docs = T::docs().unwrap_or_default();
    format!("\n{docs}export {}\n", T::decl(&config))
}

#[test]
fn the_studios_types_are_up_to_date() {
    let all = [
        declaration::<workspace::WorkspaceSummary>,
        declaration::<project::PackSummary>,
        declaration::<project::ShownProblem>,
        declaration::<catalogue::Catalogue>,
        declaration::<catalogue::ExampleCard>,
        declaration::<catalogue::Swatch>,
        declaration::<crate::library::Library>,
        declaration::<crate::library::Effect>,
        declaration::<timeline::Viewing>,
        declaration::<timeline::Track>,
        declaration::<compiled::FileOutline>,
        declaration::<edit::Layer>,
        declaration::<edit::Field>,
        declaration::<edit::Control>,
        declaration::<editing::Edit>,
        declaration::<editing::Change>,
        declaration::<jobs::JobStatus>,
        declaration::<jobs::JobProgress>,
        declaration::<tasks::CheckRequest>,
        declaration::<tasks::CheckResult>,
        declaration::<tasks::ShownFinding>,
        declaration::<tasks::ExportRequest>,
        declaration::<tasks::ExportResult>,
    ];
    let text = OPENING.to_owned() + &all.map(|declare| declare()).concat();
    let lines = text.lines().map(|line| line.trim_end().to_owned() + "\n");
    let current: String = lines.collect();
    if std::env::var_os("FANFARE_GENERATE").is_some() {
        std::fs::write(PATH, &current).unwrap();
    }
    let written = std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(
        written == current,
        "the Studio's wire.ts is out of date: run `cargo xtask generate`"
    );
}
