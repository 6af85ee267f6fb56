//! A sheet's atlases, in the JSON hash form that Phaser and PixiJS load.

use serde_json::{Value, json};

use super::Names;
use super::page::PageLayout;
use crate::Export;
use crate::bitmap::{Area, PixelSize};

/// One for each page. The first also leads to the others, and gives the order of all frames.
pub fn atlases(export: &Export, names: &Names, pages: &[PageLayout]) -> Vec<Value> {
    let whole = export.presentation.size();
    let rate = match export.fps.per_second() {
        rate if rate.fract() == 0.0 => json!(rate as u32),
        rate => json!(rate),
    };
    let (mut order, mut atlases, mut textures) = (Vec::new(), Vec::new(), Vec::new());
    for (number, page) in pages.iter().enumerate() {
        let (mut by_name, mut listed) = (json!({}), Vec::new());
        for &(on_page, source) in &page.frames {
            let name = format!("{}-{:04}", names.stem, order.len());
            let mut frame = json!({
                "frame": rectangle(on_page),
                "rotated": false,
                "trimmed": source.size != whole,
                "spriteSourceSize": rectangle(source),
                "sourceSize": extent(whole),
            });
            by_name[&name] = frame.clone();
            frame["filename"] = json!(name);
            listed.push(frame);
            order.push(name);
        }
        let mut meta = json!({
            "app": "fanfare",
            "image": names.image(number),
            "format": "RGBA8888",
            "size": extent(page.size),
            "scale": "1",
            "frameRate": rate,
        });
        atlases.push(json!({ "frames": by_name, "meta": meta }));
        meta["frames"] = listed.into();
        textures.push(meta);
    }
    atlases[0]["animations"] = json!({ &names.stem: order });
    if pages.len() > 1 {
        // PixiJS follows the first of these, and Phaser's `multiatlas` the second.
        let others = (1..pages.len()).map(|page| names.atlas(page));
        atlases[0]["meta"]["related_multi_packs"] = others.collect();
        atlases[0]["textures"] = textures.into();
    }
    atlases
}

fn extent(size: PixelSize) -> Value {
    json!({ "w": size.width, "h": size.height })
}

fn rectangle(Area { x, y, size }: Area) -> Value {
    json!({ "x": x, "y": y, "w": size.width, "h": size.height })
}
