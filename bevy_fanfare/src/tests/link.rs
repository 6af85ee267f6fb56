//! The live link, against the real Studio.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use super::packs::{copy_of_the_pack, shows};
use super::*;
use crate::StudioLink;

struct Studio {
    process: Child,
    port: u16,
    token: String,
}

impl Studio {
    fn start(command: &std::ffi::OsStr, pack: &Path) -> Self {
        let mut command = Command::new(command);
        command.args(["studio", "--port", "0", "--no-open"]);
        let mut process = command.arg(pack).stdout(Stdio::piped()).spawn().unwrap();
        let mut said = String::new();
        let mut output = BufReader::new(process.stdout.as_mut().unwrap());
        output.read_line(&mut said).unwrap();
        let (address, token) = said.trim().split_once("/?token=").unwrap();
        Self {
            port: address.rsplit(':').next().unwrap().parse().unwrap(),
            token: token.to_owned(),
            process,
        }
    }

    fn ask(&self, method: &str, path: &str, body: &str) -> Value {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("http://127.0.0.1:{}/{path}", self.port))
            .header("authorization", format!("Bearer {}", self.token))
            .header("content-type", "application/json");
        let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
        let response = agent.run(request.body(body).unwrap()).unwrap();
        serde_json::from_reader(response.into_body().as_reader()).unwrap()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn a_linked_game_reloads_on_save_and_reports_its_facts_once_it_is_allowed() {
    let Some(command) = std::env::var_os("FANFARE") else {
        assert!(std::env::var_os("CI").is_none(), "CI needs FANFARE");
        return println!("skipped: FANFARE does not name the `fanfare` command");
    };
    // The game's own copy never changes, so only the Studio can reload it.
    let [assets, desk] = ["mine"; 2].map(copy_of_the_pack);
    let studio = Studio::start(&command, &desk.path().join("mine"));
    let mut game = Game::loading(assets.path(), "mine");
    game.add_plugins(StudioLink { port: studio.port });
    game.wait_for_pack();
    game.send(SettingsChange::new().volume(0.5));
    game.play(200);

    let asking = || studio.ask("GET", "data/studio.json", "")["games"][0].take();
    game.wait(|_| !asking().is_null());
    assert_eq!(asking()["standing"], "asking");
    let address = format!("api/games/{}", asking()["code"]);
    let facts = || studio.ask("GET", &address, "");
    assert_eq!(facts(), json!([]));

    studio.ask("POST", &address, "\"allowed\"");
    game.wait(|game| game.field("how") == ["cancelled"] && facts() != json!([]));
    let data = json!({ "name": "Ada", "art": "face" });
    assert_eq!(
        facts(),
        json!([{ "number": 1, "kind": "win", "data": data }])
    );

    game.play(200);
    assert!(shows(&mut game, "Ada wins"));
    let file = desk.path().join("mine/moments/win.toml");
    let source = fs::read_to_string(&file).unwrap();
    fs::write(&file, source.replace("wins", "triumphs")).unwrap();
    game.wait(|game| game.field("how").len() == 2);
    game.play(200);
    assert!(shows(&mut game, "Ada triumphs"));
    assert_eq!(game.fanfare().engine().unwrap().settings().volume, 0.5);
}
