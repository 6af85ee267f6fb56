//! The Studio's server, and its review site. The pages themselves are in `web/studio`.
//!
//! The pages read everything under `data/`, which a review site holds as files. All that is under
//! `api/` needs the server.
//!
//! This crate is internal and has no stable API: it serves the `fanfare` command.

#![forbid(unsafe_code)]

mod catalogue;
mod compiled;
mod declarations;
mod disk;
mod documents;
mod draft;
mod edit;
mod guard;
mod jobs;
mod library;
mod link;
mod names;
mod project;
mod review;
mod routes;
mod samples;
mod saving;
mod secret;
mod site;
mod sources;
mod tasks;
mod text;
mod timeline;
#[cfg(test)]
mod typescript;
mod watching;
mod workspace;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
pub use review::write_review;
use secret::Secret;
pub use site::Site;
pub use workspace::Workspace;

const USUAL_PORT: u16 = 4747;

/// All that a request can reach.
struct Server {
    secret: Secret,
    site: Site,
    workspace: Arc<Workspace>,
    jobs: jobs::Jobs,
    pictures: tasks::Pictures,
}

impl Server {
    fn compiled(&self, pack: &str) -> Result<Arc<compiled::CompiledPack>> {
        self.workspace.project(pack)?.compiled()
    }
}

/// A port on loopback, and the secret that a request to it needs.
pub struct Listener {
    socket: TcpListener,
    secret: Secret,
}

impl Listener {
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let socket = match port {
            Some(port) => bind(port).with_context(|| {
                format!("cannot listen on port {port}; choose another with --port")
            }),
            None => (bind(USUAL_PORT).or_else(|_| bind(0))).context("cannot listen on 127.0.0.1"),
        };
        Ok(Self {
            socket: socket?,
            secret: Secret::new()?,
        })
    }

    /// The address with which a browser gets in.
    pub fn link(&self) -> Result<String> {
        let address = self.socket.local_addr()?;
        Ok(format!("http://{address}{}", self.secret.link_path()))
    }

    /// Serves until `stop` is set, and then ends every job.
    pub fn serve(self, site: Site, workspace: Workspace, stop: &AtomicBool) -> Result<()> {
        let Self { socket, secret } = self;
        let server = Arc::new(Server {
            secret,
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
        socket.set_nonblocking(true)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(socket)?;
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
}

/// No state here is left half changed by a panic, so a poisoned lock is still good.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
