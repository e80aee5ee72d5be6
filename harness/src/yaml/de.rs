//! Gives the value at a cursor its type, with the line of whatever does not fit.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, IntoDeserializer, Unexpected,
    Visitor,
};
use serde::{Deserialize, forward_to_deserialize_any};
use serde_json::Value;

use super::Cursor;
use super::explain::{QUOTE_IT, suggest};
use crate::error::{Problem, Result};

/// The user's own JSON: the one place where a scalar keeps YAML's type, and may be null.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct Json(pub Value);

impl Cursor<'_> {
    /// Reads what is here as a `T`. Text keeps its spelling, so `1.10` does not become `1.1`.
    /// A key with no value is refused, and so is a tag, since either would drop a check.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Node(self)).map_err(|problem| self.locate(problem))
    }

    /// What is here, with the types that YAML gives to scalars.
    fn to_json(&self) -> Value {
        if self.is_list() {
            return self.children().iter().map(Self::to_json).collect();
        }
        let Some(text) = self.text() else {
            let entries = self.keys().map(|key| (key, self.get(key).to_json()));
            return entries.collect();
        };
        match serde_yaml::from_str(text) {
            _ if self.require_value().is_err() => Value::Null,
            Ok(typed @ (Value::Bool(_) | Value::Number(_))) if self.is_plain() => typed,
            _ => text.into(),
        }
    }
}

/// The keys of a struct that derives `Deserialize`.
pub fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Probe<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Probe<'_> {
        type Error = Problem;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
            Err(Problem::new("only the keys were asked for"))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &str,
            keys: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value> {
            *self.0 = keys;
            self.deserialize_any(visitor)
        }

        forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut keys = &[][..];
    let _ = T::deserialize(Probe(&mut keys));
    keys
}

struct Node<'a>(&'a Cursor<'a>);

/// Implements the methods for which a scalar is not text.
macro_rules! typed {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.0.require_value()?;
            self.0.to_json().$method(visitor).map_err(|cause| match self.0.text() {
                Some(_) => Problem::new(cause.to_string().replace("invalid type:", "found the")),
                None => Problem::new("found a list or a map, expected one word"),
            })
        }
    )*};
}

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let at = self.0;
        if at.written().starts_with('!') {
            let help = "to expect a script to fail, use `exit: nonzero`; put other text in quotes";
            return Err(Problem::new("YAML takes a leading `!` for a tag and drops it").help(help));
        }
        at.require_value()?;
        let children = Children(at.children().into_iter());
        match at.text() {
            Some(text) => visitor.visit_str(text),
            None if at.is_list() => visitor.visit_seq(children),
            None => visitor.visit_map(children),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, v: V) -> Result<V::Value> {
        match name {
            "Json" => v
                .visit_newtype_struct(self.0.to_json())
                .map_err(Problem::new),
            _ => v.visit_newtype_struct(self),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], v: V) -> Result<V::Value> {
        // Serde would fill the fields from a list, in their order.
        if self.0.is_list() {
            return Err(de::Error::invalid_type(Unexpected::Seq, &v));
        }
        self.deserialize_any(v)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], v: V) -> Result<V::Value> {
        v.visit_enum(self.0.parse::<String>()?.into_deserializer())
    }

    typed!(deserialize_bool deserialize_i64 deserialize_u16 deserialize_u32 deserialize_u64);

    forward_to_deserialize_any! {
        i8 i16 i32 u8 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map identifier ignored_any
    }
}

/// The items of a list or the entries of a map that are still to be read.
struct Children<'a>(std::vec::IntoIter<Cursor<'a>>);

impl<'de> de::SeqAccess<'de> for Children<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let read = |at: Cursor| seed.deserialize(Node(&at)).map_err(|it| at.locate(it));
        self.0.next().map(read).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Children<'_> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let read = |at: &Cursor| {
            let key = at.key().unwrap_or_default().into_deserializer();
            seed.deserialize(key).map_err(|it| at.locate(it))
        };
        self.0.as_slice().first().map(read).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let value = de::SeqAccess::next_element_seed(self, seed)?;
        value.ok_or_else(|| Problem::new("a key has no value"))
    }
}

impl de::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let (expected, help) = match (&found, expected.to_string().as_str()) {
            (Unexpected::Map, "a string") => ("text".to_owned(), Some(QUOTE_IT)),
            (_, "a sequence") => {
                let help = "write a list as `[one, two]`, or one `- item` to a line";
                ("a list".to_owned(), Some(help))
            }
            (_, other) => (other.to_owned(), None),
        };
        let found = match found {
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a map".to_owned(),
            other => format!("the {other}"),
        };
        Self {
            help: help.map(str::to_owned),
            ..Self::new(format!("found {found}, expected {expected}"))
        }
    }

    fn unknown_variant(value: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown value `{value}`")).help(suggest(value, known, "values"))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown key `{key}`")).help(suggest(key, known, "keys"))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format!("missing key `{key}`"))
    }
}
