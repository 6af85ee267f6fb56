//! A sprite sheet, and beside it an atlas in the JSON hash form that Phaser and PixiJS load.

use std::path::Path;

use anyhow::{Result, anyhow};
use serde_json::{Map, Value, json};

use super::bitmap::{Area, Bitmap, Size};
use super::{Export, Watch};

/// Clear pixels between sprites, so that a sampler never reaches a neighbour.
const GAP: u32 = 2;

/// The visible part of one frame, or of several alike in a row.
struct Sprite {
    picture: Bitmap,
    /// Where it lies in the whole frame.
    source: Area,
    frames: usize,
}

struct Layout {
    size: Size,
    corners: Vec<(u32, u32)>,
}

pub fn write(export: &Export, path: &Path, watch: Watch) -> Result<()> {
    let sprites = cut(export, watch)?;
    let layout = (6..=Size::LONGEST_SIDE.ilog2())
        .filter_map(|power| shelve(&sprites, 1 << power))
        .min_by_key(|layout| layout.size.width.max(layout.size.height))
        .ok_or_else(too_many)?;
    let mut sheet = Bitmap::clear(layout.size);
    for (sprite, &(x, y)) in sprites.iter().zip(&layout.corners) {
        sheet.paste(&sprite.picture, x, y);
    }
    sheet.bleed();
    std::fs::write(path, sheet.to_png()?)?;
    let atlas = atlas(export, path, &sprites, &layout);
    Ok(std::fs::write(
        path.with_extension("json"),
        format!("{atlas:#}\n"),
    )?)
}

fn cut(export: &Export, watch: Watch) -> Result<Vec<Sprite>> {
    let trim = |frame: Bitmap| {
        let visible = Area::around(frame.size, |at| frame.pixels[at][3] > 0);
        let source = visible.unwrap_or(Area::CORNER);
        Ok(Sprite {
            picture: frame.cropped(source),
            source,
            frames: 1,
        })
    };
    let mut sprites: Vec<Sprite> = Vec::new();
    let mut room = (Size::LONGEST_SIDE as usize).pow(2);
    export.shoot(watch)?.run(trim, |sprite| {
        let is_alike = |last: &&mut Sprite| {
            last.source == sprite.source && last.picture.pixels == sprite.picture.pixels
        };
        if let Some(last) = sprites.last_mut().filter(is_alike) {
            last.frames += 1;
        } else {
            room = (room.checked_sub(sprite.source.size.area())).ok_or_else(too_many)?;
            sprites.push(sprite);
        }
        Ok(())
    })?;
    Ok(sprites)
}

fn too_many() -> anyhow::Error {
    anyhow!(
        "the frames do not fit a sheet of {0}x{0}: lower --size, --fps or --length",
        Size::LONGEST_SIDE
    )
}

/// Lays the sprites in rows of at most that width, if they fit.
fn shelve(sprites: &[Sprite], widest: u32) -> Option<Layout> {
    let mut size = Size::new(0, 0);
    let mut corners = Vec::new();
    let (mut x, mut y) = (0, 0);
    for sprite in sprites {
        let Size { width, height } = sprite.source.size;
        if x > 0 && x + width > widest {
            (x, y) = (0, size.height + GAP);
        }
        corners.push((x, y));
        size = Size::new(size.width.max(x + width), size.height.max(y + height));
        x += width + GAP;
    }
    (size.height <= Size::LONGEST_SIDE).then_some(Layout { size, corners })
}

fn atlas(export: &Export, path: &Path, sprites: &[Sprite], layout: &Layout) -> Value {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let whole = export.show.size();
    let extent = |size: Size| json!({ "w": size.width, "h": size.height });
    let area = |x, y, size: Size| json!({ "x": x, "y": y, "w": size.width, "h": size.height });
    let mut frames = Map::new();
    let mut order = Vec::new();
    for (sprite, &(x, y)) in sprites.iter().zip(&layout.corners) {
        let source = sprite.source;
        for _ in 0..sprite.frames {
            let name = format!("{stem}-{:04}", order.len());
            let frame = json!({
                "frame": area(x, y, source.size),
                "rotated": false,
                "trimmed": source.size != whole,
                "spriteSourceSize": area(source.x, source.y, source.size),
                "sourceSize": extent(whole),
            });
            frames.insert(name.clone(), frame);
            order.push(name);
        }
    }
    json!({
        "frames": frames,
        "animations": { stem: order },
        "meta": {
            "app": "fanfare",
            "image": path.file_name().unwrap_or_default().to_string_lossy(),
            "format": "RGBA8888",
            "size": extent(layout.size),
            "scale": "1",
            "frameRate": export.fps,
        },
    })
}
