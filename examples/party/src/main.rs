//! Starts the server, with the rooms that it had.

use std::error::Error;
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::{Parser, value_parser};
use etcetera::BaseStrategy;
use fanfare::Pack;
use party::house::House;
use party::room::Options;
use party::server::{Clock, Pages, serve};
use party::store::{Fault, Store};
use tokio::net::TcpListener;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USUAL_PORT: u16 = 4747;

/// A party game for a shared stage and phones.
#[derive(Parser)]
struct Arguments {
    /// Let phones on this network join. Without it, only this computer can
    #[arg(long)]
    lan: bool,
    /// The port to listen on, or 0 for any that is free [default: 4747, or else any]
    #[arg(long)]
    port: Option<u16>,
    /// Rounds in a set of Party Mix
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(1..=10))]
    rounds: u8,
    /// The length of each leg of Pulse Rush
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u64).range(1..=300))]
    leg_seconds: u64,
    /// Serve pages that are built already, and build nothing
    #[arg(long, value_name = "FOLDER")]
    pages: Option<PathBuf>,
    /// The file that keeps the rooms [default: fanfare-party/rooms.redb in your data folder]
    #[arg(long, value_name = "FILE")]
    store: Option<PathBuf>,
}

impl Arguments {
    fn interface(&self) -> Ipv4Addr {
        if self.lan {
            Ipv4Addr::UNSPECIFIED
        } else {
            Ipv4Addr::LOCALHOST
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match run(Arguments::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("error: {fault}");
            ExitCode::from(2)
        }
    }
}

async fn run(arguments: Arguments) -> Outcome {
    let folder = arguments.pages.clone().map_or_else(build_pages, Ok)?;
    let unusable = |fault: &dyn std::fmt::Display| {
        let folder = folder.display();
        format!("the pages in {folder} cannot be used ({fault}): run `cargo xtask party`")
    };
    let pages = Pages::read(&folder).map_err(|fault| unusable(&fault))?;
    let bundle = pages.bundle().ok_or_else(|| unusable(&"no pack"))?;
    let pack = Pack::from_bundle(bundle).map_err(|fault| unusable(&fault))?;

    let (path, store) = match &arguments.store {
        Some(path) => (path.clone(), Store::open(path)),
        None => first_free_store(&data_folder()?),
    };
    let in_store = |fault: Fault| format!("{} {fault}", path.display());
    let mut store = store.map_err(in_store)?;
    let options = Options {
        rounds: arguments.rounds.into(),
        leg_seconds: arguments.leg_seconds,
    };
    let seed = getrandom::u64().map_err(|fault| fault.to_string())?;
    let (stored, clock) = (store.read().map_err(in_store)?, Clock::start());
    let mut house = House::new(pack, options, seed, &stored, clock.now()).map_err(in_store)?;

    let usual = house.awaited_port().unwrap_or(USUAL_PORT);
    let listener = listen(arguments.interface(), arguments.port, usual).await?;
    let port = listener.local_addr()?.port();
    let host = if arguments.lan {
        lan_address()?
    } else {
        Ipv4Addr::LOCALHOST
    };
    let address = format!("http://{host}:{port}");
    house.set_address(address.clone(), port);
    let kept = house.rooms();
    let home = house.home(clock.now());
    let (key, code) = (home.host_key.clone(), home.code.clone());
    store.write(house.take_batch().changes).map_err(in_store)?;
    println!("Stage:  {address}/stage#{key}");
    println!("Phones: {address}/#{code}");
    println!("Whoever has the stage's link is the host. For another room, open {address}/stage");
    println!("Rooms are kept in {} ({kept} restored).", path.display());
    if !arguments.lan {
        println!("Only this computer can join. For real phones, add --lan.");
    }
    Err(in_store(serve(listener, house, store, pages, clock).await).into())
}

fn data_folder() -> Outcome<PathBuf> {
    let folders = etcetera::choose_base_strategy();
    let folders = folders.map_err(|fault| format!("{fault}: name a file with --store"))?;
    Ok(folders.data_dir().join("fanfare-party"))
}

/// A second server on one computer gets a store of its own, as it does a port.
fn first_free_store(folder: &Path) -> (PathBuf, Result<Store, Fault>) {
    let names = (1..).map(|number: u32| match number {
        1 => "rooms.redb".to_owned(),
        _ => format!("rooms-{number}.redb"),
    });
    let mut tries = names.map(|name| (folder.join(&name), Store::open(&folder.join(name))));
    let found = tries.find(|(_, store)| !matches!(store, Err(Fault::InUse)));
    found.expect("the names never end")
}

async fn listen(interface: Ipv4Addr, chosen: Option<u16>, usual: u16) -> Outcome<TcpListener> {
    match (
        TcpListener::bind((interface, chosen.unwrap_or(usual))).await,
        chosen,
    ) {
        (Ok(listener), _) => Ok(listener),
        (Err(_), None) => Ok(TcpListener::bind((interface, 0)).await?),
        (Err(fault), Some(port)) => Err(format!(
            "cannot listen on port {port} ({fault}): choose another with --port"
        )
        .into()),
    }
}

/// Runs the project's web build, which does nothing when the pages are up to date.
fn build_pages() -> Outcome<PathBuf> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    eprintln!("Checking the pages. Their first build takes a few minutes.");
    let cargo = std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
    let status = Command::new(cargo)
        .args(["xtask", "party"])
        .current_dir(here)
        .status();
    let fault = match status {
        Ok(status) if status.success() => return Ok(here.join("dist")),
        Ok(status) => status.to_string(),
        Err(fault) => fault.to_string(),
    };
    let remedy =
        "It needs Rust and Node.js 20.19 or later. To use pages built elsewhere, give --pages";
    Err(format!("`cargo xtask party` could not build the pages ({fault}). {remedy}").into())
}

/// Prefers the range of home routers to those of containers and private tunnels.
fn lan_address() -> Outcome<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs()?;
    let addresses = interfaces
        .iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => {
                Some(address)
            }
            _ => None,
        });
    let best = addresses.min_by_key(|it| (!it.is_private(), it.octets()[0] != 192, it.octets()[0]));
    best.ok_or_else(|| {
        "this computer is on no network: join the phones' Wi-Fi, or drop --lan".into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_room_is_on_loopback_unless_lan_is_given() {
        assert!(Arguments::parse_from(["party"]).interface().is_loopback());
        assert!(
            Arguments::parse_from(["party", "--lan"])
                .interface()
                .is_unspecified()
        );
    }

    #[tokio::test]
    async fn a_busy_port_is_passed_over_unless_it_was_chosen() {
        let here = Ipv4Addr::LOCALHOST;
        let other = TcpListener::bind((here, 0)).await.unwrap();
        let busy = other.local_addr().unwrap().port();
        let found = listen(here, None, busy).await.unwrap();
        assert_ne!(found.local_addr().unwrap().port(), busy);
        let fault = listen(here, Some(busy), 0).await.unwrap_err();
        assert!(fault.to_string().contains("--port"));
    }

    #[test]
    fn a_second_server_takes_a_store_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = [(); 2].map(|()| first_free_store(folder.path()));
        assert!(first.1.is_ok() && second.1.is_ok());
        assert!(first.0.ends_with("rooms.redb") && second.0.ends_with("rooms-2.redb"));
    }

    #[test]
    fn a_leg_is_thirty_seconds_and_never_none() {
        assert_eq!(Arguments::parse_from(["party"]).leg_seconds, 30);
        assert!(Arguments::try_parse_from(["party", "--leg-seconds", "0"]).is_err());
    }
}
