//! A pack's source files, from a folder, from memory or from the built-in packs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::problem::PackError;

/// The folders of a pack. Anything else beside `pack.toml` is left alone.
pub const FOLDERS: [&str; 8] = [
    "examples", "facts", "fonts", "images", "moments", "parts", "sounds", "strings",
];
pub const LARGEST_FILE: u64 = 32 << 20;
pub const LARGEST_PACK: u64 = 256 << 20;
pub const MOST_FILES: usize = 5000;
const DEEPEST_FOLDER: usize = 8;
pub const REMOVE_UNUSED: &str = "remove what the pack does not use";

/// What has been met so far in a pack's folder.
#[derive(Default)]
struct Tally {
    bytes: u64,
    /// Folders count too, as links can multiply them without end.
    entries: usize,
}

/// The source files of one pack, by their paths inside it, such as `moments/win.toml`.
///
/// ```
/// use fanfare::Files;
///
/// let mut files = Files::builtin("craft").ok_or("craft is built in")?;
/// files.insert("strings/de.toml", "collect = 'Einsammeln'");
/// assert!(fanfare::compile(files)?.locales().any(|tag| tag == "de"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// What errors call the pack: its folder, or its built-in name.
    pub(crate) label: String,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) contents: BTreeMap<String, Arc<[u8]>>,
}

impl Files {
    /// Reads a pack's folder. A link that leads outside it is refused.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Self, PackError> {
        let folder = folder.as_ref();
        let root = folder
            .canonicalize()
            .map_err(|fault| unreadable(folder, &fault))?;
        if !root.join("pack.toml").exists() {
            return Err(PackError::plain(
                format!("{} has no pack.toml", folder.display()),
                "name a pack's folder, or start one with `fanfare new`",
            ));
        }
        let mut files = Self {
            label: folder
                .display()
                .to_string()
                .trim_end_matches(['/', '\\'])
                .to_owned(),
            folder: Some(root.clone()),
            contents: BTreeMap::new(),
        };
        let mut tally = Tally::default();
        for name in FOLDERS.into_iter().chain(["pack.toml"]) {
            if root.join(name).exists() {
                files.gather(&root, name, &mut tally)?;
            }
        }
        Ok(files)
    }

    /// The files of a pack that ships with Fanfare.
    pub fn builtin(name: &str) -> Option<Self> {
        let paths = fanfare_packs::paths(name).into_iter();
        let mut files: Self = paths
            .filter_map(|path| fanfare_packs::read(name, &path).map(|bytes| (path, bytes)))
            .collect();
        files.label = name.to_owned();
        files.contents.contains_key("pack.toml").then_some(files)
    }

    /// Adds a file, or replaces the one at that path.
    pub fn insert(&mut self, path: &str, contents: impl AsRef<[u8]>) {
        self.contents
            .insert(path.replace('\\', "/"), contents.as_ref().into());
    }

    /// Each path and its contents, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.contents
            .iter()
            .map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    /// What tells it from every other pack: its folder, or else its name.
    pub(crate) fn origin(&self) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| (&self.label).into())
    }

    /// The bytes of the files whose paths end so, in lower case.
    pub(crate) fn size_of(&self, ending: &str) -> u64 {
        let chosen = self
            .iter()
            .filter(|(path, _)| path.to_lowercase().ends_with(ending));
        chosen.map(|(_, bytes)| bytes.len() as u64).sum()
    }

    fn gather(&mut self, root: &Path, path: &str, tally: &mut Tally) -> Result<(), PackError> {
        let shown = Path::new(&self.label).join(path);
        let refuse = |cause: &str, remedy: &str| {
            Err(PackError::plain(
                format!("{} {cause}", shown.display()),
                remedy,
            ))
        };
        let fail = |fault: std::io::Error| unreadable(&shown, &fault);
        let real = root.join(path).canonicalize().map_err(fail)?;
        if !real.starts_with(root) {
            return refuse(
                "is a link that leads outside the pack",
                "copy the file into the pack",
            );
        }
        let about = real.metadata().map_err(fail)?;
        tally.entries += 1;
        if tally.entries > MOST_FILES {
            let cause = format!("takes the pack past the limit of {MOST_FILES} files and folders");
            return refuse(&cause, REMOVE_UNUSED);
        }
        if about.is_dir() {
            if path.matches('/').count() >= DEEPEST_FOLDER {
                let cause = format!("lies more than {DEEPEST_FOLDER} folders deep");
                return refuse(&cause, "flatten the folders, or remove a link that loops");
            }
            for entry in real.read_dir().map_err(fail)? {
                let name = entry
                    .map_err(fail)?
                    .file_name()
                    .to_string_lossy()
                    .into_owned();
                if !is_ignored(&name) {
                    self.gather(root, &format!("{path}/{name}"), tally)?;
                }
            }
        } else if about.is_file() {
            tally.bytes += about.len();
            if about.len() > LARGEST_FILE {
                let cause = format!("is larger than the limit of {} MB", LARGEST_FILE >> 20);
                return refuse(&cause, "shrink it");
            }
            if tally.bytes > LARGEST_PACK {
                let cause = format!("takes the pack past the limit of {} MB", LARGEST_PACK >> 20);
                return refuse(&cause, REMOVE_UNUSED);
            }
            self.insert(path, std::fs::read(&real).map_err(fail)?);
        }
        Ok(())
    }
}

impl<P: AsRef<str>, C: AsRef<[u8]>> FromIterator<(P, C)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(entries: I) -> Self {
        let mut files = Self::default();
        for (path, contents) in entries {
            files.insert(path.as_ref(), contents);
        }
        files
    }
}

/// Whether a file of that name is hidden, or an editor's spare copy.
pub fn is_ignored(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~')
}

fn unreadable(path: &Path, fault: &std::io::Error) -> PackError {
    PackError::plain(
        format!("cannot read {}: {fault}", path.display()),
        "check the path and its permissions",
    )
}

pub(crate) fn read_bundle(path: &Path) -> Result<Vec<u8>, PackError> {
    let fail = |fault: std::io::Error| unreadable(path, &fault);
    if path.metadata().map_err(fail)?.len() > 2 * LARGEST_PACK {
        let cause = format!(
            "{} is past a bundle's limit of {} MB",
            path.display(),
            LARGEST_PACK >> 19
        );
        return Err(PackError::plain(
            cause,
            "name a bundle from `fanfare build`",
        ));
    }
    std::fs::read(path).map_err(fail)
}
