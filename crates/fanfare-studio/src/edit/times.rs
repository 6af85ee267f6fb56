//! Finds what a moment's time expressions come to, by playing it with a marker at each.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use fanfare_core::timeline::CueKind;

use super::scope::Role;
use super::{Editor, Reading, mentions};
use crate::compiled::CompiledPack;
use crate::draft;
use crate::text::{Document, path};
use crate::timeline::Viewing;

/// Starts the name of each marker, which its expression's number then ends.
const PROBE: &str = "studio probe ";

/// Milliseconds from the start of the moment's first play, by the expression as it is written.
/// Those that read `exit`, or what a layer adds, are left out.
pub fn times(pack: &CompiledPack, file: &str, viewing: &Viewing) -> Result<BTreeMap<String, f64>> {
    let mut editor = Editor::new(pack);
    let expressions = Vec::from_iter(editor.time_expressions(file)?);
    if expressions.is_empty() {
        return Ok(BTreeMap::new());
    }
    let markers = expressions.iter().enumerate().map(|(index, expression)| {
        let at = toml_edit::Value::from(expression);
        format!("[[marker]]\nname = \"{PROBE}{index}\"\nat = {at}\n")
    });
    let document = editor.write(file)?;
    // Nothing is heard after the end that it states.
    document.remove(&path!["timing", "duration"])?;
    *document = Document::parse(&format!(
        "{}{}",
        document.text(),
        String::from_iter(markers)
    ))?;

    let probed = draft::patch(pack, &editor.changes())?;
    let plays = probed.map_or(Vec::new(), |it| viewing.plays_of(&it.compiled.pack, file));
    let cues = plays.iter().take(1).flat_map(|play| &play.scene.score.cues);
    let time = |kind: &CueKind| match kind {
        CueKind::Marker { name, .. } => {
            expressions.get(name.strip_prefix(PROBE)?.parse::<usize>().ok()?)
        }
        _ => None,
    };
    Ok(cues
        .filter_map(|cue| Some((time(&cue.kind)?.clone(), cue.at)))
        .collect())
}

impl Editor<'_> {
    fn time_expressions(&self, file: &str) -> Result<BTreeSet<String>> {
        let scope = self.scope(file)?;
        let mut found = BTreeSet::new();
        for mut mention in mentions(self.pack.data(), file, &scope.file) {
            let is_time = mention.reading == Reading::Time;
            let whole = std::mem::take(&mut mention.text);
            for end in whole
                .splitn(2, "..")
                .map(str::trim)
                .filter(|it| is_time && !it.is_empty())
            {
                end.clone_into(&mut mention.text);
                let is_shared = scope.reads(&mention).iter().all(|(read, role)| match role {
                    Some(Role::Local(_)) => false,
                    Some(_) => true,
                    None => matches!(read.name, "portrait" | "true" | "false" | "null"),
                });
                found.extend(is_shared.then(|| end.to_owned()));
            }
        }
        Ok(found)
    }
}
