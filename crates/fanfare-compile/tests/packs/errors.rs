use crate::support::*;

#[test]
fn every_fault_is_reported_at_once_with_its_line_and_column() {
    let moment = "[rule]\non = \"win\"\nwhen = \"lucky && scor > 3\"\n[result]\nheadline = \"Won\"\n\n[[layer]]\ncircle = 9\nfil = \"gold\"\n\n[[sound]]\nplay = \"chim\"\n";
    let found: Vec<_> = problems(&[("moments/win.toml", moment), ("parts/broken.toml", "a = b")])
        .into_iter()
        .map(|problem| (problem.file, problem.line, problem.column, problem.remedy))
        .collect();
    let expected = [(3, 18, "score"), (9, 1, "fill"), (12, 8, "chime")];
    for ((file, line, column, remedy), (wanted_line, wanted_column, name)) in
        found[1..].iter().zip(expected)
    {
        assert_eq!(
            (file.as_str(), *line, *column),
            ("moments/win.toml", wanted_line, wanted_column)
        );
        assert!(remedy.contains(name), "{remedy}");
    }
    // A file that cannot be read comes first.
    assert_eq!((found.len(), found[0].0.as_str()), (4, "parts/broken.toml"));
}

#[test]
fn each_fault_names_its_cause_and_a_remedy() {
    for (body, expected) in [
        (r#"layer = [{ cirle = 9 }]"#, "did you mean `circle`"),
        (r#"layer = [{ size = 9 }]"#, "say what it draws"),
        (r#"layer = [{ circle = 9, text = "a" }]"#, "cannot be both"),
        (r#"layer = [{ circle = 9, fill = "acent" }]"#, "`accent`"),
        (
            r#"layer = [{ circle = 9, fill = "{lucky ? 'gold' : 'golf'}" }]"#,
            "golf",
        ),
        (
            r#"layer = [{ circle = { to = 9, ease = "out-bak" } }]"#,
            "out-back",
        ),
        (
            r#"layer = [{ circle = { at = 9 } }]"#,
            "add one of to, from, punch",
        ),
        (
            r#"layer = [{ circle = { to = 9, for = 1, until = 2 } }]"#,
            "say the same thing",
        ),
        (r#"layer = [{ circle = "name" }]"#, "number"),
        (r#"layer = [{ circle = nan }]"#, "not finite"),
        (r#"layer = [{ rect = [1, 2, 3] }]"#, "expected 2 values"),
        (r#"layer = [{ path = "0 0 L" }]"#, "M0 0"),
        (r#"layer = [{ image = "sword" }]"#, "no image `sword`"),
        (r#"layer = [{ text = "a", font = "dispaly" }]"#, "`display`"),
        (r#"layer = [{ text = "a", show = "100ms" }]"#, "not a span"),
        (r#"layer = [{ text = "a", row = 9 }]"#, "add `repeat`"),
        (
            r#"layer = [{ text = "a", portrait = { siz = 9 } }]"#,
            "`size`",
        ),
        (
            r#"layer = [{ parent = "b" }, { id = "b" }]"#,
            "before its children",
        ),
        (r#"layer = [{ id = "b" }, { id = "b" }]"#, "two layers"),
        (r#"layer = [{ button = "home" }]"#, "actions = [\"home\"]"),
        (r#"layer = [{ use = "confeti" }]"#, "`confetti`"),
        (
            r#"layer = [{ use = "confetti", with = { amont = 1 } }]"#,
            "`amount`",
        ),
        (r#"layer = [{ use = "{name}" }]"#, "known in advance"),
        (r#"layer = [{ play = "win" }]"#, "win → win"),
        (r#"beats = { a = "b", b = "a + 1s" }"#, "depends on itself"),
        (r#"let = { score = 1 }"#, "is taken"),
        (
            "let.a = \"nope\"\nlayer = [{ circle = \"a\", x = \"a + 1\" }]",
            "nope",
        ),
        ("example = { size = \"huge\" }", "small"),
        (
            "example = {}\nlayer = [{ circle = 9, fill = \"{name}\" }]",
            "Ada",
        ),
        (
            "example = {}\nlayer = [{ particles = 1e9 }]",
            "limit of 10000",
        ),
    ] {
        let fault = fault_of(body);
        assert!(
            fault.to_lowercase().contains(&expected.to_lowercase()),
            "{body}\n{fault}"
        );
    }
}

#[test]
fn a_file_spoilt_by_an_editor_or_a_paste_says_how() {
    for (text, expected) in [
        ("a = 'b'\rc = 'd'\r", "CR alone"),
        ("```toml\na = 'b'\n```\n", "pasted"),
        ("a = 'b'\nc\u{a0}= 'd'\n", "no-break"),
        ("a = “b”\n", "straight quotes"),
    ] {
        let remedy = &problems(&[("strings/en.toml", text)])[0].remedy;
        assert!(remedy.contains(expected), "{remedy}");
    }
}

#[test]
fn a_circle_of_parts_is_named() {
    let problems = problems(&[
        ("parts/a.toml", "layer = [{ use = \"b\" }]"),
        ("parts/b.toml", "layer = [{ use = \"a\" }]"),
    ]);
    assert_eq!(problems[0].message, "this would stage itself: b → a → b");
}

#[test]
fn a_newer_format_asks_for_a_newer_fanfare() {
    assert_eq!(
        problems(&[("pack.toml", "format = 2")])[0].remedy,
        "update Fanfare"
    );
}

#[test]
fn mangled_sources_never_panic() {
    let page = include_str!("../../../../docs/guides/format.md");
    let source = page
        .split("# moments/landslide.toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let fact = page
        .split("# facts/vote.toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let scraps = [
        "[]",
        "{}",
        "\"\"",
        "-1",
        "1e308",
        "true",
        "\"..\"",
        "\"{\"",
        "[[1]]",
        "{ to = [] }",
        "\"exit\"",
        "\"é\"",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let mut refused = 0;
    for _ in 0..300 {
        let mut mangle = |text: &str| {
            let lines = text.lines().map(|line| match line.split_once(" = ") {
                Some((key, _)) if random.u8(..24) == 0 => {
                    format!("{key} = {}", random.choice(scraps).unwrap())
                }
                _ => line.to_owned(),
            });
            lines.collect::<Vec<_>>().join("\n")
        };
        let (moment, fact) = (mangle(source), mangle(fact));
        if let Err(error) = fanfare_compile::compile(files(&[
            ("moments/a.toml", &moment),
            ("facts/vote.toml", &fact),
        ])) {
            assert!(error.to_string().contains("help"));
            refused += 1;
        }
    }
    assert!((100..300).contains(&refused), "{refused}");
}
