//! A pack with one small moment for each thing that the engine tells apart.

use std::sync::LazyLock;

use fanfare_compile::Files;
use fanfare_core::pack::Pack;

pub static PACK: LazyLock<Pack> = LazyLock::new(|| pack_with(""));

/// The name, length and rule of each moment that a `show` fact can ask for.
pub const MOMENTS: &[(&str, u32, &str)] = &[
    ("plain", 400, ""),
    ("light", 400, "weight = -1"),
    ("heavy", 1000, "weight = 5"),
    ("debut", 1000, "weight = 1\nfirst_sight = true"),
    ("sparing", 400, "weight = 2\nmin_gap = '5s'"),
    ("ending", 1000, "modal = true"),
    ("banner", 1000, "channel = 'top'"),
    ("cheer", 1000, "level = 'highlight'"),
    ("clap", 1000, "level = 'highlight'\nweight = -1"),
    ("epic", 2000, "level = 'signature'"),
    ("finale", 2000, "level = 'signature'\nfinale = true"),
    ("tap", 100, "level = 'response'"),
    (
        "thud",
        100,
        "level = 'response'\nweight = 1\nmin_gap = '1s'",
    ),
    ("mist", 3000, "level = 'decoration'"),
];

/// An ending has a kind of fact to itself, with the same fields as `show`.
pub fn kind_of(moments: &[&str]) -> &'static str {
    if moments.contains(&"ending") {
        "end"
    } else {
        "show"
    }
}

/// Each is revealed halfway, and shows its own name and the fact's.
fn moment(name: &str, length: u32, rule: &str) -> String {
    let (kind, reveal) = (kind_of(&[name]), length / 2);
    format!(
        r#"
        [rule]
        on = "{kind}"
        when = "'{name}' in moments && !barred"
        {rule}

        [result]
        headline = "{name} {{name}}"
        actions = ["next"]

        [beats]
        reveal = "{reveal}ms"
        settle = "{length}ms"

        [[layer]]
        circle = 40
        fill = "mark"
        x = {{ from = -300, to = 0, during = "..settle" }}
        shake = {{ at = "reveal", px = 3, for = "40ms" }}

        [[layer]]
        particles = 5
        life = "40ms"

        [[layer]]
        text = "{{result.headline}}"
        show = "reveal.."

        [[layer]]
        button = "next"
        show = "reveal.."

        [[sound]]
        play = "whoosh"

        [[sound]]
        play = "chime"
        at = "reveal"
        payoff = true

        [[sound]]
        play = "pop"
        at = "exit"

        [[haptic]]
        play = "buzz"
        at = "reveal"

        [[duck]]
        at = "reveal"
        "#
    )
}

const MANIFEST: &str = r##"
    format = 1
    palette.mark = "#ff8800"
    high_contrast.mark = "#ffffff"
    haptics.buzz = [{ for = "30ms", strength = 0.5 }]
"##;

const SHOW: &str = r#"
    [fields]
    moments = { type = "list", of = "text", default = [] }
    name = { type = "text", default = "Ada" }
    barred = false
"#;

const FILES: &[(&str, &str)] = &[
    ("strings/de.toml", "streak = 'Serie'"),
    ("strings/en.toml", "streak = 'Streak'"),
    ("facts/show.toml", SHOW),
    ("facts/end.toml", SHOW),
    (
        "facts/order.toml",
        r#"
        [fields]
        buyer = "text"
        size = { type = "enum", of = ["small", "large"], default = "small" }
        price = { type = "int", min = 0, default = 1 }
        tip = { type = "number", min = 0, max = 1, optional = true }
        gift = false
        lines = { type = "list", of = { item = "text", count = "int" }, max = 3, default = [] }

        [derived]
        total = "lines.map(line, line.count).sum()"

        [[require]]
        that = "total <= 10"
        else = "{total} is more than the 10 in stock"
        "#,
    ),
    (
        "moments/receipt.toml",
        r#"
        rule.on = "order"
        result.headline = "{buyer}|{size}|{price}|{tip}|{total}"
        "#,
    ),
    (
        "facts/combo.toml",
        "fields = { count = 'int', player = { type = 'text', default = 'Ada' } }",
    ),
    (
        "moments/combo.toml",
        r#"
        rule = { on = "combo", key = "{player}", channel = "combo" }
        result.headline = "{t.streak} {previous.count ?? 0}>{count}"
        timing = { duration = "300ms", hold = "2s" }
        layer = [{ text = "{result.headline}" }]
        "#,
    ),
    (
        "facts/hit.toml",
        "fields = { amount = 'int', target = 'text?' }",
    ),
    (
        "moments/hit.toml",
        r#"
        rule = { on = "hit", level = "response" }
        result = { headline = "{amount}", spoken = false }
        timing.duration = "700ms"
        layer = [{ text = "{amount}", follow = "{target}" }]
        sound = [{ play = "tick" }]
        curves.recoil = { wobble = 10 }
        "#,
    ),
    (
        "facts/chest.toml",
        "fields.items = { type = 'list', of = ['plain', 'debut'] }",
    ),
    (
        "moments/chest.toml",
        r#"
        rule.on = "chest"
        result = { headline = "A chest", at = "emptied" }
        beats = { open = "500ms", emptied = { after = "items" }, settle = "emptied + 300ms" }

        [[layer]]
        id = "items"
        repeat = "items"
        play = "{it}"
        with = { name = "inside" }
        at = "open"
        sequence = "100ms"
        markers = true
        "#,
    ),
    (
        "facts/role.toml",
        r#"
        private_to = "player"
        ignore_extra = true
        fields.player = "text"
        fields.role = { type = "enum", of = ["spy", "crew"], private = true }
        "#,
    ),
    (
        "moments/role.toml",
        r#"
        rule.on = "role"
        result = { headline = "{player} knows", private = "You are {role}" }
        beats.settle = "400ms"
        layer = [{ text = "{result.headline}" }, { text = "{role}", private = true }, { particles = 5 }]
        sound = [{ play = "tick" }]
        haptic = [{ play = "buzz" }]
        "#,
    ),
];

/// The pack, with more lines in its `pack.toml`.
pub fn pack_with(manifest: &str) -> Pack {
    let mut files: Files = FILES.iter().copied().collect();
    files.insert("pack.toml", format!("{MANIFEST}{manifest}"));
    for (name, length, rule) in MOMENTS {
        files.insert(&format!("moments/{name}.toml"), moment(name, *length, rule));
    }
    fanfare_compile::compile(files).unwrap_or_else(|faults| panic!("{faults}"))
}
