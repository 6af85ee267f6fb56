//! The codecs that all others are made of. The player's `Decoder` has a method for each.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use fanfare_core::display::{Particle, Path, RibbonPoint};
use fanfare_core::hash::Hash;
use fanfare_core::light::LightSpec;
use fanfare_core::lower::Filter;
use fanfare_core::style::Color;
use fanfare_core::text::Run;
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Size, Vec2};

use super::{Codec, Writer};
#[cfg(test)]
use super::{Module, Type};

/// A codec, the type that it writes, the decoder's method and that method's type, and the writer.
macro_rules! primitives {
    ($($codec:ty: $value:ty as $method:ident -> $typescript:literal = $write:expr;)*) => {$(
        impl Codec for $codec {
            type Value = $value;

            fn write(value: &$value, out: &mut Writer<'_>) {
                let write: fn(&$value, &mut Writer<'_>) = $write;
                write(value, out);
            }

            #[cfg(test)]
            fn describe(_: &mut Module) -> Type {
                Type::new($typescript, concat!("from.", stringify!($method), "()"))
            }
        }
    )*};
}

pub struct Key;
/// A colour as numbers, where making CSS of each would be slow.
pub struct Levels;
/// A light, as its index in this frame.
pub struct Sprite;

primitives! {
    f64: f64 as number -> "number" = |it, out| out.push(&[*it]);
    f32: f32 as number -> "number" = |it, out| out.push(&[(*it).into()]);
    u16: u16 as number -> "number" = |it, out| out.push(&[(*it).into()]);
    u32: u32 as number -> "number" = |it, out| out.push(&[(*it).into()]);
    usize: usize as number -> "number" = |it, out| out.push(&[*it as f64]);
    Key: u64 as number -> "number" = |it, out| out.push(&[crate::key(*it)]);
    bool: bool as boolean -> "boolean" = |it, out| out.push(&[(*it).into()]);
    Point: Point as pair -> "Pair" = |it, out| out.push(&[it.x, it.y]);
    Vec2: Vec2 as pair -> "Pair" = |it, out| out.push(&[it.x, it.y]);
    Size: Size as pair -> "Pair" = |it, out| out.push(&[it.width, it.height]);
    Rect: Rect as box -> "Box" = |it, out| out.push(&[it.min_x(), it.min_y(), it.max_x(), it.max_y()]);
    Affine: Affine as matrix -> "Matrix" = |it, out| out.push(&it.as_coeffs());
    Color: Color as color -> "string" = write_color;
    Levels: Color as pair -> "Pair" = write_color;
    str: str as string -> "string" = write_string;
    BezPath: BezPath as path -> "Path2D" = write_path;
    Sprite: Arc<LightSpec> as number -> "number" = |it, out| {
        out.push(&[out.encoder.lights.len() as f64]);
        out.encoder.lights.push(it.clone());
    };
}

/// Red, green and blue as one 24-bit number, then alpha.
fn write_color(color: &Color, out: &mut Writer<'_>) {
    let [r, g, b] = [color.r, color.g, color.b].map(|level| (level * 255.0 + 0.5) as u8);
    out.push(&[u32::from_be_bytes([0, r, g, b]).into(), color.a.into()]);
}

fn write_string(text: &str, out: &mut Writer<'_>) {
    out.push(&[text.chars().count() as f64]);
    (out.encoder.numbers).extend(text.chars().map(|char| f64::from(u32::from(char))));
}

/// Each element is its number of points, or -1 for a move, and then the points.
fn write_path(path: &BezPath, out: &mut Writer<'_>) {
    out.push(&[path.elements().len() as f64]);
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(to) => out.push(&[-1.0, to.x, to.y]),
            PathEl::LineTo(to) => out.push(&[1.0, to.x, to.y]),
            PathEl::QuadTo(a, to) => out.push(&[2.0, a.x, a.y, to.x, to.y]),
            PathEl::CurveTo(a, b, to) => out.push(&[3.0, a.x, a.y, b.x, b.y, to.x, to.y]),
            PathEl::ClosePath => out.push(&[0.0]),
        }
    }
}

/// A codec with its parameters, the type that it writes, its writer, and how it is read.
macro_rules! compounds {
    ($([$($generics:tt)*] $codec:ty: $value:ty = |$it:pat_param, $out:ident| $write:expr,
        |$module:ident| $describe:expr;)*) => {$(
        impl<$($generics)*> Codec for $codec {
            type Value = $value;

            fn write($it: &Self::Value, $out: &mut Writer<'_>) {
                $write;
            }

            #[cfg(test)]
            fn describe($module: &mut Module) -> Type {
                $describe
            }
        }
    )*};
}

pub struct List<C>(PhantomData<C>);
pub struct Shared<C: ?Sized>(PhantomData<C>);
/// Sent once, and then by its hash. The player gets the same object each time. It holds no `Kept`.
pub struct Kept<C: ?Sized>(PhantomData<C>);
pub struct KeptPath;
pub struct KeptRun;
/// A range of the display list, as what it indexes.
pub struct ParticleRange;
pub struct PointRange;
/// A sigma, as its weights.
pub struct BlurWeights;

compounds! {
    [C: Codec<Value: Sized>] List<C>: [C::Value] = |all, out| {
        out.push(&[all.len() as f64]);
        all.iter().for_each(|one| C::write(one, out));
    }, |module| C::describe(module).list();

    [C: Codec<Value: Sized>] Option<C>: Option<C::Value> = |it, out| {
        out.push(&[it.is_some().into()]);
        it.iter().for_each(|one| C::write(one, out));
    }, |module| C::describe(module).optional();

    [C: Codec<Value: Sized>, const N: usize] [C; N]: [C::Value; N] =
        |all, out| all.iter().for_each(|one| C::write(one, out)),
        |module| Type::tuple(&vec![C::describe(module); N]);

    [C: Codec + ?Sized] Shared<C>: Arc<C::Value> = |it, out| C::write(it, out),
        |module| C::describe(module);

    [C: Codec + ?Sized] Kept<C>: C::Value = |it, out| {
        let start = out.encoder.numbers.len();
        C::write(it, out);
        let seed = Hash::default().text(std::any::type_name::<C>());
        let key = out.encoder.numbers.drain(start..).fold(seed, Hash::exact);
        out.kept::<C>(key, it);
    }, |module| C::describe(module).kept();

    [] KeptPath: Path = |path, out| out.kept::<Path>(Hash(path.key), path),
        |module| Path::describe(module).kept();

    [] KeptRun: Arc<Run> = |run, out| out.kept::<Run>(Hash(run.key), run),
        |module| Run::describe(module).kept();

    [] ParticleRange: Range<usize> =
        |range, out| List::<Particle>::write(out.list.particles.get(range.clone()).unwrap_or_default(), out),
        |module| List::<Particle>::describe(module);

    [] PointRange: Range<usize> =
        |range, out| List::<RibbonPoint>::write(out.list.points.get(range.clone()).unwrap_or_default(), out),
        |module| List::<RibbonPoint>::describe(module);

    [] BlurWeights: f64 = |sigma, out| List::<u16>::write(&Filter::blur_weights(*sigma), out),
        |module| List::<u16>::describe(module);
}
