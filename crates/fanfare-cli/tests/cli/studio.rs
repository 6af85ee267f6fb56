//! The Studio's server, which each test starts for itself on loopback. Its pages are tested in a
//! browser, in `web/studio`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Desk, assert_says};

const MOMENT: &str = "moments/win.toml";
const ON_DISK: &str = "mine/moments/win.toml";
const RING: &str = "\
[rule]
on = 'win'
[result]
headline = 'Won'
[[layer]]
circle = 330 # the ring
";
const PAGE: &str = "<!doctype html>";

struct Studio {
    server: Child,
    host: String,
    token: String,
    desk: Desk,
}

/// A desk with a pack in `mine`, and a stand-in for the pages.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.ok("new mine");
    desk.write(ON_DISK, RING);
    fs::create_dir_all(desk.path("pages/assets")).unwrap();
    desk.write("pages/index.html", PAGE);
    desk.write("pages/assets/main.js", "");
    desk
}

fn studio_command(desk: &Desk, words: &str) -> Command {
    let mut command = desk.command(&format!("studio {words}"));
    command.env("FANFARE_STUDIO_SITE", desk.path("pages"));
    command
}

impl Studio {
    fn start(desk: Desk, pack: &str) -> Self {
        let command = studio_command(&desk, &format!("{pack} --port 0 --no-open"));
        Self::spawn(desk, command)
    }

    fn spawn(desk: Desk, mut command: Command) -> Self {
        let mut server = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let host = line.split('/').nth(2).unwrap().to_owned();
        assert!(host.starts_with("127.0.0.1:"), "{line}");
        let token = line.trim().split_once("?token=").unwrap().1.to_owned();
        Self {
            server,
            host,
            token,
            desk,
        }
    }

    /// Sends the token too. Gives the status and the body.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let headers = format!("{headers}\r\nAuthorization: Bearer {}", self.token);
        let (head, body) = self.exchange(request, &headers, body);
        (head[9..12].parse().unwrap(), body)
    }

    /// Gives the head and the body.
    fn exchange(&self, request: &str, headers: &str, body: &str) -> (String, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let message = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\
             Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(message.as_bytes()).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.to_owned(), body.to_owned())
    }

    fn ask(&self, request: &str, body: &Value) -> (u16, String) {
        let body = if body.is_null() {
            String::new()
        } else {
            body.to_string()
        };
        self.send(request, &format!("Host: {}", self.host), &body)
    }

    fn get(&self, path: &str) -> Value {
        let (status, body) = self.ask(&format!("GET {path}"), &Value::Null);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    /// An edit of the ring's radius, in the file as the server has it now.
    fn resize(&self, pack: &str, radius: Value) -> Value {
        self.resize_in(pack, MOMENT, radius)
    }

    fn resize_in(&self, pack: &str, file: &str, radius: Value) -> Value {
        let source = self.get(&format!("/api/packs/{pack}/document?name={file}"));
        let path = json!(["layer", {"id": source["layers"][0]["id"]}, "circle"]);
        let op = json!({"op": "set", "file": file, "path": path, "value": radius});
        json!({"label": "Resize", "ops": [op], "versions": {file: source["version"]}})
    }

    fn post(&self, action: &str, body: &Value) -> (u16, String) {
        self.ask(&format!("POST /api/packs/mine/{action}"), body)
    }

    fn text(&self) -> String {
        String::from_utf8(self.desk.read(ON_DISK)).unwrap()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

#[test]
fn nothing_of_the_pack_is_given_without_this_runs_secret() {
    let [studio, other] = [(); 2].map(|()| Studio::start(desk(), "mine"));
    let (before, edit) = (studio.text(), studio.resize("mine", json!(1)).to_string());
    let head = |request: &str, header: &str| {
        let headers = format!("Host: {}\r\n{header}", studio.host);
        studio.exchange(request, &headers, &edit).0
    };
    let cookie_of = |token: &str| {
        let head = head(&format!("GET /?token={token}"), "Accept: */*");
        let set = head.split_once("set-cookie: ")?.1.split_once(';')?.0;
        assert_says(&head, &["HttpOnly", "SameSite=Strict"]);
        Some(format!("Cookie: other=1; {set}"))
    };
    assert_eq!([&other.token, ""].map(cookie_of), [None, None]);
    let cookie = cookie_of(&studio.token).unwrap();
    let (name, _) = cookie.rsplit_once('=').unwrap();
    assert!(name.ends_with(studio.host.rsplit(':').next().unwrap()));

    let reads = [
        "GET /data/studio.json",
        "GET /data/mine/catalogue.json",
        "GET /api/news?since=99",
        "GET /api/packs/mine/document?name=moments/win.toml",
    ];
    let changes = [
        "tracks",
        "transaction",
        "draft",
        "undo",
        "redo",
        "copy",
        "check",
        "export",
    ]
    .map(|action| format!("POST /api/packs/mine/{action}"));
    let mut changes = changes.each_ref().map(String::as_str).to_vec();
    changes.extend([
        "PUT /api/pictures?name=a",
        "DELETE /api/jobs/1",
        "PUT /api/packs/mine/files?name=a.svg",
        "POST /api/packs",
        "POST /api/games/1",
    ]);
    let others = [
        "GET /data/mine/pack.fanfare",
        "GET /api/packs/mine/files?name=pack.toml",
        "GET /api/packs/mine/names",
        "GET /api/games/1",
        "GET /api/jobs/1",
        "GET /api/jobs/1/file",
    ];
    for header in [
        "Accept: */*".to_owned(),
        format!("{name}="),
        format!("Authorization: Bearer {}", other.token),
    ] {
        for request in [&reads[..], &changes, &others].concat() {
            assert_says(&head(request, &header), &["403 Forbidden"]);
        }
    }
    for request in reads {
        assert_says(&head(request, &cookie), &["200 OK"]);
    }
    for request in changes {
        assert_says(&head(request, &cookie), &["403 Forbidden"]);
    }
    assert_eq!(studio.text(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_given_a_private_file_and_not_the_secret() {
    use std::os::unix::fs::PermissionsExt;
    let desk = desk();
    desk.write(
        "xdg-open",
        "#!/bin/sh\necho \"$@\" > part; /bin/mv part opened\n",
    );
    fs::set_permissions(desk.path("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = studio_command(&desk, "mine --port 0");
    command
        .env("PATH", desk.path(""))
        .env("TMPDIR", desk.path(""));
    let studio = Studio::spawn(desk, command);
    crate::failures::wait_until(|| studio.desk.path("opened").exists());
    let argument = String::from_utf8(studio.desk.read("opened")).unwrap();
    assert!(!argument.contains(&studio.token));
    let page = argument.trim();
    assert_eq!(fs::metadata(page).unwrap().permissions().mode() & 0o077, 0);
    assert_says(&fs::read_to_string(page).unwrap(), &[&studio.token]);
}

#[test]
fn other_origins_and_host_names_are_refused() {
    let studio = Studio::start(desk(), "mine");
    let (before, edit) = (studio.text(), studio.resize("mine", json!(1)).to_string());
    let own = format!("Host: {}", studio.host);
    for headers in [
        "Host: studio.example".to_owned(),
        "Host: localhost.studio.example:80".to_owned(),
        "Accept: */*".to_owned(),
        format!("{own}\r\nOrigin: http://studio.example"),
        format!("{own}\r\nOrigin: http://127.0.0.1:1"),
        format!("{own}\r\nOrigin: null"),
        format!("{own}\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: script"),
    ] {
        assert_eq!(
            studio.send("GET /data/studio.json", &headers, "").0,
            403,
            "{headers}"
        );
        assert_eq!(
            studio
                .send("POST /api/packs/mine/transaction", &headers, &edit)
                .0,
            403,
            "{headers}"
        );
    }
    assert_eq!(studio.text(), before);
    for headers in [
        "Host: localhost:9000\r\nOrigin: http://localhost:9000".to_owned(),
        format!("{own}\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document"),
    ] {
        assert_eq!(studio.send("GET /", &headers, ""), (200, PAGE.to_owned()));
    }
}

#[test]
fn nothing_outside_the_pack_is_read_or_written() {
    let studio = Studio::start(desk(), "mine");
    let text = studio.text();
    studio.desk.write("outside.toml", &text);
    let absolute = studio.desk.path("outside.toml").display().to_string();
    for file in ["../outside.toml", "moments/../../outside.toml", &absolute] {
        let mut edit = studio.resize("mine", json!(1));
        edit["ops"][0]["file"] = json!(file);
        assert_eq!(studio.post("transaction", &edit).0, 400, "{file}");
        for start in [
            "/",
            "/assets/../",
            "/data/mine/",
            "/api/packs/mine/files?name=",
        ] {
            let (status, _) = studio.ask(&format!("GET {start}{file}"), &Value::Null);
            assert!(matches!(status, 400 | 404), "{start}{file} gave {status}");
        }
    }
    #[cfg(unix)]
    {
        let edit = studio.resize("mine", json!(1));
        fs::remove_file(studio.desk.path(ON_DISK)).unwrap();
        std::os::unix::fs::symlink(&absolute, studio.desk.path(ON_DISK)).unwrap();
        assert_eq!(studio.post("transaction", &edit).0, 400);
    }
    assert_eq!(studio.desk.read("outside.toml"), text.as_bytes());
}

#[test]
fn a_change_made_elsewhere_is_never_overwritten() {
    let studio = Studio::start(desk(), "mine");
    assert_eq!(
        studio
            .post("transaction", &studio.resize("mine", json!(200)))
            .0,
        200
    );
    let stale = studio.resize("mine", json!(100));
    let elsewhere = studio.text() + "# Mine.\n";
    studio.desk.write(ON_DISK, &elsewhere);
    for (action, body) in [("transaction", &stale), ("undo", &Value::Null)] {
        let (status, reason) = studio.post(action, body);
        assert_eq!(status, 409, "{reason}");
        assert_says(&reason, &[MOMENT, "changed elsewhere"]);
    }
    assert_eq!(studio.text(), elsewhere);
}

#[test]
fn a_save_replaces_the_file_whole_and_can_be_undone() {
    let studio = Studio::start(desk(), "mine");
    let before = studio.text();
    // A second name for the file would show any write made in place.
    fs::hard_link(studio.desk.path(ON_DISK), studio.desk.path("twin")).unwrap();
    assert_eq!(
        studio
            .post("transaction", &studio.resize("mine", json!(200)))
            .0,
        200
    );
    let after = before.replace("circle = 330", "circle = 200");
    assert_ne!(after, before);
    assert_eq!(studio.text(), after);
    assert_eq!(studio.desk.read("twin"), before.as_bytes());
    assert_eq!(studio.desk.names("mine/moments"), ["win.toml"]);
    for (action, expected) in [("undo", &before), ("redo", &after)] {
        assert_eq!(studio.post(action, &Value::Null).0, 200);
        assert_eq!(studio.text(), *expected);
    }
}

#[test]
fn an_edit_that_would_not_compile_is_not_written() {
    let studio = Studio::start(desk(), "mine");
    let before = studio.text();
    let (status, reason) = studio.post("transaction", &studio.resize("mine", json!("playr")));
    assert_eq!(status, 400);
    assert_says(&reason, &["playr", "player"]);
    assert_eq!(studio.text(), before);
}

#[test]
fn an_inherited_file_is_copied_on_its_first_edit() {
    let desk = desk();
    fs::rename(desk.path("mine"), desk.path("parent")).unwrap();
    fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/pack.toml", "format = 1\nextends = \"../parent\"\n");
    let studio = Studio::start(desk, "mine");
    assert_eq!(
        studio
            .post("transaction", &studio.resize("mine", json!(200)))
            .0,
        200
    );
    let parent = String::from_utf8(studio.desk.read("parent/moments/win.toml")).unwrap();
    assert_eq!(
        studio.text().replace("circle = 200", "circle = 330"),
        parent
    );
    assert_says(&studio.text(), &["circle = 200"]);
    assert_eq!(studio.post("undo", &Value::Null).0, 200);
    assert!(!studio.desk.path(ON_DISK).exists());
}

#[test]
fn an_imported_file_is_watched_and_is_copied_on_its_first_edit() {
    let desk = desk();
    fs::rename(desk.path("mine"), desk.path("kit")).unwrap();
    fs::create_dir(desk.path("mine")).unwrap();
    desk.write(
        "mine/pack.toml",
        "format = 1\nimports = ['../kit']\ninclude = ['kit/win']",
    );
    let studio = Studio::start(desk, "mine");
    let file = "moments/kit/win.toml";
    let version =
        || studio.get(&format!("/api/packs/mine/document?name={file}"))["version"].clone();
    let before = version();
    studio
        .desk
        .write("kit/moments/win.toml", format!("{RING}\n# Saved\n"));
    let mut waits = (0..3000).map(|_| std::thread::sleep(std::time::Duration::from_millis(20)));
    assert!(waits.any(|()| version() != before));

    let edit = studio.resize_in("mine", file, json!(200));
    assert_eq!(studio.post("transaction", &edit).0, 200);
    let text = |path: &str| String::from_utf8(studio.desk.read(path)).unwrap();
    assert_says(
        &text("mine/moments/kit/win.toml"),
        &["circle = 200", "# Saved"],
    );
    assert_says(&text("kit/moments/win.toml"), &["circle = 330"]);
}

#[test]
fn a_built_in_pack_is_copied_only_to_a_new_folder_here() {
    let studio = Studio::start(desk(), "starter");
    let edit = studio.resize("starter", json!(1));
    assert_says(
        &studio.ask("POST /api/packs/starter/transaction", &edit).1,
        &["your own copy"],
    );
    let copy = |name| {
        studio
            .ask("POST /api/packs/starter/copy", &json!({"name": name}))
            .0
    };
    assert_eq!(
        ["mine", "mine/inner", "..", "", "ours"].map(copy),
        [400, 400, 400, 400, 200]
    );
    assert_eq!(studio.desk.names(""), ["mine", "ours", "pages"]);
    studio.desk.ok("list ours");
}

#[test]
fn the_timeline_tells_when_each_layer_is_shown_and_moves() {
    let desk = desk();
    let moment = "[rule]\non = 'win'\n[result]\nheadline = 'Won'\n[timing]\nduration = 400\n\
        [[layer]]\nid = 'dots'\nrepeat = 2\nstagger = 20\ncircle = 9\nshow = '100..300'\n\
        x = { to = 5, at = 150, for = 50 }\n\
        [[layer]]\ntext = 'Won'\nleave = 'exit'\n";
    desk.write(ON_DISK, moment);
    let studio = Studio::start(desk, "mine");
    let fact = json!({"at": 1000, "do": "fact", "kind": "win", "data": {"player": "Maya"}});
    let (_, tracks) = studio.post("tracks", &json!({"script": fact.to_string()}));
    let tracks: Value = serde_json::from_str(&tracks).unwrap();
    let [dots, words] = [0, 1].map(|index| &tracks[0]["children"][index]);
    assert_eq!(tracks[0]["moves"], json!([[1000.0, 1400.0]]));
    assert_eq!(tracks[0]["times"], json!({"100": 100.0, "300": 300.0}));
    assert_eq!(
        [&dots["name"], &dots["copies"]],
        [&json!("dots"), &json!(2)]
    );
    assert_eq!(dots["shown"], json!([[1100.0, 1320.0]]));
    assert_eq!(dots["moves"], json!([[1150.0, 1220.0]]));
    assert_eq!(
        [&words["name"], &words["moves"]],
        [&json!("Won"), &json!([])]
    );
}

#[test]
fn a_review_site_replaces_only_an_earlier_one() {
    let desk = desk();
    let export = |folder: &str| {
        let command = studio_command(&desk, &format!("mine --export {folder}")).output();
        command.unwrap().status.code()
    };
    assert_eq!(export("review"), Some(0));
    desk.write("review/CNAME", "kept");
    desk.write("review/assets/old.js", "");
    assert_eq!(export("review"), Some(0));
    assert_eq!(
        desk.names("review"),
        ["CNAME", "assets", "data", "index.html"]
    );
    assert_eq!(desk.names("review/assets"), ["main.js"]);
    assert_eq!(
        desk.json("review/data/studio.json")["packs"][0]["path"],
        Value::Null
    );

    desk.ok("new review/assets/inner");
    let mut over_itself = studio_command(&desk, "review/assets/inner --export review");
    assert_eq!(over_itself.output().unwrap().status.code(), Some(2));
    desk.ok("list review/assets/inner");

    assert_eq!(export("pages"), Some(2));
    desk.write(ON_DISK, "not TOML");
    assert_eq!(export("broken"), Some(2));
    assert_eq!(desk.names(""), ["mine", "pages", "review"]);
}

#[test]
fn missing_pages_are_named_with_their_remedy() {
    let output = studio_command(&Desk::new(), "--no-open").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["cargo xtask web"],
    );
}

#[test]
fn a_draft_is_played_and_not_written() {
    let studio = Studio::start(desk(), "mine");
    let op = json!({"op": "add_layers", "file": MOMENT, "layers": [{"star": 9}]});
    let (status, answer) = studio.post("draft", &json!({"label": "", "ops": [op]}));
    assert_eq!(status, 200);
    assert_says(&answer, &["\"swapped\":[0]"]);
    let fact = json!({"at": 0, "do": "fact", "kind": "win", "data": {"player": "Maya"}});
    let has_star = |action| {
        let (_, tracks) = studio.post(action, &json!({"script": fact.to_string()}));
        tracks.contains("/star#1")
    };
    assert_eq!(["tracks", "tracks?draft"].map(has_star), [false, true]);
    assert_eq!(studio.text(), RING);
}

#[test]
fn a_game_gets_the_pack_only_once_it_is_allowed() {
    let studio = Studio::start(desk(), "mine");
    let call = |what: &str, key: &str, origin: &str, body: &str| {
        let request = format!("POST /link/{what}?key={}&pack=mine", key.repeat(32));
        studio.exchange(
            &request,
            &format!("Host: {}\r\nOrigin: {origin}", studio.host),
            body,
        )
    };
    let (local, facts) = (
        "http://localhost:5173",
        r#"[{"kind": "win", "data": {"player": "Ada"}}]"#,
    );
    for origin in [
        "http://game.example",
        "http://localhost.game.example",
        "null",
    ] {
        assert_says(&call("pack", "a", origin, "").0, &["403 Forbidden"]);
    }
    assert_eq!(studio.get("/data/studio.json")["games"], json!([]));

    let (head, reason) = call("pack", "a", local, "");
    let code = studio.get("/data/studio.json")["games"][0]["code"].to_string();
    assert_says(&head, &["202 Accepted", &format!("allow-origin: {local}")]);
    assert_says(&reason, &[&code]);
    call("facts", "a", local, facts);
    let game = format!("/api/games/{code}");
    assert_eq!(studio.get(&game), json!([]));

    assert_eq!(
        studio.ask(&format!("POST {game}"), &json!("allowed")).0,
        200
    );
    assert!(call("pack", "a", local, "").1.starts_with("FANFARE"));
    call("facts", "a", local, facts);
    assert_eq!(studio.get(&game)[0]["data"], json!({"player": "Ada"}));
    for (key, origin) in [("b", local), ("a", "http://localhost:8000")] {
        assert_says(&call("pack", key, origin, "").0, &["202 Accepted"]);
    }
    studio.ask(&format!("POST {game}"), &json!("refused"));
    assert_says(&call("pack", "a", local, "").0, &["403 Forbidden"]);
}
