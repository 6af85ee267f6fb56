//! Keeps the pages' types the same as the server's.

use ts_rs::{Config, TS};

use crate::{
    catalogue, declarations, draft, edit, jobs, library, link, names, project, samples, saving,
    sources, tasks, timeline, workspace,
};

const PATH: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../web/studio/src/data/wire.ts"
);

const OPENING: &str = "\
// Written from the server's Rust types by `cargo xtask generate`.

import type { Input } from 'fanfare';

/** A value of a pack's file that is no table or list. */
export type Plain = string | number | boolean;

/** A value as it is written, with its expressions as text. */
export type Raw = Plain | Raw[] | { [key: string]: Raw };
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
        declaration::<library::Library>,
        declaration::<library::Effect>,
        declaration::<timeline::Viewing>,
        declaration::<timeline::Track>,
        declaration::<sources::SourceDocument>,
        declaration::<sources::LayerEntry>,
        declaration::<saving::Transaction>,
        declaration::<edit::Op>,
        declaration::<edit::Step>,
        declaration::<saving::Outcome>,
        declaration::<draft::Draft>,
        declaration::<declarations::Grammar>,
        declaration::<declarations::SectionInfo>,
        declaration::<declarations::KeyInfo>,
        declaration::<declarations::Shape>,
        declaration::<declarations::NameKind>,
        declaration::<names::Names>,
        declaration::<names::FileEntry>,
        declaration::<names::PartEntry>,
        declaration::<names::ParamEntry>,
        declaration::<samples::SampleRequest>,
        declaration::<samples::Samples>,
        declaration::<workspace::NewPack>,
        declaration::<link::GameSummary>,
        declaration::<link::Standing>,
        declaration::<link::SentFact>,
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
