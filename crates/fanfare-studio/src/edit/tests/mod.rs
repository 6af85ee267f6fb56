mod files;
mod layers;
mod random;
mod renaming;

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use fanfare::Files;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::project::{Origin, Project};
use crate::saving::{Outcome, Transaction};
use crate::text::{Id, path};

const WIN: &str = "moments/win.toml";

/// A pack in a scratch folder, open as the Studio has it.
struct Desk {
    folder: TempDir,
    project: Project,
}

impl Desk {
    fn of(files: &Files) -> Self {
        let folder = TempDir::new().unwrap();
        for (path, contents) in files.iter() {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        let project = Project::open(Origin::Folder(folder.path().canonicalize().unwrap()));
        assert_eq!(project.fault().map(|fault| fault.to_string()), None);
        Self { folder, project }
    }

    /// One fact, one moment with this body, and any other files.
    fn with(body: &str, others: &[(&str, &str)]) -> Self {
        let head = "[rule]\non = \"win\"\n\n[result]\nheadline = \"{player} wins\"\n\n";
        let moment = format!("{head}{body}\n[example]\nplayer = \"Maya\"\n");
        let usual = [
            ("pack.toml", "format = 1\n"),
            ("facts/win.toml", "[fields]\nplayer = \"text\"\nscore = 3\n"),
            (WIN, &moment),
        ];
        Self::of(&usual.iter().chain(others).copied().collect())
    }

    /// An op with no `file` is on the moment.
    fn try_ops(&self, mut ops: Json) -> Result<Outcome> {
        for op in ops
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .filter(|op| op["file"].is_null())
        {
            op["file"] = json!(WIN);
        }
        let transaction: Transaction = serde_json::from_value(json!({"label": "", "ops": ops}))?;
        self.project.transact(&transaction)
    }

    #[track_caller]
    fn apply(&self, op: Json) -> Vec<Id> {
        self.try_ops(json!([op])).unwrap().created
    }

    #[track_caller]
    fn refusal(&self, op: Json) -> String {
        let before = self.bytes();
        let fault = self.try_ops(json!([op])).err().expect("it is refused");
        assert!(self.bytes() == before, "a refusal writes nothing");
        format!("{fault:#}")
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    fn bytes(&self) -> BTreeMap<String, Vec<u8>> {
        let files = Files::from_folder(self.folder.path()).unwrap();
        files
            .iter()
            .map(|(path, bytes)| (path.to_owned(), bytes.to_vec()))
            .collect()
    }

    fn layers(&self, file: &str) -> Vec<Id> {
        let compiled = self.project.compiled().unwrap();
        let document = compiled.sources.get(file).unwrap().document().unwrap();
        document.ids().of(&path!["layer"])
    }
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "no {piece:?} in:\n{text}");
    }
}
