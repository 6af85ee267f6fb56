//! The Studio's server, and its review site. The pages themselves are in `web/studio`.
//!
//! The pages read everything under `data/`, which a review site holds as files. All that is under
//! `api/` needs the server.

mod build;
mod catalogue;
mod documents;
mod editing;
mod guard;
mod jobs;
mod project;
mod review;
mod routes;
mod site;
mod tasks;
mod timeline;
mod watching;
mod workspace;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
pub use review::write_review;
pub use site::Site;
pub use workspace::Workspace;

const USUAL_PORT: u16 = 4747;

/// All that a request can reach.
struct Server {
    site: Site,
    workspace: Arc<Workspace>,
    jobs: jobs::Jobs,
    pictures: tasks::Pictures,
}

/// Listens on loopback alone.
pub fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port)
            .with_context(|| format!("cannot listen on port {port}; choose another with --port")),
        None => (bind(USUAL_PORT).or_else(|_| bind(0))).context("cannot listen on 127.0.0.1"),
    }
}

/// Serves until `stop` is set, and then ends every job.
pub fn serve(
    listener: TcpListener,
    site: Site,
    workspace: Workspace,
    stop: &AtomicBool,
) -> Result<()> {
    let server = Arc::new(Server {
        site,
        workspace: Arc::new(workspace),
        jobs: jobs::Jobs::default(),
        pictures: tasks::Pictures::default(),
    });
    for project in server.workspace.projects() {
        watching::follow(&server.workspace, project);
    }
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        tokio::spawn(axum::serve(listener, routes::router(server.clone())).into_future());
        while !stop.load(Ordering::Relaxed) {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        anyhow::Ok(())
    })?;
    // This waits for any save that is under way.
    drop(runtime);
    server.jobs.end_all();
    Ok(())
}

/// No state here is left half changed by a panic, so a poisoned lock is still good.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
