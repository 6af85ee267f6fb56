//! Serves the pages, and carries messages between WebSockets and the hub.

mod pages;
mod socket;

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use axum::http::Uri;
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::mpsc::Sender;

use crate::Millis;
use crate::hub::{ConnectionId, Delivery, Hub};
pub use pages::Pages;

/// How soon devices hear of a deadline. Whether a tap beat it never depends on this.
const TICK: Duration = Duration::from_millis(50);

struct Exchange {
    hub: Hub,
    lines: HashMap<ConnectionId, Sender<String>>,
}

struct Server {
    exchange: Mutex<Exchange>,
    began: Instant,
}

impl Server {
    /// Gives the hub the time, and passes on all that it then has to say.
    fn with<T>(&self, work: impl FnOnce(&mut Exchange, Millis) -> T) -> T {
        let mut exchange = self.exchange.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut exchange, self.began.elapsed().as_millis() as Millis);
        for (id, delivery) in exchange.hub.take_deliveries() {
            let is_open = match (delivery, exchange.lines.get(&id)) {
                // A device that cannot keep up is cut off, and catches up when it reconnects.
                (Delivery::Text(text), Some(line)) => line.try_send(text).is_ok(),
                _ => false,
            };
            if !is_open {
                exchange.lines.remove(&id);
            }
        }
        result
    }
}

pub async fn serve(listener: TcpListener, hub: Hub, pages: Pages) -> io::Result<()> {
    let lines = HashMap::new();
    let server = Arc::new(Server {
        exchange: Mutex::new(Exchange { hub, lines }),
        began: Instant::now(),
    });
    let ticking = Arc::clone(&server);
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(TICK).await;
            ticking.with(|exchange, now| exchange.hub.tick(now));
        }
    });
    let pages = Arc::new(pages);
    let routes = Router::new()
        .route("/socket", get(socket::accept))
        .fallback(get(async move |uri: Uri| pages.respond(uri.path())))
        .with_state(server);
    // Messages are small, and each is wanted at once.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, routes).await
}
