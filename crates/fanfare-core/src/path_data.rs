//! Reads SVG path data. kurbo's own reader would bring the standard library's tables for reading
//! numbers, which the web player has no room for.

use kurbo::{Arc, BezPath, PathEl, Point, SvgArc, Vec2};

use crate::host;

/// How far the curves that stand for an arc may stray from it.
const TOLERANCE: f64 = 0.1;

struct Reader<'a> {
    data: &'a str,
    at: usize,
    path: BezPath,
    start: Point,
    pen: Point,
    /// What the command's points count from.
    origin: Vec2,
}

pub fn read(data: &str) -> Result<BezPath, String> {
    let mut reader = Reader {
        data,
        at: 0,
        path: BezPath::new(),
        start: Point::ZERO,
        pen: Point::ZERO,
        origin: Vec2::ZERO,
    };
    if !matches!(reader.peek(), Some(b'M' | b'm')) {
        return Err("path data starts with a move, such as `M0 0`".to_owned());
    }
    let mut command = b'M';
    while let Some(next) = reader.peek() {
        let start = reader.at;
        if next.is_ascii_alphabetic() {
            (command, reader.at) = (next, start + 1);
        }
        if reader.element(command).is_none() || reader.at == start {
            let rest: String = data[start..].chars().take(16).collect();
            return Err(format!("path data cannot be read from `{rest}`"));
        }
        // Further points of a move are lines.
        command -= u8::from(matches!(command, b'M' | b'm'));
    }
    Ok(reader.path)
}

impl Reader<'_> {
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
        self.path.push(element);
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
        /// An arc any larger would take too many curves.
        const LARGEST: f64 = 1e12;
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
        host::number(&self.data[start..self.at]).filter(|number| number.abs() < LARGEST)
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

#[cfg(test)]
mod tests {
    use kurbo::BezPath;

    use super::read;

    #[test]
    fn every_command_gives_the_curve_that_kurbo_reads() {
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
        ] {
            assert!(read(data).is_err(), "{data}");
        }
        assert!(read("M0 0 X4").unwrap_err().contains("`X4`"));
    }
}
