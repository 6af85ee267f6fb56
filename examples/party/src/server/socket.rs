//! One device's WebSocket.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::mpsc::{self, Receiver};
use tokio::time::{Instant, interval, timeout};

use super::Server;
use crate::hub::ConnectionId;
use crate::protocol::{self, LARGEST_MESSAGE};
use crate::refusal::Refusal;

/// Enough for the most rooms, each with a stage and twelve phones.
pub const MOST_CONNECTIONS: usize = 16_000;
const BACKLOG: usize = 256;
/// A message over this is not even read, which ends its connection.
const LARGEST_READ: usize = 64 * 1024;
const PING: Duration = Duration::from_secs(5);
/// A sleeping phone closes nothing: it only stops answering.
const SILENCE: Duration = Duration::from_secs(20);

/// Opening a room takes no secret, so a page of another site must not be able to ask.
fn is_from_elsewhere(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|it| it.to_str().unwrap_or_default());
    let site = text(header::ORIGIN).map(|origin| origin.split("://").nth(1));
    site.is_some_and(|site| site.is_none() || site != text(header::HOST))
}

pub async fn accept(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if is_from_elsewhere(&headers) {
        return (
            StatusCode::FORBIDDEN,
            "Only this server's own pages may connect.",
        )
            .into_response();
    }
    let upgrade = upgrade
        // The default is a large buffer for each device, which is cleared before every read.
        .read_buffer_size(LARGEST_MESSAGE * 2)
        .max_message_size(LARGEST_READ)
        .max_frame_size(LARGEST_READ);
    upgrade.on_upgrade(async move |mut socket| {
        let (line, outgoing) = mpsc::channel(BACKLOG);
        let opened = server.with(|exchange, now| {
            (exchange.lines.len() < MOST_CONNECTIONS).then(|| {
                let id = exchange.house.connect(now);
                exchange.lines.insert(id, line);
                id
            })
        });
        let parting = match opened {
            Some(id) => {
                let parting = converse(&server, id, &mut socket, outgoing).await;
                server.with(|exchange, now| exchange.house.disconnect(id, now));
                parting
            }
            None => Some(Refusal::Busy),
        };
        if let Some(refusal) = parting {
            let text = protocol::Message::from(refusal).text();
            send(&mut socket, Message::text(text)).await;
        }
        send(&mut socket, Message::Close(None)).await;
    })
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(SILENCE, socket.send(message)).await.ok()?.ok()
}

/// Runs until either side is done, and gives the reason if the device should be told one.
async fn converse(
    server: &Server,
    id: ConnectionId,
    socket: &mut WebSocket,
    mut outgoing: Receiver<String>,
) -> Option<Refusal> {
    let mut pings = interval(PING);
    let mut heard = Instant::now();
    loop {
        tokio::select! {
            text = outgoing.recv() => send(socket, Message::text(text?)).await?,
            _ = pings.tick() => {
                if heard.elapsed() > SILENCE {
                    return None;
                }
                send(socket, Message::Ping(Default::default())).await?;
            }
            message = socket.recv() => {
                heard = Instant::now();
                match message? {
                    Ok(Message::Close(_)) => return None,
                    Ok(Message::Ping(_) | Message::Pong(_)) => {}
                    Ok(message) => {
                        let bytes = message.into_data();
                        server.with(|exchange, now| exchange.house.receive(id, &bytes, now));
                    }
                    // Of the faults that a browser can cause and still hear of, this is the one.
                    Err(_) => return Some(Refusal::TooLarge(LARGEST_MESSAGE)),
                }
            }
        }
    }
}
