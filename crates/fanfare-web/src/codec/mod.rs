//! A frame's commands as flat numbers. `commands.rs` says once how each type is laid out, and both
//! this writer and the player's reader come from that.

mod commands;
mod mesh;
mod primitives;
#[cfg(test)]
mod typescript;

use std::collections::BTreeSet;
use std::sync::Arc;

use fanfare_core::display::DisplayList;
use fanfare_core::hash::Hash;
use fanfare_core::light::LightSpec;
use fanfare_core::lower::Command;
pub use mesh::Mesh;
#[cfg(test)]
use typescript::{Module, Type};

/// When the values that the player keeps have taken so many numbers, both sides forget them.
const MOST_KEPT: usize = 1 << 20;

/// One way of writing a type.
trait Codec {
    type Value: ?Sized;

    fn write(value: &Self::Value, out: &mut Writer<'_>);

    /// Declares in the module whatever reading it needs.
    #[cfg(test)]
    fn describe(module: &mut Module) -> Type;
}

/// Writes the frames of one player.
#[derive(Default)]
pub struct Encoder {
    pub numbers: Vec<f64>,
    /// The lights of this frame, which the player may have to ask for by index.
    pub lights: Vec<Arc<LightSpec>>,
    kept: BTreeSet<u64>,
    kept_numbers: usize,
}

struct Writer<'a> {
    encoder: &'a mut Encoder,
    list: &'a DisplayList,
}

impl Encoder {
    /// The first number says whether the player is to forget what it has kept.
    pub fn write(&mut self, commands: &[Command], mesh: Option<&Mesh>, list: &DisplayList) {
        if self.kept_numbers > MOST_KEPT {
            *self = Self::default();
        }
        self.lights.clear();
        self.numbers.clear();
        self.numbers.push(self.kept.is_empty().into());
        let encoder = self;
        let out = &mut Writer { encoder, list };
        primitives::List::<Command>::write(commands, out);
        mesh.into_iter().for_each(|mesh| Mesh::write(mesh, out));
    }
}

impl Writer<'_> {
    fn push(&mut self, numbers: &[f64]) {
        self.encoder.numbers.extend_from_slice(numbers);
    }

    /// Writes a key, and the value too unless the player has it.
    fn kept<C: Codec + ?Sized>(&mut self, key: Hash, value: &C::Value) {
        let is_new = self.encoder.kept.insert(key.0 >> 11);
        self.push(&[crate::key(key.0)]);
        if is_new {
            let start = self.encoder.numbers.len();
            C::write(value, self);
            self.encoder.kept_numbers += self.encoder.numbers.len() - start + 16;
        }
    }
}

/// Structs, each with all its fields and their codecs.
macro_rules! records {
    ($($name:ident { $($field:ident: $codec:ty),* $(,)? })*) => {$(
        impl Codec for $name {
            type Value = Self;

            fn write(Self { $($field),* }: &Self, out: &mut Writer<'_>) {
                $(<$codec>::write($field, out);)*
            }

            #[cfg(test)]
            fn describe(module: &mut Module) -> Type {
                let fields = vec![$((stringify!($field), <$codec>::describe(module))),*];
                module.record(stringify!($name), &fields)
            }
        }
    )*};
}

/// Enums, each with all its variants. A variant's values get names here.
macro_rules! choices {
    ($($name:ident { $($variant:ident $(($($field:ident: $codec:ty),*))?),* $(,)? })*) => {$(
        impl Codec for $name {
            type Value = Self;

            fn write(value: &Self, out: &mut Writer<'_>) {
                enum Tag { $($variant),* }
                match value {
                    $(Self::$variant $(($($field),*))? => {
                        out.push(&[(Tag::$variant as u8).into()]);
                        $($(<$codec>::write($field, out);)*)?
                    })*
                }
            }

            #[cfg(test)]
            fn describe(module: &mut Module) -> Type {
                let variants = [$((
                    stringify!($variant),
                    vec![$($((stringify!($field), <$codec>::describe(module))),*)?],
                )),*];
                module.choice(stringify!($name), &variants)
            }
        }
    )*};
}

use {choices, records};
