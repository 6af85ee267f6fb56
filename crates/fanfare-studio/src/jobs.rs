//! Long work on threads of its own, which pages follow and can cancel.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::locked;

const MOST_RUNNING: usize = 4;
/// Past this many, the oldest that have ended are forgotten, and their files removed.
const MOST_KEPT: usize = 12;

#[derive(Default)]
pub struct Jobs {
    last: AtomicU64,
    all: Mutex<BTreeMap<u64, StartedJob>>,
}

struct StartedJob {
    job: Arc<Job>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
pub struct Job {
    pub cancel: AtomicBool,
    status: Mutex<JobStatus>,
    file: Mutex<Option<(TempDir, PathBuf)>>,
}

/// It is running until it has a result or a fault.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JobStatus {
    progress: JobProgress,
    #[cfg_attr(test, ts(type = "unknown"))]
    result: Option<Json>,
    fault: Option<String>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JobProgress {
    stage: &'static str,
    done: usize,
    total: usize,
}

impl Jobs {
    pub fn start<T: Serialize>(
        &self,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Result<u64> {
        let mut all = locked(&self.all);
        let is_busy =
            |entry: &&StartedJob| !entry.thread.is_finished() && !entry.job.is_cancelled();
        ensure!(
            all.values().filter(is_busy).count() < MOST_RUNNING,
            "{MOST_RUNNING} checks and exports are running already: wait for one to end"
        );
        let oldest_ended = all.iter().find(|(_, entry)| entry.thread.is_finished());
        if let Some((&id, _)) = oldest_ended.filter(|_| all.len() >= MOST_KEPT) {
            all.remove(&id);
        }
        let job = Arc::new(Job::default());
        let own = job.clone();
        let thread = thread::Builder::new().spawn(move || match work(&own) {
            Ok(result) => locked(&own.status).result = Some(json!(result)),
            Err(fault) => locked(&own.status).fault = Some(format!("{fault:#}")),
        })?;
        let id = self.last.fetch_add(1, Ordering::Relaxed) + 1;
        all.insert(id, StartedJob { job, thread });
        Ok(id)
    }

    pub fn get(&self, id: u64) -> Result<Arc<Job>> {
        let job = locked(&self.all).get(&id).map(|entry| entry.job.clone());
        job.context("that work is no longer known: start it again")
    }

    /// Returns once no encoder runs and no file is left.
    pub fn end_all(&self) {
        let all = std::mem::take(&mut *locked(&self.all));
        for entry in all.values() {
            entry.job.cancel.store(true, Ordering::Relaxed);
        }
        for entry in all.into_values() {
            entry.thread.join().ok();
        }
    }
}

impl Job {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    pub fn advance(&self, stage: &'static str, done: usize, total: usize) {
        locked(&self.status).progress = JobProgress { stage, done, total };
    }

    pub fn status(&self) -> JobStatus {
        locked(&self.status).clone()
    }

    /// Offers a file for download, for as long as the job is kept.
    pub fn offer(&self, folder: TempDir, file: PathBuf) {
        *locked(&self.file) = Some((folder, file));
    }

    pub fn file(&self) -> Result<PathBuf> {
        let file = locked(&self.file).as_ref().map(|(_, file)| file.clone());
        file.context("that work has made no file")
    }
}
