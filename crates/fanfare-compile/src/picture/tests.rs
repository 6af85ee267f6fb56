use std::io::Cursor;

use fanfare_core::display::{Paint, Style};
use fanfare_core::pack::{Image, Vector, VectorOp};
use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat, RgbImage};
use kurbo::{Point, Rect, Shape, Size};

use super::Neighbours;

fn read(extension: &str, bytes: &[u8]) -> Result<Image, String> {
    let picture = super::read("a", extension, &bytes.into(), &Neighbours::default());
    Ok(picture.map_err(|fault| fault.to_string())?.image)
}

fn svg(body: &str) -> Result<Vector, String> {
    let file = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100" viewBox="0 0 100 50">
        {body}</svg>"#
    );
    match read("svg", file.as_bytes())? {
        Image::Vector(vector) => Ok(Vector::clone(&vector)),
        _ => panic!("an SVG was read as a bitmap"),
    }
}

/// A letter for each op: shape, bitmap, clip and fade, and a dot for each end.
fn outline(body: &str) -> String {
    let letter = |op: &VectorOp| match op {
        VectorOp::Shape { .. } => 's',
        VectorOp::Pixels(_) => 'b',
        VectorOp::Clip { .. } => 'c',
        VectorOp::Fade { .. } => 'f',
        VectorOp::End => '.',
    };
    svg(body).unwrap().ops.iter().map(letter).collect()
}

/// The bounds in the image's units, style, paint and opacity of the only shape.
fn only_shape(body: &str) -> (Rect, Style, Paint, f32) {
    match &svg(body).unwrap().ops[..] {
        [
            VectorOp::Shape {
                transform,
                path,
                style,
                paint,
                opacity,
            },
        ] => (
            transform.transform_rect_bbox(path.bounds),
            *style,
            paint.clone(),
            *opacity,
        ),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_view_box_groups_and_uses_are_folded_into_each_shape() {
    let (bounds, _, _, opacity) = only_shape(
        r##"<defs><rect id="a" width="10" height="5" fill-opacity="0.5"/></defs>
        <g transform="translate(20 0)" opacity="0.5"><use href="#a" y="10"/></g>"##,
    );
    assert_eq!((bounds, opacity), (Rect::new(40.0, 20.0, 60.0, 30.0), 0.25));
}

#[test]
fn a_gradient_is_stretched_over_its_shape() {
    let (_, _, paint, _) = only_shape(
        r#"<linearGradient id="g" x2="0" y2="1">
        <stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity="0"/>
        </linearGradient><rect x="10" y="5" width="30" height="20" fill="url(#g)"/>"#,
    );
    let Paint::Gradient(gradient) = paint else {
        panic!("{paint:?}")
    };
    assert_eq!(
        gradient.transform * Point::new(1.0, 0.0),
        Point::new(10.0, 25.0)
    );
    let middle = fanfare_core::style::Color::along(&gradient.stops, 0.5);
    assert_eq!((middle.r, middle.b, middle.a), (0.5, 0.5, 0.5));
}

#[test]
fn a_plain_stroke_stays_one_and_any_other_becomes_its_outline() {
    let line = |more| {
        only_shape(&format!(
            r#"<path d="M10 10H30" fill="none" stroke="red" stroke-width="4" {more}/>"#
        ))
    };
    let (_, dashed, ..) = line(r#"stroke-dasharray="3 2" stroke-dashoffset="1""#);
    assert!(matches!(dashed, Style::Stroke(stroke) if stroke.dash == Some([3.0, 2.0, 1.0])));
    let (bounds, squared, ..) = line(r#"stroke-linecap="square""#);
    assert_eq!(
        (bounds, squared),
        (Rect::new(16.0, 16.0, 64.0, 24.0), Style::Fill)
    );
}

#[test]
fn a_clip_is_the_union_of_its_shapes_with_their_holes() {
    let ops = svg(
        r#"<clipPath id="c"><path d="M0 0H30V30H0Z M5 5H15V15H5Z" clip-rule="evenodd"/>
        <path d="M20 0V30H50V0Z"/></clipPath><rect width="99" height="50" clip-path="url(#c)"/>"#,
    )
    .unwrap()
    .ops;
    let [VectorOp::Clip { path, .. }, _, VectorOp::End] = &ops[..] else {
        panic!("{ops:?}")
    };
    let is_inside = [2.0, 10.0, 25.0, 40.0, 60.0].map(|x| path.curve.contains(Point::new(x, 10.0)));
    assert_eq!(is_inside, [true, false, true, true, false]);
}

#[test]
fn coordinates_are_stored_short() {
    let stored = serde_json::to_string(&svg(r#"<path d="M0.1 0.2L33.333333 7V9Z"/>"#).unwrap());
    assert!(stored.unwrap().contains("M0.1,0.2 L33.333,7"));
}

#[test]
fn only_what_paths_cannot_draw_becomes_pixels() {
    let dot = |x: u32, more: &str| format!("<circle cx='{x}' cy='20' r='6' {more}/>");
    let (left, right, blurred) = (dot(20, ""), dot(60, ""), dot(22, "filter='blur(1px)'"));
    let masked = |fill| {
        format!(
            "<mask id='m' maskUnits='userSpaceOnUse'>{}</mask>{}",
            dot(20, fill),
            dot(22, "mask='url(#m)'")
        )
    };
    let striped = "<linearGradient id='g' gradientUnits='userSpaceOnUse' x2='2' spreadMethod='repeat'>\
         <stop/><stop offset='1' stop-color='red'/></linearGradient>";
    let level = "<path d='M10 20H30' fill='none' stroke='red'/>";
    let blended = dot(22, "style='mix-blend-mode:multiply'");
    for (body, wanted) in [
        (format!("{left}{blurred}{blurred}{right}"), "sbs"),
        (format!("{left}{blended}{right}"), "bs"),
        (masked("fill='white'"), "cs."),
        (masked("fill='gray'"), "b"),
        (format!("<g opacity='.5'>{left}{right}</g>"), "ss"),
        (format!("<g opacity='.5'>{left}{left}</g>"), "fss."),
        (format!("{left}{}{}", dot(99, ""), dot(200, "")), "css."),
        (
            format!("{striped}<path d='M10 20H30' stroke='url(#g)'/>"),
            "b",
        ),
        (
            format!("{level}{}", dot(60, "fill='none' filter='blur(1px)'")),
            "s",
        ),
    ] {
        assert_eq!(outline(&body), wanted, "{body}");
    }
}

#[test]
fn a_level_line_is_kept_among_pixels() {
    let body = "<path d='M10 20H30' stroke='red'/>\
                <rect x='80' width='1' height='1' style='mix-blend-mode:screen'/>";
    let ops = svg(body).unwrap().ops;
    assert!(
        matches!(&ops[..], [VectorOp::Pixels(sizes)] if sizes[0].area.x0 < 21.0),
        "{ops:?}"
    );
}

#[test]
fn what_cannot_be_drawn_is_refused_with_a_remedy() {
    let square = |with: &str| format!(r#"<rect width="9" height="9" {with}/>"#);
    let html = "<foreignObject width='9' height='9'>\
                <p xmlns='http://www.w3.org/1999/xhtml'>Hi</p></foreignObject>";
    for (body, remedy) in [
        (
            html.to_owned(),
            "`<foreignObject>` on line 2: HTML cannot be drawn",
        ),
        (
            r#"<image href="photo.png"/>"#.to_owned(),
            "embed the picture",
        ),
        (r#"<use href="b.svg#a"/>"#.to_owned(), "into this file"),
        (square("fill='url(b.svg#a)'"), "into this file"),
        (
            square("fill='url(#m)'") + "<meshgradient id='m'/>",
            "bitmap copy",
        ),
        (square("style='animation: spin 1s'"), "animated PNG"),
        (square("fill='color-mix(in srgb, red, blue)'"), "#rrggbb"),
        (square("style='clip-path: circle(4px)'"), "<clipPath>"),
        (
            "<style>g:nth-child(2) {}</style>".to_owned(),
            "inline styles",
        ),
        ("<g><animate/></g>".to_owned(), "animated PNG"),
        ("<flowRoot>Hi</flowRoot>".to_owned(), "outlines"),
        ("<g>".to_owned(), "not well-formed"),
    ] {
        let fault = svg(&body).unwrap_err();
        assert!(fault.contains(remedy), "{fault}");
    }
}

#[test]
fn a_photo_is_measured_upright() {
    let mut exif = b"MM\0*\0\0\0\x08\0\x01".to_vec();
    exif.extend(b"\x01\x12\0\x03\0\0\0\x01\0\x08\0\0\0\0\0\0");
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(exif).unwrap();
    encoder
        .write_image(&[0; 8], 4, 2, ExtendedColorType::L8)
        .unwrap();
    assert!(
        matches!(read("jpg", &file), Ok(Image::Raster { size, .. }) if size == Size::new(2.0, 4.0))
    );
}

#[test]
fn a_bitmap_that_is_cut_short_too_large_or_of_another_kind_is_refused() {
    let png = |width| {
        let mut file = Cursor::new(Vec::new());
        RgbImage::new(width, 2)
            .write_to(&mut file, ImageFormat::Png)
            .unwrap();
        file.into_inner()
    };
    assert!(
        read("png", &png(9)[..45])
            .unwrap_err()
            .contains("export it again")
    );
    assert!(read("png", &png(20_000)).unwrap_err().contains("16384"));
    assert!(read("gif", &[]).unwrap_err().contains("not a whole GIF"));
}

#[test]
fn an_svg_that_would_grow_without_bound_names_the_limit() {
    let zigzag = format!("M0 0{}", "l1 1l-1 0".repeat(2000));
    let doubling = |n| {
        format!(
            r##"<g id="u{n}"><use href="#u{0}"/><use href="#u{0}"/></g>"##,
            n + 1
        )
    };
    let chained = |n| format!(r#"<clipPath id="c{n}" clip-path="url(#c{})"/>"#, n + 1);
    let marker = format!(r#"<marker id="m"><path d="{zigzag}"/></marker>"#);
    let uses =
        |count| format!(r#"<path id="a" d="{zigzag}"/>"#) + &r##"<use href="#a"/>"##.repeat(count);
    for (body, limit) in [
        ("<path d='M0 0A21 1e38 0 0 1 9 9'/>".to_owned(), "over 1e9"),
        ("<path d='M0 0a1 1 0 1 0 2 1e38'/>".to_owned(), "over 1e9"),
        ("<path d='M0 0H1e38A1 1 0 1 0 2 2'/>".to_owned(), "over 1e9"),
        ("<circle r='1e38'/>".to_owned(), "over 1e9"),
        (
            "<circle r='1em' style='font-size: 1e38'/>".to_owned(),
            "over 1e9",
        ),
        (
            "<rect width='1e38' height='1e38' rx='1e37'/>".to_owned(),
            "over 1e9",
        ),
        (
            format!("<g id='{}'/>", " ".repeat(17 << 20)),
            "larger than 16 MB",
        ),
        (
            "<g style='--a: var(--a)' fill='var(--a)'/>".to_owned(),
            "16 levels",
        ),
        (
            "<rect width='100' height='50' filter='blur(1px)'/>".repeat(500),
            "pixel steps",
        ),
        (
            "<pattern id='p' width='1e4' height='1e4'><circle r='9'/></pattern>\
             <circle r='9' fill='url(#p)'/>"
                .to_owned(),
            "pixel steps",
        ),
        ("<path d='M0 0H1V1'/>".repeat(20_001), "20000 shapes"),
        (uses(130), "500000 path segments"),
        (uses(1000), "larger than 16 MB"),
        ((0..40).map(doubling).collect(), "larger than 16 MB"),
        (
            format!(r#"{marker}<path d="{zigzag}" marker-mid="url(#m)"/>"#),
            "larger than 16 MB",
        ),
        (
            format!(r#"<style>*{{marker:url(#m)}}</style>{marker}<path d="{zigzag}"/>"#),
            "larger than 16 MB",
        ),
        ("<g>".repeat(200) + &"</g>".repeat(200), "128 deep"),
        ((0..200).map(chained).collect(), "128 deep"),
    ] {
        let fault = svg(&body).unwrap_err();
        assert!(fault.contains(limit), "{limit}: {fault}");
    }
}

#[test]
fn a_shape_may_be_clipped_by_its_own_outline() {
    let body = r##"<clipPath id="c"><use href="#a"/></clipPath>
        <g clip-path="url(#c)"><circle id="a" cx="9" cy="9" r="9"/></g>"##;
    assert_eq!(svg(body).unwrap().ops.len(), 3);
}

#[test]
fn an_entity_can_neither_read_a_file_nor_multiply() {
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().join("shape.xml");
    std::fs::write(&outside, "<circle r='9'/>").unwrap();
    let with_entity = |declaration: &str, uses| {
        let body = "&a;".repeat(uses);
        let file = format!(
            "<!DOCTYPE svg [<!ENTITY a {declaration}>]>\
             <svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{body}</svg>"
        );
        read("svg", file.as_bytes())
    };
    assert!(with_entity("'plain'", 100).is_ok());
    for (declaration, uses, cause) in [
        (
            format!("SYSTEM '{}'", outside.display()),
            1,
            "unknown entity",
        ),
        (format!("'{}'", "x".repeat(5000)), 5000, "larger than 16 MB"),
        ("'&a;&a;'".to_owned(), 1, "holds another"),
    ] {
        let fault = with_entity(&declaration, uses).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}
