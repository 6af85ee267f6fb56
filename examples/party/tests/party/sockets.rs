//! A real server, on loopback.

use futures_util::{SinkExt, StreamExt};
use party::server::{Clock, Pages, serve};
use party::store::{Records, Store};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};

use crate::table::house;

#[tokio::test]
async fn other_sites_and_huge_messages_are_turned_away_and_the_room_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("rooms.redb")).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, clock) = (listener.local_addr().unwrap(), Clock::start());
    let house = house(&Records::default(), 0, clock.now()).unwrap();
    tokio::spawn(serve(listener, house, store, Pages::default(), clock));

    let connect = |origin: &str| {
        let uri = format!("ws://{address}/socket").parse().unwrap();
        connect_async(ClientRequestBuilder::new(uri).with_header("Origin", origin))
    };
    for origin in ["http://elsewhere.invalid", "null"] {
        assert!(
            connect(origin)
                .await
                .unwrap_err()
                .to_string()
                .contains("403")
        );
    }
    let ask = async |text: String| {
        let (mut socket, _) = connect(&format!("http://{address}")).await.unwrap();
        socket.send(text.into()).await.unwrap();
        loop {
            if let Message::Text(text) = socket.next().await.unwrap().unwrap() {
                break serde_json::from_str::<Value>(&text).unwrap();
            }
        }
    };
    let key = ask(json!({ "type": "open" }).to_string()).await["key"].take();
    assert_eq!(ask("x".repeat(60_000)).await["code"], "too-large");
    assert_eq!(ask("[".repeat(2000)).await["code"], "malformed");
    let state = ask(json!({ "type": "host", "key": key }).to_string()).await;
    assert_eq!(state["view"]["screen"]["is"], "menu");
}
