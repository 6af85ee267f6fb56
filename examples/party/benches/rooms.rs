//! A tap's round trip on a server that holds 200 rooms of 8 on one core, against that of a server
//! with no other room. Both use real sockets and a real store, and wait for the disk.
//!
//! Every room plays Club Emergency, the busiest game, without a pause: each phone taps every two
//! seconds, and every other tap is a fix that all nine devices hear of.

use std::error::Error;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use futures_util::stream::SplitSink;
use futures_util::{SinkExt, StreamExt};
use party::house::House;
use party::room::Options;
use party::server::{Clock, Pages, serve};
use party::store::Store;
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::{interval_at, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

const PHONES: usize = 8;
const BETWEEN_TAPS: Duration = Duration::from_millis(2000 / PHONES as u64);

struct Device {
    socket: SplitSink<WebSocketStream<MaybeTlsStream<TcpStream>>, Message>,
    /// Its latest message, and when that came.
    heard: watch::Receiver<(Value, Instant)>,
}

impl Device {
    async fn join(port: u16, hello: Value) -> Outcome<Self> {
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let address = format!("ws://127.0.0.1:{port}/socket");
        let (socket, _) = connect_async_with_config(address, Some(config), true).await?;
        let (socket, mut incoming) = socket.split();
        let (tell, heard) = watch::channel((Value::Null, Instant::now()));
        tokio::spawn(async move {
            while let Some(Ok(message)) = incoming.next().await {
                if let (Message::Text(text), now) = (message, Instant::now()) {
                    tell.send_replace((serde_json::from_str(&text).expect("it is JSON"), now));
                }
            }
        });
        let mut device = Self { socket, heard };
        device.socket.send(hello.to_string().into()).await?;
        device.reach("menu").await?;
        Ok(device)
    }

    fn screen(&self) -> Value {
        self.heard.borrow().0["view"]["screen"].clone()
    }

    async fn until(&mut self, holds: impl Fn(&Value) -> bool) -> Outcome<Instant> {
        let heard = (self.heard).wait_for(|(message, _)| holds(&message["view"]["screen"]));
        Ok(timeout(Duration::from_secs(30), heard).await??.1)
    }

    async fn reach(&mut self, name: &str) -> Outcome<Instant> {
        self.until(|screen| screen["is"] == name).await
    }

    async fn act(&mut self, command: Value) -> Outcome {
        let screen = self.heard.borrow().0["view"]["screen_number"].clone();
        let request = json!({ "type": "act", "screen": screen, "command": command });
        Ok(self.socket.send(request.to_string().into()).await?)
    }
}

struct Room {
    stage: Device,
    phones: Vec<Device>,
}

impl Room {
    async fn open(port: u16) -> Outcome<Self> {
        let stage = Device::join(port, json!({ "type": "open" })).await?;
        let code = stage.heard.borrow().0["door"]["code"].clone();
        let mut phones = Vec::new();
        for seat in 0..PHONES {
            let hello = json!({ "type": "join", "code": code, "name": format!("Player {seat}") });
            phones.push(Device::join(port, hello).await?);
        }
        let mut room = Self { stage, phones };
        room.start_shift().await?;
        Ok(room)
    }

    async fn start_shift(&mut self) -> Outcome {
        self.stage
            .act(json!({ "do": "play", "game": "club-emergency" }))
            .await?;
        for phone in &mut self.phones {
            phone.reach("shift-rules").await?;
            phone.act(json!({ "do": "next" })).await?;
        }
        self.all_reach(|screen| screen["is"] == "shift-work").await
    }

    async fn all_reach(&mut self, holds: impl Fn(&Value) -> bool + Copy) -> Outcome {
        for device in self.phones.iter_mut().chain([&mut self.stage]) {
            device.until(holds).await?;
        }
        Ok(())
    }

    /// The seat, the control and the value that meet the instruction of `reader`.
    fn answer_to(&self, reader: usize) -> Option<(usize, usize, usize)> {
        let order = self.phones[reader].screen()["instruction"].take();
        self.phones.iter().enumerate().find_map(|(seat, phone)| {
            let controls = phone.screen()["controls"].take();
            let at = (0..4).find(|at| controls[at]["name"] == order["control"])?;
            let value = (0..5).find(|to| controls[at]["positions"][to] == order["position"])?;
            Some((seat, at, value))
        })
    }

    /// From a touch until the same phone is told of it.
    async fn tap(&mut self, number: usize) -> Outcome<Duration> {
        let turn = number / 2 % PHONES;
        let (seat, control, value) = match number % 2 {
            0 => self.answer_to(turn).ok_or("nobody has the control")?,
            _ => (turn, 3, 0),
        };
        let phone = &mut self.phones[seat];
        let before = phone.screen()["controls"][control]["value"].take();
        let sent = Instant::now();
        phone
            .act(json!({ "do": "touch", "control": control, "value": value }))
            .await?;
        let heard = phone
            .until(|it| it["controls"][control]["value"] != before)
            .await?;
        let fixes = phone.screen()["fixes"].take();
        self.all_reach(|screen| screen["fixes"] == fixes).await?;
        Ok(heard - sent)
    }

    async fn play(mut self, from: Instant, until: Instant) -> Outcome<Vec<Duration>> {
        let mut beats = interval_at(from.into(), BETWEEN_TAPS);
        let mut trips = Vec::new();
        while beats.tick().await < until.into() {
            if self.stage.screen()["is"] == "shift-result" {
                self.stage.act(json!({ "do": "quit" })).await?;
                self.stage.reach("menu").await?;
                self.start_shift().await?;
            }
            trips.push(self.tap(trips.len()).await?);
        }
        Ok(trips)
    }
}

/// How long a process has been on a core, where the system tells: Linux counts it in hundredths.
fn time_on_core(process: u32) -> Option<Duration> {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let user_and_system = status.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
    let ticks: Option<u64> = user_and_system.map(|it| it.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(10 * ticks?))
}

/// Prints the round trips on a new server of so many rooms, and gives their 99th percentile.
async fn measure(rooms: usize, length: Duration) -> Outcome<Duration> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut server = Command::new(std::env::current_exe()?)
        .arg("--serve")
        .arg(folder.path().join("rooms.redb"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut said = BufReader::new(server.stdout.take().ok_or("no output")?).lines();
    let port: u16 = said.next().ok_or("the server did not start")??.parse()?;

    let mut open = Vec::new();
    for _ in 0..rooms {
        open.push(Room::open(port).await?);
    }
    let idle = time_on_core(server.id());
    let (from, mut playing, mut trips) = (Instant::now(), Vec::new(), Vec::new());
    for (at, room) in open.into_iter().enumerate() {
        let first = from + BETWEEN_TAPS.mul_f64(at as f64 / rooms as f64);
        playing.push(tokio::spawn(room.play(first, from + length)));
    }
    for room in playing {
        trips.extend(room.await??);
    }
    let rate = trips.len() as f64 / from.elapsed().as_secs_f64();
    let busy = time_on_core(server.id()).zip(idle);
    let share = busy.map(|(after, before)| (after - before).div_duration_f64(from.elapsed()));
    let load = share.map_or_else(String::new, |it| format!("; {:.0}% of its core", 100. * it));
    server.kill()?;
    server.wait()?;
    trips.sort();
    let [median, p99] = [50, 99].map(|share| trips[(trips.len() * share).div_ceil(100) - 1]);
    let taps = trips.len();
    println!(
        "{rooms:>4} × {PHONES}: {taps} taps, {rate:.0} a second; median {median:.2?}, 99th percentile {p99:.2?}{load}"
    );
    Ok(p99)
}

async fn be_the_server(store: &Path) -> Outcome {
    // Threads that start later, the store's among them, inherit the core on Linux.
    let core = core_affinity::get_core_ids().and_then(|mut cores| cores.pop());
    if !core.is_some_and(core_affinity::set_for_current) {
        eprintln!("warning: the server could not be kept to one core");
    }
    // It ends with the benchmark, however that ends.
    std::thread::spawn(|| {
        std::io::stdin().read_to_end(&mut Vec::new()).ok();
        std::process::exit(0);
    });
    let (store, clock) = (Store::open(store)?, Clock::start());
    let options = Options {
        rounds: 3,
        leg_seconds: 30,
    };
    let house = House::new(
        fanfare::load("party")?,
        options,
        1,
        &store.read()?,
        clock.now(),
    )?;
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("{}", listener.local_addr()?.port());
    Err(serve(listener, house, store, Pages::default(), clock)
        .await
        .into())
}

/// `ROOMS` and `SECONDS_EACH` change the load and its length.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    if let Some(store) = std::env::args().skip_while(|it| it != "--serve").nth(1) {
        return be_the_server(store.as_ref()).await;
    }
    let setting = |name, usual| std::env::var(name).map_or(Ok(usual), |it| it.parse::<usize>());
    let rooms = setting("ROOMS", 200)?;
    let length = Duration::from_secs(setting("SECONDS_EACH", 40)? as u64);
    rlimit::increase_nofile_limit(2 * (rooms * (PHONES + 1)) as u64 + 100)?;
    let (alone, loaded) = (measure(1, length).await?, measure(rooms, length).await?);
    let ratio = loaded.div_duration_f64(alone);
    println!(
        "With {rooms} rooms on one core, the 99th percentile is {ratio:.1} times an empty server's"
    );
    Ok(())
}
