//! SVG path data as a curve.
//!
//! `BezPath::from_svg` will not do: it stops in silence at a `+` or a stray character, mirrors a
//! handle across curves of different degrees, and runs out of memory on a huge arc.

use kurbo::{Arc, BezPath, PathEl, Point, SvgArc, Vec2};
use svgtypes::{PathParser, PathSegment};

/// How far the curves that stand for an arc may stray from it.
const TOLERANCE: f64 = 0.1;
/// An arc any larger would take too many curves.
const LARGEST: f64 = 1e12;

pub fn read(data: &str) -> Result<BezPath, String> {
    let data = data.replace(',', " ");
    if !data.trim_ascii_start().starts_with(['M', 'm']) {
        return Err("path data starts with a move, such as `M0 0`".to_owned());
    }
    let mut path = BezPath::new();
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
    for segment in PathParser::from(data.as_str()) {
        let segment = segment.map_err(|fault| format!("path data cannot be read: {fault}"))?;
        let last = path.elements().last().copied();
        if last == Some(PathEl::ClosePath) && !matches!(segment, PathSegment::MoveTo { .. }) {
            path.move_to(pen);
        }
        let origin = if segment.is_abs() { Point::ZERO } else { pen };
        let at = |x, y| origin + Vec2::new(x, y);
        let mirrored = match (segment, last) {
            (PathSegment::SmoothCurveTo { .. }, Some(PathEl::CurveTo(_, handle, _)))
            | (PathSegment::SmoothQuadratic { .. }, Some(PathEl::QuadTo(handle, _))) => {
                pen + (pen - handle)
            }
            _ => pen,
        };
        let element = match segment {
            PathSegment::MoveTo { x, y, .. } => {
                start = at(x, y);
                PathEl::MoveTo(start)
            }
            PathSegment::LineTo { x, y, .. } => PathEl::LineTo(at(x, y)),
            PathSegment::HorizontalLineTo { x, .. } => PathEl::LineTo((origin.x + x, pen.y).into()),
            PathSegment::VerticalLineTo { y, .. } => PathEl::LineTo((pen.x, origin.y + y).into()),
            PathSegment::Quadratic { x1, y1, x, y, .. } => PathEl::QuadTo(at(x1, y1), at(x, y)),
            PathSegment::SmoothQuadratic { x, y, .. } => PathEl::QuadTo(mirrored, at(x, y)),
            #[rustfmt::skip]
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                PathEl::CurveTo(at(x1, y1), at(x2, y2), at(x, y))
            },
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                PathEl::CurveTo(mirrored, at(x2, y2), at(x, y))
            }
            #[rustfmt::skip]
            PathSegment::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, x, y, .. } => {
                let (radii, x_rotation) = (Vec2::new(rx, ry), x_axis_rotation.to_radians());
                let arc = SvgArc { from: pen, to: at(x, y), radii, x_rotation, large_arc, sweep };
                add_arc(&mut path, &arc)?;
                pen = arc.to;
                continue;
            }
            PathSegment::ClosePath { .. } => PathEl::ClosePath,
        };
        pen = element.end_point().unwrap_or(start);
        path.push(element);
    }
    Ok(path)
}

fn add_arc(path: &mut BezPath, arc: &SvgArc) -> Result<(), String> {
    // kurbo asserts that the square of the chord is not zero.
    let has_chord = (arc.to - arc.from).hypot() > 1e-100;
    match has_chord.then(|| Arc::from_svg_arc(arc)).flatten() {
        None => path.line_to(arc.to),
        Some(curve) if curve.radii.hypot() < LARGEST => path.extend(curve.append_iter(TOLERANCE)),
        Some(_) => return Err("an arc of the path is too large: use a smaller radius".to_owned()),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use kurbo::BezPath;

    use super::read;
    use crate::display::Path;

    #[test]
    fn every_command_gives_its_curve() {
        let samples = [
            "M1,2 3 4L5 6H7V8Q9 10 11 12T13 14C1 2 3 4 5 6S7 8 9 10Z",
            " m1-2.5.5 4l1e1-2E-1h3v4q1 2 3 4t5 6c1 2 3 4 5 6s1 2 3 4zl2 2m1 1h2",
            "M0 0A50 30 20 1 0 40 10a5 5 0 0110 0a0 0 0 0 0 3 3",
        ];
        for data in samples {
            let curve = BezPath::from_svg(data).unwrap();
            assert_eq!(read(data).unwrap(), curve);
            assert_eq!(read(&curve.to_svg()).unwrap(), curve);
        }
        assert_eq!(read("M0,0,L1 1 +2 2Z,M3 3"), read("M0 0L1 1L2 2ZM3 3"));
        assert_eq!(
            read("M0 0Q1 1 2 0S3 3 4 0"),
            read("M0 0Q1 1 2 0C2 0 3 3 4 0")
        );
    }

    #[test]
    fn faulty_data_is_refused_with_its_place() {
        for data in [
            "",
            "L1 1",
            "M0",
            "M0 0Z 1",
            "M0 0é",
            "M0 0A1 1 0 2 0 1 1",
            "M1e999 0",
            "M0 0A1e60 1e60 0 1 1 1 1",
            "M1e60 0A1 1 0 1 1 0 0",
        ] {
            assert!(read(data).is_err(), "{data}");
        }
        assert!(read("M0 0 X4").unwrap_err().contains("position 6"));
    }

    #[test]
    fn any_data_gives_a_finite_path_or_a_fault() {
        let words = "M m L H v C s Q t A a A Z 0 1 0 1 7 -.5 + , é 1e-200 1e-5 1e11 1e60 1e308";
        let words: Vec<_> = words.split(' ').collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let mut data = String::from("M0 0");
            for _ in 0..random.usize(1..4) {
                data += words[random.usize(..13)];
                for _ in 0..random.usize(..8) {
                    data = data + " " + words[random.usize(13..)];
                }
            }
            if let Ok(path) = Path::try_from(data.clone()) {
                assert!(path.length.is_finite(), "{data}");
                accepted += 1;
            }
        }
        assert!(accepted > 100);
    }
}
