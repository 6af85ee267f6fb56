//! Reads a bundle's JSON in a quarter of the code that `serde_json` takes for the same types.
//!
//! Fields and variants are looked up by name here, once for all types, and each type is handed its
//! fields in order. So a stored type may use `default`, but not `alias`, `flatten` or `untagged`.

// On the web a fault is thrown, so nothing follows it.
#![cfg_attr(feature = "web", allow(unreachable_code))]

use std::fmt;

use serde::de::value::U64Deserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};

use super::tokens::{Items, Node, Tokens};
use crate::host::{self, Unreadable, unreadable};

type Read<T> = Result<T, Unreadable>;

pub fn unpack<T: DeserializeOwned>(json: &[u8]) -> Read<T> {
    let tokens = str::from_utf8(json).ok().and_then(Tokens::new);
    T::deserialize(tokens.ok_or_else(unreadable)?.root())
}

/// It says no more, as a message for each type would be most of the code.
impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("this version cannot read what it holds")
    }
}

impl std::error::Error for Unreadable {}

impl de::Error for Unreadable {
    fn custom<T: fmt::Display>(_: T) -> Self {
        unreadable()
    }

    fn invalid_type(_: Unexpected, _: &dyn Expected) -> Self {
        unreadable()
    }

    fn invalid_value(_: Unexpected, _: &dyn Expected) -> Self {
        unreadable()
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        unreadable()
    }
}

impl<'a> Node<'a> {
    fn whole(self) -> Read<i128> {
        self.source().parse().map_err(|_| unreadable())
    }

    fn number(self) -> Read<f64> {
        host::number(self.source()).ok_or_else(unreadable)
    }

    fn string(self) -> Read<String> {
        let source = self.source();
        if source.starts_with('"') && !source.contains('\\') {
            return Ok(source[1..source.len() - 1].to_owned());
        }
        match serde_json::from_str(source) {
            Ok(serde_json::Value::String(text)) => Ok(text),
            _ => Err(unreadable()),
        }
    }

    fn within(self, bracket: &str) -> Read<Items<'a>> {
        let is_expected = self.source() == bracket;
        is_expected.then(|| self.items()).ok_or_else(unreadable)
    }

    /// A variant is its name, or an object of its name and its contents.
    fn variant(self, names: &[&str]) -> Read<Variant<'a>> {
        let mut items = self.items();
        let name = items.next().unwrap_or(self);
        let index = names.iter().position(|known| name.is(known));
        Ok(Variant {
            index: index.ok_or_else(unreadable)? as u64,
            contents: items.next().unwrap_or(self),
        })
    }
}

macro_rules! numbers {
    ($($method:ident => $visit:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(self.whole()?.try_into().map_err(|_| unreadable())?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Node<'_> {
    type Error = Unreadable;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Read<V::Value> {
        Err(unreadable())
    }

    serde::forward_to_deserialize_any! {
        u128 char bytes byte_buf unit unit_struct identifier ignored_any
    }

    numbers! {
        deserialize_u8 => visit_u8, deserialize_u16 => visit_u16, deserialize_u32 => visit_u32,
        deserialize_u64 => visit_u64, deserialize_i8 => visit_i8, deserialize_i16 => visit_i16,
        deserialize_i32 => visit_i32, deserialize_i64 => visit_i64
    }

    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_i128(self.whole()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.source() == "true")
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f32(self.number()? as f32)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_string(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_string(self.string()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.source() {
            "null" => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(Parts::List(self.within("[")?))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(Parts::List(self.within("{")?))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_seq(Parts::Fields(self.within("{")?, names))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_enum(self.variant(names)?)
    }
}

enum Parts<'a> {
    List(Items<'a>),
    /// An object, and the names of the fields still to be read from it.
    Fields(Items<'a>, &'static [&'static str]),
}

impl<'a> Parts<'a> {
    /// After a field that is absent, there may be more.
    fn take(&mut self) -> Option<Node<'a>> {
        match self {
            Self::List(items) => items.next(),
            Self::Fields(object, names) => {
                let (name, mut items) = (names.split_off_first()?, object.clone());
                loop {
                    let (key, value) = (items.next()?, items.next()?);
                    if key.is(name) {
                        return Some(value);
                    }
                }
            }
        }
    }
}

impl<'de> de::SeqAccess<'de> for Parts<'_> {
    type Error = Unreadable;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        self.take().map(|node| seed.deserialize(node)).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_> {
    type Error = Unreadable;

    fn next_key_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<T::Value> {
        seed.deserialize(self.take().ok_or_else(unreadable)?)
    }
}

struct Variant<'a> {
    index: u64,
    contents: Node<'a>,
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Unreadable;
    type Variant = Node<'a>;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Read<(T::Value, Node<'a>)> {
        Ok((
            seed.deserialize(U64Deserializer::new(self.index))?,
            self.contents,
        ))
    }
}

impl<'de> de::VariantAccess<'de> for Node<'_> {
    type Error = Unreadable;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Read<T::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        de::Deserializer::deserialize_seq(self, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        de::Deserializer::deserialize_struct(self, "", names, visitor)
    }
}

#[cfg(test)]
mod tests {
    use super::unpack;
    use crate::pack::{Example, Level};

    #[test]
    fn fields_may_be_absent_unknown_or_in_any_order() {
        let json = r#"{"taps":[[1,2.5,-3e2]],"later":{"name":["x"]},"name":"a\"\né"}"#;
        let example: Example = unpack(json.as_bytes()).unwrap();
        assert_eq!(example.name, "a\"\né");
        assert_eq!(example.taps, [[1.0, 2.5, -300.0]]);
        assert_eq!(example.viewer, None);
    }

    #[test]
    fn what_is_cut_short_too_deep_or_unknown_is_refused() {
        let json = r#"{"name":"é\\","taps":[[1,2,3]]}"#.as_bytes();
        assert!(unpack::<Example>(json).is_ok());
        for length in 0..json.len() {
            assert!(unpack::<Example>(&json[..length]).is_err());
        }
        let deep = format!(r#"{{"later":{}{}}}"#, "[".repeat(200), "]".repeat(200));
        assert!(unpack::<Example>(deep.as_bytes()).is_err());
        assert!(unpack::<Level>(br#""epic""#).is_err());
    }
}
