//! The rooms on disk, as JSON in one redb file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use redb::backends::FileBackend;
use redb::{Database, ReadableDatabase, ReadableTable, TableDefinition};

/// Of the stored rooms' shape. A store of a later version is refused, and left as it is.
pub const VERSION: u32 = 1;

const ROOMS: TableDefinition<&str, &str> = TableDefinition::new("rooms");
const META: TableDefinition<&str, &str> = TableDefinition::new("meta");
const CACHE_BYTES: usize = 32 << 20;

/// Why a store cannot be used. Each reads on from the name of its file.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("is in use by another server: stop that one, or give another --store")]
    InUse,
    #[error(
        "was written by a newer server (version {0}, and this one reads {VERSION}). \
        Its rooms are untouched: run the newer server, or give another --store"
    )]
    Newer(u32),
    #[error(
        "is damaged, or is no store of rooms ({0}). Nothing in it was deleted: \
        put back a copy, or move it aside to start with no rooms"
    )]
    Damaged(String),
    #[error("cannot be read or written ({0}): mend that, or give another --store")]
    Disk(#[from] io::Error),
}

fn fault(error: impl Into<redb::Error>) -> Fault {
    use io::ErrorKind::{InvalidData, UnexpectedEof};
    match error.into() {
        redb::Error::DatabaseAlreadyOpen => Fault::InUse,
        redb::Error::Io(error) if !matches!(error.kind(), InvalidData | UnexpectedEof) => {
            Fault::Disk(error)
        }
        error => Fault::Damaged(error.to_string()),
    }
}

/// All that a store holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    pub ledger: Option<String>,
    /// By code.
    pub rooms: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Changes {
    pub ledger: Option<String>,
    pub rooms: BTreeMap<String, String>,
    pub deleted: Vec<String>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.ledger.is_none() && self.rooms.is_empty() && self.deleted.is_empty()
    }
}

impl Records {
    pub fn apply(&mut self, changes: Changes) {
        self.rooms.retain(|code, _| !changes.deleted.contains(code));
        self.rooms.extend(changes.rooms);
        self.ledger = changes.ledger.or(self.ledger.take());
    }
}

pub struct Store {
    path: PathBuf,
    database: Database,
}

fn open_database(path: &Path) -> Result<Database, Fault> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // It holds each host's key, and what the players wrote.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    Database::builder()
        .set_cache_size(CACHE_BYTES)
        .set_check_integrity_on_open(true)
        .create_with_backend(FileBackend::new(options.open(path)?))
        .map_err(fault)
}

fn commit(
    database: &Database,
    ledger: Option<&str>,
    rooms: &BTreeMap<String, String>,
) -> Result<(), redb::Error> {
    let mut writing = database.begin_write()?;
    // Otherwise damage to the last commit would pass for a crash, and be rolled back in silence.
    writing.set_two_phase_commit(true);
    {
        let mut table = writing.open_table(ROOMS)?;
        for (code, room) in rooms {
            table.insert(code.as_str(), room.as_str())?;
        }
        let mut meta = writing.open_table(META)?;
        if meta.get("version")?.is_none() {
            meta.insert("version", VERSION.to_string().as_str())?;
        }
        if let Some(ledger) = ledger {
            meta.insert("ledger", ledger)?;
        }
    }
    Ok(writing.commit()?)
}

impl Store {
    /// Makes the file and its folder if there are none.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let database = open_database(path)?;
        let path = fs::canonicalize(path)?;
        Ok(Self { path, database })
    }

    pub fn read(&self) -> Result<Records, Fault> {
        let reading = self.database.begin_read().map_err(fault)?;
        let mut records = Records::default();
        if reading.list_tables().map_err(fault)?.next().is_none() {
            return Ok(records);
        }
        let meta = reading.open_table(META).map_err(fault)?;
        let get = |key| meta.get(key).map(|it| Some(it?.value().to_owned()));
        match get("version")
            .map_err(fault)?
            .and_then(|it| it.parse().ok())
        {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(Fault::Newer(version)),
            _ => return Err(Fault::Damaged("it has no version".into())),
        }
        records.ledger = get("ledger").map_err(fault)?;
        let rooms = reading.open_table(ROOMS).map_err(fault)?;
        for row in rooms.iter().map_err(fault)? {
            let (code, room) = row.map_err(fault)?;
            (records.rooms).insert(code.value().to_owned(), room.value().to_owned());
        }
        Ok(records)
    }

    /// Once this returns, the changes outlive a kill or a power cut.
    pub fn write(&mut self, changes: Changes) -> Result<(), Fault> {
        if changes.deleted.is_empty() {
            let ledger = changes.ledger.as_deref();
            return commit(&self.database, ledger, &changes.rooms).map_err(fault);
        }
        // A removed row would linger in the file's free pages, so the rest move to a new file.
        let mut records = self.read()?;
        records.apply(changes);
        let draft = self.path.with_added_extension("new");
        // A kill may have left the last one.
        if draft.exists() {
            fs::remove_file(&draft)?;
        }
        let database = open_database(&draft)?;
        commit(&database, records.ledger.as_deref(), &records.rooms).map_err(fault)?;
        fs::rename(&draft, &self.path)?;
        self.database = database;
        #[cfg(unix)]
        File::open(self.path.with_file_name("."))?.sync_all()?;
        Ok(())
    }
}
