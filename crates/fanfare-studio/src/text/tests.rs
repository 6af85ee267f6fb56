use super::{Document, Raw, Segment, Snippet, join, path};

const MOMENT: &str = "\
#:schema moment.json
# About it all.
about = 'A ring' # kept

[beats]
reveal   = \"1.4s\"  # kept too

# The ring.
[[layer]]
id = 'ring'
circle = 240.0
scale = [
  0.9, # at rest
  # The swell.
  { to = 1, at = \"reveal\" } # eased
]
x = { to = 5 }  # slides

[[layer]]
enter.at = \"reveal\"
star = 9
enter.for = 300
leave = { at = 9, a.b = 1 }
[layer.portrait]
y = 4

[ladders.bands]
moments = [\"a\", \"b\",
  \"c\"]

[example]
player = \"Maya\"
";

fn raw(json: &str) -> Raw {
    serde_json::from_str(json).unwrap()
}

fn after(change: impl Fn(&mut Document) -> anyhow::Result<()>) -> String {
    let [plain, windows] = ["\n", "\r\n"].map(|line_end| {
        let mut document = Document::parse(&MOMENT.replace('\n', line_end)).unwrap();
        change(&mut document).unwrap();
        document.text().to_owned()
    });
    assert_eq!(plain.replace('\n', "\r\n"), windows);
    plain
}

#[track_caller]
fn assert_sets(path: &[Segment], json: &str, old: &str, new: &str) {
    assert!(MOMENT.contains(old));
    let text = after(|document| document.set(path, &raw(json)));
    assert_eq!(text, MOMENT.replacen(old, new, 1));
}

#[test]
fn a_change_touches_only_what_differs() {
    assert_sets(&path!["about"], r#""A star""#, "A ring", "A star");
    assert_sets(&path!["about"], r#""It's\n""#, "'A ring'", r#""It's\n""#);
    assert_sets(&path!["layer", 0, "circle"], "240", "240.0", "240.0");
    assert_sets(
        &path!["layer", 0, "circle"],
        "0.30000000000000004",
        "240.0",
        "0.3",
    );
    let scale = r#"[0.9, {"to": 2, "at": "reveal"}]"#;
    assert_sets(&path!["layer", 0, "scale"], scale, "to = 1,", "to = 2,");
}

#[test]
fn a_new_key_goes_where_a_person_would_write_it() {
    let cases = [
        (path!["layer", 0, "y"], "1", "# slides\n", "y = 1\n"),
        (path!["layer", 0, "parent"], "1", "'ring'\n", "parent = 1\n"),
        (path!["layer", 0, "x", "at"], "1", "to = 5", ", at = 1"),
        (
            path!["layer", 1, "id"],
            "1",
            "slides\n\n[[layer]]\n",
            "id = 1\n",
        ),
        (
            path!["layer", 1, "enter", "x"],
            "1",
            "for = 300\n",
            "enter.x = 1\n",
        ),
        (
            path!["layer", 0, "portrait", "x"],
            "1",
            "# slides\n",
            "portrait = { x = 1 }\n",
        ),
        (
            path!["let", "a b"],
            "1",
            "# kept\n",
            "\n[let]\n\"a b\" = 1\n",
        ),
        (
            path!["sound"],
            r#"[{"at": 1}]"#,
            "\"c\"]\n",
            "\n[[sound]]\nat = 1\n",
        ),
        (
            path!["ladders", "x", "y"],
            "1",
            "\"c\"]\n",
            "\n[ladders.x]\ny = 1\n",
        ),
    ];
    for (path, json, before, added) in cases {
        assert_sets(&path, json, before, &format!("{before}{added}"));
    }
}

#[test]
fn an_element_takes_its_comments_along() {
    let scale = path!["layer", 0, "scale"];
    let (first, second) = (
        "  0.9, # at rest\n",
        "  # The swell.\n  { to = 1, at = \"reveal\" }",
    );
    let written = format!("{first}{second} # eased\n");
    let turned = after(|document| document.reorder(&scale, 0, 2));
    assert_eq!(
        turned,
        MOMENT.replace(&written, &format!("{second}, # eased\n{first}"))
    );
    let shorter = after(|document| document.remove(&join(&scale, 1)));
    assert_eq!(shorter, MOMENT.replace(&written, first));

    let layers = path!["layer"];
    let swapped = after(|document| document.reorder(&layers, 0, 2));
    assert!(
        swapped.contains("y = 4\n\n# The ring.\n[[layer]]\nid"),
        "{swapped}"
    );
    let back = after(|it| {
        it.reorder(&layers, 0, 2)
            .and_then(|()| it.reorder(&layers, 1, 0))
    });
    assert_eq!(back, MOMENT);
}

#[test]
fn a_list_of_tweens_takes_a_line_for_each_once_it_is_long() {
    let tween = raw(r#"{"to": 100, "at": "reveal + 100ms", "ease": "out-back"}"#);
    let add = |count| {
        after(|document| {
            let mut add =
                |_| document.insert(&path!["layer", 0, "x"], 9, Snippet::new(tween.clone()));
            (0..count).try_for_each(|index| add(index).map(drop))
        })
    };
    let written = r#"{ to = 100, at = "reveal + 100ms", ease = "out-back" }"#;
    assert!(add(1).contains(&format!("x = [{{ to = 5 }}, {written}]  # slides")));
    let lines = format!("x = [\n  {{ to = 5 }},\n  {written},\n  {written},\n]  # slides");
    assert!(add(2).contains(&lines), "{}", add(2));
}

#[test]
fn the_line_that_names_the_schema_outlives_the_first_layer() {
    let text = "#:schema part.json\n[[layer]]\nrect = 1\n\n[[layer]]\nstar = 1";
    let mut document = Document::parse(text).unwrap();
    document.remove(&path!["layer", 0]).unwrap();
    assert_eq!(document.text(), "#:schema part.json\n[[layer]]\nstar = 1\n");
}

#[test]
fn elements_keep_their_ids_through_a_change_made_elsewhere() {
    let old = Document::parse(MOMENT).unwrap();
    let text = MOMENT
        .replace("# The ring.", "[[layer]]\nrect = 1")
        .replace("star = 9", "star = 8");
    let mut new = Document::parse(&text).unwrap();
    new.succeed(&old);
    assert_eq!(
        new.ids().of(&path!["layer"])[1..],
        old.ids().of(&path!["layer"])
    );
    let scale =
        |document: &Document, layer: usize| document.ids().of(&path!["layer", layer, "scale"]);
    assert_eq!(scale(&new, 1), scale(&old, 0));
}

fn paths(value: &Raw, path: &[Segment], all: &mut Vec<Vec<Segment>>) {
    let steps = match value {
        Raw::List(items) => Vec::from_iter((0..items.len()).map(Segment::from)),
        _ => value
            .members()
            .iter()
            .map(|(key, _)| key.as_str().into())
            .collect(),
    };
    for step in steps {
        all.push(join(path, step.clone()));
        paths(
            value.at(std::slice::from_ref(&step)).unwrap(),
            &join(path, step),
            all,
        );
    }
}

#[test]
fn any_value_that_is_set_reads_back_and_leaves_the_rest() {
    let values = [
        "7",
        r#""a \"b\" # c""#,
        "[]",
        "[1, [2]]",
        r#"{"k": {"l": true}}"#,
        r#"[{"m": 1}, {"n": [{"o": 2.5}]}]"#,
    ];
    let mut random = fastrand::Rng::with_seed(19);
    for _ in 0..60 {
        let mut document = Document::parse(MOMENT).unwrap();
        for _ in 0..8 {
            let (before, mut all) = (document.clone(), Vec::new());
            paths(before.value(), &[], &mut all);
            let mut path = random.choice(&all).unwrap().clone();
            let value = raw(random.choice(values).unwrap());
            let old = before.value().at(&path).unwrap();
            if old.is_table() && random.bool() {
                path.push("new".into());
            } else if matches!(path.last(), Some(Segment::Key(_))) && random.u8(..4) == 0 {
                document.remove(&path).unwrap();
                assert_eq!(document.value().at(&path), None);
                continue;
            }
            let context = format!("{path:?} = {value:?} in\n{}", before.text());
            match document.set(&path, &value) {
                Err(fault) => assert!(
                    fault.to_string().contains("only tables"),
                    "{fault:#}: {context}"
                ),
                Ok(()) => assert_eq!(document.value().at(&path), Some(&value), "{context}"),
            }
            let is_apart =
                |other: &&Vec<Segment>| !other.starts_with(&path) && !path.starts_with(other);
            for other in all.iter().filter(is_apart) {
                assert_eq!(
                    document.value().at(other),
                    before.value().at(other),
                    "{context}"
                );
            }
        }
    }
}
