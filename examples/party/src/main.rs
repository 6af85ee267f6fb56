//! Opens a room.

use std::error::Error;
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::{Parser, value_parser};
use fanfare::Pack;
use party::hub::Hub;
use party::room::Options;
use party::server::{Pages, serve};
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
    match open_room(Arguments::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("error: {fault}");
            ExitCode::from(2)
        }
    }
}

async fn open_room(arguments: Arguments) -> Outcome {
    let folder = arguments.pages.clone().map_or_else(build_pages, Ok)?;
    let unusable = |fault: &dyn std::fmt::Display| {
        let folder = folder.display();
        format!("the pages in {folder} cannot be used ({fault}): run `cargo xtask party`")
    };
    let pages = Pages::read(&folder).map_err(|fault| unusable(&fault))?;
    let bundle = pages.bundle().ok_or_else(|| unusable(&"no pack"))?;
    let pack = Pack::from_bundle(bundle).map_err(|fault| unusable(&fault))?;

    let listener = listen(arguments.interface(), arguments.port, USUAL_PORT).await?;
    let port = listener.local_addr()?.port();
    let host = if arguments.lan {
        lan_address()?
    } else {
        Ipv4Addr::LOCALHOST
    };
    let options = Options {
        rounds: arguments.rounds.into(),
        leg_seconds: arguments.leg_seconds,
        seed: getrandom::u64().map_err(|fault| fault.to_string())?,
    };
    let address = format!("http://{host}:{port}");
    let hub = Hub::new(pack, options, address.clone());
    println!("Stage:  {address}/stage#{}", hub.host_key());
    println!("Phones: {address}/#{}", hub.code());
    println!("Whoever has the stage's link is the host.");
    if !arguments.lan {
        println!("Only this computer can join. For real phones, add --lan.");
    }
    Ok(serve(listener, hub, pages).await?)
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
    fn a_leg_is_thirty_seconds_and_never_none() {
        assert_eq!(Arguments::parse_from(["party"]).leg_seconds, 30);
        assert!(Arguments::try_parse_from(["party", "--leg-seconds", "0"]).is_err());
    }
}
