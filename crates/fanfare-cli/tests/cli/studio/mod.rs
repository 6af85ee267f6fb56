//! The Studio's server, which each test starts for itself on loopback. Its pages are tested in a
//! browser, in `web/studio`.

mod access;
mod editing;
mod site;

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
