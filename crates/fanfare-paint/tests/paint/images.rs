use std::io::Cursor;

use fanfare_core::display::*;
use fanfare_paint::{Backdrop, Image};
use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat, RgbaImage};
use kurbo::{Rect, Size};

use crate::support::*;

const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// 32 by 16: red on the left and blue on the right.
fn halves() -> RgbaImage {
    RgbaImage::from_fn(32, 16, |x, _| if x < 16 { RED } else { BLUE }.into())
}

fn photo(crop: Rect, fit: Fit) -> DisplayList {
    let size = Size::new(64.0, 64.0);
    let raster = Raster {
        place: at(40.0, 40.0),
        name: "photo".into(),
        crop,
        size,
        fit,
        is_smooth: true,
    };
    list(80.0, 80.0, [Op::Raster(raster)])
}

fn show(image: Image, crop: Rect, fit: Fit) -> Painted {
    let mut painter = painter();
    painter.set_image("photo", image);
    paint_with(&mut painter, &photo(crop, fit))
}

fn from(picture: &RgbaImage) -> Image {
    Image::from_rgba(picture.width(), picture.height(), picture).unwrap()
}

#[test]
fn an_image_is_contained_or_covers_its_frame() {
    let contained = show(from(&halves()), WHOLE, Fit::Contain);
    assert_eq!(contained.inked(), Rect::new(8.0, 24.0, 72.0, 56.0));
    let covering = show(from(&halves()), WHOLE, Fit::Cover);
    assert_eq!(covering.inked(), Rect::new(8.0, 8.0, 72.0, 72.0));
    covering.assert_at(8, 8, RED);
    covering.assert_at(71, 71, BLUE);
}

#[test]
fn a_cell_of_a_sheet_takes_nothing_from_its_neighbour() {
    let painted = show(from(&halves()), Rect::new(0.5, 0.0, 1.0, 1.0), Fit::Stretch);
    assert!(
        painted
            .all()
            .iter()
            .all(|pixel| [BLUE, CLEAR].contains(pixel))
    );
    painted.assert_at(8, 40, BLUE);
}

#[test]
fn the_smallest_images_show_each_of_their_pixels() {
    show(Image::from_rgba(1, 1, &RED).unwrap(), WHOLE, Fit::Stretch).assert_at(40, 40, RED);
    let tall = show(
        Image::from_rgba(1, 2, &[RED, BLUE].concat()).unwrap(),
        WHOLE,
        Fit::Stretch,
    );
    tall.assert_at(70, 9, RED);
    tall.assert_at(70, 70, BLUE);
}

#[test]
fn fine_stripes_drawn_small_are_an_even_grey() {
    let stripes = RgbaImage::from_fn(999, 999, |x, _| {
        if x % 2 == 0 { WHITE } else { [0, 0, 0, 255] }.into()
    });
    let painted = show(from(&stripes), WHOLE, Fit::Stretch);
    assert!((8..72).all(|x| painted.at(x, 40)[0].abs_diff(128) < 8));
}

#[test]
fn png_and_webp_decode() {
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        let mut file = Cursor::new(Vec::new());
        halves().write_to(&mut file, format).unwrap();
        show(Image::decode(file.get_ref()).unwrap(), WHOLE, Fit::Stretch).assert_at(60, 40, BLUE);
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_data_asks() {
    let quarter_turn = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 100);
    encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
    let rgb = image::DynamicImage::from(halves()).into_rgb8();
    encoder
        .write_image(&rgb, 32, 16, ExtendedColorType::Rgb8)
        .unwrap();
    let painted = show(Image::decode(&file).unwrap(), WHOLE, Fit::Contain);
    assert_eq!(painted.inked(), Rect::new(24.0, 8.0, 56.0, 72.0));
    painted.assert_at(40, 12, RED);
}

#[test]
fn an_empty_slot_draws_nothing_and_is_reported() {
    let mut painter = painter();
    painter.set_image("photo", from(&halves()));
    painter.clear_image("photo");
    let painted = paint_with(&mut painter, &photo(WHOLE, Fit::Cover));
    assert_eq!(painted.inked(), Rect::ZERO);
    assert_eq!(painted.report.empty_slots, ["photo".into()]);
}

#[test]
fn a_backdrop_image_covers_the_target() {
    let mut painter = painter();
    painter.set_backdrop(Backdrop::Image(from(&halves())));
    let painted = paint_with(&mut painter, &list(50.0, 90.0, []));
    painted.assert_at(0, 0, RED);
    painted.assert_at(49, 89, BLUE);
}

#[test]
fn bad_pictures_are_refused_with_the_cause() {
    let fault = Image::decode(b"GIF89a").unwrap_err().to_string();
    assert!(fault.contains("PNG, JPEG or WebP"), "{fault}");
    let fault = Image::from_rgba(2, 2, &[0; 12]).unwrap_err().to_string();
    assert!(fault.contains("16 bytes, not 12"), "{fault}");
}
