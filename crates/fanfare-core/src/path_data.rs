//! SVG path data as a curve.
//!
//! `BezPath::from_svg` will not do: it stops in silence at a `+` or a stray character, mirrors a
//! handle across curves of different degrees, and runs out of memory on a huge arc.

use kurbo::{Arc, BezPath, PathEl, Point, SvgArc, Vec2};

/// How far the curves that stand for an arc may stray from it.
const TOLERANCE: f64 = 0.1;
/// An arc any larger would take too many curves.
const LARGEST: f64 = 1e12;
/// Anything smaller counts as zero: kurbo divides by its square.
const SMALLEST: f64 = 1e-50;

struct PathParser<'a> {
    data: &'a str,
    at: usize,
    path: BezPath,
    start: Point,
    pen: Point,
    /// What the command's points count from.
    origin: Vec2,
}

pub fn read(data: &str) -> Result<BezPath, String> {
    let mut parser = PathParser {
        data,
        at: 0,
        path: BezPath::new(),
        start: Point::ZERO,
        pen: Point::ZERO,
        origin: Vec2::ZERO,
    };
    if !matches!(parser.peek(), Some(b'M' | b'm')) {
        return Err("path data starts with a move, such as `M0 0`".to_owned());
    }
    let mut command = b'M';
    while let Some(next) = parser.peek() {
        let start = parser.at;
        if next.is_ascii_alphabetic() {
            (command, parser.at) = (next, start + 1);
        }
        if parser.element(command).is_none() || parser.at == start {
            let rest: String = data[start..].chars().take(16).collect();
            return Err(format!("path data cannot be read from `{rest}`"));
        }
        // Further points of a move are lines.
        command -= u8::from(matches!(command, b'M' | b'm'));
    }
    Ok(parser.path)
}

impl PathParser<'_> {
    fn element(&mut self, command: u8) -> Option<()> {
        let (pen, last) = (self.pen, self.path.elements().last().copied());
        let is_relative = command.is_ascii_lowercase();
        self.origin = if is_relative {
            pen.to_vec2()
        } else {
            Vec2::ZERO
        };
        let command = command.to_ascii_uppercase();
        if last == Some(PathEl::ClosePath) && command != b'M' {
            self.path.move_to(pen);
        }
        let mirrored = match (command, last) {
            (b'S', Some(PathEl::CurveTo(_, handle, _)))
            | (b'T', Some(PathEl::QuadTo(handle, _))) => pen + (pen - handle),
            _ => pen,
        };
        let element = match command {
            b'M' => {
                self.start = self.point()?;
                PathEl::MoveTo(self.start)
            }
            b'L' => PathEl::LineTo(self.point()?),
            b'H' => PathEl::LineTo(Point::new(self.origin.x + self.number()?, pen.y)),
            b'V' => PathEl::LineTo(Point::new(pen.x, self.origin.y + self.number()?)),
            b'Q' => PathEl::QuadTo(self.point()?, self.point()?),
            b'T' => PathEl::QuadTo(mirrored, self.point()?),
            b'C' => PathEl::CurveTo(self.point()?, self.point()?, self.point()?),
            b'S' => PathEl::CurveTo(mirrored, self.point()?, self.point()?),
            b'A' => return self.arc(),
            b'Z' => PathEl::ClosePath,
            _ => return None,
        };
        self.pen = element.end_point().unwrap_or(self.start);
        // kurbo gives NaN as the length of a quadratic that goes nowhere.
        let is_point = element == PathEl::QuadTo(pen, pen);
        self.path.push(if is_point {
            PathEl::LineTo(pen)
        } else {
            element
        });
        Some(())
    }

    fn arc(&mut self) -> Option<()> {
        let arc = SvgArc {
            from: self.pen,
            radii: Vec2::new(self.number()?, self.number()?),
            x_rotation: self.number()?.to_radians(),
            large_arc: self.flag()?,
            sweep: self.flag()?,
            to: self.point()?,
        };
        match Arc::from_svg_arc(&arc) {
            Some(curve) if curve.radii.hypot() >= LARGEST => return None,
            Some(curve) => self.path.extend(curve.append_iter(TOLERANCE)),
            None => self.path.line_to(arc.to),
        }
        self.pen = arc.to;
        Some(())
    }

    fn point(&mut self) -> Option<Point> {
        Some(Point::new(self.number()?, self.number()?) + self.origin)
    }

    /// A sign or a second point starts the next number.
    fn number(&mut self) -> Option<f64> {
        self.peek()?;
        let (start, mut before, mut has_point) = (self.at, b'e', false);
        while let Some(&byte) = self.data.as_bytes().get(self.at) {
            match byte {
                b'0'..=b'9' | b'e' | b'E' => {}
                b'.' if !has_point => has_point = true,
                b'-' | b'+' if matches!(before, b'e' | b'E') => {}
                _ => break,
            }
            (before, self.at) = (byte, self.at + 1);
        }
        let number = decimal(&self.data[start..self.at]).filter(|it| it.abs() < LARGEST)?;
        Some(if number.abs() < SMALLEST { 0.0 } else { number })
    }

    fn flag(&mut self) -> Option<bool> {
        let flag = self.peek().filter(|byte| matches!(byte, b'0' | b'1'))?;
        self.at += 1;
        Some(flag == b'1')
    }

    /// Passes over separators.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.data.as_bytes().get(self.at)? {
                b',' | ..=b' ' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }
}

/// Reads a number as SVG and CSS write it, to the nearest `f64`. It goes by way of JSON, as
/// `str::parse` would add a second parser's tables to the web player.
pub fn decimal(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { "-" } else { "" };
    let text = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() || digits.contains('-') {
        return None;
    }
    let whole = whole.trim_start_matches('0');
    let zero = if whole.is_empty() { "0" } else { "" };
    let json = [sign, zero, whole, ".", fraction, "0e", exponent].concat();
    serde_json::from_str::<serde_json::Value>(&json)
        .ok()?
        .as_f64()
}

#[cfg(test)]
mod tests {
    use kurbo::BezPath;

    use super::{decimal, read};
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
        assert!(read("M0 0 X4").unwrap_err().contains("`X4`"));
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
                    data = data + " " + words[random.usize(13..words.len())];
                }
            }
            if let Ok(path) = Path::try_from(data.clone()) {
                assert!(path.length.is_finite(), "{data}");
                accepted += 1;
            }
        }
        assert!(accepted > 100);
    }

    #[test]
    fn numbers_are_read_as_the_standard_library_reads_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..25).cycle().take(50_000) {
            let letters = b"00112345678999..-+eE";
            let letter = |_| char::from(letters[random.usize(..letters.len())]);
            let text: String = (0..length).map(letter).collect();
            let expected = text.parse().ok().filter(|number: &f64| number.is_finite());
            assert_eq!(
                decimal(&text).map(f64::to_bits),
                expected.map(f64::to_bits),
                "{text}"
            );
        }
    }
}
