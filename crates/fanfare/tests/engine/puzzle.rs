//! The puzzle pack's promises: to a photo, measured on painted pixels, and to reduced motion.

use fanfare::{Engine, Fact, Image, Painter, SettingsChange, Time, Viewport};
use serde_json::json;

/// A quarter of the stage, in both orientations.
const SCREENS: [[u32; 2]; 2] = [[480, 270], [270, 480]];
const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// A round's end, with a flat colour for its photo.
struct Stage {
    engine: Engine,
    painter: Painter,
    screen: [u32; 2],
}

/// Which pixels of a frame show the photo, row by row.
struct Seen(Vec<Vec<bool>>);

impl Stage {
    fn new(kind: &str, screen: [u32; 2], [width, height]: [u32; 2]) -> Self {
        let pack = fanfare::load("puzzle").unwrap();
        let (mut engine, mut painter) = (Engine::new(&pack), Painter::new(&pack));
        let flat = MAGENTA.repeat((width * height) as usize);
        painter.set_image("flat", Image::from_rgba(width, height, &flat).unwrap());
        engine.input(
            Time::ZERO,
            Viewport::new(screen[0].into(), screen[1].into()),
        );
        // The widest headline and the tallest panel.
        let data = json!({
            "headline": "What a wonderful round!",
            "stars": 3,
            "score": 1870,
            "challenge": "Solve it in 20 moves",
            "fact": "Baby raccoons are called kits.",
            "credit": "Photo: a flat colour",
            "photo": "flat",
        });
        engine.send(Time::ZERO, Fact::new(kind, &data)).unwrap();
        Self {
            engine,
            painter,
            screen,
        }
    }

    fn look(&mut self, millis: u64) -> Seen {
        let [width, height] = self.screen;
        self.engine.tick(Time::from_millis(millis));
        let pixels = self.painter.paint(self.engine.frame(), width, height);
        let rows = pixels.unwrap().premultiplied().chunks(4 * width as usize);
        Seen(
            rows.map(|row| row.chunks(4).map(is_photo).collect())
                .collect(),
        )
    }

    /// Each look shows the photo in one piece, as large as the first did, to within its rim.
    fn assert_photo_stays_whole(&mut self, times: impl IntoIterator<Item = u64>) {
        let mut first = None;
        for millis in times {
            let seen = self.look(millis);
            let (area, screen) = (seen.area(), self.screen);
            let whole = *first.get_or_insert(area);
            assert!(area > 35_000, "{area} px at {millis} ms on {screen:?}");
            assert!(
                area.abs_diff(whole) < whole / 75,
                "{area} px of {whole} at {millis} ms on {screen:?}"
            );
            assert!(!seen.has_gap(), "covered at {millis} ms on {screen:?}");
        }
        assert_eq!(self.engine.actions().count(), 2, "the panel has come");
    }
}

/// Light pales the photo and shade darkens it, but neither hides it.
fn is_photo(rgba: &[u8]) -> bool {
    let (magenta, green) = (rgba[0].min(rgba[2]), rgba[1]);
    magenta > 240 && green < 128 || magenta > 100 && green < 20
}

impl Seen {
    fn area(&self) -> usize {
        self.0.iter().flatten().filter(|seen| **seen).count()
    }

    /// Whether a row or a column leaves the photo and returns to it, as it would across anything
    /// that lay on it or bit into its edge.
    fn has_gap(&self) -> bool {
        let is_broken = |line: &[bool]| line.chunk_by(bool::eq).filter(|run| run[0]).count() > 1;
        let column = |x: usize| -> Vec<bool> { self.0.iter().map(|row| row[x]).collect() };
        self.0.iter().any(|row| is_broken(row))
            || (0..self.0[0].len()).any(|x| is_broken(&column(x)))
    }
}

#[test]
fn a_revealed_photo_keeps_its_size_and_is_never_covered() {
    for screen in SCREENS {
        let alone = (150..3000).step_by(300);
        let sliding = (3000..3800).step_by(20);
        let beside_the_panel = (3800..=5200).step_by(100);
        let times = alone.chain(sliding).chain(beside_the_panel);
        Stage::new("photo", screen, [8, 6]).assert_photo_stays_whole(times);
    }
}

#[test]
fn an_endings_panel_never_covers_the_photo() {
    for screen in SCREENS {
        // From when the photo is all on screen, through both overshoots and the headline's drop.
        let closing_in = (800..1300).step_by(20);
        let times = closing_in.chain((1300..=4200).step_by(100));
        Stage::new("ending", screen, [8, 6]).assert_photo_stays_whole(times);
    }
}

#[test]
fn a_photo_of_another_shape_is_shown_whole() {
    // The window is 240 by 180 here, and each photo is 60 across its short side.
    for (shape, whole) in [([8, 24], 60 * 180), ([32, 8], 240 * 60)] {
        let area = Stage::new("photo", SCREENS[0], shape).look(5000).area();
        assert!(area.abs_diff(whole) < whole / 40, "{area} px of {shape:?}");
    }
}

#[test]
fn in_reduced_motion_the_tile_rests_and_the_ripple_is_still_seen() {
    let pack = fanfare::load("puzzle").unwrap();
    let tile = json!({ "tile": { "x": 200, "y": 400, "width": 200, "height": 200 } });
    let miss = json!({ "x": 960, "y": 540, "misses": 1 });
    for is_reduced in [false, true] {
        let mut engine = Engine::new(&pack);
        engine.input(Time::ZERO, SettingsChange::new().reduced_motion(is_reduced));
        engine
            .send(Time::ZERO, Fact::new("invalid-move", &tile))
            .unwrap();
        engine.send(Time::ZERO, Fact::new("miss", &miss)).unwrap();
        engine.tick(Time::from_millis(40));

        let wobble = &engine.frame().curves()[0];
        assert_eq!((&*wobble.name, wobble.value == 0.0), ("wobble", is_reduced));
        let mut painter = Painter::new(&pack);
        let pixels = painter.paint(engine.frame(), 480, 270).unwrap();
        let alpha_at_the_tap = pixels.premultiplied()[4 * (135 * 480 + 240) + 3];
        assert_eq!(alpha_at_the_tap, 255);
    }
}
