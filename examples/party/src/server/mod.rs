//! Serves the pages, and carries messages between WebSockets and the house, by way of the store.

mod pages;
mod socket;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use axum::Router;
use axum::http::Uri;
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::Notify;
use tokio::sync::mpsc::Sender;

use crate::Millis;
use crate::house::{Batch, House};
use crate::hub::{ConnectionId, Delivery};
use crate::store::{Fault, Store};
pub use pages::Pages;

/// How soon devices hear of a deadline. Whether a tap beat it never depends on this.
const TICK: Duration = Duration::from_millis(50);

/// The date, on a clock that setting the computer's cannot move.
#[derive(Clone, Copy)]
pub struct Clock {
    date: Duration,
    began: Instant,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            date: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            began: Instant::now(),
        }
    }

    pub fn now(self) -> Millis {
        (self.date + self.began.elapsed()).as_millis() as Millis
    }
}

struct Exchange {
    house: House,
    lines: HashMap<ConnectionId, Sender<String>>,
}

struct Server {
    exchange: Mutex<Exchange>,
    clock: Clock,
    stirred: Notify,
}

impl Server {
    fn lock(&self) -> MutexGuard<'_, Exchange> {
        self.exchange.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the house the time. [`Self::store_and_deliver`] passes on what it then has to say.
    fn with<T>(&self, work: impl FnOnce(&mut Exchange, Millis) -> T) -> T {
        self.stirred.notify_one();
        work(&mut self.lock(), self.clock.now())
    }

    /// What happens in every room during one write shares the next, so the disk keeps up.
    async fn store_and_deliver(&self, mut store: Store) -> Fault {
        loop {
            self.stirred.notified().await;
            let Batch {
                changes,
                deliveries,
            } = self.lock().house.take_batch();
            if !changes.is_empty() {
                let write = move || store.write(changes).map(|()| store);
                let written = tokio::task::spawn_blocking(write).await;
                store = match written.expect("a write does not panic") {
                    Ok(store) => store,
                    Err(fault) => return fault,
                };
            }
            let lines = &mut self.lock().lines;
            for (id, delivery) in deliveries {
                let is_open = match (delivery, lines.get(&id)) {
                    // A device that cannot keep up is cut off, and catches up when it reconnects.
                    (Delivery::Text(text), Some(line)) => line.try_send(text).is_ok(),
                    _ => false,
                };
                if !is_open {
                    lines.remove(&id);
                }
            }
        }
    }
}

/// Runs until the store cannot be written. All that any device was shown is in it by then.
pub async fn serve(
    listener: TcpListener,
    house: House,
    store: Store,
    pages: Pages,
    clock: Clock,
) -> Fault {
    // Each connection is an open file, and a shell often allows only 1,024.
    if let Err(fault) = rlimit::increase_nofile_limit(2 * socket::MOST_CONNECTIONS as u64) {
        eprintln!("warning: the limit on open files could not be raised ({fault})");
    }
    let lines = HashMap::new();
    let server = Arc::new(Server {
        exchange: Mutex::new(Exchange { house, lines }),
        clock,
        stirred: Notify::new(),
    });
    let ticking = Arc::clone(&server);
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(TICK).await;
            ticking.with(|exchange, now| exchange.house.tick(now));
        }
    });
    let pages = Arc::new(pages);
    let routes = Router::new()
        .route("/socket", get(socket::accept))
        .fallback(get(async move |uri: Uri| pages.respond(uri.path())))
        .with_state(Arc::clone(&server));
    // Messages are small, and each is wanted at once.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    tokio::spawn(axum::serve(listener, routes).into_future());
    server.store_and_deliver(store).await
}
