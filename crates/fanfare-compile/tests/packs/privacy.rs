use fanfare_compile::{Files, compile};

const ROLE: &str = r#"
private_to = "player"
fields = { player = "text", role = { type = "text", private = true } }
derived = { is_spy = "role == 'spy'" }
"#;

fn pack(rule: &str, body: &str) -> Files {
    let moment = format!("rule = {{ on = \"role\"{rule} }}\nresult.headline = \"Dealt\"\n{body}");
    Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/role.toml", ROLE),
        ("moments/dealt.toml", &moment),
        ("strings/en.toml", "secret = \"You are the {role}\""),
        ("parts/open.toml", "params.role = \"text\""),
        (
            "parts/shut.toml",
            "params.role = { type = \"text\", private = true }\nlayer = [{ text = \"{role}\", private = true }]",
        ),
    ])
}

#[test]
fn a_private_field_reaches_nothing_public_and_the_error_shows_its_path() {
    for (rule, body, path) in [
        (", when = \"is_spy\"", "", "role → is_spy → here"),
        (", key = \"{role}\"", "", "role → here"),
        (
            "",
            "result.detail = \"{t.secret}\"",
            "role → t.secret → here",
        ),
        (
            "",
            "let.wait = \"is_spy ? 1s : 2s\"\nbeats.settle = \"wait\"",
            "role → is_spy → wait → here",
        ),
        ("", "layer = [{ text = \"{role}\" }]", "role → here"),
        (
            "",
            "layer = [{ text = \"a\", private = true, fill = \"{is_spy ? 'gold' : 'ink'}\" }]",
            "role → is_spy → here",
        ),
        (
            "",
            "layer = [{ circle = 1, repeat = \"size(role)\" }]",
            "role → here",
        ),
        (
            "",
            "layer = [{ let = { n = \"size(role)\" }, circle = \"n\" }]",
            "role → n → here",
        ),
        (
            "",
            "layer = [{ use = \"open\" }]",
            "role → the parameter role → here",
        ),
        (
            "",
            "sound = [{ play = \"pop\", when = \"is_spy\" }]",
            "role → is_spy → here",
        ),
        (
            "",
            "haptic = [{ play = \"tap\", at = \"size(role)\" }]",
            "role → here",
        ),
        ("", "curves.glow = \"size(role)\"", "role → here"),
    ] {
        let error = compile(pack(rule, body))
            .map(drop)
            .expect_err(body)
            .to_string();
        assert!(error.contains(path), "{error}");
    }
}

#[test]
fn the_previous_fact_has_no_private_fields_to_read() {
    let error = compile(pack(", key = \"a\"", "result.detail = \"{previous.role}\""))
        .map(drop)
        .unwrap_err();
    assert!(error.problems()[0].message.contains("role"), "{error}");
}

#[test]
fn a_private_text_or_parameter_may_print_it() {
    let body = "result.private = \"{t.secret}\"\nlayer = [{ text = \"{role}\", private = true }, { use = \"shut\" }]";
    let pack = compile(pack("", body)).unwrap();
    let seen_by = |viewer| {
        let mut engine = fanfare_core::engine::Engine::new(&pack).with_viewer(viewer);
        let fact = fanfare_core::fact::Fact::new(
            "role",
            &serde_json::json!({"player": "Ada", "role": "spy"}),
        );
        engine.send(crate::support::ms(0), fact).unwrap();
        crate::support::text_at(&engine, 100)
    };
    assert_eq!(seen_by("Ada"), ["spy", "spy"]);
    assert!(seen_by("Bo").is_empty());
}
