//! Tiny packs, and what a check makes of them.

use fanfare_check::{Checker, Finding};
use fanfare_compile::Files;
use fanfare_core::pack::Pack;

/// Paths and their contents. A later one replaces an earlier.
pub type Source = Vec<(&'static str, String)>;

pub const HEADLINE: &str = "[result]\nheadline = '{name} wins {score}'\n";
pub const CAPTION: &str = "[[layer]]\ntext = '{name}: {score}'\nplate = 'black'\n";

/// A moment for the fact `win`, with an example. `rest` may go on with the keys of its rule.
pub fn moment(rest: &str) -> String {
    let result = if rest.contains("[result]") {
        ""
    } else {
        HEADLINE
    };
    format!("[example]\nname = 'Ada'\nscore = 12\n[rule]\non = 'win'\n{rest}\n{result}")
}

/// A pack whose one moment is `win`.
pub fn pack_of(rest: &str) -> Source {
    vec![("moments/win.toml", moment(rest))]
}

/// A pack whose one moment passes every check, but for what is added.
pub fn sound_but_for(added: &str) -> Source {
    pack_of(&format!("{added}\n{HEADLINE}{CAPTION}"))
}

pub fn with(mut source: Source, path: &'static str, contents: &str) -> Source {
    source.push((path, contents.to_owned()));
    source
}

pub fn with_manifest(source: Source, rest: &str) -> Source {
    with(source, "pack.toml", &format!("format = 1\n{rest}"))
}

pub fn compile(source: &Source) -> Pack {
    let mut files = Files::default();
    files.insert("pack.toml", "format = 1");
    files.insert("facts/win.toml", "[fields]\nname = 'text'\nscore = 'int'");
    for (path, contents) in source {
        files.insert(path, contents);
    }
    fanfare_compile::compile(files).unwrap_or_else(|fault| panic!("{fault}"))
}

pub fn findings(name: &str, source: &Source) -> Vec<Finding> {
    let checker = Checker::new(&compile(source)).only(name).unwrap();
    checker.run().findings
}

#[track_caller]
pub fn passes(name: &str, source: &Source) {
    if let Some(finding) = findings(name, source).first() {
        panic!("the mended pack fails:\n{finding}");
    }
}

/// The first finding of that name in the broken pack. Its mended twin must have none.
#[track_caller]
pub fn caught<T>(name: &str, [broken, mended]: [T; 2], source: impl Fn(T) -> Source) -> Finding {
    passes(name, &source(mended));
    let finding = findings(name, &source(broken)).into_iter().next();
    finding.unwrap_or_else(|| panic!("the broken pack has no `{name}`"))
}
