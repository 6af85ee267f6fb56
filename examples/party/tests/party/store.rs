//! The real file.

use std::fs;
use std::path::{Path, PathBuf};

use party::store::{Changes, Fault, Records, Store, VERSION};
use redb::{Database, ReadableDatabase, ReadableTableMetadata, TableDefinition};
use serde_json::json;
use tempfile::TempDir;

use crate::table::{STAGE, Table, house};

fn save(store: &mut Store, code: &str, room: &str) {
    let rooms = [(code.into(), room.into())].into();
    store
        .write(Changes {
            rooms,
            ..Changes::default()
        })
        .unwrap();
}

/// Room BBBB is in it twice over, as its first version lingers in a free page.
fn two_rooms() -> (TempDir, PathBuf, Store) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("not yet made/rooms.redb");
    let mut store = Store::open(&path).unwrap();
    save(&mut store, "BBBB", "an early secret");
    save(&mut store, "BBBB", "a later secret");
    save(&mut store, "CCCC", "another room");
    (folder, path, store)
}

fn read(path: &Path) -> Result<Records, Fault> {
    Store::open(path)?.read()
}

fn find(bytes: &[u8], text: &str) -> Option<usize> {
    (bytes.windows(text.len())).position(|window| window == text.as_bytes())
}

#[test]
fn a_deleted_room_leaves_no_trace_in_a_file_that_only_its_owner_reads() {
    let (_folder, path, mut store) = two_rooms();
    let deleted = vec!["BBBB".into()];
    store
        .write(Changes {
            deleted,
            ..Changes::default()
        })
        .unwrap();
    save(&mut store, "DDDD", "a new room");
    assert!(matches!(read(&path), Err(Fault::InUse)));
    drop(store);
    assert_eq!(find(&fs::read(&path).unwrap(), "secret"), None);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    assert_eq!(
        read(&path).unwrap().rooms.into_keys().collect::<Vec<_>>(),
        ["CCCC", "DDDD"]
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077,
        0
    );
}

#[test]
fn a_store_that_was_never_closed_has_its_last_write() {
    let (folder, path, _open) = two_rooms();
    let copy = folder.path().join("killed.redb");
    fs::copy(path, &copy).unwrap();
    assert_eq!(read(&copy).unwrap().rooms["CCCC"], "another room");
}

#[test]
fn a_damaged_store_is_refused_and_can_still_be_mended() {
    let (folder, path, store) = two_rooms();
    let killed = fs::read(&path).unwrap();
    drop(store);
    for whole in [killed, fs::read(&path).unwrap()] {
        let (copy, mut flipped) = (folder.path().join("copy.redb"), whole.clone());
        let at = find(&whole, "another room").unwrap();
        flipped[at] ^= 1;
        for damaged in [&whole[..at], b"a shopping list", &flipped] {
            fs::write(&copy, damaged).unwrap();
            let fault = read(&copy).unwrap_err();
            assert!(matches!(fault, Fault::Damaged(_)), "{fault}");
            assert!(fs::read(&copy).unwrap() == damaged, "it was changed");
        }
        fs::write(&copy, whole).unwrap();
        assert_eq!(read(&copy).unwrap().rooms.len(), 2);
    }
}

#[test]
fn a_newer_store_is_refused_with_its_rooms_intact() {
    let (_folder, path, store) = two_rooms();
    drop(store);
    let [meta, rooms] = ["meta", "rooms"].map(TableDefinition::<&str, &str>::new);
    {
        let writing = Database::open(&path).unwrap().begin_write().unwrap();
        let newer = (VERSION + 1).to_string();
        writing
            .open_table(meta)
            .unwrap()
            .insert("version", newer.as_str())
            .unwrap();
        writing.commit().unwrap();
    }
    assert!(matches!(read(&path), Err(Fault::Newer(version)) if version == VERSION + 1));
    let database = Database::open(&path).unwrap();
    assert_eq!(
        database
            .begin_read()
            .unwrap()
            .open_table(rooms)
            .unwrap()
            .len()
            .unwrap(),
        2
    );
}

#[test]
fn a_room_that_cannot_be_read_is_named() {
    let (_folder, _, store) = two_rooms();
    let fault = house(&store.read().unwrap(), 0, 0).err().unwrap();
    assert!(fault.to_string().contains("room BBBB"), "{fault}");
}

/// Each line is a room in the middle of a game. If one no longer opens, raise [`VERSION`].
#[test]
fn rooms_of_version_1_still_open() {
    let screens = [
        "poll",
        "alibi-vote",
        "shift-work",
        "chain-link",
        "rush-leg",
        "poll-result",
    ];
    let lines: Vec<_> = include_str!("rooms-1.jsonl").lines().collect();
    assert_eq!(lines.len(), screens.len());
    for (room, screen) in lines.into_iter().zip(screens) {
        let code = serde_json::from_str::<serde_json::Value>(room).unwrap()["code"].take();
        let rooms = [(code.as_str().unwrap().into(), room.into())].into();
        let mut table = Table::from_store(
            Records {
                rooms,
                ledger: None,
            },
            &[],
            0,
        );
        assert_eq!(table.showing(), screen);
        table.act(STAGE, json!({ "do": "quit" }));
    }
}
