//! Turns a bundle's parsed JSON into its types, in a quarter of the code that `serde_json` takes.
//!
//! Fields and variants are looked up by name here, once for all types, and each type is handed its
//! fields in order. So a stored field cannot have an `alias`, and needs a `default` to be absent.

use std::cell::Cell;
use std::{fmt, slice};

use serde::de::value::{StrDeserializer, U64Deserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};
use serde_json::{Map, Value, map};

/// The error is the field or the variant that this version does not know, if that is the cause.
/// A field of an earlier format is not new, so with `is_earlier` it is passed over.
pub fn read<T: DeserializeOwned>(value: &Value, is_earlier: bool) -> Result<T, Option<&str>> {
    let unknown = Cell::new(None);
    let reading = &Reading {
        is_earlier,
        unknown,
    };
    T::deserialize(Node { value, reading }).map_err(|_| reading.unknown.get())
}

struct Reading<'json> {
    is_earlier: bool,
    unknown: Cell<Option<&'json str>>,
}

/// It says no more, as a message for each type would be most of the code.
#[derive(Debug, thiserror::Error)]
#[error("a value does not fit its type")]
struct Mismatch(Cause);

#[cfg(not(feature = "web"))]
type Cause = ();
/// On the web a mismatch is thrown to the page. No type then has code to hand one up, which saves
/// 8 kB of the download. So a stored type cannot be `untagged`, which tries again after a mismatch.
#[cfg(feature = "web")]
type Cause = std::convert::Infallible;

#[cfg(not(feature = "web"))]
fn unknown(_: Option<&str>) -> Mismatch {
    Mismatch(())
}

#[cfg(feature = "web")]
fn unknown(name: Option<&str>) -> Mismatch {
    let (format, needs) = (super::FORMAT.into(), super::later(name));
    let fault = super::BundleError::TooNew { format, needs };
    wasm_bindgen::throw_val(fault.to_string().into())
}

fn mismatch() -> Mismatch {
    unknown(None)
}

type Read<T> = Result<T, Mismatch>;

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(_: T) -> Self {
        mismatch()
    }

    fn invalid_type(_: Unexpected, _: &dyn Expected) -> Self {
        mismatch()
    }

    fn invalid_value(_: Unexpected, _: &dyn Expected) -> Self {
        mismatch()
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        mismatch()
    }
}

#[derive(Clone, Copy)]
struct Node<'a, 'json> {
    value: &'json Value,
    reading: &'a Reading<'json>,
}

impl<'a, 'json> Node<'a, 'json> {
    fn child(self, value: &'json Value) -> Self {
        Self { value, ..self }
    }

    fn whole<T: TryFrom<i128>>(self) -> Read<T> {
        let whole = self.value.as_number().and_then(|number| number.as_i128());
        whole.and_then(|it| it.try_into().ok()).ok_or_else(mismatch)
    }

    fn index_of(self, name: &'json str, names: &[&str]) -> Read<usize> {
        let index = names.iter().position(|known| *known == name);
        self.reading.unknown.set(index.is_none().then_some(name));
        index.ok_or_else(|| unknown(Some(name)))
    }

    fn list(self) -> Read<Elements<'a, 'json>> {
        let items = self.value.as_array().ok_or_else(mismatch)?;
        Ok(Elements::List(self, items.iter()))
    }

    /// To pass over a new field would be to play a pack without a part of it.
    fn fields(self, names: &'static [&'static str]) -> Read<Elements<'a, 'json>> {
        let object = self.value.as_object().ok_or_else(mismatch)?;
        for name in object.keys().filter(|_| !self.reading.is_earlier) {
            self.index_of(name, names)?;
        }
        Ok(Elements::Fields(self, object, names.iter()))
    }

    /// A variant is its name, or an object of its name and its contents.
    fn variant(self, names: &[&str]) -> Read<Variant<'a, 'json>> {
        let named = match self.value {
            Value::String(name) => Some((name, self.value)),
            Value::Object(object) => object.iter().next(),
            _ => None,
        };
        let (name, contents) = named.ok_or_else(mismatch)?;
        Ok(Variant(self.index_of(name, names)?, self.child(contents)))
    }
}

/// Methods of a deserialiser: the name, any further parameters, and what to visit with what.
macro_rules! visits {
    ($($method:ident($($name:tt: $type:ty),*) => $visit:ident(|$node:ident| $value:expr);)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> Read<V::Value> {
            let $node = self;
            visitor.$visit($value)
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de> de::Deserializer<'de> for Node<'_, 'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.value.deserialize_any(visitor).map_err(|_| mismatch())
    }

    serde::forward_to_deserialize_any! {
        u128 char bytes byte_buf unit unit_struct identifier ignored_any
    }

    visits! {
        deserialize_u8() => visit_u8(|node| node.whole()?);
        deserialize_u16() => visit_u16(|node| node.whole()?);
        deserialize_u32() => visit_u32(|node| node.whole()?);
        deserialize_u64() => visit_u64(|node| node.whole()?);
        deserialize_i8() => visit_i8(|node| node.whole()?);
        deserialize_i16() => visit_i16(|node| node.whole()?);
        deserialize_i32() => visit_i32(|node| node.whole()?);
        deserialize_i64() => visit_i64(|node| node.whole()?);
        deserialize_i128() => visit_i128(|node| node.whole()?);
        deserialize_f32() => visit_f32(|node| node.value.as_f64().ok_or_else(mismatch)? as f32);
        deserialize_f64() => visit_f64(|node| node.value.as_f64().ok_or_else(mismatch)?);
        deserialize_bool() => visit_bool(|node| node.value.as_bool().ok_or_else(mismatch)?);
        deserialize_str() => visit_str(|node| node.value.as_str().ok_or_else(mismatch)?);
        deserialize_string() => visit_str(|node| node.value.as_str().ok_or_else(mismatch)?);
        deserialize_newtype_struct(_: &str) => visit_newtype_struct(|node| node);
        deserialize_seq() => visit_seq(|node| node.list()?);
        deserialize_tuple(_: usize) => visit_seq(|node| node.list()?);
        deserialize_tuple_struct(_: &str, _: usize) => visit_seq(|node| node.list()?);
        deserialize_struct(_: &str, names: Names) => visit_seq(|node| node.fields(names)?);
        deserialize_enum(_: &str, names: Names) => visit_enum(|node| node.variant(names)?);
        deserialize_map() => visit_map(|node| {
            Entries(node, node.value.as_object().ok_or_else(mismatch)?.iter())
        });
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.value {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }
}

enum Elements<'a, 'json> {
    List(Node<'a, 'json>, slice::Iter<'json, Value>),
    /// An object, and the names of the fields still to be read from it.
    Fields(
        Node<'a, 'json>,
        &'json Map<String, Value>,
        slice::Iter<'static, &'static str>,
    ),
}

impl<'a, 'json> Elements<'a, 'json> {
    /// After a field that is absent, there may be more.
    fn take(&mut self) -> Option<Node<'a, 'json>> {
        match self {
            Self::List(node, items) => Some(node.child(items.next()?)),
            Self::Fields(node, object, names) => Some(node.child(object.get(*names.next()?)?)),
        }
    }
}

impl<'de> de::SeqAccess<'de> for Elements<'_, 'de> {
    type Error = Mismatch;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        self.take().map(|node| seed.deserialize(node)).transpose()
    }
}

/// The value of the last key, and the entries after it.
struct Entries<'a, 'json>(Node<'a, 'json>, map::Iter<'json>);

impl<'de> de::MapAccess<'de> for Entries<'_, 'de> {
    type Error = Mismatch;

    fn next_key_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        let Some((key, value)) = self.1.next() else {
            return Ok(None);
        };
        self.0.value = value;
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<T::Value> {
        seed.deserialize(self.0)
    }
}

/// Its index, and its contents.
struct Variant<'a, 'json>(usize, Node<'a, 'json>);

impl<'a, 'de> de::EnumAccess<'de> for Variant<'a, 'de> {
    type Error = Mismatch;
    type Variant = Node<'a, 'de>;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Read<(T::Value, Self::Variant)> {
        let index = seed.deserialize(U64Deserializer::new(self.0 as u64))?;
        Ok((index, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Node<'_, 'de> {
    type Error = Mismatch;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Read<T::Value> {
        seed.deserialize(self)
    }

    visits! {
        tuple_variant(_: usize) => visit_seq(|node| node.list()?);
        struct_variant(names: Names) => visit_seq(|node| node.fields(names)?);
    }
}
