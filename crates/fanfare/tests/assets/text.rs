//! Rich text, typing and rows, from a pack's files to pixels.

use fanfare::{Engine, Fact, Files, Pack, Painter, SettingsChange, Time};
use fanfare_core::demo::Demo;
use fanfare_core::frame::display_list;
use fanfare_core::pack::Example;
use serde_json::json;

use crate::{BLUE, GREEN, RED};

const WHITE: [u8; 3] = [255; 3];
const SQUARE: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>\
    <rect width='9' height='9' fill='#00f'/></svg>";
/// Stage units to a pixel.
const GRAIN: f64 = 4.0;

struct Show {
    engine: Engine,
    painter: Painter,
}

fn pack(locale: &str, layers: &str) -> Pack {
    let head = "rule = { on = 'show' }\nresult.headline = 'Shown'\ntiming.duration = '1s'";
    fanfare::compile(Files::from_iter([
        ("pack.toml", &*format!("format = 1\nlocale = '{locale}'")),
        ("facts/show.toml", "fields = { name = 'text' }"),
        ("images/square.svg", SQUARE),
        ("moments/show.toml", &format!("{head}\nlayer = [{layers}]")),
    ]))
    .unwrap()
}

impl Show {
    fn new(layers: &str, name: &str) -> Self {
        Self::of(&pack("en", layers), name)
    }

    fn of(pack: &Pack, name: &str) -> Self {
        let mut engine = Engine::new(pack);
        let fact = Fact::new("show", &json!({ "name": name }));
        engine.send(Time::ZERO, fact).unwrap();
        let painter = Painter::new(pack);
        Self { engine, painter }
    }

    /// The left, top, right and bottom of each colour, from the middle of the stage.
    fn boxes<const N: usize>(&mut self, at: u64, colors: [[u8; 3]; N]) -> [[f64; 4]; N] {
        self.engine.tick(Time::from_millis(at));
        let pixels = self.painter.paint(self.engine.frame(), 480, 270).unwrap();
        colors.map(|color| {
            let all = pixels.premultiplied().chunks(4).enumerate();
            let found = all.filter(|(_, it)| (0..3).all(|n| it[n].abs_diff(color[n]) < 60));
            found.fold(
                [1e9, 1e9, -1e9, -1e9],
                |[x0, y0, x1, y1]: [f64; 4], (at, _)| {
                    let (x, y) = (
                        (at % 480) as f64 * GRAIN - 960.0,
                        (at / 480) as f64 * GRAIN - 540.0,
                    );
                    [x0.min(x), y0.min(y), x1.max(x + GRAIN), y1.max(y + GRAIN)]
                },
            )
        })
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= 2.0 * GRAIN,
        "{found} is not {expected}"
    );
}

#[test]
fn spans_and_icons_share_a_baseline_and_follow_the_direction_of_the_line() {
    let text = "[color=#f00]H[/color][icon=square][size=200%][color=#0f0]H[/color][/size]";
    let layer = |start: &str| format!("{{ text = \"{start}{text}\", rich = true, size = 200 }}");
    let [small, icon, large] = Show::new(&layer(""), "").boxes(0, [RED, BLUE, GREEN]);
    assert!(small[2] < icon[0] && icon[2] < large[0]);
    assert_near(small[3], large[3]);
    assert_near(large[3] - large[1], 2.0 * (small[3] - small[1]));
    assert_near(icon[3] - icon[1], 220.0);
    assert_near(icon[1] + icon[3], small[1] + small[3]);

    let from_right =
        "{ text = \"\\u200f[color=#f00]![/color] [icon=square]\", rich = true, size = 300 }";
    let [first, second] = Show::new(from_right, "").boxes(0, [RED, BLUE]);
    assert!(second[2] < first[0]);
}

#[test]
fn tags_that_change_no_size_change_no_layout() {
    let words = "Several words that have to wrap, shrink and be cut short at last";
    let placed = |text: &str| {
        let layer = format!("{{ text = '{text}', rich = true, size = 200, width = 900 }}");
        Show::new(&layer, "").boxes(0, [WHITE])[0]
    };
    let tagged = placed(&words.replace("that have", "[color=white]that have[/color]"));
    (tagged.into_iter().zip(placed(words))).for_each(|(one, other)| assert_near(one, other));
}

#[test]
fn a_text_stays_within_its_height() {
    let name = "Height bounds this text however many lines it would otherwise take";
    let tall = |keys: &str| {
        let layer = format!("{{ text = '{{name}}', size = 140, width = 900, {keys} }}");
        let [[_, top, _, bottom]] = Show::new(&layer, name).boxes(0, [WHITE]);
        bottom - top
    };
    assert!(tall("height = 1000") > 600.0);
    assert!((300.0..=420.0).contains(&tall("height = 420")));
    assert!(tall("height = 60") <= 60.0);
}

#[test]
fn typed_letters_appear_in_their_final_places() {
    let layer = "{ text = 'HH. HH', size = 300, typewriter = { each = '100ms', pause = '300ms' } }";
    let mut show = Show::new(layer, "");
    let [one, three, paused, four, all] =
        [50, 250, 550, 650, 800].map(|at| show.boxes(at, [WHITE])[0]);
    assert_eq!([one[0], three[0]], [all[0]; 2]);
    assert_eq!(three, paused);
    assert!(one[2] < three[2] && three[2] < four[2] && four[2] < all[2]);
}

#[test]
fn reduced_motion_holds_letters_still() {
    let layer = "{ text = '[wave=3]HHHH[/wave]', rich = true, size = 300, tremble = 2 }";
    let [rest] = Show::new("{ text = 'HHHH', size = 300 }", "").boxes(0, [WHITE]);
    let mut show = Show::new(layer, "");
    let [moved] = show.boxes(1500, [WHITE]);
    assert!(moved[3] - moved[1] > rest[3] - rest[1] + 40.0);
    let mut show = Show::new(layer, "");
    (show.engine).input(Time::ZERO, SettingsChange::new().reduced_motion(true));
    assert_eq!(show.boxes(1500, [WHITE]), [rest]);
}

const ROW: &str = "
    { id = 'row', rect = [400, 100], fill = '#f00', flow = 'row', gap = 40, padding = [60, 20], origin = [0, 0.5], x = -800 },
    { parent = 'row', image = 'square', size = 200 },
    { parent = 'row', text = '{name}', size = 200, show = '500ms..', isolate = true },
    { parent = 'row', rect = 40, fill = '#0f0', pin = [1, 1] },";

#[test]
fn a_panel_grows_to_hold_its_row_before_all_of_it_is_shown() {
    let mut show = Show::new(ROW, "HHHH");
    let [early] = show.boxes(0, [RED]);
    let [panel, icon, text, pinned] = show.boxes(600, [RED, BLUE, WHITE, GREEN]);
    assert_eq!(early, panel);
    assert_eq!(
        [panel[0], panel[1], panel[3], icon[0]],
        [-800.0, -120.0, 120.0, -740.0]
    );
    // A letter's ink starts a little inside its advance.
    assert!((40.0..64.0).contains(&(text[0] - icon[2])));
    assert!((60.0..84.0).contains(&(panel[2] - text[2])));
    assert_near(pinned[0] + 20.0, panel[2]);

    let [least] = Show::new(ROW, "").boxes(600, [RED]);
    assert_eq!(least[2] - least[0], 400.0);
    let [icon, text] = Show::of(&pack("he", ROW), "HH").boxes(600, [BLUE, WHITE]);
    assert!(text[2] < icon[0]);
}

#[test]
fn a_panel_is_the_same_over_a_capture_of_the_game() {
    let pack = pack("en", ROW);
    let mut show = Show::of(&pack, "HHHH");
    show.engine.tick(Time::from_millis(600));
    let frame = show.engine.frame().clone();
    let mut demo = Demo::new(&pack, &Example::default()).over_capture();
    let mut paint = |frame| {
        show.painter
            .paint(frame, 480, 270)
            .unwrap()
            .premultiplied()
            .to_vec()
    };
    let around = demo.around(&frame, Time::from_millis(600));
    assert!(display_list(around).ops.len() > display_list(&frame).ops.len());
    assert!(paint(around) == paint(&frame));
}

#[test]
fn lively_text_in_a_row_allocates_nothing() {
    let layers = format!(
        "{ROW} {{ parent = 'row', text = '[wave]{{counter}}[/wave] [icon=square]', rich = true, \
         scramble = {{}}, counter = [{{ to = 1e9, short = true }}, {{ to = -5 }}] }}, \
         {{ text = '{{counter}}', counter = {{ to = 99, roll = true, digits = 9 }} }}"
    );
    let mut show = Show::new(&layers, "Noor");
    show.engine.frame();
    let allocations = allocation_counter::measure(|| {
        for at in (1..900).step_by(16) {
            show.engine.tick(Time::from_millis(at));
            assert!(!show.engine.frame().is_empty());
        }
    });
    assert_eq!(allocations.count_total, 0);
}
