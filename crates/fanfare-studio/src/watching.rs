//! Reloads a pack when its files are saved.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use notify::{Event, RecursiveMode, Watcher};

use super::Workspace;
use super::project::{Origin, Project};

/// An editor's save is several events, so wait for this much quiet.
const QUIET: Duration = Duration::from_millis(40);
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub fn follow(workspace: &Arc<Workspace>, project: Arc<Project>) {
    if matches!(project.origin, Origin::Builtin(_)) {
        return;
    }
    let workspace = workspace.clone();
    thread::spawn(move || {
        if let Err(fault) = watch(&workspace, &project) {
            warn(format_args!("saved files will not reload: {fault}"));
        }
    });
}

fn watch(workspace: &Workspace, project: &Project) -> Result<()> {
    let (sender, saves) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        // Reloading reads the files, which must not cause another reload.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            sender.send(()).ok();
        }
    })?;
    loop {
        // Folders come and go, so look for them again each time.
        for (path, mode) in targets(project) {
            match watcher.watch(&path, mode) {
                Err(fault) if path.exists() => warn(format_args!(
                    "files saved in {} will not reload: {fault}",
                    path.display()
                )),
                _ => {}
            }
        }
        if project.reload() {
            workspace.announce_change();
        }
        saves.recv()?;
        let first = Instant::now();
        while first.elapsed() < LONGEST_WAIT && saves.recv_timeout(QUIET).is_ok() {}
    }
}

fn warn(line: std::fmt::Arguments) {
    writeln!(io::stderr(), "warning: {line}").ok();
}

/// Only what a pack is made of: its folder may also hold a whole game.
fn targets(project: &Project) -> Vec<(PathBuf, RecursiveMode)> {
    let shallow = |folder: &Path| (folder.to_owned(), RecursiveMode::NonRecursive);
    if let Origin::Bundle(file) = &project.origin {
        return file.parent().map(shallow).into_iter().collect();
    }
    let mut targets = Vec::new();
    for folder in project.folders() {
        targets.push(shallow(&folder));
        let inner = fanfare_compile::FOLDERS.map(|name| folder.join(name));
        targets.extend(inner.map(|path| (path, RecursiveMode::Recursive)));
    }
    targets
}
