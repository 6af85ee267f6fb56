//! Who can reach the pack, and what they can reach.

use super::*;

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
