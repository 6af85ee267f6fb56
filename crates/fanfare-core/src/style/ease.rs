//! CSS, Penner and spring easings.

use std::sync::Arc;

use super::curve::{self, Shape, Spring};
use super::notation::{Notation, excerpt, spread};
use crate::diagnosis::Diagnosis;
use crate::suggest;

const MOST_POINTS: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
#[repr(u8)]
pub enum Ease {
    #[default]
    Linear,
    /// `[x1, y1, x2, y2]`.
    Bezier([f64; 4]),
    /// `count` level stretches, the first at `first / jumps` and each one jump higher.
    Steps {
        count: f64,
        first: f64,
        jumps: f64,
    },
    /// `[progress, value]`, in order.
    Points(Arc<[[f64; 2]]>),
    In(Shape),
    Out(Shape),
    InOut(Shape),
    Spring(Spring),
}

const SHAPES: [(&str, Shape); 10] = [
    ("quad", Shape::Power(2)),
    ("cubic", Shape::Power(3)),
    ("quart", Shape::Power(4)),
    ("quint", Shape::Power(5)),
    ("sine", Shape::Sine),
    ("expo", Shape::Expo),
    ("circ", Shape::Circ),
    ("back", Shape::Back { overshoot: 1.70158 }),
    ("elastic", Shape::Elastic),
    ("bounce", Shape::Bounce),
];

const OTHER_NAMES: [&str; 10] = [
    "linear",
    "ease",
    "ease-in",
    "ease-out",
    "ease-in-out",
    "step-start",
    "step-end",
    "steps",
    "cubic-bezier",
    "spring",
];

impl Ease {
    pub fn parse(text: &str) -> Result<Self, Diagnosis> {
        let mut reader = Notation(text);
        let name = reader.word();
        // Makes `ease-out-back`, `easeOutBack` and `ease_out_back` one name.
        let key: String = (name
            .chars()
            .filter(|c| !c.is_ascii_punctuation() && !c.is_whitespace()))
        .map(|c| c.to_ascii_lowercase())
        .collect();
        let ease = if reader.eat("(") {
            let ease = Self::called(name, &key, &mut reader)?;
            reader.expect(")")?;
            ease
        } else {
            Self::named(name, &key)?
        };
        reader.end()?;
        Ok(ease)
    }

    /// The eased value at `progress`, from 0 to 1.
    pub fn at(&self, progress: f64) -> f64 {
        // NaN counts as the start.
        let t = if progress > 0.0 {
            progress.min(1.0)
        } else {
            0.0
        };
        match self {
            Self::Linear => t,
            Self::Steps {
                count,
                first,
                jumps,
            } => ((libm::floor(t * count) + first) / jumps).min(1.0),
            Self::Points(points) => curve::polyline(points, t),
            _ if t == 0.0 || t == 1.0 => t,
            Self::Bezier(handles) => curve::bezier(*handles, t),
            Self::In(shape) => shape.rising(t),
            Self::Out(shape) => 1.0 - shape.rising(1.0 - t),
            Self::InOut(shape) if t < 0.5 => shape.rising(2.0 * t) / 2.0,
            Self::InOut(shape) => 1.0 - shape.rising(2.0 - 2.0 * t) / 2.0,
            Self::Spring(spring) => spring.at(t),
        }
    }

    /// As [`Self::at`] for a progress from 0 to 1, with the cheapest of the usual easings inlined.
    #[inline(always)]
    pub fn midway(&self, progress: f64) -> f64 {
        let rest = 1.0 - progress;
        match self {
            Self::Linear => progress,
            Self::In(Shape::Power(2)) => progress * progress,
            Self::Out(Shape::Power(2)) => 1.0 - rest * rest,
            Self::Out(Shape::Power(3)) => 1.0 - rest * rest * rest,
            _ => self.at(progress),
        }
    }

    /// A number that only equal easings share, or 0 for those that take longer to compare.
    #[inline(always)]
    pub(crate) fn plain_code(&self) -> u16 {
        let (way, shape) = match self {
            Self::In(shape) => (4, shape),
            Self::Out(shape) => (5, shape),
            Self::InOut(shape) => (6, shape),
            other => return matches!(other, Self::Linear).into(),
        };
        match *shape {
            Shape::Power(power) => way << 8 | u16::from(power),
            _ => 0,
        }
    }

    fn named(name: &str, key: &str) -> Result<Self, Diagnosis> {
        Ok(match key {
            "linear" => Self::Linear,
            "ease" => Self::Bezier([0.25, 0.1, 0.25, 1.0]),
            "easein" => Self::Bezier([0.42, 0.0, 1.0, 1.0]),
            "easeout" => Self::Bezier([0.0, 0.0, 0.58, 1.0]),
            "easeinout" => Self::Bezier([0.42, 0.0, 0.58, 1.0]),
            "stepstart" => Self::steps(1.0, "start")?,
            "stepend" => Self::steps(1.0, "end")?,
            "spring" => Self::Spring(Spring::new(0.5)),
            "steps" => return Err("`steps` needs a count, as in `steps(4)`".into()),
            "cubicbezier" => return Err(BEZIER_USAGE.into()),
            _ => Self::penner(key).ok_or_else(|| unknown(name))?,
        })
    }

    fn penner(key: &str) -> Option<Self> {
        let key = key.strip_prefix("ease").unwrap_or(key);
        SHAPES
            .iter()
            .find_map(|&(name, shape)| match key.strip_suffix(name)? {
                "in" => Some(Self::In(shape)),
                "out" => Some(Self::Out(shape)),
                "inout" => Some(Self::InOut(shape)),
                _ => None,
            })
    }

    fn called(name: &str, key: &str, reader: &mut Notation) -> Result<Self, Diagnosis> {
        match key {
            "linear" => Self::points(reader),
            "cubicbezier" => Self::bezier(reader).ok_or_else(|| BEZIER_USAGE.into()),
            "steps" => {
                let count = reader.number().unwrap_or(0.0);
                Self::steps(
                    count,
                    if reader.eat(",") {
                        reader.word()
                    } else {
                        "end"
                    },
                )
            }
            "spring" => {
                reader.eat_word("bounce");
                Ok(Self::Spring(Spring::new(reader.share()?)))
            }
            _ => {
                let mut ease = Self::named(name, key)?;
                let (Self::In(Shape::Back { overshoot })
                | Self::Out(Shape::Back { overshoot })
                | Self::InOut(Shape::Back { overshoot })) = &mut ease
                else {
                    let name = excerpt(name);
                    return Err(Diagnosis::new(
                        format!("`{name}` takes no number"),
                        "remove the brackets",
                    ));
                };
                *overshoot = (reader.number())
                    .ok_or_else(|| reader.expected("an overshoot, as in `out-back(2.5)`,"))?;
                Ok(ease)
            }
        }
    }

    fn bezier(reader: &mut Notation) -> Option<Self> {
        let mut handles = [0.0; 4];
        for (index, handle) in handles.iter_mut().enumerate() {
            if index > 0 && !reader.eat(",") {
                return None;
            }
            *handle = reader.number()?;
        }
        let unit = 0.0..=1.0;
        (unit.contains(&handles[0]) && unit.contains(&handles[2])).then_some(Self::Bezier(handles))
    }

    fn steps(count: f64, position: &str) -> Result<Self, Diagnosis> {
        let (first, jumps) = match position.to_ascii_lowercase().as_str() {
            "jump-start" | "start" => (1.0, count),
            "jump-end" | "end" => (0.0, count),
            "jump-none" => (0.0, count - 1.0),
            "jump-both" => (1.0, count + 1.0),
            _ => {
                let known = ["jump-start", "jump-end", "jump-none", "jump-both"];
                let remedy = suggest::remedy(position, known);
                return Err(Diagnosis::new(
                    format!("unknown jump `{}`", excerpt(position)),
                    remedy,
                ));
            }
        };
        if count < 1.0 || jumps < 1.0 || libm::trunc(count) != count {
            return Err("`steps` needs a whole count from 1, or from 2 with `jump-none`".into());
        }
        Ok(Self::Steps {
            count,
            first,
            jumps,
        })
    }

    fn points(reader: &mut Notation) -> Result<Self, Diagnosis> {
        let mut values = Vec::new();
        let mut positions = Vec::new();
        loop {
            // CSS lets the one or two positions stand on either side of the value.
            let before = (reader.percentage(), reader.percentage());
            let value = reader.number().ok_or_else(|| reader.expected("a number"))?;
            let (from, until) = match before {
                (None, _) => (reader.percentage(), reader.percentage()),
                given => given,
            };
            positions.push(from);
            positions.extend(until.map(Some));
            values.resize(positions.len(), value);
            if values.len() > MOST_POINTS || !reader.eat(",") {
                break;
            }
        }
        if !(2..=MOST_POINTS).contains(&values.len()) {
            return Err(format!(
                "`linear()` takes 2 to {MOST_POINTS} points, as in `linear(0, 1.2 60%, 1)`"
            )
            .into());
        }
        let points = spread(&positions).into_iter().zip(values);
        Ok(Self::Points(points.map(Into::into).collect()))
    }
}

const BEZIER_USAGE: &str = "`cubic-bezier` needs four numbers, the first and third from 0 to 1, \
    as in `cubic-bezier(0.3, 1.5, 0.6, 1)`";

fn unknown(name: &str) -> Diagnosis {
    let mut penner = Vec::new();
    for (shape, _) in SHAPES {
        penner.extend(["out", "in", "in-out"].map(|side| format!("{side}-{shape}")));
    }
    let known = OTHER_NAMES
        .into_iter()
        .chain(penner.iter().map(String::as_str));
    let remedy = suggest::remedy(name, known);
    Diagnosis::new(format!("unknown easing `{}`", excerpt(name)), remedy)
}
