//! A contact sheet: a timeline, and under it the beats and the frames between them.

mod paper;
mod plan;

use anyhow::{Result, ensure};
use fanfare::EventKind;
use fanfare_core::pack;
use kurbo::Rect;
use paper::{Lettering, Paper, Rgb};
use plan::{Beats, Cell, MOST_CELLS};

use super::bitmap::{Bitmap, PixelSize};
use super::frames::FrameBatch;
use super::{Export, Monitor, Presentation};

/// The sheet is laid out at this width, and scaled up for a viewport larger than the stage.
const WIDTH: f64 = 2000.0;
const MARGIN: f64 = 28.0;
const GUTTER: f64 = 12.0;
const HEADER: f64 = 156.0;
const CAPTION: f64 = 44.0;
const TALLEST_CELL: f64 = 1100.0;

const BRIGHT: Rgb = [240, 241, 246];
const DIM: Rgb = [150, 154, 170];
const RULE: Rgb = [58, 60, 74];
const BEAT: Rgb = [255, 203, 92];
const SOUND: Rgb = [104, 196, 255];
const HAPTIC: Rgb = [240, 132, 190];

/// Where the cells lie.
struct CellGrid {
    columns: usize,
    cell: kurbo::Size,
}

pub fn draw(export: &Export, monitor: Monitor) -> Result<Bitmap> {
    let presentation = export.presentation;
    let beats = Beats::of(presentation);
    let cells = choose(export, &beats)?;
    let grid = CellGrid::new(presentation.size(), cells.len());
    let height = grid.area(cells.len() - 1).y1 + CAPTION + GUTTER;

    let mut paper = Paper::new(presentation, WIDTH, height);
    title(&mut paper, presentation);
    timeline(&mut paper, presentation, &beats, &cells);
    for (index, cell) in cells.iter().enumerate() {
        caption(&mut paper, grid.area(index), cell);
    }

    let scale =
        f64::from(presentation.size().width.max(presentation.size().height) / 1920).clamp(1.0, 2.0);
    let pixels = |length: f64| (length * scale) as u32;
    let mut sheet = paper.print(presentation, PixelSize::new(pixels(WIDTH), pixels(height)))?;
    let batch = FrameBatch {
        size: PixelSize::new(pixels(grid.cell.width), pixels(grid.cell.height)),
        ..FrameBatch::new(
            presentation,
            cells.iter().map(|cell| cell.time).collect(),
            monitor,
        )
    };
    let mut index = 0;
    batch.run(
        |picture| Ok(over_checks(picture)),
        |picture| {
            let area = grid.area(index);
            sheet.paste(&picture, pixels(area.x0), pixels(area.y0));
            index += 1;
            Ok(())
        },
    )?;
    Ok(sheet)
}

fn choose(export: &Export, beats: &Beats) -> Result<Vec<Cell>> {
    if export.times.is_empty() {
        return Ok(beats.cells(|count| columns(export.presentation.size(), count)));
    }
    ensure!(
        export.times.len() <= MOST_CELLS,
        "a sheet has {MOST_CELLS} frames at most: give --at fewer times"
    );
    let mut times = export.times.to_vec();
    times.sort_by(f64::total_cmp);
    Ok(times.into_iter().map(|time| beats.cell(time)).collect())
}

fn columns(viewport: PixelSize, count: usize) -> usize {
    match (viewport.height > viewport.width, count) {
        (false, 0..=2) | (true, 0..=6) => count.max(1),
        (false, 3..=4) => 2,
        (false, 5..=9) => 3,
        (false, 10..=24) | (true, 7..=8) => 4,
        (false, _) | (true, 9..=18) => 6,
        (true, 19..=32) => 8,
        (true, _) => 10,
    }
}

impl CellGrid {
    fn new(viewport: PixelSize, count: usize) -> Self {
        let columns = columns(viewport, count);
        let widest = (WIDTH - 2.0 * MARGIN + GUTTER) / columns as f64 - GUTTER;
        let (width, height) = (f64::from(viewport.width), f64::from(viewport.height));
        let scale = (widest / width).min(TALLEST_CELL / height);
        let width_pixels = (width * scale).floor().max(1.0);
        let height_pixels = (width_pixels * height / width)
            .round()
            .clamp(1.0, TALLEST_CELL);
        Self {
            columns,
            cell: kurbo::Size::new(width_pixels, height_pixels),
        }
    }

    fn area(&self, index: usize) -> Rect {
        let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
        let x = MARGIN + column * (self.cell.width + GUTTER);
        let y = HEADER + row * (self.cell.height + CAPTION);
        Rect::from_origin_size((x, y), self.cell)
    }
}

fn pen(size: f64, color: Rgb, align: f64) -> Lettering {
    Lettering { size, color, align }
}

fn title(paper: &mut Paper, presentation: &Presentation) {
    let (pack, example) = (
        &pack::data(presentation.pack()).name,
        presentation.example(),
    );
    let heading = format!("{pack} / {}", example.name);
    paper.write(&heading, [MARGIN, 44.0], 700.0, pen(34.0, BRIGHT, 0.0));
    paper.write(
        &example.about,
        [WIDTH - MARGIN, 46.0],
        1200.0,
        pen(21.0, DIM, 1.0),
    );
}

/// A bar that is lit while a moment is live, with a tick above it for each frame of the sheet,
/// and dots below it for the sounds and the haptics.
fn timeline(paper: &mut Paper, presentation: &Presentation, beats: &Beats, cells: &[Cell]) {
    const LEFT: f64 = MARGIN + 84.0;
    const RIGHT: f64 = WIDTH - MARGIN - 100.0;
    const ROWS: [f64; 3] = [92.0, 114.0, 134.0];
    let [bar, sounds, haptics] = ROWS;
    let end = cells
        .iter()
        .map(|cell| cell.time)
        .fold(presentation.settled().max(1.0), f64::max);
    let x = |time: f64| LEFT + (RIGHT - LEFT) * time / end;
    let legend = [("frames", BEAT), ("sounds", SOUND), ("haptics", HAPTIC)];
    for ((name, color), y) in legend.into_iter().zip(ROWS) {
        paper.write(name, [MARGIN, y], 76.0, pen(17.0, color, 0.0));
        paper.fill(Rect::new(LEFT, y - 0.5, RIGHT, y + 0.5), 0.0, RULE);
    }
    paper.write(
        &millis(end),
        [WIDTH - MARGIN, bar],
        88.0,
        pen(17.0, DIM, 1.0),
    );
    for &(start, end) in &beats.plays {
        paper.fill(Rect::new(x(start), bar - 3.0, x(end), bar + 3.0), 0.0, RULE);
    }
    for cell in cells {
        let (height, color) = if cell.label.is_empty() {
            (12.0, DIM)
        } else {
            (22.0, BEAT)
        };
        paper.fill(
            Rect::from_center_size((x(cell.time), bar), (3.0, height)),
            1.5,
            color,
        );
    }
    for event in presentation.output_events() {
        let (y, color) = match event.kind {
            EventKind::Sound { .. } => (sounds, SOUND),
            EventKind::Haptic { .. } => (haptics, HAPTIC),
            _ => continue,
        };
        let time = event.at.as_millis_f64();
        if time <= end {
            paper.fill(Rect::from_center_size((x(time), y), (9.0, 9.0)), 4.5, color);
        }
    }
}

fn caption(paper: &mut Paper, area: Rect, cell: &Cell) {
    const TIME_WIDTH: f64 = 88.0;
    let y = area.y1 + 19.0;
    let (edge, ink) = if cell.label.is_empty() {
        (RULE, DIM)
    } else {
        (BEAT, BRIGHT)
    };
    paper.fill(area.inflate(1.0, 1.0), 0.0, RULE);
    paper.fill(
        Rect::new(area.x0 - 1.0, area.y1, area.x1 + 1.0, area.y1 + 2.0),
        0.0,
        edge,
    );
    let room = area.width() - TIME_WIDTH;
    paper.write(&cell.label, [area.x0, y], room, pen(20.0, BEAT, 0.0));
    paper.write(
        &millis(cell.time),
        [area.x1, y],
        TIME_WIDTH,
        pen(18.0, ink, 1.0),
    );
}

fn millis(time: f64) -> String {
    format!("{} ms", (time * 10.0).round() / 10.0)
}

/// Shows a picture's alpha over the usual grey checks.
fn over_checks(mut picture: Bitmap) -> Bitmap {
    let width = picture.size.width as usize;
    let pixels = picture.pixels.iter_mut().enumerate();
    for (at, pixel) in pixels.filter(|(_, pixel)| pixel[3] < u8::MAX) {
        let grey = [88, 120][(at % width / 12 + at / width / 12) % 2];
        let alpha = u32::from(pixel[3]);
        *pixel = pixel.map(|level| ((u32::from(level) * alpha + grey * (255 - alpha)) / 255) as u8);
        pixel[3] = u8::MAX;
    }
    picture
}
